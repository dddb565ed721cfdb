from scorekeeper.league.seating.costs import (
    ALWAYS,
    NEVER,
    ODD_TABLE,
    OPPONENTS,
    PARTNERS,
    PARTNERS_LAST_TIME,
    PARTNERS_NOW_OPPONENTS,
    STAYS,
    seat_costs,
)
from scorekeeper.league.seating.wishes import Wishes
from tests.league.seating.tables import room


def cost(today, *earlier, **wishes):
    players = sorted(filter(str.isalpha, today))
    costs = seat_costs(players, [room(meeting) for meeting in earlier], Wishes(**wishes), (2, 2))
    return costs.of([[list(map(players.index, side)) for side in table] for table in room(today)])


def test_the_weights_are_in_the_order_that_the_manual_gives():
    assert STAYS > NEVER > ALWAYS > PARTNERS > ODD_TABLE > OPPONENTS > 0


def test_strangers_cost_nothing_wherever_they_sit():
    assert cost("ab-cd e-f-g") == cost("ab-cd e-f-g", "wx-yz", "") == 0


def test_partners_cost_for_each_time_together_and_more_if_that_was_last_time():
    assert cost("ab-cd", "ab-yz", "ba-yz", "wx-yz") == 2 * PARTNERS
    assert cost("ab-cd", "wx-yz", "ab-yz", "ba-yz") == 2 * PARTNERS + PARTNERS_LAST_TIME


def test_opponents_cost_for_each_time_that_they_met():
    assert cost("ab-cd", "ax-cy", "cx-ay", "bx-dy") == 3 * OPPONENTS
    assert cost("a-b-c", "ax-cy", "ac-xy", "ac-xy") == OPPONENTS + 2 * PARTNERS_NOW_OPPONENTS


def test_a_turn_at_the_odd_table_costs_what_a_player_has_had_beyond_a_fair_share():
    # Four of the eight seats were at odd tables, so a fair share is half a turn.
    earlier = "a-w x-y bz-uv"
    assert cost("a-n", earlier) == ODD_TABLE // 2
    assert cost("b-n", earlier, earlier) == -ODD_TABLE
    assert cost("am-no", earlier) == 0


def test_a_wish_replaces_the_past():
    assert cost("ab-cd", "ab-yz", never=[("b", "a")]) == cost("ba-cd", never=[("b", "a")]) == NEVER
    assert cost("ab-cd", "ab-yz", always=[("a", "b")]) == cost("ba-cd", always=[("a", "b")]) == -ALWAYS
    assert cost("ac-bd", always=[("a", "b")], never=[("c", "d")]) == 0


def test_each_player_who_is_moved_from_their_table_costs():
    assert cost("ab-cd ef-gh", stays={"a": 1, "e": 2, "z": 1}) == 0
    assert cost("ab-cd ef-gh", stays={"a": 2, "e": 1}) == 2 * STAYS
