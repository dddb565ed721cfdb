"""Finds the corrections that a printed sheet has to own up to."""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.club.changes import on_the_clock
from scorekeeper.reports.corrections import Corrections
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, RoundVersion, Seat, Side


def _corrected() -> ColumnElement[bool]:
    """A finished game counts when its players or a score are changed, by hand or by new rules, or it is binned."""
    changed = Change.kind.in_(("correction", "players", "rescored", "settled"))
    entered_again = Change.id.in_(select(RoundVersion.change_id).where(RoundVersion.version > 1))
    binned = and_(Game.binned, ~Change.undo["binned"].as_boolean())
    return Game.finished & (changed | entered_again | binned)


def _summed_up(found: Sequence[tuple[str, datetime.datetime]]) -> Corrections:
    latest = max((at for _, at in found), default=None)
    return Corrections(frozenset(game_id for game_id, _ in found), latest and on_the_clock(latest))


def corrections_where(*conditions: ColumnElement[bool]) -> Corrections:
    query = select(Game.id, Change.at).select_from(Change).join(Game, Game.id == Change.game_id)
    with reading() as session:
        return _summed_up(session.execute(query.where(_corrected(), *conditions)).all())


def corrections_by_player(
    person_id: ColumnElement[str], *conditions: ColumnElement[bool]
) -> dict[str, Corrections]:
    """By the `person_id` of each player who is credited with a corrected game."""
    query = (
        select(person_id, Game.id, Change.at)
        .select_from(Change)
        .join(Game, Game.id == Change.game_id)
        .join(Game.sides)
        .join(Side.seats)
        .join(Seat.player)
        .where(_corrected(), Seat.credited, *conditions)
    )
    found = defaultdict(list)
    with reading() as session:
        for player_id, game_id, at in session.execute(query):
            found[player_id].append((game_id, at))
    return {player_id: _summed_up(theirs) for player_id, theirs in found.items()}


def corrections_to_game(game_id: str) -> Corrections:
    return corrections_where(Game.id == game_id)
