"""Reads XLSX, XLS and ODS workbooks.

A workbook of a few bytes can make calamine ask for gigabytes and abort, which no `except` can catch.
So this module runs as a process of its own, with a cap on memory and time.
"""

import datetime
import io
import pickle
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Grid, check_size, tidy_rows
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SCORE = re.compile(r"-?\d+")
_WAY_OUT = "Copy the scores to a new workbook, or save them as CSV."
_UNREADABLE = f"This workbook can't be opened: it is damaged, has a password, or is far too large. {_WAY_OUT}"


@dataclass
class _Sheet:
    """Calamine gives a failed formula as a blank, which would read as an absence, so a second reader looks."""

    rows: list[list[str]] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    hides_lines: bool = False


def read_workbook(content: bytes) -> list[Grid]:
    try:
        members = ZipFile(io.BytesIO(content)).infolist() if content.startswith(ZIP) else []
        if any(member.filename.endswith((".iwa", "Index.zip")) for member in members):
            raise Refused(
                "This is a Numbers file. In Numbers, choose File, Export To, Excel, and import that."
            )
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise Refused(
                f"This workbook unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB. {_WAY_OUT}"
            )
        # A browser has no processes. Its worker has its own cap on memory, and "Try again" restarts it.
        return _unpack(content) if sys.platform == "emscripten" else _unpack_apart(content)
    except Exception as error:
        raise error if isinstance(error, Refused) else Refused(_UNREADABLE) from None


def _unpack_apart(content: bytes) -> list[Grid]:
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[3]
    done = subprocess.run(
        command, input=content, cwd=root, capture_output=True, timeout=limits.WORKBOOK_SECONDS
    )
    if isinstance(found := pickle.loads(done.stdout), Refused):
        raise found
    return list(found)


def _unpack(content: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    listed = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    if len(listed) > limits.WORKSHEETS:
        raise Refused(f"This workbook has more than {limits.WORKSHEETS} worksheets. Split it in two.")
    sheets, cells, letters = defaultdict[str, _Sheet](_Sheet), 0, 0
    for about in listed:
        given, sheet = book.get_sheet_by_name(about.name), sheets[about.name]
        height, width = (last + 1 for last in given.end or (-1, -1))
        check_size(height, width)
        if (cells := cells + height * width) > limits.CELLS:
            raise Refused(f"This workbook has more than {limits.CELLS:,} cells in all. Split it in two.")
        sheet.merged += given.merged_cell_ranges or []
        for row in given.to_python(skip_empty_area=False):
            sheet.rows.append(list(map(_text, row)))
            # One long shared string can stand in any number of cells.
            if (letters := letters + sum(map(len, sheet.rows[-1]))) > limits.UNPACKED_BYTES:
                raise Refused(_UNREADABLE)
    from_1904 = None
    with suppress(Exception):  # These readers fail on some sound workbooks that calamine reads.
        zipped = content.startswith(ZIP) and ZipFile(io.BytesIO(content)).namelist()
        reader = _search_xls if not zipped else _search_ods if "content.xml" in zipped else _search_xlsx
        from_1904 = reader(content, sheets)
    grids = []
    for about in listed:
        sheet, name, remarks = sheets[about.name], shortened(tidy_text(about.name)), []
        if from_1904 is None:
            remarks += ["could not be searched for failed formulas, which read as blanks. Check its totals."]
        if sheet.hides_lines:
            remarks.append("has hidden rows or columns, which were read too.")
        _spread_merged(sheet)
        rows = tidy_rows(name, _with_errors(sheet, len(listed)))
        hidden = about.visible != SheetVisibleEnum.Visible
        grids.append(Grid(name, rows, hidden, remarks=remarks, from_1904=bool(from_1904)))
    return grids


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value.date() if isinstance(value, datetime.datetime) else value)


def _spread_merged(sheet: _Sheet) -> None:
    """A merged score is each partner's. A row or column with nothing of its own is merged only for looks."""
    rows, used = sheet.rows, {at for row in sheet.rows for at, cell in enumerate(row) if cell}
    merged = ((*start, *end) for start, end in sheet.merged if start[0] < len(rows) and start[1] in used)
    boxes = [(rows[top][left], top, left, bottom, right) for top, left, bottom, right in merged]
    # Scores go first, as a name or a date is spread only beside one. A heading stays where it is.
    for text, top, left, bottom, right in sorted(boxes, key=lambda box: not _SCORE.fullmatch(box[0])):
        is_score = _SCORE.fullmatch(text)
        for row in rows[top : bottom + 1]:
            if any(row) if is_score else any(map(_SCORE.fullmatch, row)):
                for across in used.intersection(range(left, (right if is_score else left) + 1)):
                    row[across] = text


def _with_errors(sheet: _Sheet, sheets: int) -> list[list[str]]:
    rows = sheet.rows
    for (down, across), text in sheet.errors.items():
        if down >= len(rows) or across >= len(rows[down]):
            check_size(down + 1, across + 1, copies=sheets)
            rows += [[] for _ in range(down + 1 - len(rows))]
            rows[down] += [""] * (across + 1 - len(rows[down]))
        rows[down][across] = text
    return rows


def _search_xls(content: bytes, sheets: dict[str, _Sheet]) -> bool:
    """Like the next two, it adds to the sheets, and says whether days are counted from 1904."""
    import xlrd

    # What xlrd calls corruption here is a harmless habit of some programs that write XLS.
    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), formatting_info=True, ignore_workbook_corruption=True
    )
    for given in book.sheets():
        sheet, lines = sheets[given.name], (*given.rowinfo_map.values(), *given.colinfo_map.values())
        sheet.hides_lines = any(line.hidden for line in lines)
        for down, row in enumerate(given):
            for across, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    sheet.errors[down, across] = xlrd.error_text_from_code[cell.value]
    return bool(book.datemode)


def _search_xlsx(content: bytes, sheets: dict[str, _Sheet]) -> bool:
    # openpyxl is ten times slower than calamine, so a workbook of plain values is spared it.
    archive, worth_it = ZipFile(io.BytesIO(content)), re.compile(rb'[<:]f[ >]|t="e"|(hidden|date1904)="[1t]')
    if not any(worth_it.search(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")):
        return False
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), data_only=True)
    for typed in load_workbook(io.BytesIO(content), read_only=True).worksheets:
        given, sheet = book[typed.title], sheets[typed.title]
        lines = (*given.row_dimensions.values(), *given.column_dimensions.values())
        sheet.hides_lines = any(line.hidden for line in lines)
        typed.reset_dimensions()
        for cell in (cell for row in typed.iter_rows() for cell in row if cell.data_type in ("e", "f")):
            saved = given[cell.coordinate]
            if saved.data_type == "e" or (saved.data_type == "n" and saved.value is None):
                sheet.errors[saved.row - 1, saved.column - 1] = str(saved.value or cell.value)
    return book.epoch.year == 1904


def _search_ods(content: bytes, sheets: dict[str, _Sheet]) -> bool:
    def get(element: ElementTree.Element, name: str) -> str:
        return element.get(f"{{urn:oasis:names:tc:opendocument:xmlns:table:1.0}}{name}", "1")

    book = ElementTree.fromstring(ZipFile(io.BytesIO(content)).read("content.xml"))
    for given in book.iterfind(".//{*}spreadsheet/{*}table"):
        sheet, down = sheets[get(given, "name")], 0
        sheet.hides_lines = any(get(line, "visibility") in ("collapse", "filter") for line in given.iter())
        for row in given.iterfind(".//{*}table-row"):
            across = 0
            for cell in row:
                if re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+", text := "".join(cell.itertext()).strip()):
                    sheet.errors[down, across] = text
                high, wide = (int(get(cell, f"number-{lines}-spanned")) for lines in ("rows", "columns"))
                if high * wide > 1:
                    sheet.merged.append(((down, across), (down + high - 1, across + wide - 1)))
                across += int(get(cell, "number-columns-repeated"))
            down += int(get(row, "number-rows-repeated"))
    return any(get(day, "date-value").startswith("1904") for day in book.iterfind(".//{*}null-date"))


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY, limits.WORKBOOK_MEMORY))
    try:
        pickle.dump(_unpack(sys.stdin.buffer.read()), sys.stdout.buffer)
    except Refused as refusal:
        pickle.dump(refusal, sys.stdout.buffer)
