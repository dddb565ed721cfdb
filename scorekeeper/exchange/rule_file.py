"""Rule files, and the presets that come with the program."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from scorekeeper.exchange.text import decode
from scorekeeper.exchange.typed_toml import read_toml
from scorekeeper.folders import PRESETS
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.rules import Rules, read_rules

KILOBYTES = 500
_SINGLE_NUMBERS = ("points", "otherwise", "target", "then_add")
_ONE_OR_A_LIST = ("minimum", "bonus", "needs", "draw", "passing", "sizes")
_SECTIONS_OF_SECTIONS = ("books", "extras", "bonuses")
_LINE_WIDTH = 100


def read_rule_file(content: bytes) -> Rules:
    """A refusal gives the line and the cause. What is missing altogether has no line."""
    if len(content) > KILOBYTES * 1_000:
        raise Refused(f"The file is too large to be a rule file. The most is {KILOBYTES} KB.")
    text = decode(content)
    if text.lstrip().startswith("{"):
        raise Refused("line 1: This is JSON, like a game file. A rule file has lines such as rounds = 4.")
    document = read_toml(text, _SINGLE_NUMBERS)
    if not document.data:
        raise Refused("The file holds no rules.")
    try:
        return read_rules(document.data)
    except Refused as refusal:
        line = document.line_of(refusal.path)
        with within(f"line {line:,}" if line else ""):
            raise


def write_rule_file(rules: Rules) -> str:
    """A file laid out for reading, which gives these rules back with their books in the same order."""
    data = rules.as_data()
    sections = {name: data.pop(name) for name in list(data) if isinstance(data[name], dict)}
    blocks = [list(_lines(data))]
    for name, section in sections.items():
        if name in _SECTIONS_OF_SECTIONS:
            blocks += [[f"[{name}.{_key(key)}]", *_lines(kind)] for key, kind in section.items()]
        else:
            blocks.append([f"[{name}]", *_lines(section)])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


@cache
def presets() -> dict[str, Rules]:
    """The rule sets that come with the program, by the name of their file, in the order to offer them."""
    first = (PRESETS / "order.txt").read_text(encoding="utf-8").split()
    stems = dict.fromkeys([*first, *sorted(path.stem for path in PRESETS.glob("*.toml"))])
    return {stem: read_rule_file((PRESETS / f"{stem}.toml").read_bytes()) for stem in stems}


def _lines(section: dict[str, Any]) -> Iterator[str]:
    for key, value in section.items():
        if key == "needs_by_players":
            for players, by_round in value.items():
                yield _line(f"{key}.{players}", by_round[0] if len(by_round) == 1 else by_round)
        else:
            yield _line(_key(key), value[0] if key in _ONE_OR_A_LIST and len(value) == 1 else value)


def _line(key: str, value: Any) -> str:
    line = f"{key} = {_value(value)}"
    if isinstance(value, list) and (key == "notes" or len(line) > _LINE_WIDTH):
        return "\n".join([f"{key} = [", *(f"    {_value(entry)}," for entry in value), "]"])
    return line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        entries = ", ".join(f"{_key(key)} = {_value(inner)}" for key, inner in value.items())
        return f"{{ {entries} }}" if entries else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    # JSON and TOML write text, whole numbers, true and false alike.
    return json.dumps(value, ensure_ascii=False)
