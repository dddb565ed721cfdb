"""Reads JSON, and says in plain words what is wrong with it."""

import re

import jiter

from scorekeeper.game.refusal import Refused

_CAUSES = {
    "EOF": "The file stops too soon. It was cut short, or a closing bracket is missing",
    "Detected duplicate": "The key here is given twice. Keep one",
    "recursion": "Brackets lie more than 200 deep inside each other",
    "number out of range": "That number is too large",
    "key must be": 'A key in straight double quotes must come here, like "this". Write numbers without commas',
    "expected `,`": "A comma or a closing bracket is missing",
    "expected `:`": "A colon is missing after the key",
    "control character": "Text in quotes must close on its own line, and can't hold a tab",
    "invalid escape": "A backslash in text must be doubled",
    "hex escape": "This text holds a broken letter. Type it again",
    "trailing characters": "There is more after the end. Several games go in one list: [{...}, {...}]",
    "trailing comma": "Remove the comma before the closing bracket",
    "": "This is not JSON: a number, text in straight quotes, true or false must come here. It holds no comments",
}


def read_json(text: str) -> object:
    """Repeated keys and NaN are refused. A refusal names its line."""
    if not text.strip():
        raise Refused("The file is empty.")
    try:
        return jiter.from_json(text.encode(errors="replace"), allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        place = "".join(
            f"line {n}, column {m}: " for n, m in re.findall(r"line (\d+) column (\d+)$", str(error))
        )
        raise Refused(f"{place}{next(_CAUSES[key] for key in _CAUSES if key in str(error))}.") from None
