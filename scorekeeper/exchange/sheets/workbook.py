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
    caps = (limits.WORKBOOK_MEMORY, limits.WORKSHEETS, limits.CELLS, limits.UNPACKED_BYTES)
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py")), *map(str, caps)]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=limits.WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise Refused(_UNREADABLE) from None
    found = json.loads(done.stdout)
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


def _members(content: bytes) -> list[zipfile.ZipInfo]:
    try:
        return zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(_ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Refused(_UNREADABLE) from None
