"""Reads CSV, TSV and pasted cells, whatever their separator and encoding."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Grid, Place, tidy_rows
from scorekeeper.exchange.text import NotText, decode
from scorekeeper.game.refusal import Refused

FORMULA = re.compile(r"'*[=+\-@]")
"""Text that a spreadsheet would run. In a CSV file it is guarded by one more apostrophe."""

_SEPARATORS = "\t;,|"
_LONGEST_LINE = 1_000_000


def read_delimited(content: bytes) -> Grid:
    try:
        text = decode(content)
        if re.match(r"(?i)\s*<(\?xml|!doctype|html)", text):
            raise NotText("")
    except NotText:
        raise Refused("This is not a spreadsheet. Save the scores as XLSX, XLS, ODS or CSV.") from None
    # A code fence is blanked rather than dropped, so that rows keep their numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if declared := re.match(r'(?i)"?sep=([^\n"])"?[,;\t]*\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _evenness(text[:100_000], candidate))
    widths: list[int] = []
    rows = tidy_rows("", _rows(text, separator, widths))
    return Grid("", rows, typed_widths=widths if separator == "," else ())


def _rows(text: str, separator: str, widths: list[int]) -> Iterator[list[str]]:
    lines = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in lines:
            if row and _holds_rows(row[-1], separator):
                message = 'A quotation mark (") opens here and is not closed. Take it out.'
                raise Place("", len(widths) + 1).refusal(message)
            widths.append(len(row))
            yield [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
    except csv.Error:
        message = f'A cell has more than {limits.CELL_LENGTH:,} letters. Is a quotation mark (") left open?'
        raise Place("", len(widths) + 1).refusal(message) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return "\n" in cell and cell.count(separator) > 1 and bool(re.search(r"[,;\t|]\d+\n", cell))


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line) > _LONGEST_LINE or number > 6 * limits.ROWS:
            raise Refused(
                f"This sheet is too large. The most is {limits.ROWS:,} rows, {limits.COLUMNS:,} columns "
                f"and {limits.CELL_LENGTH:,} letters in a cell."
            )
        yield line


def _evenness(sample: str, separator: str) -> int:
    """How many of the first lines this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for row in islice(csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True), 200):
            if len(row) > 1:
                widths[len(row)] += 1
    # Commas also stand inside numbers and names, so a rarer separator wins if it is nearly as even.
    return (max(widths.values(), default=0) + widths.total()) * (2 if separator == "," else 3)
