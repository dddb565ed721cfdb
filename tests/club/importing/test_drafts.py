from dataclasses import replace

import pytest

from scorekeeper.club.season.seasons import save_season
from scorekeeper.club.transfer.importing.drafts import (
    begin_import,
    finish_import,
    get_import_draft,
    keep_import_draft,
)
from scorekeeper.league.ranking import Ranking
from tests.old_sheet import FIRST, games_and_totals, sheet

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
        ("changed", {"a-question": "another"}),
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


def test_next_month_s_sheet_is_read_as_the_last_was_and_goes_to_its_season_under_any_name():
    january = b"Date,Name,Score,Adjusted\n1/13/2026,Ada,900,1000\n1/13/2026,Ben,700,750\n"
    first = replace(
        begin_import("one", "january.csv", january), season="Winter", choices={"score": "Adjusted"}
    )
    finish_import(first)
    save_season(None, "Casual games", Ranking(), current=True)
    finish_import(begin_import("two", "february.csv", january + b"2/17/2026,Ada,100,200"))
    assert games_and_totals() == {"Ada": (2, 1200), "Ben": (1, 750)}
