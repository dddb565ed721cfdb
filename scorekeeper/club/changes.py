"""The log that every action writes to."""

from typing import Any

from flask import g
from sqlalchemy.orm import Session

from scorekeeper.club.missing import Missing
from scorekeeper.club.settings import put_setting
from scorekeeper.game import limits
from scorekeeper.game.names import tidy_text
from scorekeeper.store.models import Change, Game, new_id


def act_from(device: str) -> None:
    """Name the device from which the changes of this request come."""
    g.acting_device = device


def record_change(
    session: Session,
    kind: str,
    summary: str,
    *,
    game: Game | None = None,
    by: str = "",
    why: str = "",
    undo: dict[str, Any] | None = None,
) -> Change:
    """Log an action, and move the revisions by which watching screens notice it."""
    change = Change(
        id=new_id(),
        kind=kind,
        summary=summary,
        game_id=game.id if game else None,
        device=g.get("acting_device", ""),
        by=tidy_text(by)[: limits.NAME_LENGTH],
        why=tidy_text(why)[: limits.NOTE_LENGTH],
        undo=undo,
    )
    put_setting(session, "revision", change.id)
    session.add(change)
    if game:
        game.revision = change.id
    return change


def change_to_undo(
    session: Session, kind: str, change_id: str, missing: str
) -> tuple[Change, dict[str, Any]]:
    """A change of this kind, and what undoes it. `missing` is what to say if there is none."""
    change = session.get(Change, change_id) if change_id.isprintable() else None
    if change is None or change.kind != kind or not change.undo:
        raise Missing(missing)
    return change, change.undo
