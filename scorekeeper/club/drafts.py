"""Half-filled forms, kept so that they open again on any device."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft


def get_draft(key: str) -> dict[str, str] | None:
    with reading() as session:
        draft = session.get(Draft, key)
        return draft.fields if draft else None


def keep_draft(key: str, fields: dict[str, str]) -> None:
    with writing() as session:
        session.merge(Draft(key=key, fields=fields))


def discard_draft(key: str) -> None:
    with writing() as session:
        remove_draft(session, key)


def remove_draft(session: Session, key: str) -> None:
    session.execute(delete(Draft).where(Draft.key == key))
