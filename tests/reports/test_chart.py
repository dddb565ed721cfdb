import pytest

from scorekeeper.reports.chart import game_chart


@pytest.mark.parametrize("rounds", [1, 4, 8, 9, 17])
def test_the_latest_step_is_always_labeled(rounds):
    labels = game_chart(["Ada"], [[total] for total in range(rounds)]).steps
    assert labels[-1] == (str(rounds), 100)
    assert len(labels) <= 8
