"""What earlier imports tell of a file that comes again. Undoing an import forgets what was chosen in it."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.exchange.sheets import Choices, Reading, read_choices
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change

_OF_ONE_FILE = {"year", "worksheet", "leave_out"}
"""Choices that may be wrong for another file with the same headings."""


def earlier_imports(session: Session) -> dict[str, dict[str, Any]]:
    """By id, the earliest first."""
    imports = (
        select(Change.id, Change.undo).where(Change.kind == "import", ~Change.undone).order_by(Change.at)
    )
    return {change_id: undo for change_id, undo in session.execute(imports) if undo and "title" in undo}


def headings_of(sheet: Reading) -> dict[str, str]:
    return {column.letter: column.heading for column in sheet.columns if column.heading}


def choices_as_before(title: str, sheet: Reading) -> Choices | None:
    """Those of the last import whose headings this sheet has too. A column is followed by its heading."""
    letters = {heading: letter for letter, heading in headings_of(sheet).items()}
    with reading() as session:
        imports = list(earlier_imports(session).values())
    for undo in reversed(imports):
        headings, same_name = undo.get("headings", {}), undo["title"] == title
        if letters.keys() >= set(headings.values()) if headings and letters else same_name:
            chosen = {
                key: value
                for key, value in undo.get("choices", {}).items()
                if same_name or key not in _OF_ONE_FILE
            }
            columns = chosen.get("columns", {}).items()
            chosen["columns"] = {letters.get(headings.get(letter), letter): role for letter, role in columns}
            return choices if (choices := read_choices(chosen)) != Choices() else None
    return None
