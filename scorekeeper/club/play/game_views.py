"""Games and their history as plain values, for pages and sheets."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import ColumnElement, bindparam, select
from sqlalchemy.orm import Session

from scorekeeper.club.play.corrections import corrected_rounds
from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.games import (
    WHOLE_GAME,
    before_last_save,
    can_undo_last_save,
    latest_versions,
    load_game,
    record_of,
    tallies_of,
)
from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import GameScore, opening_melds, score_game
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, now

_GAMES_KEPT = 100


@dataclass(frozen=True)
class LastSave:
    """The save that Undo would reverse. `did` is "saved", "changed" or "took back"."""

    version_id: str
    number: int
    did: str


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
        corrected=corrected_rounds(game.versions),
        # Rounds that gave way to a sheet's totals come back only by undoing that sheet.
        last_save=None if record.totals else _last_save(game),
    )


def _last_save(game: Game) -> LastSave | None:
    last = game.versions[-1] if game.versions else None
    if last is None or last.change_id == game.import_id or not can_undo_last_save(game):
        return None
    did = "took back" if last.tallies is None else "changed" if before_last_save(game) else "saved"
    return LastSave(last.id, last.number, did)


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


@dataclass(frozen=True)
class Version:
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
