"""What each choice of seat costs, given the season so far. Players are numbered by their place in a list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, product

from scorekeeper.league.seating.shapes import Shape, shape_of
from scorekeeper.league.seating.wishes import Table, Wishes, pairs_among

Layout = list[list[list[int]]]
"""Tables of sides of players' numbers."""

# In order of what matters. A pair's cost rises with each time they have met, which spreads repeats evenly.
STAYS = 4 * 10**8
NEVER = 2 * 10**8
ALWAYS = 10**8
PARTNERS = 1000
ODD_TABLE = 200
PARTNERS_LAST_TIME = 100
OPPONENTS = 10
PARTNERS_NOW_OPPONENTS = 2


@dataclass(frozen=True)
class Costs:
    """`partner` and `opponent` are by two players; `odd` (an odd table's cost) and `stays` are by player."""

    partner: list[list[int]]
    opponent: list[list[int]]
    odd: list[int]
    stays: dict[int, int]
    usual: Shape

    def at_table(self, number: int, shape: Shape) -> list[int]:
        """What it costs each player to sit at this table."""
        return [
            (shape != self.usual) * odd + STAYS * (self.stays.get(player, number) != number)
            for player, odd in enumerate(self.odd)
        ]

    def of(self, layout: Layout) -> int:
        cost = 0
        for number, table in enumerate(layout, 1):
            seat = self.at_table(number, shape_of(table))
            cost += sum(seat[player] for side in table for player in side)
            cost += sum(self.partner[a][b] for side in table for a, b in combinations(side, 2))
            cost += sum(self.opponent[a][b] for sides in combinations(table, 2) for a, b in product(*sides))
        return cost


def seat_costs(
    players: Sequence[str], earlier: Sequence[Sequence[Table]], wishes: Wishes, usual: Shape
) -> Costs:
    numbers = {player: number for number, player in enumerate(players)}
    partner = [[0] * len(players) for _ in players]
    opponent = [[0] * len(players) for _ in players]
    for age, meeting in enumerate(reversed(earlier)):
        for table in meeting:
            sides = [[numbers[player] for player in side if player in numbers] for side in table]
            for side in sides:
                for a, b in permutations(side, 2):
                    partner[a][b] += PARTNERS + PARTNERS_LAST_TIME * (age == 0)
                    opponent[a][b] += PARTNERS_NOW_OPPONENTS
            for one, other in permutations(sides, 2):
                for a, b in product(one, other):
                    opponent[a][b] += OPPONENTS
    for pairs, cost in ((wishes.always, -ALWAYS), (wishes.never, NEVER)):
        for pair in pairs_among(pairs, numbers):
            a, b = (numbers[player] for player in pair)
            partner[a][b] = partner[b][a] = cost
    stays = {numbers[player]: table for player, table in wishes.stays.items() if player in numbers}
    return Costs(partner, opponent, _odd_table_costs(players, earlier, usual), stays, usual)


def _odd_table_costs(players: Sequence[str], earlier: Iterable[Sequence[Table]], usual: Shape) -> list[int]:
    """Turns at an odd table beyond a fair share of the meetings attended, so a newcomer owes none."""
    excess = dict.fromkeys(players, 0)
    for meeting in earlier:
        seats = [(player, shape_of(table) != usual) for table in meeting for side in table for player in side]
        share = ODD_TABLE * sum(odd for _, odd in seats) // (len(seats) or 1)
        for player, odd in seats:
            if player in excess:
                excess[player] += ODD_TABLE * odd - share
    return list(excess.values())
