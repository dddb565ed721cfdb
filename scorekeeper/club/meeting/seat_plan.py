"""Who sits where at a meeting, as a value that can be edited, compared and put back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from scorekeeper.club.fingerprint import fingerprint
from scorekeeper.league.seating.wishes import Table
from scorekeeper.store.models import Game


class Turn(NamedTuple):
    """One person's time in a place."""

    player_id: str
    from_round: int = 1
    credited: bool = True


Place = tuple[Turn, ...]
"""Everyone who has had one place, the present sitter last. An absent member who is credited comes first."""
Places = tuple[tuple[Place, ...], ...]
"""One table's places, by side."""
SeatPlan = dict[int, Places]
"""By table number."""


class Spot(NamedTuple):
    """Where a place is. Sides and positions count from 0."""

    table: int
    side: int
    position: int

    def key(self, earlier_sitting: int | None = None) -> str:
        """How a form names it."""
        return "-".join(map(str, (*self, earlier_sitting) if earlier_sitting else self))


def places_of(game: Game) -> Places:
    sides = []
    for side in game.sides:
        turns: dict[int, list[Turn]] = {}
        for seat in sorted(side.seats, key=lambda seat: (seat.position, seat.from_round, not seat.credited)):
            turns.setdefault(seat.position, []).append(Turn(seat.player_id, seat.from_round, seat.credited))
        sides.append(tuple(map(tuple, turns.values())))
    return tuple(sides)


def fresh_places(table: Table) -> Places:
    return tuple(tuple((Turn(player),) for player in side) for side in table)


def spots(plan: SeatPlan) -> Iterator[tuple[Spot, Place]]:
    for number, table in sorted(plan.items()):
        for side, places in enumerate(table):
            for position, place in enumerate(places):
                yield Spot(number, side, position), place


def with_place(plan: SeatPlan, spot: Spot, place: Place) -> SeatPlan:
    """A position just past a side's last adds a place to it."""
    sides = list(plan[spot.table])
    sides[spot.side] = (*sides[spot.side][: spot.position], place, *sides[spot.side][spot.position + 1 :])
    return plan | {spot.table: tuple(sides)}


def credited_in(place: Place) -> str:
    return next(turn.player_id for turn in place if turn.credited)


def crediting(turns: Sequence[Turn], player_id: str) -> Place:
    """The place with this player credited, and without anyone else who never played a round in it."""
    played = [turn.from_round < after.from_round for turn, after in pairwise(turns)] + [True]
    credited = max(number for number, turn in enumerate(turns) if turn.player_id == player_id)
    return tuple(
        turn._replace(credited=number == credited)
        for number, turn in enumerate(turns)
        if played[number] or number == credited
    )


def stamp_of(sitting: int, plan: SeatPlan) -> str:
    """Differs for every other seating of one sitting."""
    return fingerprint(repr((sitting, sorted(plan.items()))), 16)


def plan_from_data(data: list[Any]) -> SeatPlan:
    """Reads `list(plan.items())` back from JSON."""
    return {
        number: tuple(tuple(tuple(Turn(*turn) for turn in place) for place in side) for side in table)
        for number, table in data
    }
