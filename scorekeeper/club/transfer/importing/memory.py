"""What earlier imports tell of a file that comes again. Undoing an import forgets what was chosen in it."""

from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import remember, remembered
from scorekeeper.exchange.sheets.choices import Choices, read_choices
from scorekeeper.exchange.sheets.reading import Reading
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change

NAMES = "name in a file"
SAME_GAMES = "same game"
_CHOICES = "choices for a sheet"
_OF_ONE_FILE = {"year", "worksheet", "leave_out"}
"""Choices that may be wrong for another file with the same headings."""


def _headings(sheet: Reading) -> dict[str, str]:
    return {column.letter: column.heading for column in sheet.columns if column.heading}


def remember_choices(
    session: Session, change: Change, title: str, sheet: Reading | None, choices: Choices
) -> None:
    if sheet:
        kept = [title, _headings(sheet), choices.model_dump(mode="json", exclude_defaults=True)]
        remember(session, change, _CHOICES, {change.id: kept})


def choices_as_before(title: str, sheet: Reading) -> Choices | None:
    """Those of the last import whose headings this sheet has too. A column is followed by its heading."""
    letters = {heading: letter for letter, heading in _headings(sheet).items()}
    with reading() as session:
        imports = list(remembered(session, _CHOICES).values())
    for name, headings, before in reversed(imports):
        if letters.keys() >= set(headings.values()) if headings and letters else name == title:
            chosen = {key: value for key, value in before.items() if name == title or key not in _OF_ONE_FILE}
            columns = chosen.get("columns", {}).items()
            chosen["columns"] = {letters.get(headings.get(letter), letter): role for letter, role in columns}
            return choices if (choices := read_choices(chosen)) != Choices() else None
    return None
