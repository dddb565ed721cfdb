"""Finds seats for everyone who came, and for someone who comes late."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from random import Random

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules.parts import Sides
from scorekeeper.league.seating.search import FOR_PARTNERS, FOR_WISHES, Costs, Layout, improve, look_ahead
from scorekeeper.league.seating.shapes import Shape, dislike, shape_of, split, table_shapes, usual_shape
from scorekeeper.league.seating.wishes import Table, Wishes, pairs_among, unmet_wishes

_STEPS_A_PLAYER = 1_000
_MOST_STEPS = 200_000
_LATECOMER_STEPS = 600
_NO_WISHES = Wishes()


Seating = list[list[list[str]]]
"""The tables from table 1 on, each of sides of player ids."""


def seat_players(
    players: Iterable[str],
    sides: Sides,
    earlier: Sequence[Sequence[Table]] = (),
    wishes: Wishes = _NO_WISHES,
    seed: int | str = 0,
) -> Seating:
    """Seat everyone in `players` (ids) under the rules' `sides`.

    `earlier` holds the tables of each of the season's meetings, oldest first. For a second game, add
    today's first as one more meeting. The same input and seed give the same seating on every run.
    """
    present = sorted(set(players))
    shapes = _numbered(table_shapes(len(present), sides), present, wishes)
    costs = Costs(present, earlier, wishes, usual_shape(sides))
    rng = Random(seed)
    layout = _dealt(rng.sample(range(len(present)), len(present)), shapes)
    steps = min(_STEPS_A_PLAYER * len(present), _MOST_STEPS)
    # Wishes get a search of their own, too hot for past partners to stand in its way.
    if wishes.stays or wishes.always or wishes.never:
        layout = improve(layout, costs, rng, steps // 2, FOR_WISHES)
    layout = improve(layout, costs, rng, steps, FOR_PARTNERS)
    # Plans for later meetings hold only where the same people keep coming.
    if earlier and set(_seated(earlier[-1])) == set(present):
        layout = look_ahead(layout, costs, rng)
    return _named(layout, present)


def seat_latecomer(
    player: str,
    tables: Sequence[Table],
    sides: Sides,
    earlier: Sequence[Sequence[Table]] = (),
    wishes: Wishes = _NO_WISHES,
    under_way: Collection[int] = (),
) -> list[Seating]:
    """For each of today's `tables`, the whole room with `player` added there and no other disturbed, best first.

    At a table whose number is in `under_way` the latecomer joins a smallest side, and nobody moves. Any other
    table is seated afresh: three individuals become two pairs, and a six splits off a new last table.
    """
    if player in _seated(tables):
        raise Refused("That player already has a seat.")
    present = sorted({player, *_seated(tables)})
    costs = Costs(present, earlier, wishes, usual_shape(sides))
    numbers = {seated: number for number, seated in enumerate(present)}
    room = [[[numbers[seated] for seated in side] for side in table] for table in tables]
    choices = []
    for index, table in enumerate(room):
        if index + 1 in under_way:
            layout = min(_joining(room, index, numbers[player]), key=costs.of, default=None)
        else:
            group = sorted([numbers[player], *(seated for side in table for seated in side)])
            first, *more = _dealt(group, table_shapes(len(group), sides))
            layout = [*room[:index], first, *room[index + 1 :], *more]
            changed = [index, *range(len(room), len(layout))]
            for heats in (FOR_WISHES, FOR_PARTNERS):
                layout = improve(layout, costs, Random(0), _LATECOMER_STEPS, heats, only=changed)
        if layout is not None:
            seating = _named(layout, present)
            shapes = sum(dislike(shape_of(each), sides) for each in layout)
            choices.append(((len([*unmet_wishes(seating, wishes)]), shapes, costs.of(layout)), seating))
    return [seating for _, seating in sorted(choices, key=lambda choice: choice[0])]


def _joining(room: Layout, index: int, player: int) -> Iterator[Layout]:
    table = room[index]
    for side in table:
        if len(side) == min(map(len, table)) < limits.PLAYERS_ON_A_SIDE:
            joined = [[*each, player] if each is side else each for each in table]
            yield [*room[:index], joined, *room[index + 1 :]]


def _numbered(shapes: Sequence[Shape], present: Collection[str], wishes: Wishes) -> list[Shape]:
    """Odd tables come last, unless those who stay there would not fit one, or would have it every time."""
    couples = pairs_among(wishes.always, present)

    def unsuited(number: int, odd: Shape) -> tuple[int, int, int]:
        staying = {player for player in present if wishes.stays.get(player) == number}
        pairs = [pair for pair in couples if staying.intersection(pair)]
        group = staying.union(*pairs)

        def left_out(shape: Shape) -> int:
            return max(0, len(group) - sum(shape), len(pairs) - sum(size > 1 for size in shape))

        return left_out(odd) - left_out(shapes[0]), len(group), -number

    numbers = range(1, len(shapes) + 1)
    odd_tables: dict[int, Shape] = {}
    for shape in reversed(shapes):
        if shape != shapes[0]:
            free = (number for number in numbers if number not in odd_tables)
            odd_tables[min(free, key=partial(unsuited, odd=shape))] = shape
    return [odd_tables.get(number, shapes[0]) for number in numbers]


def _dealt(players: Iterable[int], shapes: Iterable[Shape]) -> Layout:
    queue = iter(players)
    return [list(map(list, split(queue, shape))) for shape in shapes]


def _named(layout: Layout, players: Sequence[str]) -> Seating:
    return [[[players[number] for number in side] for side in table] for table in layout]


def _seated(tables: Iterable[Table]) -> Iterator[str]:
    return (player for table in tables for side in table for player in side)
