"""Reads CSV, TSV and pasted cells, whatever their separator and encoding."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Grid, Place, Row, tidy_rows
from scorekeeper.game.refusal import Refused

FORMULA = re.compile(r"'*[=+\-@]")
"""Text that a spreadsheet would run. In a CSV file it is guarded by one more apostrophe."""

_SEPARATORS = "\t;,|"
_NOT_A_SHEET = "This is not a spreadsheet. Save the scores as XLSX, XLS, ODS or CSV, and try again."
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_LONGEST_LINE = 1_000_000


def read_delimited(content: bytes | str) -> Grid:
    text = content if isinstance(content, str) else _decode(content)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    # A code fence is blanked rather than dropped, so that rows keep their numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if declared := re.match(r'(?i)"?sep=([^\n"])"?[,;\t]*\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _evenness(text[:100_000], candidate))
    widths: list[int] = []
    rows = tidy_rows("", _rows(text, separator, widths))
    return Grid("", rows, typed_widths=widths if separator == "," else ())


def _rows(text: str, separator: str, widths: list[int]) -> Iterator[Row]:
    lines = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in lines:
            place = Place("", len(widths) + 1)
            if any("\n" in cell and cell.count(separator) > 1 and _holds_rows(cell, row) for cell in row):
                raise place.refusal('A quotation mark (") opens here and is not closed. Take it out.')
            widths.append(len(row))
            yield [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in row]
    except csv.Error:
        message = f'A cell has more than {limits.CELL_LENGTH:,} letters. Is a quotation mark (") left open?'
        raise Place("", len(widths) + 1).refusal(message) from None


def _holds_rows(cell: str, row: Row) -> bool:
    return cell is row[-1] and bool(re.search(r"[,;\t|]\d+\n", cell))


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


def _decode(content: bytes) -> str:
    if encoding := _wide_encoding(content):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
        raise Refused(_NOT_A_SHEET)
    start = content[:4000]
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > 2 + len(start) // 50:
        raise Refused(_NOT_A_SHEET)
    if re.match(rb"(?i)\s*(%PDF|<\?xml|<!doctype|<html|\{\\rtf)", start):
        raise Refused(_NOT_A_SHEET)
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8")
    # Detection is unreliable on a few accented names, so it is kept for whole words in another script.
    sample = content[:100_000]
    if re.search(rb"[\x80-\xff]{4}", sample) and (
        found := from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
    ):
        return content.decode(found.encoding, errors="replace")
    on_mac = re.findall(rb"[a-z][\x87-\x91\x95\x98\x99\x9f]|[a-z][\x96\x97][a-z]", sample)
    on_windows = re.findall(rb"[\xe0-\xfc]", sample)
    return content.decode("mac_roman" if len(on_mac) > len(on_windows) else "cp1252", errors="replace")


def _wide_encoding(content: bytes) -> str | None:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = content[:400:2], content[1:400:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and 0 not in letters:
            return encoding
    return None
