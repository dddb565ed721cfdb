"""Reads JSON without its silent surprises: repeated keys, NaN, endless numbers and broken letters."""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from scorekeeper.game.refusal import Refused, quoted

_DEPTH = 20
_DIGITS = 30
_HALF_A_LETTER = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"Brackets lie more than {_DEPTH} deep inside each other."
_CAUSES = {
    "Expecting property name": "A key in straight double quotes must come here, as after any comma or {",
    "Expecting ','": "A comma or a closing bracket is missing",
    "Expecting ':'": "A colon is missing after the key",
    "Unterminated string": "The text that starts here has no closing quote",
    "Invalid control": "Text in quotes must close on its own line, and can't hold a tab",
    "Invalid \\": "A backslash in text must be doubled",
    "Extra data": "There is more after the end. Several games go in one list: [{...}, {...}]",
    "Illegal trailing comma": "Remove the comma before the closing bracket",
}


@dataclass(frozen=True)
class _Fault:
    """Stands where a bad value was. The parser's hooks don't know their place, so it is found afterwards."""

    message: str


def read_json(text: str) -> object:
    """A refusal names its line, or else has the path of the value at fault."""
    if not text.strip():
        raise Refused("The file is empty.")
    try:
        data = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_float=_real, parse_constant=_real
        )
    except json.JSONDecodeError as error:
        raise Refused(f"line {error.lineno:,}, column {error.colno:,}: {_cause(error)}.") from None
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    _check(data, ())
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # A backup is read as thousands of small texts, which would each keep their own copies of the same keys.
    data = {sys.intern(key): value for key, value in pairs}
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        data[key] = _Fault(f"{quoted(key)} is given twice. Keep one.")
    return data


def _integer(digits: str) -> int | _Fault:
    return int(digits) if len(digits) <= _DIGITS else _Fault("That number is too large.")


def _real(digits: str) -> float | _Fault:
    number = float(digits)
    return number if math.isfinite(number) else _Fault(f"{quoted(digits)} is not a whole number.")


def _check(value: object, path: tuple[str | int, ...]) -> None:
    if len(path) > _DEPTH:
        raise Refused(_TOO_DEEP, path[:1])
    entries: Iterable[tuple[str | int, object]] = ()
    if isinstance(value, dict):
        _check_letters("".join(value), path)
        entries = value.items()
    elif isinstance(value, list):
        entries = enumerate(value)
    elif isinstance(value, str):
        _check_letters(value, path)
    elif isinstance(value, _Fault):
        raise Refused(value.message, path)
    for step, inner in entries:
        if not isinstance(inner, int):
            _check(inner, (*path, step))


def _check_letters(text: str, path: tuple[str | int, ...]) -> None:
    if not text.isascii() and _HALF_A_LETTER.search(text):
        raise Refused(f"{quoted(text)} holds a broken letter. Type it again.", path)


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 41]
    if not error.doc[error.pos :].strip():
        return "The file stops too soon. It was cut short, or a closing bracket is missing"
    if rest[0] in "“”„‘’'":
        return 'Use straight double quotes, like "this"'
    if rest[0] in "]}" and before.endswith(","):
        return _CAUSES["Illegal trailing comma"]
    if rest.startswith(("//", "/*", "#")):
        return "JSON can't hold comments. Remove this one"
    if before.endswith(",") and before[-2:-1].isdigit() and rest[:3].isdigit():
        return "Write numbers without commas, such as 1500"
    found = quoted(rest.splitlines()[0])
    other = f"This is not JSON: a number, text in quotes, true or false must come here, not {found}"
    return next((cause for start, cause in _CAUSES.items() if error.msg.startswith(start)), other)
