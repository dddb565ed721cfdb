"""A worksheet as rows of text, and the places in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse
from string import ascii_uppercase
from typing import NamedTuple

from scorekeeper.exchange.sheets import limits
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused, quoted

Row = tuple[str, ...]


@cache
def letter(column: int) -> str:
    """What a spreadsheet calls a column that is counted from 0: A, B, … AA."""
    return (letter(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


class Place(NamedTuple):
    """Where something stands, as the person sees it: rows count from 1, and columns have letters."""

    worksheet: str
    row: int
    column: str = ""

    def __str__(self) -> str:
        cell = f"row {self.row}, column {self.column}" if self.column else f"row {self.row}"
        return f'Worksheet "{self.worksheet}", {cell}' if self.worksheet else "R" + cell[1:]

    def refusal(self, message: str) -> Refused:
        """A refusal that names this place, and has it as its path."""
        return Refused(f"{self}: {message}", self)


@dataclass(frozen=True)
class Grid:
    """Rows of equal length. A workbook's dates are written year first. Text files have no `name`."""

    name: str
    rows: Sequence[Row]
    hidden: bool = False
    typed_widths: Sequence[int] = ()
    """For text with commas between its cells, how many cells each line had."""
    remarks: Sequence[str] = ()
    from_1904: bool = False
    """Whether the workbook counts its days from 1904, as old Macs did."""

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def place(self, row: int, column: int | None = None) -> Place:
        return Place(self.name, row + 1, "" if column is None else letter(column))

    def refusal(self, row: int, column: int, fault: str) -> Refused:
        """One that names a cell and quotes it, and goes on with its fault."""
        return self.place(row, column).refusal(f"{quoted(self.rows[row][column])} {fault}")


def tidy_rows(name: str, given: Iterable[Sequence[str]]) -> list[Row]:
    """Tidy every cell and square the rows off, stopping as soon as a limit is passed."""
    rows: list[Row] = []
    tidied: dict[str, str] = {"": ""}
    width = most_rows = 0
    for number, cells in enumerate(given, 1):
        row = list(cells)
        while row and not row[-1].strip():
            row.pop()
        if not row and number > limits.ROWS:
            continue
        if len(row) > width or number > most_rows:
            width = max(width, len(row))
            check_size(number, width)
            most_rows = min(limits.ROWS, limits.CELLS // max(width, 1))
        for cell in filterfalse(tidied.__contains__, row):
            if len(cell) > limits.CELL_LENGTH:
                message = f"This cell is too long. The most is {limits.CELL_LENGTH:,} letters."
                raise Place(name, number, letter(row.index(cell))).refusal(message)
            tidied[cell] = tidy_text(cell)
        rows.append(tuple(map(tidied.__getitem__, row)))
    while rows and not any(rows[-1]):
        rows.pop()
    return [row + ("",) * (width - len(row)) for row in rows]


def check_size(rows: int, columns: int, copies: int = 1) -> None:
    sizes = {"rows": rows, "columns": columns, "cells": rows * columns * copies}
    for things, most in (("rows", limits.ROWS), ("columns", limits.COLUMNS), ("cells", limits.CELLS)):
        if sizes[things] > most:
            raise Refused(f"This sheet has more than {most:,} {things}. Copy the scores to a smaller one.")
