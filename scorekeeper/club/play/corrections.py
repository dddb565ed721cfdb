"""Finds the corrections that a printed sheet has to own up to."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import moment
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, RoundVersion, Seat, Side

_FROM_A_FILE = "Corrected from "
_UNDOES = {"Undid the re-scoring": "Re-scored ", "Undid the correction from ": _FROM_A_FILE, "Undone: ": ""}
"""The log links no undo to its change, so it is known by how the two summaries begin."""


@dataclass(frozen=True)
class Corrections:
    game_ids: frozenset[str] = frozenset()
    latest: datetime.datetime | None = None

    @property
    def stamp(self) -> str:
        """The latest, as text that sorts by time."""
        return f"{self.latest.astimezone(datetime.UTC):%Y-%m-%d %H:%M:%S.%f}" if self.latest else ""

    def in_words(self) -> str:
        """Empty if nothing was corrected."""
        if self.latest is None:
            return ""
        games = counted(len(self.game_ids), "game")
        return f"Corrected {moment(self.latest)} ({games} in all). This replaces any earlier copy."


def _may_correct() -> ColumnElement[bool]:
    """A finished game counts when its players or a score are changed, by hand or by new rules, or it is binned."""
    changed = Change.kind.in_(("correction", "players", "rescored", "settled"))
    entered_again = Change.id.in_(select(RoundVersion.change_id).where(RoundVersion.version > 1))
    binned = and_(Game.binned, ~Change.undo["binned"].as_boolean())
    return Game.finished & (changed | entered_again | binned)


def corrected_rounds(saves: Iterable[tuple[int, list[Any] | None]]) -> frozenset[int]:
    """The rounds that no longer stand as first saved, given each save's round and tallies in order."""
    first: dict[int, list[Any] | None] = {}
    latest = {}
    for number, tallies in saves:
        first.setdefault(number, tallies)
        latest[number] = tallies
    return frozenset(number for number in first if latest[number] != first[number])


def _last_standing(changes: Sequence[Change], versions: Sequence[RoundVersion]) -> Change | None:
    """The latest of a game's corrections that has not been taken back."""
    corrected = corrected_rounds((version.number, version.tallies) for version in versions)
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


def _last_corrected(*conditions: ColumnElement[bool]) -> dict[str, datetime.datetime]:
    """When each game that stands corrected was last corrected."""
    found = select(Change).join(Game, Game.id == Change.game_id).where(_may_correct(), *conditions)
    of_those_games = RoundVersion.game_id.in_(found.with_only_columns(Game.id))
    changes, versions = defaultdict(list), defaultdict(list)
    with reading() as session:
        for change in session.scalars(found.order_by(Change.at)):
            changes[change.game_id or ""].append(change)
        if changes:
            for version in session.scalars(
                select(RoundVersion).where(of_those_games).order_by(RoundVersion.serial)
            ):
                versions[version.game_id].append(version)
        return {game: last.at for game in changes if (last := _last_standing(changes[game], versions[game]))}


def _summed_up(found: Mapping[str, datetime.datetime]) -> Corrections:
    latest = max(found.values(), default=None)
    return Corrections(frozenset(found), latest and on_the_clock(latest))


def corrections_where(*conditions: ColumnElement[bool]) -> Corrections:
    return _summed_up(_last_corrected(*conditions))


def corrections_by_player(
    person_id: ColumnElement[str], *conditions: ColumnElement[bool]
) -> dict[str, Corrections]:
    """By the `person_id` of each player who is credited with a corrected game."""
    corrected = _last_corrected(*conditions)
    query = (
        select(person_id, Game.id)
        .select_from(Change)
        .join(Game, Game.id == Change.game_id)
        .join(Game.sides)
        .join(Side.seats)
        .join(Seat.player)
        .where(_may_correct(), Seat.credited, *conditions)
    )
    found: dict[str, dict[str, datetime.datetime]] = defaultdict(dict)
    with reading() as session:
        for player_id, game_id in session.execute(query):
            if game_id in corrected:
                found[player_id][game_id] = corrected[game_id]
    return {player_id: _summed_up(theirs) for player_id, theirs in found.items()}


def corrections_to_game(game_id: str) -> Corrections:
    return corrections_where(Game.id == game_id)
