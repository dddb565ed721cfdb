"""Lists and counts as people say them."""

import re
from collections.abc import Iterable

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """ "Ada", "Ada and Ben", "Ada, Ben and Cleo"."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def ended(words: str) -> str:
    """With a full stop, unless a name such as "Ida K." has brought its own."""
    return words if words.endswith(".") else f"{words}."


def counted(count: int, one: str, many: str = "") -> str:
    """ "1 book", "3 books"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def with_word_for_round(text: str, word: str) -> str:
    return re.sub(
        r"\b[Rr]ound(?=s?\b)", lambda found: word if found[0].islower() else word.capitalize(), text
    )


def spelled(count: int) -> str:
    """Small numbers in words, the rest in figures."""
    return _SMALL[count] if 0 <= count < len(_SMALL) else f"{count:,}"


def spelled_count(count: int, noun: str) -> str:
    """ "one deck", "four decks"."""
    return f"{spelled(count)} {noun}{'' if count == 1 else 's'}"
