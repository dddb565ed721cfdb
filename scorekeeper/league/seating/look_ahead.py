"""Chooses today's partners so that the meetings to come can have new partners too.

Late in a season the cheapest pairing can leave, say, three people who have only each other to partner.
"""

from collections.abc import Iterable, Mapping
from random import Random

from scorekeeper.league.seating.search import FOR_OPPONENTS, PARTNERS, Costs, Layout, improve

_HORIZON = 5
"""While everyone has more new partners left than this, almost any pairing leaves room for the rest."""
_PLANS = 200
_PAIRINGS = 16
_STEPS_A_PLAYER = 25

Pairing = tuple[tuple[int, int], ...]
Graph = Mapping[int, list[int]]
"""For each player, those whom they have yet to partner."""


def look_ahead(layout: Layout, costs: Costs, rng: Random) -> Layout:
    """The layout, or one with its pairs made anew so that the same people can meet more often unrepeated."""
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
