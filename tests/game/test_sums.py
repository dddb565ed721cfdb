from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.sums import nearest_sums
from tests.game.made_up import seeded


@seeded
@given(st.frozensets(st.integers(0, 30), max_size=4))
def test_the_nearest_totals_are_those_found_by_adding_one_card_at_a_time(values):
    totals = {0}
    for total in range(150):
        if total in totals:
            totals |= {total + value for value in values}
    for points in range(0, 100, 7):
        gap = min(abs(total - points) for total in totals)
        assert nearest_sums(values, points) == tuple(sorted(t for t in totals if abs(t - points) == gap))


def test_the_largest_pile_has_a_total_above_it():
    assert nearest_sums(frozenset({90_910}), 1_000_000) == (11 * 90_910,)
    assert nearest_sums(frozenset({1}), 1_000_000) == (1_000_000,)
