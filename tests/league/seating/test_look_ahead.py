from random import Random

import pytest

from scorekeeper.league.seating.search import Costs, look_ahead
from scorekeeper.league.seating.wishes import Wishes
from tests.league.seating.tables import partners, room

# These leave the triangles abc and def unused, and ad, be and cf. Taking those three strands the triangles.
SIX_SO_FAR = ("ae-bf-cd", "af-bd-ce")
RUNGS = {"ad", "be", "cf"}


def looked_ahead(today, *earlier, seed=0, **wishes):
    players = sorted(filter(str.isalpha, today))
    costs = Costs(players, [room(meeting) for meeting in earlier], Wishes(**wishes), (2, 2))
    layout = [[list(map(players.index, side)) for side in table] for table in room(today)]
    found = look_ahead(layout, costs, Random(seed))
    return [[[players[number] for number in side] for side in table] for table in found]


@pytest.mark.parametrize(
    ("old_rivals", "pairs"),
    [("a-d", {"ad", "bc", "ef"}), ("b-e", {"be", "ac", "df"}), ("c-f", {"cf", "ab", "de"})],
)
def test_the_cheapest_pairs_give_way_to_the_cheapest_that_strand_no_later_meeting(old_rivals, pairs):
    earlier = (*["a-d b-e c-f"] * 3, *[old_rivals] * 5, *SIX_SO_FAR)
    assert partners(looked_ahead("ad-be-cf", *earlier)).keys() == pairs


def test_it_looks_ahead_the_second_time_round_too():
    everyone_once = (*SIX_SO_FAR, "ad-bc-ef", "be-ac-df", "cf-ab-de")
    assert len(partners(looked_ahead("ad-be-cf", *everyone_once, *SIX_SO_FAR)).keys() & RUNGS) == 1


def test_those_who_are_always_partners_stay_together_while_the_rest_are_paired_anew():
    today = partners(looked_ahead("ad-be cf-yz", *SIX_SO_FAR, always=[("y", "z")])).keys()
    assert ("yz" in today, len(today & RUNGS)) == (True, 1)


def test_looking_ahead_never_costs_a_wish():
    stays = dict.fromkeys("ad", 1) | dict.fromkeys("be", 2) | dict.fromkeys("cf", 3)
    assert looked_ahead("ad-x be-y cf-z", *SIX_SO_FAR, stays=stays) == room("ad-x be-y cf-z")


def test_a_repeat_gives_way_to_the_last_pairing_left():
    assert partners(looked_ahead("ab-cd", "ab-cd", "ac-bd")).keys() == {"ad", "bc"}


@pytest.mark.parametrize(
    ("today", "earlier"),
    [
        ("a-b-c", ["a-b-c"]),
        ("ab-c", ["ab-c"]),
        ("ab-cd ef-gh", ["ab-xy"]),
        ("ab-cd", ["ab-xy", "ac-xy", "ad-xy"]),
        ("ab-cd-ef", [*SIX_SO_FAR, "ad-be-cf"]),
    ],
    ids=["no pair", "one pair", "six new partners each", "someone has none", "none fits everyone"],
)
def test_with_nothing_to_plan_the_seating_stays(today, earlier):
    assert looked_ahead(today, *earlier) == room(today)
