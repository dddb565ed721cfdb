"""The whole club as one JSON file. What its tables hold is the store's business."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from scorekeeper.exchange.game_file import game_as_data
from scorekeeper.exchange.text import decode, read_json
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused

_FORMAT = 1
_KIND = "hand-and-foot-club"
_MOST_BRACKETS = 2_500_000
"""Bounds the memory that parsing takes, as a file's size alone does not. A large club's file is allowed more."""
_SAYS_KIND = re.compile(rb'"kind"\s*:\s*"' + _KIND.encode() + rb'"')
_CHECKED = ("schema", "games", "tables")


class Newer(Refused):
    def __init__(self) -> None:
        super().__init__("It was written by a newer scorekeeper. Update this one first.")


class ClubFile(NamedTuple):
    schema: str
    tables: object


def write_club_file(
    schema: str, tables: dict[str, list[dict[str, Any]]], games: Iterable[GameRecord]
) -> bytes:
    data: dict[str, Any] = {"schema": schema, "games": list(map(game_as_data, games)), "tables": tables}
    whole = {"format": _FORMAT, "kind": _KIND, "schema": schema, "checksum": _checksum(data)} | data
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()


def _checksum(data: dict[str, Any]) -> str:
    """Of the values, not the bytes, so that another editor's spacing or line ends do no harm."""
    checked = json.dumps([data.get(key) for key in _CHECKED], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(checked.encode()).hexdigest()


def is_club_file(content: bytes) -> bool:
    """True of a damaged one too, so that it is refused as what it is."""
    # Without its zero bytes, UTF-16 reads as ASCII.
    return _SAYS_KIND.search(content.replace(b"\0", b"")) is not None


def read_club_file(content: bytes) -> ClubFile:
    most = max(_MOST_BRACKETS, len(content) // 25)
    if sum(map(content.count, (b"[", b"{"))) > most or content.count(b",") > 5 * most:
        raise Refused("It holds far more than any club's scores.")
    data = read_json(decode(content))
    if not isinstance(data, dict) or data.get("kind") != _KIND or type(data.get("format")) is not int:
        raise Refused('It does not begin with its "format" and "kind".')
    if data["format"] > _FORMAT:
        raise Newer
    if data["format"] != _FORMAT or not isinstance(data.get("schema"), str):
        raise Refused("It does not say which version of the scorekeeper wrote it.")
    if "checksum" in data and data["checksum"] != _checksum(data):
        raise Refused("Something in it has changed since it was saved.")
    return ClubFile(data["schema"], data.get("tables"))
