import datetime

import pytest

from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.people.players import active_names
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, correct_players, correct_totals, move_game
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.transfer.importing.storing import redo_import
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, THIRD, bring_in, games_and_totals, sheet
from tests.table import KNOWN_ROUND, play

pytestmark = pytest.mark.usefixtures("club")
RENAMED = "1/13/2026,Cleo & Dev,7000,Ben & Ida,9000"
REDATED = FIRST.replace("1/13", "1/14")


@pytest.mark.parametrize(("answer", "ben"), [("skip", (2, 15000)), ("another", (3, 24000))])
@pytest.mark.parametrize(("row", "asked"), [(RENAMED, "Ben & Ida 9,000"), (REDATED, "January 14, 2026")])
def test_a_row_whose_name_or_date_has_changed_is_asked_about(row, asked, answer, ben):
    bring_in(sheet(FIRST, SECOND))
    with pytest.raises(Undecided, match=f"{asked}.* already .January 13, 2026: .*Ada & Ben 9,000"):
        bring_in(sheet(row), name="another.csv")
    bring_in(sheet(row), every_changed=answer)
    assert games_and_totals()["Ben"] == ben


def test_a_corrected_name_takes_the_seat_until_that_is_undone():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    fixed = bring_in(sheet(RENAMED, SECOND), every_changed="correction")
    corrected = AFTER_TWO | {"Ada": (1, 5000), "Ida": (1, 9000)}
    assert games_and_totals() == corrected
    assert get_game(game_id).record.sides == (("Ida", "Ben"), ("Cleo", "Dev"))
    assert not bring_in(sheet(RENAMED, SECOND)).import_id
    undo(fixed.import_id)
    assert games_and_totals() == AFTER_TWO
    assert "Ida" not in active_names()
    redo_import(fixed.import_id)
    assert games_and_totals() == corrected
    assert not check_club().faults


def test_a_corrected_date_moves_the_game_until_that_is_undone():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    fixed = bring_in(sheet(REDATED, SECOND), every_changed="correction")
    assert (get_game(game_id).record.date, games_and_totals()) == (datetime.date(2026, 1, 14), AFTER_TWO)
    undo(fixed.import_id)
    assert get_game(game_id).record.date == datetime.date(2026, 1, 13)


@pytest.mark.parametrize("edit", [(b"2026", b"2025"), (b"Ada", b"Mom")])
def test_a_change_in_every_row_is_asked_about(edit):
    bring_in(sheet(FIRST, SECOND, THIRD))
    with pytest.raises(Undecided, match="3 games in all"):
        bring_in(sheet(FIRST, SECOND, THIRD).replace(*edit))


AS_IMPORTED = {"day": 13, "Ben": "Ben", "points": 7000}
FIXED_HERE = {"day": 15, "Ben": "Ivy", "points": 9500}
EDITED_THERE = {"day": 14, "Ben": "Ida", "points": 7100}


def row(game, *, reverse=False):
    sides = [f"Ada & {game['Ben']},9000", f"Cleo & Dev,{game['points']}"]
    return ",".join([f"1/{game['day']}/2026", *(sides[::-1] if reverse else sides)])


def fix_here(game_id, game):
    move_game(game_id, get_game(game_id).season_id, datetime.date(2026, 1, game["day"]))
    correct_players(game_id, [["Ada", game["Ben"]], ["Cleo", "Dev"]])
    correct_totals(game_id, [9000, game["points"]])


def stored(game_id):
    record = get_game(game_id).record
    assert (record.sides[0][0], record.sides[1], record.totals[0]) == ("Ada", ("Cleo", "Dev"), 9000)
    return {"day": record.date.day, "Ben": record.sides[0][1], "points": record.totals[1]}


@pytest.mark.parametrize("there", AS_IMPORTED)
@pytest.mark.parametrize("here", [["day"], ["Ben"], ["points"], list(AS_IMPORTED)], ids="+".join)
@pytest.mark.parametrize("fixed_there_too", [False, True])
def test_a_correction_from_the_sheet_keeps_what_was_fixed_here(here, there, fixed_there_too):
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    fix_here(game_id, fixed := AS_IMPORTED | {part: FIXED_HERE[part] for part in here})
    edit = {there: EDITED_THERE[there]}
    edited = sheet(row((fixed if fixed_there_too else AS_IMPORTED) | edit, reverse=True), SECOND)
    with pytest.raises(Undecided):
        bring_in(edited)
    plan = bring_in(edited, every_changed="correction")
    assert (stored(game_id), games_and_totals()["Ada"][0]) == (fixed | edit, 2)
    assert any("as set here" in warning for warning in plan.warnings) == (
        not fixed_there_too and here != [there]
    )
    assert not bring_in(edited).import_id
    undo(plan.import_id)
    assert stored(game_id) == fixed


def test_a_players_very_score_is_asked_about_a_day_later_but_not_a_week_later():
    bring_in(sheet(FIRST))
    with pytest.raises(Undecided):
        bring_in(b"Name,1/14/2026\nAda,9000\nGus,6100", name="grid.csv")
    bring_in(b"Name,1/20/2026\nAda,9000\nGus,6100", name="grid.csv")
    assert games_and_totals()["Ada"] == (2, 18000)


def test_rounds_that_gave_way_to_a_sheets_totals_offer_no_single_round_back():
    game_id = play(*[KNOWN_ROUND] * 4, date=datetime.date(2026, 1, 13))
    bring_in(sheet(FIRST), "First season", every_changed="correction")
    assert get_game(game_id).record.totals
    assert get_game(game_id).last_save is None


def test_a_game_that_has_gone_from_its_sheet_stays_and_is_pointed_out():
    game_id = bring_in(sheet(FIRST, SECOND)).steps[0].game_id
    (warning,) = bring_in(sheet(SECOND)).warnings
    assert "no longer in it: January 13, 2026: Ada & Ben 9,000, Cleo & Dev 7,000" in warning
    assert games_and_totals() == AFTER_TWO
    bin_game(game_id)
    assert bring_in(sheet(SECOND)).warnings == []


def test_another_sheet_that_shares_one_game_is_not_said_to_have_lost_the_rest():
    bring_in(sheet(FIRST, SECOND, THIRD))
    assert bring_in(sheet(SECOND)).warnings == []


def test_the_games_of_another_sheet_are_not_missed():
    bring_in(sheet(FIRST, SECOND))
    assert bring_in(sheet(THIRD)).warnings == []
