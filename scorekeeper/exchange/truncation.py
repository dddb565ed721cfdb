"""Keeps a message short, however much a file holds."""

from collections.abc import Iterable

from scorekeeper.game.words import listed

FEW = 6
_LONGEST = 100


def a_few(items: Iterable[str], joiner: str = "and") -> str:
    """ "Ada and Ben", or the first few and "12 more"."""
    every = list(items)
    return listed([*every[:FEW], f"{len(every) - FEW:,} more"] if every[FEW + 1 :] else every, joiner)


def shortened(text: str) -> str:
    """For names that have not been checked yet. Any one that will pass fits whole."""
    return f"{text[:_LONGEST]}…" if len(text) > _LONGEST else text
