"""What players ask of the seating."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

Table = Sequence[Sequence[str]]
"""A table's sides, each a list of player ids."""


@dataclass(frozen=True)
class Wishes:
    """By player id. `stays` gives a table's number, from 1. A wish about someone absent is passed over."""

    stays: Mapping[str, int] = field(default_factory=dict)
    always: Sequence[tuple[str, str]] = ()
    never: Sequence[tuple[str, str]] = ()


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


def unmet_wishes(tables: Sequence[Table], wishes: Wishes) -> Iterator[tuple[tuple[str, ...], str]]:
    """For each wish that a seating goes against, its players' ids and the end of a sentence about them."""
    seats = {
        player: (number, side)
        for number, table in enumerate(tables, 1)
        for side, players in enumerate(table)
        for player in players
    }
    stays = sorted((player, table) for player, table in wishes.stays.items() if player in seats)
    for player, table in stays:
        if seats[player][0] != table:
            yield (player,), f"usually stays at table {table}, but is seated elsewhere."
    for a, b in pairs_among(wishes.always, seats):
        if seats[a] != seats[b]:
            yield (a, b), "are usually partners, but not this time."
    for a, b in pairs_among(wishes.never, seats):
        if seats[a] == seats[b]:
            yield (a, b), "are usually kept apart, but are partners this time."
