from itertools import combinations, permutations
from random import Random

import pytest

from scorekeeper.league.seating.search import Costs, improve
from scorekeeper.league.seating.wishes import Wishes

HEATS = (60, 1)
FOUR_AND_THREE = [[[0, 1], [2, 3]], [[4], [5], [6]]]
THREE_TABLES = [[[0, 1], [2, 3]], [[4, 5], [6, 7]], [[8, 9], [10, 11]]]


def any_costs(players, seed):
    chance = Random(seed)

    def by_pair():
        drawn = [[chance.randrange(40) for _ in range(players)] for _ in range(players)]
        return [[drawn[min(a, b)][max(a, b)] * (a != b) for b in range(players)] for a in range(players)]

    costs = Costs([], [], Wishes(), (2, 2))
    costs.partner, costs.opponent = by_pair(), by_pair()
    costs.odd = [chance.randrange(-40, 40) for _ in range(players)]
    return costs


def pairs(layout):
    return sorted(sorted(side) for table in layout for side in table)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_cheapest_of_all_the_ways_to_seat_seven(seed):
    costs = any_costs(7, seed)
    ways = (
        [[[a, b], [c, d]], [[other] for other in set(range(7)) - {a, b, c, d}]]
        for a, b, c, d in permutations(range(7), 4)
        if a < b and a < c < d
    )
    assert costs.of(improve(FOUR_AND_THREE, costs, Random(seed), 2000, HEATS)) == min(map(costs.of, ways))


@pytest.mark.parametrize("seed", range(4))
def test_with_partners_kept_it_finds_the_cheapest_opponents(seed):
    costs = any_costs(12, seed)
    ways = ([way[:2], way[2:4], way[4:]] for way in permutations(pairs(THREE_TABLES)))
    ways = (way for way in ways if way == sorted(way) and all(one < other for one, other in way))
    found = improve(THREE_TABLES, costs, Random(seed), 150, HEATS, keep_partners=True)
    assert (pairs(found), costs.of(found)) == (pairs(THREE_TABLES), min(map(costs.of, ways)))


def test_a_search_that_tolerates_anything_still_gives_nothing_dearer_than_it_began_with():
    costs = any_costs(12, 0)
    good = improve(THREE_TABLES, costs, Random(0), 500, HEATS)
    assert costs.of(improve(good, costs, Random(0), 30, (10**6, 10**6))) <= costs.of(good)


def test_only_the_tables_named_are_touched():
    costs = any_costs(12, 0)
    found = improve(THREE_TABLES, costs, Random(0), 200, HEATS, only=[0, 2])
    assert found[1] == THREE_TABLES[1] == [[4, 5], [6, 7]]
    assert costs.of(found) < costs.of(THREE_TABLES)


def test_a_search_that_has_cooled_leaves_no_swap_that_would_help():
    costs = any_costs(12, 1)
    found = improve(THREE_TABLES, costs, Random(0), 1500, (500, 0.01))
    for a, b in combinations(range(12), 2):
        swapped = [
            [[{a: b, b: a}.get(player, player) for player in side] for side in table] for table in found
        ]
        assert costs.of(swapped) >= costs.of(found)
