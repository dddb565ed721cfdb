"""Paper sheets that are being typed in.

A batch of sheets has one id from its first keystroke. It names the draft, and then the change that saves it.
"""

from scorekeeper.club.records.drafts import FormState, drafts_under, move_draft
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.store.models import new_id

_DRAFT = "paper:"
_THROWN_AWAY = "paper-thrown-away:"


def new_sheets_id() -> str:
    return new_id()


def id_after(sheets_id: str) -> str:
    """Where typing goes on once an id is used up. Asking twice gives the same one."""
    return fingerprint(sheets_id)


def sheets_key(sheets_id: str) -> str:
    return _DRAFT + sheets_id


def sheets_drafts(*, thrown_away: bool = False) -> dict[str, FormState]:
    """Every batch that was begun and not saved, by its id."""
    return drafts_under(_THROWN_AWAY if thrown_away else _DRAFT)


def throw_away_sheets(sheets_id: str) -> None:
    """The typing is put aside under an id of its own, so that more typing under this one can't replace it."""
    move_draft(sheets_key(sheets_id), _THROWN_AWAY + new_id())


def bring_back_sheets(thrown_id: str) -> None:
    """Typing that was thrown away becomes the draft with this id."""
    move_draft(_THROWN_AWAY + thrown_id, sheets_key(thrown_id))
