"""Half-filled forms, kept so that they open again on any device."""

from sqlalchemy import bindparam, delete, select

from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft

_FIELDS = select(Draft.fields).where(Draft.key == bindparam("key"))


def get_draft(key: str) -> dict[str, str] | None:
    with reading() as session:
        fields: dict[str, str] | None = session.scalar(_FIELDS, {"key": key})
        return fields


def keep_draft(key: str, fields: dict[str, str]) -> None:
    with writing() as session:
        session.merge(Draft(key=key, fields=fields))


def discard_draft(key: str) -> None:
    with writing() as session:
        session.execute(delete(Draft).where(Draft.key == key))
