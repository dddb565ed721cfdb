"""Names of players, seasons and rule sets: how they are tidied, matched, ordered and read from a pasted list."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.words import listed

# A tablet's keyboard curls the apostrophe that a laptop's leaves straight.
_LOOK_ALIKES = str.maketrans("’‘ʼ`‐‑–", "''''---")
# Unicode does not take these apart into a letter and its mark.
_BASE_LETTERS = str.maketrans({"æ": "ae", "đ": "d", "ð": "d", "ħ": "h", "ł": "l", "ø": "o", "œ": "oe"})
_JOINERS = "\u200c\u200d"
_MOST_NAMES = 500
_MOST_LETTERS = 50_000

Halves = Literal["two", "surname_first", "surname_last"]
"""What a line in two halves is, such as "Smith, Ada"."""

_NUMBERING = re.compile(r"(?:^|(?<=\s))[(#]?\d{1,3}[.):]\s*(?=[^\s\d])|^#?\d{1,3}(?=\s)|[•·▪◦●☐]")
_ADDRESS = re.compile(r"(?<!\S)[^\s@,;]{1,64}@[^\s,;]+|[(+]?\d[\d ().-]{5,18}\d")
_BETWEEN = re.compile(r"[;\t]|,(?!\s*(?:[JS]r|I{2,3})\b)")
_AND = re.compile(r"(?:^|\s)(?:and|\+)\s|&")
_HEADING = re.compile(r"((first|last|full|sur) ?)?names?|players?|members?|phone|e-?mail", re.IGNORECASE)


def tidy_text(text: str) -> str:
    """One line of text with single spaces, and nothing invisible but the joiners that some scripts need."""
    spaced = " ".join(text.split())
    if not spaced.isprintable():
        kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS)
        spaced = " ".join("".join(kept).split())
    return unicodedata.normalize("NFC", spaced)


def tidy_name(text: str) -> str:
    """A name as it is stored and shown."""
    name = tidy_text(text)
    if not name.strip(_JOINERS + " "):
        raise Refused("A name is missing.")
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"The name {quoted(name)} is too long. The most is {limits.NAME_LENGTH} letters.")
    return name


def name_key(name: str) -> str:
    """Equal for two spellings of one name that differ only in letter case or spacing."""
    return "".join(unicodedata.normalize("NFKC", tidy_text(name).translate(_LOOK_ALIKES)).casefold().split())


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that files Émile under E, and Łucja under L."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_BASE_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), name


def against(sides: Iterable[Iterable[str]]) -> str:
    return " against ".join(map(side_name, sides))


def side_name(players: Iterable[str]) -> str:
    """ "Ada & Ben", "Ada, Ben & Gus"."""
    return listed(players, "&")


class NameList(NamedTuple):
    names: list[str]
    repeated: list[str]


class InHalves(Refused):
    """Most lines have two halves, which may be two people or one. `halves` are those of the first such line."""

    def __init__(self, halves: list[str]) -> None:
        super().__init__(f"Say whether {quoted(', '.join(halves))} is one person or two.")
        self.halves = halves


def read_name_list(text: str, halves: Halves | None = None) -> NameList:
    """Each name once, in order, without numbering, headings, telephone numbers or email addresses."""
    if len(text) > _MOST_LETTERS:
        raise Refused(f"That list is too long. Add up to {_MOST_NAMES} names at a time.")
    lines = [parts for line in text.splitlines() if (parts := _parts(line))]
    halved = [parts for parts in lines if len(parts) == 2]
    if len(halved) > max(1, len(lines) / 2) and halves != "two":
        if halves is None:
            raise InHalves(halved[0])
        order = -1 if halves == "surname_first" else 1
        lines = [_joined(parts, order) if len(parts) == 2 else parts for parts in lines]
    names: dict[str, str] = {}
    repeated = {}
    for typed in (name for parts in lines for part in parts for name in _AND.split(part) if tidy_text(name)):
        if (key := name_key(typed)) in names:
            repeated[key] = names[key]
        names.setdefault(key, tidy_name(typed))
    if len(names) > _MOST_NAMES:
        raise Refused(f"That is {len(names):,} names. Add up to {_MOST_NAMES} at a time.")
    return NameList(list(names.values()), list(repeated.values()))


def _parts(line: str) -> list[str]:
    pieces = _BETWEEN.split(_NUMBERING.sub(";", _ADDRESS.sub("", line.strip())))
    parts = (tidy_text(piece).strip(' -–—*"“”') for piece in pieces)
    return [
        part
        for part in parts
        if any(map(str.isalpha, part)) and not part.endswith(":") and not _HEADING.fullmatch(part)
    ]


def _joined(parts: list[str], order: int) -> list[str]:
    """ "Smith, Ada & Ben" is two Smiths."""
    given, surname = parts[::order]
    return [f"{name} {surname}" for name in _AND.split(given)]
