"""Finds the corrections that a printed sheet has to own up to."""

from sqlalchemy import ColumnElement, select

from scorekeeper.club.changes import on_the_clock
from scorekeeper.reports.corrections import Corrections
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change, Game, RoundVersion


def corrections_where(*conditions: ColumnElement[bool]) -> Corrections:
    """A finished game is corrected when a score in it is changed or entered again, or it is re-scored or binned."""
    changed = Change.kind.in_(("correction", "rescored", "settled"))
    entered_again = Change.id.in_(select(RoundVersion.change_id).where(RoundVersion.version > 1))
    binned = Game.binned & (Game.revision == Change.id)
    query = (
        select(Change.game_id, Change.at)
        .join(Game, Game.id == Change.game_id)
        .where(Game.finished, changed | entered_again | binned, *conditions)
    )
    with reading() as session:
        found = session.execute(query).all()
    latest = max((at for _, at in found), default=None)
    return Corrections(frozenset(str(game_id) for game_id, _ in found), latest and on_the_clock(latest))


def corrections_to_game(game_id: str) -> Corrections:
    return corrections_where(Game.id == game_id)
