"""The process that `workbook.py` starts: a workbook on standard input, its cells as JSON on standard output.

It imports nothing of the scorekeeper, so that it starts quickly. Any failure is its exit status.
"""

import datetime
import html
import io
import json
import re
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


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value)


def _lost_cells(content: bytes) -> Iterator[tuple[str, int, int, str]]:
    """An XLSX file's error cells and formulas with no saved result, which calamine gives as blanks."""
    if not content.startswith(b"PK"):
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    with suppress(KeyError):
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
            xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
            if b"<f" not in xml and b't="e"' not in xml:
                continue
            for letters, row, error, formula in _ERROR_OR_BARE_FORMULA.findall(xml):
                column = sum((code - 64) * 26**power for power, code in enumerate(reversed(letters)))
                text = html.unescape((error or b"=" + formula).decode())
                yield sheet.get("name", ""), int(row) - 1, column - 1, text


def _unpack(content: bytes, most_sheets: int, cells_left: int, letters_left: int) -> dict[str, Any]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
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
    for name, down, across, text in _lost_cells(content):
        rows = cells.get(name, [])
        if (down + 1) * (across + 1) <= cells_left + len(rows) * (across + 1):
            rows.extend([] for _ in range(down + 1 - len(rows)))
            rows[down].extend([""] * (across + 1 - len(rows[down])))
            rows[down][across] = text
    sheets = [(about.name, about.visible != SheetVisibleEnum.Visible, cells[about.name]) for about in listed]
    return found | {"sheets": sheets}


def main() -> None:
    memory, *caps = map(int, sys.argv[1:])
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    sys.stdout.write(json.dumps(_unpack(sys.stdin.buffer.read(), *caps)))


if __name__ == "__main__":
    main()
