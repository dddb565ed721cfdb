"""The club's few settings."""

from dataclasses import dataclass, fields

from flask import current_app
from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from scorekeeper.store.database import db, on_sqlite, reading
from scorekeeper.store.models import Setting


@dataclass(frozen=True)
class Settings:
    club_name: str = ""
    paper: str = "letter"
    scores_kept: str = ""
    """A key of `SCORES_KEPT`, once a club has been set up."""
    kit_printed_for: str = ""
    """The date of the meeting that the latest kit was printed for."""
    canceled_on: str = ""
    """The dates of the last few meetings that were called off, with spaces between."""
    kit_parts: str = "instructions sign_in seats score_sheets"
    poster_line: str = ""
    poster_columns: str = ""
    """The measures to show besides those that decide the ranks, with spaces between."""
    revision: str = ""
    """Differs after every change, so a screen can ask cheaply whether anything is new."""
    epoch: str = ""
    """Differs after every restore, so a draft from before one can be told apart."""


_SETTINGS = select(Setting.key, Setting.value).where(
    or_(*(Setting.key == field.name for field in fields(Settings)))
)


def club_settings() -> Settings:
    with reading() as session:
        return Settings(**dict(session.execute(_SETTINGS).all()))


def get_setting(key: str) -> str:
    with reading() as session:
        return session.scalar(select(Setting.value).where(Setting.key == key)) or ""


def put_setting(session: Session, key: str, value: str) -> None:
    session.merge(Setting(key=key, value=value))


def where_kept() -> str:
    """Where the scores are, to follow "The scores are kept in"."""
    return (
        f"the folder {current_app.instance_path}" if on_sqlite() else f"the database {db.engine.url.database}"
    )
