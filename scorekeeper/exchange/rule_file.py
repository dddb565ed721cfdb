"""Rule files, and the presets that come with the program."""

import tomllib
from functools import cache

from scorekeeper.exchange.text import decode
from scorekeeper.folders import PRESETS
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules, read_rules


def read_rule_file(content: bytes) -> Rules:
    try:
        return read_rules(tomllib.loads(decode(content)))
    except tomllib.TOMLDecodeError as error:
        raise Refused(str(error)) from None


@cache
def presets() -> dict[str, Rules]:
    """The rule sets that come with the program, by the name of their file."""
    return {path.stem: read_rule_file(path.read_bytes()) for path in sorted(PRESETS.glob("*.toml"))}
