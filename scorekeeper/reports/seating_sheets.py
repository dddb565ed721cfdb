"""The seating list by name, and a card for each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.game.names import alphabetical
from scorekeeper.reports.printing import Sheet
from scorekeeper.reports.qr_code import qr_code

_ROWS_IN_LARGE_TYPE = 22
_LETTERS_IN_LARGE_TYPE = 130
_SIDES_IN_LARGE_TYPE = 3


@dataclass(frozen=True)
class SeatedTable:
    """`link` pairs a phone to the table's game."""

    number: int
    sides: Sequence[Sequence[str]]
    rules_name: str
    link: str | None = None

    @property
    def crowded(self) -> bool:
        letters = sum(len(name) for side in self.sides for name in side)
        return letters > _LETTERS_IN_LARGE_TYPE or len(self.sides) > _SIDES_IN_LARGE_TYPE


class _Row(NamedTuple):
    name: str
    table: int
    partners: list[str]


def seating_list(when: str, tables: Sequence[SeatedTable]) -> Sheet:
    rows = [
        _Row(name, table.number, [other for other in side if other != name])
        for table in tables
        for side in table.sides
        for name in side
    ]
    rows.sort(key=lambda row: alphabetical(row.name))
    values = {"when": when, "rows": rows, "large": len(rows) <= _ROWS_IN_LARGE_TYPE}
    return Sheet("Seating list", "seating_list.html", values, stylesheet="seating-sheets")


def table_cards(when: str, tables: Sequence[SeatedTable]) -> Sheet:
    """Two to a page."""
    cards = [(t, qr_code(t.link, f"QR code for table {t.number}") if t.link else None) for t in tables]
    return Sheet(
        "Table cards", "table_cards.html", {"when": when, "cards": cards}, stylesheet="seating-sheets"
    )
