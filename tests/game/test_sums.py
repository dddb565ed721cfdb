import pytest

from scorekeeper.game.decks import nearest_sums


@pytest.mark.parametrize(
    "values", [(), (0,), (1,), (2,), (5, 10, 20), (0, 15, 20), (7, 11), (6, 10, 15), (29, 30)]
)
def test_the_nearest_totals_are_those_found_by_adding_one_card_at_a_time(values):
    totals = {0}
    for total in range(150):
        if total in totals:
            totals |= {total + value for value in values}
    for points in range(100):
        gap = min(abs(total - points) for total in totals)
        assert nearest_sums(frozenset(values), points) == tuple(
            sorted(t for t in totals if abs(t - points) == gap)
        )


def test_the_largest_pile_has_a_total_above_it():
    assert nearest_sums(frozenset({90_910}), 1_000_000) == (11 * 90_910,)
    assert nearest_sums(frozenset({1}), 1_000_000) == (1_000_000,)
