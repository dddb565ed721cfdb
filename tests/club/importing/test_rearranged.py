import pytest

from scorekeeper.club.importing import Rearranged, undo_import
from tests.old_sheet import bring_in, games_and_totals

pytestmark = pytest.mark.usefixtures("club")
ALONE = b"Date,Name,Score\n1/13/2026,Ada,900\n1/13/2026,Ben,700"
AT_A_TABLE = b"Date,Table,Name,Score\n1/13/2026,1,Ada,900\n1/13/2026,1,Ben,700"
UNDATED = b"Name,Week 1\nAda,900\nBen,700"
ONCE = {"Ada": (1, 900), "Ben": (1, 700)}


@pytest.mark.parametrize(
    ("before", "after"), [(ALONE, AT_A_TABLE), (AT_A_TABLE, ALONE), (UNDATED, ALONE), (ALONE, UNDATED)]
)
def test_a_rearranged_sheet_comes_in_only_once_its_first_import_is_undone(before, after):
    first = bring_in(before)
    with pytest.raises(Rearranged, match="would count twice"):
        bring_in(after)
    assert games_and_totals() == ONCE
    undo_import(first.import_id)
    bring_in(after)
    assert games_and_totals() == ONCE


def test_the_same_scores_may_be_called_other_games():
    bring_in(ALONE)
    bring_in(AT_A_TABLE, every_changed="another")
    assert games_and_totals() == {"Ada": (2, 1800), "Ben": (2, 1400)}


def test_one_undated_score_that_agrees_by_chance_is_no_reason_to_stop():
    bring_in(UNDATED)
    bring_in(ALONE.replace(b"700", b"750"))
    assert games_and_totals() == {"Ada": (2, 1800), "Ben": (2, 1450)}
