"""Paper sheets that are being typed in.

A batch of sheets has one id from its first keystroke. It names the draft, and then the change that saves it.
"""

from sqlalchemy import select

from scorekeeper.club.drafts import discard_draft, get_draft, keep_draft
from scorekeeper.club.fingerprint import fingerprint
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Draft, new_id

_DRAFT = "paper:"
_THROWN_AWAY = "paper-thrown-away:"


def new_sheets_id() -> str:
    return new_id()


def id_after(sheets_id: str) -> str:
    """Where typing goes on once an id is used up. Asking twice gives the same one."""
    return fingerprint(sheets_id)


def sheets_draft(sheets_id: str) -> dict[str, str] | None:
    return get_draft(_DRAFT + sheets_id)


def sheets_drafts(*, thrown_away: bool = False) -> dict[str, dict[str, str]]:
    """Every batch that was begun and not saved, by its id."""
    prefix = _THROWN_AWAY if thrown_away else _DRAFT
    with reading() as session:
        drafts = session.scalars(select(Draft).where(Draft.key.startswith(prefix)).order_by(Draft.key))
        return {draft.key.removeprefix(prefix): draft.fields for draft in drafts}


def throw_away_sheets(sheets_id: str) -> None:
    """The typing is put aside under an id of its own, so that more typing under this one can't replace it."""
    with writing():
        if typed := sheets_draft(sheets_id):
            keep_draft(_THROWN_AWAY + new_id(), typed)
            discard_draft(_DRAFT + sheets_id)


def bring_back_sheets(thrown_id: str) -> None:
    """Typing that was thrown away becomes the draft with this id."""
    with writing():
        if typed := get_draft(_THROWN_AWAY + thrown_id):
            keep_draft(_DRAFT + thrown_id, typed)
            discard_draft(_THROWN_AWAY + thrown_id)


def keep_sheets_draft(sheets_id: str, typed: dict[str, str] | None) -> bool:
    """None discards it. False if the sheets are saved, as when a draft arrives just behind its own save."""
    with writing() as session:
        if session.get(Change, sheets_id):
            return False
        if typed is None:
            discard_draft(_DRAFT + sheets_id)
        else:
            keep_draft(_DRAFT + sheets_id, typed)
        return True
