"""The process that `workbook.py` starts: a workbook on standard input, its cells as JSON on standard output.

It imports nothing of the scorekeeper, so that it starts quickly. Any failure is its exit status.

Calamine gives a cell that shows an error as a blank, which would read as an absence. Each format needs its own way
to find them.
"""

import datetime
import html
import io
import json
import re
import struct
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_ERROR_OR_BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?:[^>]* t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([^<]*)'
    rb'|(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>)'
)
_ODS_ERROR = re.compile(rb"(<table:table-cell\b[^>]*)(>\s*<text:p>(?:#[A-Z/0]+[!?]?|Err:\d+)</text:p>)")
_ODS_VALUE = re.compile(rb' (?:office|calcext):(?:[a-z]+-)?value(?:-type)?="[^"]*"')
_XLS_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_FORMULA, _END, _SHEET, _TRUTH_OR_ERROR, _BEGIN = 0x06, 0x0A, 0x85, 0x205, 0x809

_LostCell = tuple[int, int, int, str]
"""Its worksheet, row and column, each counted from 0, and what it shows."""


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value)


def _with_ods_errors_as_text(content: bytes) -> bytes:
    """An ODS file saves an error with a value of "" or 0, and only shows its name."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "content.xml" not in archive.namelist():
        return content
    xml, errors = _ODS_ERROR.subn(
        lambda cell: _ODS_VALUE.sub(b"", cell[1]) + b' office:value-type="string"' + cell[2],
        archive.read("content.xml"),
    )
    if not errors:
        return content
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, xml if name == "content.xml" else archive.read(name))
    return saved.getvalue()


def _lost_in_xls(content: bytes) -> Iterator[_LostCell]:
    stream = _xls_stream(content)
    starts = [int.from_bytes(data[:4], "little") for kind, data in _records(stream, 0) if kind == _SHEET]
    for sheet, start in enumerate(starts):
        for kind, data in _records(stream, start):
            if kind == _TRUTH_OR_ERROR and data[7]:
                code = data[6]
            elif kind == _FORMULA and data[6] == 2 and data[12:14] == b"\xff\xff":
                code = data[8]
            else:
                continue
            row, column = struct.unpack_from("<HH", data)
            yield sheet, row, column, _XLS_ERRORS.get(code, "#N/A")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Those of the part that begins here. A chart in a worksheet has its own beginning and end."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if not (depth := depth + (kind == _BEGIN) - (kind == _END)):
            return
        if depth == 1:
            yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _xls_stream(content: bytes) -> bytes:
    """Only this is left to xlrd, whose reading of cells fails on a sound workbook with many emoji in its notes."""
    from xlrd.compdoc import CompDoc

    # What xlrd calls corruption here is a harmless habit of some programs that write XLS.
    parts = CompDoc(content, logfile=io.StringIO(), ignore_workbook_corruption=True)
    found = (parts.locate_named_stream(name) for name in ("Workbook", "Book"))
    return next(bytes(data[start : start + length]) for data, start, length in found if data)


def _lost_in_xlsx(content: bytes) -> Iterator[_LostCell]:
    """A formula with no saved result is lost too."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    with suppress(KeyError):
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for number, sheet in enumerate(sheets):
            target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
            xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
            if b"<f" not in xml and b't="e"' not in xml:
                continue
            for letters, row, error, formula in _ERROR_OR_BARE_FORMULA.findall(xml):
                column = sum((code - 64) * 26**power for power, code in enumerate(reversed(letters)))
                text = html.unescape((error or b"=" + formula).decode())
                yield number, int(row) - 1, column - 1, text


def _unpack(content: bytes, most_sheets: int, cells_left: int, letters_left: int) -> dict[str, Any]:
    zipped = content.startswith(b"PK")
    workbook = CalamineWorkbook.from_filelike(
        io.BytesIO(_with_ods_errors_as_text(content) if zipped else content)
    )
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    found: dict[str, Any] = {"count": len(listed), "too_large": [0, 0], "sheets": []}
    if len(listed) > most_sheets:
        return found
    cells: dict[str, list[list[str]]] = {}
    for about in listed:
        sheet = workbook.get_sheet_by_name(about.name)
        height, width = (last + 1 for last in sheet.end or (-1, -1))
        if (cells_left := cells_left - height * width) < 0:
            return found | {"too_large": [height, width]}
        rows = cells[about.name] = []
        for row in sheet.to_python(skip_empty_area=False):
            rows.append([_text(value) for value in row])
            # One long shared string can stand in any number of cells.
            if (letters_left := letters_left - sum(map(len, rows[-1]))) < 0:
                raise MemoryError
    names = [sheet.name for sheet in workbook.sheets_metadata]
    for number, down, across, text in _lost_in_xlsx(content) if zipped else _lost_in_xls(content):
        rows = cells.get(names[number], [])
        if (down + 1) * (across + 1) <= cells_left + len(rows) * (across + 1):
            rows.extend([] for _ in range(down + 1 - len(rows)))
            rows[down].extend([""] * (across + 1 - len(rows[down])))
            rows[down][across] = text
        else:
            return found | {"too_large": [down + 1, across + 1]}
    sheets = [(about.name, about.visible != SheetVisibleEnum.Visible, cells[about.name]) for about in listed]
    return found | {"sheets": sheets}


def _main() -> None:
    memory, *caps = map(int, sys.argv[1:])
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    sys.stdout.write(json.dumps(_unpack(sys.stdin.buffer.read(), *caps)))


if __name__ == "__main__":
    _main()
