"""Reads XLSX, XLS and ODS workbooks.

A workbook of a few bytes can make calamine ask for gigabytes and abort, which no `except` can catch.
So it runs in a process of its own, `unpack.py`, with a cap on memory and time.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.sheets.grid import Grid, check_size, tidy_rows
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import tidy_text
from scorekeeper.game.refusal import Refused

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = (
    "This workbook can't be opened: it is damaged, has a password, or is far too large. "
    "Copy the scores to a new workbook, or save them as CSV."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLE))


def read_workbook(content: bytes) -> list[Grid]:
    members = _members(content)
    if any(member.filename.endswith((".iwa", "Index.zip")) for member in members):
        raise Refused("This is a Numbers file. In Numbers, choose File, Export To, Excel, and import that.")
    if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
        raise Refused(
            f"This workbook unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB. "
            "Copy the scores to a new workbook, or save them as CSV."
        )
    found = _unpacked(content, (limits.WORKSHEETS, limits.CELLS, limits.UNPACKED_BYTES))
    if found["count"] > limits.WORKSHEETS:
        raise Refused(f"This workbook has more than {limits.WORKSHEETS} worksheets. Split it in two.")
    check_size(*found["too_large"])
    if found["too_large"] != [0, 0]:
        raise Refused(f"This workbook has more than {limits.CELLS:,} cells in all. Split it in two.")
    grids = []
    for name, hidden, rows, remarks in found["sheets"]:
        name = shortened(tidy_text(name))
        remarks = [f'Worksheet "{name}" {remark}' for remark in remarks]
        grids.append(Grid(name, tidy_rows(name, rows), hidden, remarks=remarks, from_1904=found["from_1904"]))
    return grids


def _unpacked(content: bytes, caps: tuple[int, int, int]) -> Any:
    if sys.platform == "emscripten":
        # A browser has no processes. Its worker has its own cap on memory, and "Try again" restarts it.
        from scorekeeper.exchange.sheets.unpack import unpack

        try:
            return json.loads(json.dumps(unpack(content, *caps)))
        except Exception:
            raise Refused(_UNREADABLE) from None
    script = Path(__file__).with_name("unpack.py")
    command = [sys.executable, "-P", str(script), *map(str, (limits.WORKBOOK_MEMORY, *caps))]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=limits.WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise Refused(_UNREADABLE) from None
    return json.loads(done.stdout)


def _members(content: bytes) -> list[zipfile.ZipInfo]:
    try:
        return zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Refused(_UNREADABLE) from None
