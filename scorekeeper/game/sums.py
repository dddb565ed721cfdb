"""Which totals some number of cards can add up to."""

from functools import lru_cache

from scorekeeper.game import limits

# Far enough that the largest pile still has a total above it.
_HIGHEST = limits.TALLY_POINTS + limits.RULE_POINTS


@lru_cache(maxsize=4096)
def nearest_sums(values: frozenset[int], points: int) -> tuple[int, ...]:
    """The totals nearest to `points` that cards of these values make: `points` itself, if they can."""
    sums = _sums(values)
    from_here = sums >> points
    if from_here & 1:
        return (points,)
    below = (sums & ((1 << points) - 1)).bit_length() - 1
    if not from_here:
        return (below,)
    above = points + (from_here & -from_here).bit_length() - 1
    gap = min(points - below, above - points)
    return tuple(total for total in (below, above) if abs(total - points) == gap)


@lru_cache(maxsize=32)
def _sums(values: frozenset[int]) -> int:
    """Bit n is set where the values add up to n. Steps of 1, 2, 4... cards make any number of them."""
    sums, in_range = 1, (2 << _HIGHEST) - 1
    for step in values - {0}:
        while step <= _HIGHEST:
            sums = (sums | sums << step) & in_range
            step *= 2
    return sums
