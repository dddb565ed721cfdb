"""Rule files, read after straightening what an editor or a typist does to TOML, and the presets."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

import tomli_w

from scorekeeper.exchange.text import decode
from scorekeeper.folders import PRESETS
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, did_you_mean, quoted, within
from scorekeeper.game.rules import Rules, read_rules

KILOBYTES = 500
_KEYS = 3_000
_STRING = r'"""(?:[^\\]|\\.)*?"{3,5}' + r"|'''.*?'{3,5}" + r'|"(?:[^"\\\n]|\\[^\n])*+"' + r"|'[^'\n]*+'"
# Proper strings come before curly ones, so that curly quotes inside a proper string stay as they are.
_QUOTES = re.compile(
    rf"(?s)({_STRING})|#[^\n]*|(?<![^\n])```[^\n]*"
    r'|[“”„"]((?:[^“”"\n]|“[^“”"\n]*+”){0,999}+)[“”"]'
    r"|[‘’‚']([^\n]{0,999}?)[‘’'](?=\s*+(?:[,\]}=#]|$)|[^\S\n]*+\n)"
)
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
_STRAIGHTENED = (
    (r"[^\S\n]+", " "),
    (r" ?([.+-]) ?", r"\1"),
    (r"(?<=[a-z]) (?=[a-z])", "_"),
    (r"(?<![\w+-])[\w-]++\+[\w+-]++(?= ?=)", r'"\g<0>"'),
    (r"(?<=\d),(?=0\d\d\b)", ""),
    (r"\b((?:points|otherwise|target|then_add) ?= ?[+-]?\d+),(\d{3})\b", r"\1\2"),
)
_CAUSES = {
    "Cannot": "This key or section is given twice. Keep one.",
    "Duplicate": "A key is given twice here. Keep one.",
    "Unclosed array": "A comma or the closing ] is missing in the list before this.",
    "Unclosed inline": "What stands in { } goes on one line, such as { clean = 2, dirty = 3 }.",
    "Unescaped": "A backslash in text must be doubled.",
    "Escaped character": "This text holds a broken letter. Type it again.",
    "Illegal character": 'A quote is missing, or a letter is invisible. Text goes in quotes, like "this".',
    "Expected newline": "Give each key one value: a whole number such as 1500, or a list in [ ].",
    "Invalid value": 'A value is a whole number, true or false, a list in [ ] or text in quotes, like "this".',
    "": "A line is a [section], or a key = value. A comment starts with #.",
}


def read_rule_file(content: bytes) -> Rules:
    """A refusal gives the line and the cause. What is missing altogether has no line."""
    if len(content) > KILOBYTES * 1_000:
        raise Refused(f"The file is too large to be a rule file. The most is {KILOBYTES} KB.")
    text = decode(content)
    if text.lstrip().startswith("{"):
        raise Refused("line 1: This is JSON, like a game file. A rule file has lines such as rounds = 4.")
    text = _straightened(text)
    if not (data := _read_toml(text)):
        raise Refused("The file holds no rules.")
    try:
        return read_rules(data)
    except Refused as refusal:
        line = _line_of(text, refusal.path)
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
    return {stem: read_rules(_read_toml((PRESETS / f"{stem}.toml").read_text("utf-8"))) for stem in stems}


def pick_rules(name: str, choices: Mapping[str, Rules]) -> Rules:
    """The choice with this key or name, in any letter case."""
    for key, rules in choices.items():
        if name_key(name) in (name_key(key), name_key(rules.name)):
            return rules
    hint = did_you_mean(name, [rules.name for rules in choices.values()])
    raise Refused(f"There is no rule set named {quoted(name)}. {hint}")


def _straightened(text: str) -> str:
    """With straight quotes and no comments, and outside strings in lower case. Every line keeps its number."""

    def requoted(found: re.Match[str]) -> str:
        inner = found[2] if found[2] is not None else found[3]
        return found[1] or ("" if inner is None else '"' + inner.replace('"', '\\"') + '"')

    pieces = re.split(f"(?s)({_STRING})", _QUOTES.sub(requoted, text))
    # The parser's time and memory grow with the square of a dotted key's parts.
    if sum(piece.count("=") + piece.count(".") for piece in pieces[::2]) > _KEYS:
        raise Refused(f"The file has too many keys. The most is {_KEYS:,}.")
    for at in range(0, len(pieces), 2):
        pieces[at] = pieces[at].translate(_PLAIN).lower()
        for pattern, replacement in _STRAIGHTENED:
            pieces[at] = re.sub(pattern, replacement, pieces[at])
    return "".join(pieces)


def _read_toml(text: str) -> dict[str, Any]:
    bare = re.sub(f"(?s){_STRING}", lambda string: '""' + "\n" * string[0].count("\n"), text)
    for numbers in re.finditer(r"[=\[][\d\s,+-]++", bare):
        # [90,120] is plainly a list, unless its other commas have spaces. No list of points has a 1 or a 10.
        first = r"[1-9]\d{0,2}" if re.search(r"\d,\s+[\d+-]", numbers[0]) else r"(?:[1-9]|1\d)"
        if doubt := re.search(rf"\b{first},\d{{3}}\b", numbers[0]):
            line = bare.count("\n", 0, numbers.start() + doubt.start()) + 1
            raise Refused(
                f"line {line:,}: {quoted(doubt[0])} could be one number or several. "
                "Write one number without commas, or a list in [ ] with a space after each comma."
            )
    try:
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        cause = next(_CAUSES[start] for start in _CAUSES if str(error).startswith(start))
        raise Refused(f"line {line:,}: {cause}") from None
    except (ValueError, RecursionError):
        raise Refused("A number is far too long, or far too many brackets are open.") from None


def _line_of(text: str, path: tuple[str | int, ...]) -> int | None:
    """The line of a key, else of the nearest section that should hold it."""
    section: list[str] = []
    best, longest = None, 0
    for number, line in enumerate(text.lower().split("\n"), 1):
        heading = re.fullmatch(r' ?\[+ ?([a-z"][^\[\],=]*)\]+ ?', line)
        if heading or "=" in line:
            key = [step.strip("\"' ") for step in (heading[1] if heading else line.split("=")[0]).split(".")]
            section, steps = (key, key) if heading else (section, section + key)
            shared = max(n for n in range(len(path) + 1) if steps[:n] == list(map(str, path[:n])))
            if shared > longest:
                best, longest = number, shared
    return best
