"""Logs each change to the roster with what undoes it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import change_to_undo, record_change
from scorekeeper.club.clock import on_the_clock
from scorekeeper.club.people.roster import withdraw
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, PartnerWish, Player

Edits = Mapping[Player, Mapping[str, Any]]
"""The new values of some players' columns."""

WishEdit = tuple[str, str, bool | None, bool | None]
"""Two players' ids, and their wish before and after. None is no wish."""

_CHANGED_SINCE = "That has been changed again since, so nothing was undone. Undo the later change first."


@dataclass(frozen=True)
class RosterChange:
    id: str
    at: datetime.datetime
    summary: str


def change_roster(
    session: Session,
    summary: str,
    edits: Edits,
    wishes: Sequence[WishEdit] = (),
    added: Sequence[Player] = (),
) -> str:
    """Make the edits, and give the id of the change that `undo_roster_change` takes."""
    undo = {
        "players": {
            player.id: {column: [getattr(player, column), value] for column, value in values.items()}
            for player, values in edits.items()
        },
        "wishes": list(wishes),
        "added": [player.id for player in added],
    }
    _apply(session, edits, wishes)
    return record_change(session, "roster", summary, undo=undo).id


def undo_roster_change(change_id: str) -> str:
    """Take a change back, and say what it was. Asked twice, it is taken back once."""
    with writing() as session:
        change, undo = change_to_undo(session, "roster", change_id, "That is not a change to the roster.")
        if change.undone:
            return change.summary
        edits = _edits_that_undo(session, undo["players"])
        _apply(session, edits, [(one, other, now, was) for one, other, was, now in undo["wishes"]])
        staying = withdraw(session, undo["added"])
        change.undone = True
        record_change(session, "roster", f"Undid: {change.summary}")
        return change.summary + (f", except for {listed(staying)}, who came since" if staying else "")


def recent_roster_changes(most: int = 20) -> list[RosterChange]:
    """Those that still stand, the newest first."""
    with reading() as session:
        standing = select(Change).where(Change.kind == "roster", Change.undo.is_not(None), ~Change.undone)
        changes = session.scalars(standing.order_by(Change.at.desc()).limit(most))
        return [RosterChange(change.id, on_the_clock(change.at), change.summary) for change in changes]


def _edits_that_undo(session: Session, players: dict[str, dict[str, list[Any]]]) -> Edits:
    edits = {}
    for player_id, columns in players.items():
        player = session.get(Player, player_id)
        if not player or any(getattr(player, column) != now for column, (_, now) in columns.items()):
            raise Refused(_CHANGED_SINCE)
        edits[player] = values = {column: was for column, (was, _) in columns.items()}
        namesake = select(Player.name).where(
            Player.name_key == values.get("name_key"), Player.id != player.id
        )
        if name := session.scalar(namesake):
            raise Refused(f"Someone else is called {name} now, so nothing was undone. Rename them first.")
    return edits


def _apply(session: Session, edits: Edits, wishes: Sequence[WishEdit]) -> None:
    for player, values in edits.items():
        for column, value in values.items():
            setattr(player, column, value)
    for one, other, was, now in wishes:
        wish = session.get(PartnerWish, (one, other))
        if (wish.together if wish else None) != was or not all(session.get(Player, p) for p in (one, other)):
            raise Refused(_CHANGED_SINCE)
        if now is None:
            session.delete(wish)
        else:
            session.merge(PartnerWish(player_id=one, other_id=other, together=now))
