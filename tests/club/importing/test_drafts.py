from dataclasses import replace

import pytest

from scorekeeper.club.importing.drafts import begin_import, get_import_draft, keep_import_draft
from tests.old_sheet import FIRST, sheet

pytestmark = pytest.mark.usefixtures("club")
RACE = "race-to-10000"
FILES = {"old.csv": sheet(FIRST), "game.json": b'{"rules": "topeka", "sides": [["Al"]], "totals": [5]}'}


@pytest.mark.parametrize(
    ("what", "chosen"),
    [
        ("season", "Winter"),
        ("rules", RACE),
        ("choices", {"dates": "mdy"}),
        ("names", {"ada": "Ida"}),
        ("changed", {"rearranged": "another"}),
        ("every_changed", "correction"),
    ],
)
@pytest.mark.parametrize("name", FILES)
def test_a_file_handed_in_again_leaves_an_import_in_which_anything_was_chosen(name, what, chosen):
    keep_import_draft(first := replace(begin_import("first", name, FILES[name]), **{what: chosen}))
    begin_import("second", name, FILES[name])
    assert get_import_draft("first") == first


@pytest.mark.parametrize("first", FILES)
@pytest.mark.parametrize("then", FILES)
def test_rules_that_were_picked_hold_for_the_next_file_too(first, then):
    keep_import_draft(replace(begin_import("one", first, FILES[first]), rules=RACE))
    assert begin_import("one", then, FILES[then] + b"\n").rules == RACE


@pytest.mark.parametrize("first", FILES)
def test_a_game_file_keeps_its_own_rules_where_none_were_picked(first):
    begin_import("one", first, FILES[first])
    assert begin_import("one", "game.json", FILES["game.json"] + b"\n").rules == ""
