"""The process that `workbook.py` starts: a workbook on standard input, its cells as JSON on standard output.

It imports nothing of the scorekeeper, so that it starts quickly. Any failure is its exit status.

Calamine gives a cell that shows an error as a blank, which would read as an absence, and says nothing of hidden rows.
Each format has a second reader for those.
"""

import datetime
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_SCORE = re.compile(r"-?\d+")
_Detail = tuple[str, str, Any]
"""A worksheet's name, and then "cell" with (row, column, text), "merged" with two corners, "hidden" or "1904"."""


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value)


def _xls_details(content: bytes) -> Iterator[_Detail]:
    import xlrd

    # What xlrd calls corruption here is a harmless habit of some programs that write XLS.
    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), formatting_info=True, ignore_workbook_corruption=True
    )
    yield "", "1904", book.datemode
    for sheet in book.sheets():
        yield (
            sheet.name,
            "hidden",
            any(line.hidden for line in (*sheet.rowinfo_map.values(), *sheet.colinfo_map.values())),
        )
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    yield sheet.name, "cell", (row, column, xlrd.error_text_from_code[cell.value])


def _xlsx_details(content: bytes) -> Iterator[_Detail]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    # openpyxl is ten times slower than calamine, so a workbook of plain values is spared it.
    worth_it = re.compile(rb'[<:]f[ >]|t="e"|(hidden|date1904)="[1t]')
    if not any(worth_it.search(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")):
        return
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), data_only=True)
    yield "", "1904", book.epoch.year == 1904
    for typed in load_workbook(io.BytesIO(content), read_only=True).worksheets:
        sheet = book[typed.title]
        yield (
            sheet.title,
            "hidden",
            any(line.hidden for line in (*sheet.row_dimensions.values(), *sheet.column_dimensions.values())),
        )
        typed.reset_dimensions()
        for cell in (cell for row in typed.iter_rows() for cell in row if cell.data_type in ("e", "f")):
            saved = sheet[cell.coordinate]
            if saved.data_type == "e" or (saved.data_type == "n" and saved.value is None):
                yield sheet.title, "cell", (saved.row - 1, saved.column - 1, str(saved.value or cell.value))


def _ods_details(content: bytes) -> Iterator[_Detail]:
    def get(element: ElementTree.Element, name: str) -> str:
        return element.get(f"{{urn:oasis:names:tc:opendocument:xmlns:table:1.0}}{name}", "1")

    book = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
    yield (
        "",
        "1904",
        any(get(day, "date-value").startswith("1904") for day in book.iterfind(".//{*}null-date")),
    )
    for sheet in book.iterfind(".//{*}spreadsheet/{*}table"):
        name, down = get(sheet, "name"), 0
        yield name, "hidden", any(get(line, "visibility") in ("collapse", "filter") for line in sheet.iter())
        for row in sheet.iterfind(".//{*}table-row"):
            across = 0
            for cell in row:
                if re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+", text := "".join(cell.itertext()).strip()):
                    yield name, "cell", (down, across, text)
                rows, columns = (
                    int(get(cell, f"number-{lines}-spanned")) - 1 for lines in ("rows", "columns")
                )
                if rows or columns:
                    yield name, "merged", ((down, across), (down + rows, across + columns))
                across += int(get(cell, "number-columns-repeated"))
            down += int(get(row, "number-rows-repeated"))


def _spread(rows: list[list[str]], merged: list[Any]) -> None:
    """A merged score is each partner's. A row or column with nothing of its own is merged only for looks."""
    used = {at for row in rows for at, cell in enumerate(row) if cell}
    filled = [
        (box, rows[box[0][0]][box[0][1]]) for box in merged if box[0][0] < len(rows) and box[0][1] in used
    ]
    # Scores go first, as a name or a date is spread only beside one. A heading stays where it is.
    for ((top, left), (bottom, right)), text in sorted(
        filled, key=lambda pair: not _SCORE.fullmatch(pair[1])
    ):
        is_score = _SCORE.fullmatch(text)
        for row in rows[top : bottom + 1]:
            if any(row) if is_score else any(map(_SCORE.fullmatch, row)):
                for across in used.intersection(range(left, (right if is_score else left) + 1)):
                    row[across] = text


def unpack(content: bytes, most_sheets: int, cells_left: int, letters_left: int) -> dict[str, Any]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found: dict[str, Any] = {"count": len(listed), "too_large": [0, 0], "sheets": []}
    if len(listed) > most_sheets:
        return found
    details: dict[Any, list[Any]] = defaultdict(list)
    for about in listed:
        sheet = workbook.get_sheet_by_name(about.name)
        height, width = (last + 1 for last in sheet.end or (-1, -1))
        if (cells_left := cells_left - height * width) < 0:
            return found | {"too_large": [height, width]}
        rows = []
        for row in sheet.to_python(skip_empty_area=False):
            rows.append([_text(value) for value in row])
            # One long shared string can stand in any number of cells.
            if (letters_left := letters_left - sum(map(len, rows[-1]))) < 0:
                raise MemoryError
        details[about.name, "merged"] += sheet.merged_cell_ranges or []
        found["sheets"].append((about.name, about.visible != SheetVisibleEnum.Visible, rows, []))
    return _with_details(found, content, details, cells_left)


def _with_details(
    found: dict[str, Any], content: bytes, details: dict[Any, list[Any]], cells_left: int
) -> dict[str, Any]:
    unchecked = []
    try:
        zipped = content.startswith(b"PK") and zipfile.ZipFile(io.BytesIO(content)).namelist()
        reader = _xls_details if not zipped else _ods_details if "content.xml" in zipped else _xlsx_details
        for name, kind, detail in reader(content):
            details[name, kind].append(detail)
    except Exception:  # These readers fail on some sound workbooks that calamine reads.
        unchecked.append("could not be searched for failed formulas, which read as blanks. Check its totals.")
    for name, _, rows, remarks in found["sheets"]:
        _spread(rows, details[name, "merged"])
        remarks += unchecked + ["has hidden rows or columns, which were read too."] * any(
            details[name, "hidden"]
        )
        for down, across, text in details[name, "cell"]:
            if (down + 1) * (across + 1) > cells_left + len(rows) * (across + 1):
                return found | {"too_large": [down + 1, across + 1]}
            rows.extend([] for _ in range(down + 1 - len(rows)))
            rows[down].extend([""] * (across + 1 - len(rows[down])))
            rows[down][across] = text
    return found | {"from_1904": any(details["", "1904"])}


def _main() -> None:
    memory, *caps = map(int, sys.argv[1:])
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    sys.stdout.write(json.dumps(unpack(sys.stdin.buffer.read(), *caps)))


if __name__ == "__main__":
    _main()
