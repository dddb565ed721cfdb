"""Logs each change to the roster with what undoes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import Undoable, log_undoable, record_change
from scorekeeper.club.records.roster import withdraw
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.store.models import Change, PartnerWish, Player

Edits = Mapping[Player, Mapping[str, Any]]
"""The new values of some players' columns."""

Wish = bool | str | None
"""Whether two players are always partners or never. A team's name is "always", and None is no wish."""

WishEdit = tuple[str, str, Wish, Wish]
"""Two players' ids, and their wish before and after."""

_CHANGED_SINCE = "That has been changed again since, so nothing was undone. Undo the later change first."


class RosterEdit(Undoable):
    kind = "roster"
    players: dict[str, dict[str, tuple[Any, Any]]]
    """Each column that changed, before and after."""
    wishes: list[WishEdit]
    added: list[str]

    def undo(self, session: Session, change: Change) -> str:
        edits = _edits_that_undo(session, self.players)
        _apply(session, edits, [(one, other, now, was) for one, other, was, now in self.wishes])
        staying = withdraw(session, self.added)
        record_change(session, self.kind, f"Undid: {change.summary}")
        return f", except for {listed(staying)}, who came since" if staying else ""


def change_roster(
    session: Session,
    summary: str,
    edits: Edits,
    wishes: Sequence[WishEdit] = (),
    added: Sequence[Player] = (),
) -> str:
    """Make the edits, and give the id of the change."""
    players = {
        player.id: {column: (getattr(player, column), value) for column, value in values.items()}
        for player, values in edits.items()
    }
    _apply(session, edits, wishes)
    payload = RosterEdit(players=players, wishes=list(wishes), added=[player.id for player in added])
    return log_undoable(session, summary, payload).id


def _edits_that_undo(session: Session, players: dict[str, dict[str, tuple[Any, Any]]]) -> Edits:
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


def wish_of(row: PartnerWish | None) -> Wish:
    return row.together and (row.team_name or True) if row else None


def _apply(session: Session, edits: Edits, wishes: Sequence[WishEdit]) -> None:
    for player, values in edits.items():
        for column, value in values.items():
            setattr(player, column, value)
    for one, other, was, now in wishes:
        wish = session.get(PartnerWish, (one, other))
        if wish_of(wish) != was or not all(session.get(Player, p) for p in (one, other)):
            raise Refused(_CHANGED_SINCE)
        if now is None:
            session.delete(wish)
        else:
            name = now if isinstance(now, str) else None
            session.merge(PartnerWish(player_id=one, other_id=other, together=bool(now), team_name=name))
