import datetime

import pytest

from scorekeeper.club.importing import Rearranged, Undecided, redo_import, undo_import
from scorekeeper.club.people.players import active_names
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.safekeeping.checking import check_club
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, THIRD, bring_in, games_and_totals, sheet

pytestmark = pytest.mark.usefixtures("club")
RENAMED = "1/13/2026,Cleo & Dev,7000,Ben & Ida,9000"
REDATED = FIRST.replace("1/13", "1/14")


@pytest.mark.parametrize(
    ("row", "asked"),
    [
        (RENAMED, "stored for Cleo & Dev against Ada & Ben, and here are for Cleo & Dev against Ben & Ida"),
        (REDATED, "stored with January 13, 2026, and here has January 14, 2026"),
    ],
)
def test_a_row_whose_name_or_date_has_changed_is_asked_about(row, asked):
    bring_in(sheet(FIRST, SECOND))
    with pytest.raises(Undecided, match=asked):
        bring_in(sheet(row, SECOND))
    bring_in(sheet(row, SECOND), every_changed="skip")
    assert games_and_totals() == AFTER_TWO
    bring_in(sheet(row, SECOND), every_changed="another")
    assert games_and_totals()["Ben"] == (3, 24000)


def test_a_corrected_name_takes_the_seat_until_that_is_undone():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    fixed = bring_in(sheet(RENAMED, SECOND), every_changed="correction")
    corrected = AFTER_TWO | {"Ada": (1, 5000), "Ida": (1, 9000)}
    assert games_and_totals() == corrected
    assert get_game(game_id).record.sides == (("Ida", "Ben"), ("Cleo", "Dev"))
    assert not bring_in(sheet(RENAMED, SECOND)).import_id
    undo_import(fixed.import_id)
    assert games_and_totals() == AFTER_TWO
    assert "Ida" not in active_names()
    redo_import(fixed.import_id)
    assert games_and_totals() == corrected
    assert not check_club().faults


def test_a_corrected_date_moves_the_game_until_that_is_undone():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    fixed = bring_in(sheet(REDATED, SECOND), every_changed="correction")
    assert (get_game(game_id).record.date, games_and_totals()) == (datetime.date(2026, 1, 14), AFTER_TWO)
    undo_import(fixed.import_id)
    assert get_game(game_id).record.date == datetime.date(2026, 1, 13)


@pytest.mark.parametrize("edit", [(b"2026", b"2025"), (b"Ada", b"Mom")])
def test_a_change_in_every_row_is_asked_about(edit):
    bring_in(sheet(FIRST, SECOND, THIRD))
    with pytest.raises(Undecided, match="3 games in all"):
        bring_in(sheet(FIRST, SECOND, THIRD).replace(*edit))


def test_the_same_scores_on_another_day_in_another_sheet_are_added_with_a_warning():
    bring_in(sheet(FIRST, SECOND))
    assert bring_in(sheet(REDATED)).warnings[0].startswith("Row 2: A game with these very scores")
    assert games_and_totals()["Ben"] == (3, 24000)


def test_a_game_that_has_gone_from_its_sheet_stays_and_is_pointed_out():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    (warning,) = bring_in(sheet(SECOND)).warnings
    assert "Ada & Ben against Cleo & Dev on January 13, 2026, with 9,000 and 7,000, is no longer" in warning
    assert games_and_totals() == AFTER_TWO
    bin_game(game_id)
    assert bring_in(sheet(SECOND)).warnings == []


def test_the_games_of_another_sheet_are_not_missed():
    bring_in(sheet(FIRST, SECOND))
    assert bring_in(sheet(THIRD)).warnings == []


def test_a_game_that_has_lost_one_score_does_not_count_the_other_twice():
    bring_in(sheet(FIRST, SECOND))
    with pytest.raises(Rearranged):
        bring_in(sheet(FIRST.removesuffix("7000"), SECOND))
