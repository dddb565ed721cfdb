"""Rule files, and the presets that come with the program."""

from collections.abc import Mapping
from functools import cache

import tomli_w

from scorekeeper.exchange.text import decode
from scorekeeper.exchange.toml_text import line_of, read_toml, straightened
from scorekeeper.folders import PRESETS
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.game.rules import Rules, read_rules

KILOBYTES = 500


def read_rule_file(content: bytes) -> Rules:
    """A refusal gives the line and the cause. What is missing altogether has no line."""
    if len(content) > KILOBYTES * 1_000:
        raise Refused(f"The file is too large to be a rule file. The most is {KILOBYTES} KB.")
    text = decode(content)
    if text.lstrip().startswith("{"):
        raise Refused("line 1: This is JSON, like a game file. A rule file has lines such as rounds = 4.")
    text = straightened(text)
    if not (data := read_toml(text)):
        raise Refused("The file holds no rules.")
    try:
        return read_rules(data)
    except Refused as refusal:
        line = line_of(text, refusal.path)
        with within(f"line {line:,}" if line else ""):
            raise


def write_rule_file(rules: Rules) -> str:
    """A file that gives these rules back, with their books in the same order."""
    return tomli_w.dumps(rules.as_data())


@cache
def presets() -> dict[str, Rules]:
    """The rule sets that come with the program, by the name of their file, in the order to offer them."""
    first = (PRESETS / "order.txt").read_text(encoding="utf-8").split()
    stems = dict.fromkeys([*first, *sorted(path.stem for path in PRESETS.glob("*.toml"))])
    return {stem: read_rules(read_toml((PRESETS / f"{stem}.toml").read_text("utf-8"))) for stem in stems}


def pick_rules(name: str, choices: Mapping[str, Rules]) -> Rules:
    """The choice with this key or name, in any letter case."""
    for key, rules in choices.items():
        if name_key(name) in (name_key(key), name_key(rules.name)):
            return rules
    hint = did_you_mean(name, [rules.name for rules in choices.values()])
    raise Refused(f"There is no rule set named {quoted(name)}. {hint}")
