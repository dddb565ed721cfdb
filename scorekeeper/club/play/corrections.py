"""Finds the corrections that a printed sheet has to own up to."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import moment
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, RoundVersion

_FROM_A_FILE = "Corrected from "
_UNDOES = {"Undid the re-scoring": "Re-scored ", "Undid the correction from ": _FROM_A_FILE, "Undone: ": ""}
"""The log links no undo to its change, so it is known by how the two summaries begin."""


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


def corrected_rounds(versions: Sequence[RoundVersion]) -> frozenset[int]:
    """The rounds that no longer stand as first saved, given a game's versions in order."""
    first = {version.number: version.tallies for version in reversed(versions)}
    latest = {version.number: version.tallies for version in versions}
    return frozenset(number for number in first if latest[number] != first[number])


def _last_standing(changes: Sequence[Change], versions: Sequence[RoundVersion]) -> Change | None:
    """The latest of a game's corrections that has not been taken back."""
    corrected = corrected_rounds(versions)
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
