"""How a head count divides into tables, and a table into sides."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, islice
from typing import TypeVar

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules.parts import Sides
from scorekeeper.game.words import spelled

MOST_PLAYERS = 400

T = TypeVar("T")

Shape = tuple[int, ...]
"""The size of each side at one table, smallest first: (2, 2) is two pairs."""

# What clubs play, and how much each is disliked. A six costs less than two threes, a five less than a six
# and a three, and two players alone are the last resort.
_CUSTOMARY: dict[Shape, int] = {
    (2, 2): 0,
    (1, 1, 1, 1): 1,
    (2, 2, 2): 10,
    (3, 3): 11,
    (1, 1, 1): 12,
    (1, 1, 1, 1, 1): 14,
    (2, 3): 15,
    (1, 1): 30,
}
_AGAINST_THE_RULES = 10**9


def shape_of(table: Iterable[Iterable[object]]) -> Shape:
    """The shape of a table of sides of players."""
    return tuple(sorted(len(tuple(side)) for side in table))


def is_allowed(shape: Shape, sides: Sides) -> bool:
    """Whether the rules' `sides` allow a table of this shape."""
    return _rules_broken(shape, sides) == 0


def table_shapes(players: int, sides: Sides) -> tuple[Shape, ...]:
    """A shape for each table, the usual ones first, so that everyone has a seat.

    Where the rules allow no arrangement, one table departs from them: `is_allowed` tells which.
    """
    if players < 2:
        raise Refused("It takes at least two players to make a table.")
    if players > MOST_PLAYERS:
        raise Refused(f"A meeting seats up to {MOST_PLAYERS} players, not {players:,}.")
    best: dict[int, tuple[int, tuple[Shape, ...]]] = {0: (0, ())}
    for count in range(2, players + 1):
        best[count] = min(
            (best[count - size][0] + dislike(shape, sides), (*best[count - size][1], shape))
            for size, shape in _best_by_size(sides).items()
            if count - size in best
        )
    return tuple(sorted(best[players][1], key=lambda shape: dislike(shape, sides)))


def ways_to_sit(people: int, sides: Sides) -> list[Shape]:
    """The shapes that one table could take, the rules' best first. Empty for too few or too many."""
    best = _best_by_size(sides).get(people)
    return [best, *(shape for shape in _CUSTOMARY if sum(shape) == people and shape != best)] if best else []


def split(people: Iterable[T], shape: Shape) -> tuple[tuple[T, ...], ...]:
    """Into sides, in their order."""
    queue = iter(people)
    return tuple(tuple(islice(queue, size)) for size in shape)


def usual_shape(sides: Sides) -> Shape:
    """The table that these rules are best played at. Any other is an odd table."""
    return min(_best_by_size(sides).values(), key=lambda shape: dislike(shape, sides))


def dislike(shape: Shape, sides: Sides) -> int:
    """A weight for choosing among shapes: 0 for two pairs, more for large or uneven tables."""
    weight = _CUSTOMARY.get(shape, 40 + sum(shape) ** 2 + 20 * (shape[-1] - shape[0]) + len(shape))
    return weight if is_allowed(shape, sides) else weight + _AGAINST_THE_RULES


def shape_in_words(shape: Shape) -> str:
    """ "two pairs", "three individuals", "two sides of three", "two against three"."""
    if len(set(shape)) > 1:
        return " against ".join(map(spelled, shape))
    kind = {1: "individuals", 2: "pairs"}.get(shape[0], f"sides of {spelled(shape[0])}")
    return f"{spelled(len(shape))} {kind}"


def _rules_broken(shape: Shape, sides: Sides) -> int:
    wrong_size = bool(sides.sizes) and not set(shape) <= set(sides.sizes)
    return wrong_size + (len(shape) > (sides.most or limits.SIDES))


@lru_cache(maxsize=32)
def _best_by_size(sides: Sides) -> dict[int, Shape]:
    """For each number of players at one table, the shape to give them."""
    allowed = sorted(_allowed_shapes(sides), key=lambda shape: (dislike(shape, sides), shape))
    nearest = sorted(_CUSTOMARY, key=lambda shape: _rules_broken(shape, sides))
    # One over the smallest allowed table is enough to seat any remainder.
    halves = [(size // 2, size - size // 2) for size in range(7, min(map(sum, allowed)) + 2)]
    best: dict[int, Shape] = {}
    for shape in (*allowed, *nearest, *halves):
        best.setdefault(sum(shape), shape)
    return best


def _allowed_shapes(sides: Sides) -> Iterator[Shape]:
    for small, large in combinations_with_replacement(sorted(sides.sizes or (1, 2, 3)), 2):
        for count in range(2, (sides.most or limits.SIDES) + 1):
            yield from ((small,) * few + (large,) * (count - few) for few in range(count))
