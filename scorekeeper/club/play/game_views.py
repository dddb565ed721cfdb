"""Games, their history and their corrections as plain values, for pages and sheets."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, bindparam, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.games import (
    WHOLE_GAME,
    LastSave,
    last_save,
    latest_versions,
    load_game,
    record_of,
    tallies_of,
)
from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import GameScore, opening_melds, score_game
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import moment
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, RoundVersion, now

_GAMES_KEPT = 100
_FROM_A_FILE = "Corrected from "
_UNDOES = {"Undid the re-scoring": "Re-scored ", "Undid the correction from ": _FROM_A_FILE, "Undone: ": ""}
"""The log links no undo to its change, so it is known by how the two summaries begin."""


@dataclass(frozen=True)
class GameView:
    id: str
    record: GameRecord
    season_id: str
    season_name: str
    season_closed: bool
    binned: bool
    stop_after: int | None
    meeting_id: str | None
    table_number: int | None
    revision: str
    version_ids: dict[int, str]
    """The latest version of each round that has one: what a save of that round must replace."""
    save_ids: frozenset[str]
    corrected: frozenset[int]
    last_save: LastSave | None

    @cached_property
    def score(self) -> GameScore:
        return score_game(self.record)

    @property
    def rules(self) -> Rules:
        return self.record.rules

    @property
    def date(self) -> datetime.date | None:
        return self.record.date

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(map(side_name, self.record.sides))

    def names_in(self, number: int) -> tuple[str, ...]:
        return tuple(map(side_name, self.record.sides_in(number)))

    def sitting_out(self, number: int) -> list[str]:
        playing = {name for side in self.record.sides_in(number) for name in side}
        return [name for side in self.record.sides for name in side if name not in playing]

    @property
    def locked(self) -> bool:
        return self.season_closed or self.binned

    @property
    def next_round(self) -> int | None:
        return None if self.score.finished else len(self.score.rounds) + 1

    def needs(self, number: int) -> tuple[int, ...]:
        """The opening meld of each side that plays a round."""
        earlier = self.score.running[: number - 1]
        scores = earlier[-1] if earlier else (0,) * len(self.record.sides)
        return opening_melds(self.record, number, scores)


def view_game(session: Session, game: Game) -> GameView:
    latest, record = latest_versions(game), record_of(session, game)
    return GameView(
        id=game.id,
        record=record,
        season_id=game.season_id,
        season_name=game.season.name,
        season_closed=game.season.closed,
        binned=game.binned,
        stop_after=game.stop_after,
        meeting_id=game.meeting_id,
        table_number=game.table_number,
        revision=game.revision,
        version_ids={number: version.id for number, version in latest.items()},
        save_ids=frozenset(version.save_id for version in game.versions),
        corrected=_corrected_rounds(game.versions),
        # Rounds that gave way to a sheet's totals come back only by undoing that sheet.
        last_save=None if record.totals else last_save(game),
    )


@until_a_change(most=_GAMES_KEPT)
def get_game(game_id: str) -> GameView:
    """Kept, since each key of a round and each card of a hand asks again."""
    with reading() as session:
        return view_game(session, load_game(session, game_id))


_REVISION = select(Game.revision).where(Game.id == bindparam("id"))


def game_revision(game_id: str) -> str:
    """Differs after every change to the game."""
    with reading() as session:
        return session.scalar(_REVISION, {"id": game_id}) or ""


def games_where(*conditions: ColumnElement[bool], most: int | None = None, skip: int = 0) -> list[GameView]:
    """The latest day first, however late it was typed in, and its tables in their order."""
    order = Game.date.desc().nulls_last(), Game.table_number.nulls_first(), Game.created_at.desc(), Game.id
    with reading() as session:
        query = select(Game).where(*conditions).options(*WHOLE_GAME).order_by(*order)
        games = session.scalars(query.limit(most).offset(skip)).unique().all()
        return [view_game(session, game) for game in games]


def games_by_id(game_ids: Sequence[str]) -> list[GameView]:
    """In the order given."""
    return sorted(games_where(Game.id.in_(game_ids)), key=lambda game: game_ids.index(game.id))


@until_a_change(most=2)
def unfinished_games(most: int, skip: int = 0) -> list[GameView]:
    return games_where(~Game.finished, ~Game.binned, Game.season.has(closed=False), most=most, skip=skip)


@until_a_change(most=2)
def finished_games(most: int) -> list[GameView]:
    return games_where(Game.finished.is_(True), ~Game.binned, most=most)


def season_games(
    season_id: str, most: int | None = None, skip: int = 0, *, binned: bool = False
) -> list[GameView]:
    return games_where(Game.season_id == season_id, Game.binned == binned, most=most, skip=skip)


def played_lately(within: datetime.timedelta) -> bool:
    """Whether an unfinished game was begun or changed that recently."""
    lately = select(Game.id).join(Change, Change.id == Game.revision).where(Change.at > now() - within)
    with reading() as session:
        return session.scalar(lately.where(~Game.finished, ~Game.binned).limit(1)) is not None


class Version(NamedTuple):
    id: str
    number: int
    tallies: Round
    latest: bool


class Event:
    """One change to a game, with the versions of rounds that it saved."""

    def __init__(self, change: Change, game: Game) -> None:
        self.at, self.summary, latest = on_the_clock(change.at), change.summary, latest_versions(game)
        self.device, self.by, self.why = change.device, change.by, change.why
        self.versions = [
            Version(version.id, version.number, tallies, version is latest[version.number])
            for version in game.versions
            if version.change_id == change.id and (tallies := tallies_of(version))
        ]


def game_history(game_id: str) -> list[Event]:
    """The newest first."""
    with reading() as session:
        game = load_game(session, game_id)
        saves = Change.id.in_({version.change_id for version in game.versions})
        changes = select(Change).where((Change.game_id == game_id) | saves).order_by(Change.at.desc())
        return [Event(change, game) for change in session.scalars(changes)]


class Corrections:
    """What a sheet owns up to, given when each game was last corrected. `words` is empty if none was."""

    def __init__(self, times: Mapping[str, datetime.datetime] = {}) -> None:
        last, games = max(times.values(), default=None), counted(len(times), "game")
        self._times, self.game_ids = times, frozenset(times)
        self.latest, self.words = last and on_the_clock(last), ""
        self.stamp = f"{last:%Y-%m-%d %H:%M:%S.%f}" if last else ""
        if self.latest:
            self.words = f"Corrected {moment(self.latest)} ({games} in all). This replaces any earlier copy."

    def among(self, game_ids: Iterable[str]) -> "Corrections":
        return Corrections({game: self._times[game] for game in self.game_ids.intersection(game_ids)})


def _may_correct() -> ColumnElement[bool]:
    """A finished game counts when its players or a score are changed, by hand or by new rules, or it is binned."""
    changed = Change.kind.in_(("correction", "players", "rescored", "settled"))
    entered_again = Change.id.in_(select(RoundVersion.change_id).where(RoundVersion.version > 1))
    binned = and_(Game.binned, ~Change.undo["binned"].as_boolean())
    return Game.finished & (changed | entered_again | binned)


def _corrected_rounds(versions: Sequence[RoundVersion]) -> frozenset[int]:
    """The rounds that no longer stand as first saved, given a game's versions in order."""
    first = {version.number: version.tallies for version in reversed(versions)}
    latest = {version.number: version.tallies for version in versions}
    return frozenset(number for number in first if latest[number] != first[number])


def _last_standing(changes: Sequence[Change], versions: Sequence[RoundVersion]) -> Change | None:
    """The latest of a game's corrections that has not been taken back."""
    corrected = _corrected_rounds(versions)
    rounds = {version.change_id: version.number for version in versions}
    standing: list[Change] = []
    for change in changes:
        if undo := next((start for start in _UNDOES if change.summary.startswith(start)), None):
            undone = _UNDOES[undo] + change.summary.removeprefix(undo)
            if like := [earlier for earlier in standing if earlier.summary.startswith(undone)]:
                standing.remove(like[-1])
                continue
        # A file's correction can move the date and the players too, so its rounds don't tell.
        by_round = change.id in rounds and not change.summary.startswith(_FROM_A_FILE)
        if not by_round or rounds[change.id] in corrected:
            standing.append(change)
    return standing[-1] if standing else None


def corrections_where(*conditions: ColumnElement[bool]) -> Corrections:
    """Of the games that stand corrected."""
    found = select(Change).join(Game, Game.id == Change.game_id).where(_may_correct(), *conditions)
    saves = select(RoundVersion).where(RoundVersion.game_id.in_(found.with_only_columns(Game.id)))
    changes, versions = defaultdict(list), defaultdict(list)
    with reading() as session:
        for change in session.scalars(found.order_by(Change.at)):
            changes[change.game_id or ""].append(change)
        for version in session.scalars(saves.order_by(RoundVersion.serial)) if changes else ():
            versions[version.game_id].append(version)
        standing = {game: _last_standing(changes[game], versions[game]) for game in changes}
        return Corrections({game: last.at for game, last in standing.items() if last})


def corrections_to_game(game_id: str) -> Corrections:
    return corrections_where(Game.id == game_id)
