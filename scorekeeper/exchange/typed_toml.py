"""Reads TOML as people type it, and knows the line of every key.

Only what has one meaning is mended. The standard parser still has the last word.
"""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from scorekeeper.exchange.toml_tokens import Token, at_line, statements
from scorekeeper.game.refusal import quoted

Path = tuple[str | int, ...]

_LONGEST_WORD = 200
_STEPS_IN_A_KEY = 6
_STATEMENTS = 3_000
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+")
_CAUSES = {
    "Cannot overwrite": "This key is given twice. Keep one.",
    "Duplicate inline": "A key is given twice here. Keep one.",
    "Cannot": "This section is given twice. Put its keys together under one heading.",
    "Unclosed array": "A comma is missing between two entries of this list.",
    "Unclosed inline": "Inside { }, put a comma between entries, such as { clean = 2, dirty = 3 }.",
    "Unescaped": "A backslash in text must be doubled.",
    "Invalid hex": "A backslash in text must be doubled.",
    "Escaped character": "This text holds a broken letter. Type it again.",
    "Illegal character": "This text holds an invisible character. Type it again.",
    "Expected newline": "There is more here than one value. Give each key its own line, and a list its [ ].",
    "Invalid value": "A value is missing here.",
}
_NOT_A_STATEMENT = "A line is a [section], or a key = value. A comment starts with #."


@dataclass(frozen=True)
class Document:
    data: dict[str, Any]
    lines: dict[Path, int]

    def line_of(self, path: Path) -> int | None:
        """The line of a key or list entry, else of the nearest section that should hold it."""
        starts = (path[:length] for length in range(len(path), 0, -1))
        return next((self.lines[start] for start in starts if start in self.lines), None)


def read_toml(text: str, single_numbers: Collection[str]) -> Document:
    """Keys come back in lower case. A key among `single_numbers` never holds a list, so 1,500 is clear."""
    mended: list[tuple[int, str]] = []
    lines: dict[Path, int] = {}
    section: Path = ()
    for count, tokens in enumerate(statements(text)):
        line = tokens[0].line
        if count >= _STATEMENTS:
            raise at_line(line, f"The file has too many keys. The most is {_STATEMENTS:,}.")
        key, value = _split(tokens)
        steps = _steps(key)
        path: Path = (*section, *steps) if value else steps
        for length in range(1, len(path) + 1):
            lines.setdefault(path[:length], line)
        if value:
            lines |= {(*path, index): entry for index, entry in enumerate(_entry_lines(value))}
            mended += [(line, f"{_written(steps)} ="), *_value(value, steps[-1] in single_numbers)]
        else:
            section = path
            brackets = 2 if tokens[1].text == "[" else 1
            mended += [(line, "[" * brackets + _written(steps) + "]" * brackets)]
    return Document(_parse(mended), lines)


def _split(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """A statement's key and its value. A heading has no value."""
    marks = "".join(token.text if token.kind == "mark" else "w" for token in tokens)
    if re.fullmatch(r"\[w+\]|\[\[w+\]\]", marks):
        return [token for token in tokens if token.kind != "mark"], []
    if not (key := re.match("w+=", marks)):
        raise at_line(tokens[0].line, _NOT_A_STATEMENT)
    if key.end() == len(tokens):
        raise at_line(tokens[0].line, "A value is missing after the =.")
    return tokens[: key.end() - 1], tokens[key.end() :]


def _steps(key: list[Token]) -> tuple[str, ...]:
    """A dotted key's parts. `Go out` is go_out, and `clean + dirty` needs no quotes."""
    line, typed = key[0].line, ""
    for token in key:
        if token.kind == "string":
            typed += token.text
        elif re.fullmatch(r"[\w .+*-]+", token.text):
            joined = re.sub(r" ?([.+-]) ?", r"\1", token.text).replace(" ", "_")
            typed += re.sub(r"[^.]+", r'"\g<0>"', joined)
        else:
            raise at_line(line, f"{quoted(token.text)} can't be a key. {_NOT_A_STATEMENT}")
    if typed.count(".") >= _STEPS_IN_A_KEY:
        raise at_line(line, "This key has too many dots in it.")
    try:
        nested = tomllib.loads(f"{typed} = 0")
    except tomllib.TOMLDecodeError:
        raise at_line(line, _NOT_A_STATEMENT) from None
    steps = []
    while nested:
        step, nested = nested.popitem()
        steps.append(step.lower())
    return tuple(steps)


def _written(steps: tuple[str, ...]) -> str:
    escaped = (re.sub(r'["\\\x00-\x1f\x7f]', lambda c: f"\\u{ord(c[0]):04x}", step) for step in steps)
    return ".".join(f'"{step}"' for step in escaped)


def _entry_lines(value: list[Token]) -> Iterator[int]:
    if value[0].text == "[":
        for before, token in pairwise(value):
            if token.depth == 1 and before.text in ("[", ","):
                yield token.line


def _value(tokens: list[Token], single_number: bool) -> Iterator[tuple[int, str]]:
    """Each piece of a value with its line."""
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.kind == "mark")]
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        if following and following[0].text == "=" and run[0].depth:
            yield run[0].line, _written(_steps(run))
            continue
        for token in run:
            yield token.line, _word(token, single_number) if token.kind == "bare" else token.text


def _word(token: Token, single_number: bool) -> str:
    """A value without quotes: a number, true or false."""
    word = re.sub(r"^([+-]) ", r"\1", token.text).lower()
    if len(word) > _LONGEST_WORD:
        raise at_line(token.line, f"{quoted(word)} is too long to be a value.")
    if word in ("true", "false"):
        return word
    if "," in word:
        return _with_commas(word, token, single_number)
    if re.fullmatch(r"[+-]?(0|[1-9](_?[0-9])*)|0x[0-9a-f]+|0o[0-7]+|0b[01]+", word):
        return word
    if re.match(r"[+-]?\d", word):
        advice = "Write figures alone, such as 1500, with a comma between the entries of a list."
        raise at_line(token.line, f"{quoted(token.text)} is not a whole number. {advice}")
    advice = "Write true or false." if word in ("yes", "no") else 'Text goes in quotes, like "this".'
    raise at_line(token.line, f"{quoted(token.text)} is not a value. {advice}")


def _with_commas(word: str, token: Token, single_number: bool) -> str:
    first, *rest = word.split(",")
    if _THOUSANDS.fullmatch(word) and (single_number or rest[0].startswith("0")):
        return word.replace(",", "")
    # [90,120] is plainly a list, but no list of points holds a 1 or a 12 as [1,500] would.
    thousands = re.fullmatch(r"[+-]?([1-9]|[1-9][1-46-9])", first) or any(n[0] == "0" for n in rest)
    if token.depth and not thousands and re.fullmatch(r"[+-]?[0-9,]+", word):
        return word
    advice = "Write one number without commas, or a list in [ ] with a space after each comma."
    raise at_line(token.line, f"{quoted(word)} could be one number or several. {advice}")


def _parse(mended: list[tuple[int, str]]) -> dict[str, Any]:
    """Each piece goes back on the line that it came from, so that the parser's line is the file's."""
    text, reached = [], 1
    for line, content in mended:
        text.append("\n" * (line - reached) + " " + content)
        reached = line + content.count("\n")
    try:
        return tomllib.loads("".join(text) + "\n")
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        other = "This can't be read. What stands in { } goes on one line, as key = value with commas between."
        cause = next((cause for start, cause in _CAUSES.items() if str(error).startswith(start)), other)
        raise at_line(int(found[1]) if found else reached, cause) from None
