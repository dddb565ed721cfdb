"""Names of players, seasons and rule sets: how they are tidied, matched and ordered."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused, quoted

# A tablet's keyboard curls the apostrophe that a laptop's leaves straight.
_LOOK_ALIKES = str.maketrans("’‘ʼ`‐‑–", "''''---")
# Unicode does not take these apart into a letter and its mark.
_BASE_LETTERS = str.maketrans({"æ": "ae", "đ": "d", "ð": "d", "ħ": "h", "ł": "l", "ø": "o", "œ": "oe"})
_JOINERS = "\u200c\u200d"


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
    *first, last = [*players] or [""]
    return f"{', '.join(first)} & {last}" if first else last
