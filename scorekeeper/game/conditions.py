"""Conditions: tables of least counts, such as `{ clean = 2, "dirty+wild" = 3 }`."""

from collections.abc import Mapping


def terms(key: str) -> list[str]:
    """The tally keys that one entry of a condition adds up."""
    return [term.strip() for term in key.split("+")]


def _held(key: str, counts: Mapping[str, int]) -> int:
    return sum(counts.get(term, 0) for term in terms(key))


def shortfall(condition: Mapping[str, int], counts: Mapping[str, int]) -> dict[str, int]:
    """How many more each entry needs. Empty exactly when the condition is met."""
    short = {key: least - _held(key, counts) for key, least in condition.items()}
    return {key: more for key, more in short.items() if more > 0}


def times_met(condition: Mapping[str, int], counts: Mapping[str, int]) -> int:
    """How many times over the counts meet a condition that asks for something."""
    return min(_held(key, counts) // least for key, least in condition.items() if least)
