"""What players ask of the seating."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

Table = Sequence[Sequence[str]]
"""A table's sides, each a list of player ids."""


@dataclass(frozen=True)
class Wishes:
    """By player id. `stays` gives a table's number, from 1. A wish about someone absent is passed over."""

    stays: Mapping[str, int] = field(default_factory=dict)
    always: Sequence[tuple[str, str]] = ()
    never: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class UnmetWish:
    """`players` is one id and `table` its number for "stays"; otherwise `players` is the two ids."""

    kind: Literal["stays", "always", "never"]
    players: tuple[str, ...]
    table: int | None = None

    def in_words(self, names: Mapping[str, str]) -> str:
        who = " and ".join(sorted(names[player] for player in self.players))
        return {
            "stays": f"{who} usually stays at table {self.table}, but is seated elsewhere.",
            "always": f"{who} are usually partners, but not this time.",
            "never": f"{who} are usually kept apart, but are partners this time.",
        }[self.kind]


def pairs_among(pairs: Sequence[tuple[str, str]], players: Container[str]) -> list[tuple[str, str]]:
    """Each pair of two different players who are both here, once and in order."""
    return sorted({(min(a, b), max(a, b)) for a, b in pairs if a != b and a in players and b in players})


def keeping_teams(wishes: Wishes, earlier: Sequence[Sequence[Table]]) -> Wishes:
    """Adds that each player stays with their most frequent partner, or the first of equals, unless wished otherwise."""
    sides = (side for tables in earlier for table in tables for side in table)
    together = Counter((min(side), max(side)) for side in sides if len(side) == 2)
    always, taken = list(wishes.always), {player for pair in wishes.always for player in pair}
    for pair, _ in together.most_common():
        if taken.isdisjoint(pair) and pair not in wishes.never and pair[::-1] not in wishes.never:
            always.append(pair)
            taken.update(pair)
    return replace(wishes, always=always)


def unmet_wishes(tables: Sequence[Table], wishes: Wishes) -> tuple[UnmetWish, ...]:
    """The wishes that a seating goes against, such as after a swap by hand."""
    seats = {
        player: (number, side)
        for number, table in enumerate(tables, 1)
        for side, players in enumerate(table)
        for player in players
    }
    stays = sorted((player, table) for player, table in wishes.stays.items() if player in seats)
    return (
        *(UnmetWish("stays", (player,), table) for player, table in stays if seats[player][0] != table),
        *(UnmetWish("always", (a, b)) for a, b in pairs_among(wishes.always, seats) if seats[a] != seats[b]),
        *(UnmetWish("never", (a, b)) for a, b in pairs_among(wishes.never, seats) if seats[a] == seats[b]),
    )
