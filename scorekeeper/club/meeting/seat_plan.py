"""Who sits where at a meeting, as a value that can be edited, compared and put back."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.club.records.game_state import Place, Places
from scorekeeper.club.records.lookup import fingerprint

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


def stamp_of(sitting: int, plan: SeatPlan) -> str:
    """Differs for every other seating of one sitting."""
    return fingerprint(repr((sitting, sorted(plan.items()))), 16)
