"""The club's few settings, and changing those that a person chooses."""

from dataclasses import dataclass, fields

from flask import current_app
from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.game.names import tidy_name, tidy_text
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.reports.printing import PAPERS
from scorekeeper.store.database import db, on_sqlite, reading, writing
from scorekeeper.store.models import Setting

SCORES_KEPT = {"paper": "On paper", "tables": "As we play"}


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
    folder, database = current_app.instance_path, db.engine.url.database
    return f"the folder {folder}" if on_sqlite() else f"the database {database}"


def change_settings(summary: str, **values: str) -> None:
    with writing() as session:
        for key, value in values.items():
            put_setting(session, key, value)
        record_change(session, "settings", summary)


def set_preferences(club_name: str, paper: str) -> None:
    if paper not in PAPERS:
        raise Refused(f"{quoted(paper)} is not a paper size. {did_you_mean(paper, PAPERS)}", ("paper",))
    name = tidy_name(club_name) if tidy_text(club_name) else ""
    change_settings("Set the group's name and paper size", club_name=name, paper=paper)


def set_scores_kept(way: str) -> None:
    if way not in SCORES_KEPT:
        raise Refused("Choose how the scores are kept.")
    change_settings(f"Chose to keep score {SCORES_KEPT[way].lower()}", scores_kept=way)
