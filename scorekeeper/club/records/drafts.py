"""Half-filled forms, which every device shares box by box.

A draft holds the boxes that differ from `start`: what its form would show if nobody had typed. An edit replaces
only the values that its typist saw, so a box that two people filled in unknown to each other holds both values
until someone chooses.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft, DraftSender, now

Typed = Mapping[str, str]

MOST_BOXES = 20_000
_MOST_CONTEXTS = 10
_SENDERS_KEPT = datetime.timedelta(days=90)
_FIELDS = select(Draft.fields).where(Draft.key == bindparam("key"))


@dataclass(frozen=True)
class Edit:
    """A person saw `was` in a box, and made it `now`."""

    box: str
    was: Collection[str]
    now: str
    sender: str = ""
    at: int = 0
    """Rises with each edit of one sender, so that an edit sent twice is applied once."""


@dataclass(frozen=True)
class FormState:
    boxes: dict[str, list[str]]
    """Each box that is not blank, with its latest value last."""
    changed: Sequence[str] = ()
    """The boxes that have been typed in."""
    contexts: Sequence[str] = ()
    """What the form was for when it was typed in, such as a round's players. The earliest comes first."""

    @property
    def typed(self) -> dict[str, str]:
        return {name: held[-1] for name, held in self.boxes.items() if held[-1]}

    @property
    def conflicts(self) -> dict[str, list[str]]:
        return {name: held for name, held in self.boxes.items() if len(held) > 1}


def _stored(session: Session, key: str) -> dict[str, Any]:
    """In `boxes`, None stands for the value in `start`. A `whole` draft starts from a blank form."""
    return session.scalar(_FIELDS, {"key": key}) or {"boxes": {}, "contexts": [], "whole": False}


def _store(session: Session, key: str, stored: dict[str, Any]) -> None:
    boxes = {name: held for name, held in stored["boxes"].items() if held not in ([], [None])}
    if len(boxes) > MOST_BOXES:
        raise Refused("That is more than one form can hold.")
    if boxes:
        session.merge(Draft(key=key, fields=stored | {"boxes": boxes}))
    else:
        session.execute(delete(Draft).where(Draft.key == key))


def _state(stored: Mapping[str, Any], start: Typed) -> FormState:
    start = {} if stored["whole"] else start
    boxes = {name: [text] for name, text in start.items()}
    for name, held in stored["boxes"].items():
        boxes[name] = list(dict.fromkeys(start.get(name, "") if text is None else text for text in held))
    shown = {name: held for name, held in boxes.items() if held != [""]}
    return FormState(shown, list(stored["boxes"]), stored["contexts"])


def get_draft(key: str, start: Typed | None = None) -> FormState:
    with reading() as session:
        return _state(_stored(session, key), start or {})


def drafts_under(prefix: str) -> dict[str, FormState]:
    """What was typed into each form whose key starts so, by the rest of its key."""
    query = select(Draft.key, Draft.fields).where(Draft.key.startswith(prefix, autoescape=True))
    with reading() as session:
        found = session.execute(query.order_by(Draft.key))
        return {key.removeprefix(prefix): _state(stored, {}) for key, stored in found}


def edit_draft(key: str, start: Typed, edits: Sequence[Edit], context: str = "") -> FormState:
    if not edits:
        return get_draft(key, start)
    with writing() as session:
        stored = _stored(session, key)
        for edit in _not_yet_applied(session, key, edits):
            first = "" if stored["whole"] else start.get(edit.box, "")
            held = [first if text is None else text for text in stored["boxes"].get(edit.box, [None])]
            held = [*(text for text in held if text not in edit.was and text != edit.now), edit.now]
            stored["boxes"][edit.box] = [None if text == first else text for text in held]
            if context and context not in stored["contexts"]:
                stored["contexts"] = [*stored["contexts"], context][:_MOST_CONTEXTS]
        _store(session, key, stored)
        return get_draft(key, start)


def _not_yet_applied(session: Session, key: str, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Senders outlive their draft, or an edit that was sent again after the save would bring it back."""
    for edit in edits:
        if edit.sender:
            sender_id = fingerprint(f"{key} {edit.sender}")
            if (sender := session.get(DraftSender, sender_id)) is None:
                session.execute(delete(DraftSender).where(DraftSender.created_at < now() - _SENDERS_KEPT))
                session.add(sender := DraftSender(id=sender_id, last_edit=0))
            if edit.at <= sender.last_edit:
                continue
            sender.last_edit = edit.at
        yield edit


def edits_between(before: Typed, after: Typed) -> list[Edit]:
    names = (name for name in {**before, **after} if before.get(name, "") != after.get(name, ""))
    return [Edit(name, [before.get(name, "")], after.get(name, "")) for name in names]


def clear_draft(key: str, seen: Mapping[str, Collection[str]]) -> None:
    """Drop the values that a person had before them on saving the form or throwing it away. Any other stays."""
    with writing() as session:
        stored = _stored(session, key)
        boxes = {
            name: [text for text in held if text not in seen.get(name, [""])]
            for name, held in stored["boxes"].items()
        }
        _store(session, key, stored | {"boxes": boxes, "whole": False})


def put_draft(key: str, typed: Typed) -> None:
    """Begin a draft with the whole of its form filled in."""
    boxes = {name: [text] for name, text in typed.items() if text}
    with writing() as session:
        _store(session, key, {"boxes": boxes, "contexts": [], "whole": True})


def move_draft(key: str, new_key: str) -> None:
    with writing() as session:
        if draft := session.get(Draft, key):
            session.merge(Draft(key=new_key, fields=draft.fields))
            session.delete(draft)


def round_draft_key(game_id: str, number: int, sides: int) -> str:
    """Figures typed for three sides never fill the boxes of two, and are there again if the reseating is undone."""
    return f"round:{game_id}:{number}:{sides}"


def round_drafts(game_id: str, number: int) -> dict[int, FormState]:
    """By the number of sides that they were typed for."""
    return {int(sides): draft for sides, draft in drafts_under(f"round:{game_id}:{number}:").items()}


def drafted_rounds(game_id: str) -> list[int]:
    return sorted({int(rest.partition(":")[0]) for rest in drafts_under(f"round:{game_id}:")})


def drafted_games() -> dict[str, set[int]]:
    """The numbers of sides that anything unsaved was typed for, by the game's id."""
    games = defaultdict(set)
    for rest in drafts_under("round:"):
        game_id, _, sides = rest.rsplit(":", 2)
        games[game_id].add(int(sides))
    return dict(games)
