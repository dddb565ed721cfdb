"""The log that every action writes to, and taking a change back."""

import datetime
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, TypeVar

from flask import g
from pydantic import BaseModel, ConfigDict, ValidationError
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from scorekeeper import club
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.game import limits
from scorekeeper.game.names import tidy_text
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Remembered, Setting, new_id


class Undoable(BaseModel):
    """All that is needed to take one kind of change back. A new kind is a new subclass, beside its action.

    Its fields are stored, so a new one needs a default.
    """

    model_config = ConfigDict(defer_build=True)
    kind: ClassVar[str]

    def undo(self, session: Session, change: Change) -> str | None:
        """Take it back, or refuse. May give the end of a sentence about what stays."""
        raise NotImplementedError


Kind = TypeVar("Kind", bound=Undoable)


class Logged(NamedTuple):
    id: str
    at: datetime.datetime
    summary: str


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
    session.merge(Setting(key="revision", value=change.id))
    session.add(change)
    if game:
        game.revision = change.id
    return change


def log_undoable(session: Session, summary: str, payload: Undoable) -> Change:
    return record_change(session, payload.kind, summary, undo=payload.model_dump(mode="json"))


def logged(
    session: Session, kind: type[Kind], *conditions: ColumnElement[bool], most: int | None = None
) -> list[tuple[Change, Kind]]:
    """The changes of one kind, the newest first."""
    query = select(Change).where(Change.kind == kind.kind, Change.undo.is_not(None), *conditions)
    changes = session.scalars(query.order_by(Change.at.desc()).limit(most))
    return [(change, payload) for change in changes if (payload := _payload(kind, change))]


def standing(kind: type[Undoable], *conditions: ColumnElement[bool], most: int | None = None) -> list[Logged]:
    """The changes of one kind that can still be undone, the newest first."""
    with reading() as session:
        changes = logged(session, kind, ~Change.undone, *conditions, most=most)
        return [as_logged(change) for change, _ in changes]


def as_logged(change: Change) -> Logged:
    return Logged(change.id, on_the_clock(change.at), change.summary)


def _payload(kind: type[Kind], change: Change) -> Kind | None:
    """None for a change that came with another copy's game, and names things that this club lacks."""
    try:
        return kind.model_validate(change.undo)
    except ValidationError:
        return None


@cache
def _kinds() -> dict[str, type[Undoable]]:
    """Each stands beside its action, in a module that no page may have loaded yet."""
    for module in pkgutil.walk_packages(club.__path__, f"{club.__name__}."):
        import_module(module.name)
    return {kind.kind: kind for kind in Undoable.__subclasses__()}


def undo(change_id: str) -> str:
    """Take a change back, and say what was done. Asked twice, it is taken back once."""
    kinds = _kinds()
    with writing() as session:
        change = fetch(session, Change, change_id)
        kind = kinds.get(change.kind)
        if kind is None or (payload := _payload(kind, change)) is None:
            raise Missing("That change can't be undone.")
        if change.undone:
            return f"Undone: {change.summary}"
        more = payload.undo(session, change) or ""
        change.undone, change.undo = True, payload.model_dump(mode="json")
        return f"Undone: {change.summary}{more}"


def remember(session: Session, change: Change, topic: str, values: Mapping[str, Any]) -> None:
    """Keep answers that were given, so that they are not asked for again. Undoing the change forgets them."""
    session.flush()
    session.add_all(
        Remembered(change_id=change.id, topic=topic, key=key, value=[value]) for key, value in values.items()
    )


def remembered(session: Session, topic: str) -> dict[str, Any]:
    """The latest answer for each key, the earliest given first."""
    query = (
        select(Remembered.key, Remembered.value).join(Change).where(Remembered.topic == topic, ~Change.undone)
    )
    return {key: value for key, (value,) in session.execute(query.order_by(Change.at))}
