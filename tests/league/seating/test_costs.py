import pytest

from scorekeeper.league.seating.search import Costs
from scorekeeper.league.seating.wishes import Wishes
from tests.league.seating.tables import room


def cost(today, earlier, wishes):
    players = sorted(filter(str.isalpha, today))
    costs = Costs(players, [room(meeting) for meeting in earlier], Wishes(**wishes), (2, 2))
    return costs.of([[list(map(players.index, side)) for side in table] for table in room(today)])


@pytest.mark.parametrize(
    ("better", "worse", "earlier", "wishes"),
    [
        pytest.param("ab-cd", "ac-bd", ["ab-yz", "ac-yz"], {}, id="an old partner before last time's"),
        pytest.param("ab-cd", "ac-bd", ["ab-yz", "ac-yz", "ac-yz", "wx-yz"], {}, id="a rarer partner"),
        pytest.param(
            "ac-bd", "ab-cd", ["ab-yz", "ax-dy", "wx-yz"], {}, id="a new partner before a new opponent"
        ),
        pytest.param("bn-op a-q", "an-op b-q", ["b-w x-y az-uv"], {}, id="a first turn at the odd table"),
        pytest.param(
            "ab-cd", "ac-bd", ["ab-yz"] * 9, {"always": [("a", "b")]}, id="always, whatever the past"
        ),
        pytest.param(
            "ac-bd", "ab-cd", [], {"always": [("a", "b")], "never": [("c", "d")]}, id="never over always"
        ),
        pytest.param(
            "ab-cd ef-gh",
            "ef-bc ag-dh",
            [],
            {"stays": {"a": 1}, "never": [("a", "b")]},
            id="staying over never",
        ),
    ],
)
def test_the_seating_prefers(better, worse, earlier, wishes):
    assert cost(better, earlier, wishes) < cost(worse, earlier, wishes)
