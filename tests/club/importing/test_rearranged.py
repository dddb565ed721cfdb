import pytest

from scorekeeper.club.records.duplicates import Undecided
from tests.old_sheet import bring_in, games_and_totals

pytestmark = pytest.mark.usefixtures("club")
ALONE = b"Date,Name,Score\n1/13/2026,Ada,900\n1/13/2026,Ben,700"
AT_A_TABLE = b"Date,Table,Name,Score\n1/13/2026,1,Ada,900\n1/13/2026,1,Ben,700"
UNDATED = b"Name,Week 1\nAda,900\nBen,700"


@pytest.mark.parametrize(("answer", "times"), [("skip", 1), ("correction", 1), ("another", 2)])
@pytest.mark.parametrize(
    ("before", "after"), [(ALONE, AT_A_TABLE), (UNDATED, ALONE), (ALONE, UNDATED), (UNDATED, AT_A_TABLE)]
)
def test_the_same_scores_in_another_layout_are_asked_about(before, after, answer, times):
    bring_in(before)
    with pytest.raises(Undecided):
        bring_in(after, name="new.csv")
    bring_in(after, name="new.csv", every_changed=answer)
    assert games_and_totals() == {"Ada": (times, times * 900), "Ben": (times, times * 700)}


def test_one_undated_score_among_many_that_agrees_by_chance_is_a_new_game():
    def grid(first):
        rows = (f"Player {chr(65 + n)},{first + 10 * n}" for n in range(1, 15))
        return "\n".join(["Name,Week 1", "Ada,900", *rows]).encode()

    bring_in(grid(1000).replace(b"Week 1", b"1/13/2026"))
    assert len(bring_in(grid(2000), name="new.csv").having("new")) == 15
