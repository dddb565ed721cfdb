"""What each choice of seat costs, and a search for cheap ones by simulated annealing.

Players are numbered by their place in a list.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, permutations, product
from random import Random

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
_HORIZON = 5
"""While everyone has more new partners left than this, almost any pairing leaves room for the rest."""
_PLANS = 200
_PAIRINGS = 16
_STEPS_A_PLAYER = 25

Pairing = tuple[tuple[int, int], ...]
Graph = Mapping[int, list[int]]
"""For each player, those whom they have yet to partner."""


class Costs:
    """`partner` and `opponent` are by two players; `odd` (an odd table's cost) and `stays` are by player."""

    def __init__(
        self, players: Sequence[str], earlier: Sequence[Sequence[Table]], wishes: Wishes, usual: Shape
    ) -> None:
        numbers = {player: number for number, player in enumerate(players)}
        self.partner = partner = [[0] * len(players) for _ in players]
        self.opponent = opponent = [[0] * len(players) for _ in players]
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
        self.stays = {numbers[player]: table for player, table in wishes.stays.items() if player in numbers}
        self.odd, self.usual = _odd_table_costs(players, earlier, usual), usual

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


# A search starts by tolerating swaps that cost about the first figure, and ends at the second.
FOR_WISHES = (ALWAYS / 2, ALWAYS / 50)
FOR_PARTNERS = (PARTNERS / 5, OPPONENTS / 8)
FOR_OPPONENTS = (OPPONENTS, OPPONENTS / 8)
_SIDE_SWAPS = 0.25


def improve(
    layout: Layout,
    costs: Costs,
    rng: Random,
    steps: int,
    heats: tuple[float, float],
    *,
    keep_partners: bool = False,
    only: Collection[int] | None = None,
) -> Layout:
    """The cheapest layout met while swapping players and sides, at every table or `only` these (from 0)."""
    room = _Room(layout, costs)
    sides = [side for side, table in enumerate(room.table) if only is None or table in only]
    seats = [(side, seat) for side in sides for seat in range(len(room.sides[side]))]
    heat, cold = heats
    cooling = (cold / heat) ** (1 / steps)
    random = rng.random
    cost = lowest = 0
    best = [side[:] for side in room.sides]
    for _ in range(steps):
        heat *= cooling
        one, seat = seats[int(random() * len(seats))]
        other, other_seat = seats[int(random() * len(seats))]
        tolerated = -heat * math.log(1 - random())
        if keep_partners or random() < _SIDE_SWAPS:
            cost += room.swap_sides(one, other, tolerated)
        elif one != other:
            cost += room.swap_players(one, seat, other, other_seat, tolerated)
        if cost < lowest:
            lowest, best = cost, [side[:] for side in room.sides]
    found = iter(best)
    return [[next(found) for _ in table] for table in layout]


class _Room:
    """A layout as one list of sides. A swap is made if it costs at most `tolerated`, and returns its cost."""

    def __init__(self, layout: Layout, costs: Costs) -> None:
        self.costs = costs
        tables = [[side[:] for side in table] for table in layout]
        self.sides = [side for table in tables for side in table]
        self.table = [index for index, table in enumerate(tables) for _ in table]
        self.rivals = [[rival for rival in table if rival is not side] for table in tables for side in table]
        at_table = [costs.at_table(number, shape_of(table)) for number, table in enumerate(tables, 1)]
        self.seat_cost = [at_table[table] for table in self.table]

    def swap_players(self, one: int, seat: int, other: int, other_seat: int, tolerated: float) -> int:
        a, b = self.sides[one][seat], self.sides[other][other_seat]
        change = self._replacing(one, a, b) + self._replacing(other, b, a)
        if change > tolerated:
            return 0
        self.sides[one][seat], self.sides[other][other_seat] = b, a
        return change

    def swap_sides(self, one: int, other: int, tolerated: float) -> int:
        first, second = self.sides[one], self.sides[other]
        if self.table[one] == self.table[other] or len(first) != len(second):
            return 0
        change = 0
        for a, b in zip(first, second, strict=True):
            change += self._facing(one, a, b) + self._facing(other, b, a)
        if change > tolerated:
            return 0
        first[:], second[:] = second[:], first[:]
        return change

    def _replacing(self, side: int, leaving: int, coming: int) -> int:
        change = self._facing(side, leaving, coming)
        old, new = self.costs.partner[leaving], self.costs.partner[coming]
        for partner in self.sides[side]:
            if partner != leaving:
                change += new[partner] - old[partner]
        return change

    def _facing(self, side: int, leaving: int, coming: int) -> int:
        change = self.seat_cost[side][coming] - self.seat_cost[side][leaving]
        old, new = self.costs.opponent[leaving], self.costs.opponent[coming]
        for rivals in self.rivals[side]:
            for rival in rivals:
                # Two who swap within a table still face each other.
                if rival != coming:
                    change += new[rival] - old[rival]
        return change


def look_ahead(layout: Layout, costs: Costs, rng: Random) -> Layout:
    """The layout, or one with its pairs made anew so that the same people can meet more often unrepeated.

    Late in a season the cheapest pairing can leave, say, three people who have only each other to partner.
    """
    pairs = [side for table in layout for side in table if _is_free_pair(side, costs)]
    if len(pairs) < 2:
        return layout
    fresh = _least_partnered(sorted(player for pair in pairs for player in pair), costs)
    if not 1 <= min(map(len, fresh.values())) <= _HORIZON:
        return layout
    meetings, pairings = _longest_plans(fresh, rng)
    steps = _STEPS_A_PLAYER * len(fresh)
    choices = [
        improve(_paired(layout, pairing, costs), costs, rng, steps, FOR_OPPONENTS, keep_partners=True)
        for pairing in pairings
    ]
    if all(b in fresh[a] for a, b in pairs):
        afterwards = _without(fresh, [(a, b) for a, b in pairs])
        if _longest_plans(afterwards, rng)[0] + 1 >= meetings:
            choices.append(layout)
    best = min(choices, key=costs.of, default=layout)
    # Looking ahead is worth a repeat or two today at most, and never a wish.
    return best if costs.of(best) <= costs.of(layout) + 2 * PARTNERS else layout


def _is_free_pair(side: list[int], costs: Costs) -> bool:
    """Those who are always partners cost less than nothing, and stay together."""
    return len(side) == 2 and costs.partner[side[0]][side[1]] >= 0


def _least_partnered(players: list[int], costs: Costs) -> Graph:
    times = {a: {b: costs.partner[a][b] // PARTNERS for b in players if b != a} for a in players}
    least = min(min(row.values()) for row in times.values())
    return {a: [b for b, count in row.items() if count == least] for a, row in times.items()}


def _longest_plans(fresh: Graph, rng: Random) -> tuple[int, list[Pairing]]:
    """The most meetings found to fit without a repeat, and the pairings that such plans are made of."""
    most = min(map(len, fresh.values()))
    longest = 0
    pairings: dict[Pairing, None] = {}
    for _ in range(_PLANS):
        plan: list[Pairing] = []
        left = fresh
        while len(plan) < most and (pairing := _pair_everyone(left, rng)):
            plan.append(pairing)
            left = _without(left, pairing)
        if len(plan) > longest:
            longest, pairings = len(plan), {}
        if len(plan) == longest:
            pairings |= dict.fromkeys(plan)
        if longest == most and (most <= 2 or len(pairings) >= _PAIRINGS):
            break
    return longest, list(pairings)[:_PAIRINGS]


def _pair_everyone(fresh: Graph, rng: Random) -> Pairing | None:
    """A random perfect matching. Someone single takes a partner, whose old partner becomes single."""
    mate: dict[int, int] = {}
    single = list(fresh)
    rng.shuffle(single)
    for _ in range(5 * len(fresh)):
        player = single.pop()
        chosen = rng.choice([other for other in fresh[player] if other not in mate] or fresh[player])
        if chosen in mate:
            single.insert(0, mate[chosen])
            del mate[mate[chosen]]
        else:
            single.remove(chosen)
        mate[player], mate[chosen] = chosen, player
        if not single:
            return tuple(sorted((a, b) for a, b in mate.items() if a < b))
    return None


def _without(fresh: Graph, pairs: Iterable[tuple[int, int]]) -> Graph:
    mate = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    return {player: [other for other in others if other != mate[player]] for player, others in fresh.items()}


def _paired(layout: Layout, pairing: Pairing, costs: Costs) -> Layout:
    pairs = iter(pairing)
    return [[list(next(pairs)) if _is_free_pair(side, costs) else side for side in table] for table in layout]
