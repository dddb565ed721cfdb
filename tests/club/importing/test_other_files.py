"""A game is put right from another file than its own, and then its own file comes again."""

import datetime

import pytest

from scorekeeper.club.importing import Undecided, redo_import, undo_import
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.play.moving import move_game
from scorekeeper.club.season.export import export_season
from tests.old_sheet import FIRST, SECOND, THIRD, bring_in, games_and_totals, sheet
from tests.table import play, totals

pytestmark = pytest.mark.usefixtures("club")
SEASON = "First season"
OLD = sheet(FIRST, SECOND)
RESCORED = FIRST.replace("7000", "7500")


def casual_game():
    end_game_early(game_id := play(totals(100, 200), date=datetime.date(2026, 2, 3)))
    return game_id


def saved(old=b"", new=b""):
    content = export_season(SEASON, "csv")
    assert old in content
    return content.replace(old, new)


def is_no_news(content, season=SEASON):
    plan = bring_in(content, season)
    return (plan.import_id, plan.warnings) == (None, [])


@pytest.mark.parametrize(
    "edit",
    [(b"2026-01-13", b"2026-01-06"), (b"2026-02-03", b"2026-02-04"), (b"Ben", b"Ida"), (b",7000", b",7500")],
)
def test_a_correction_from_a_saved_season_counts_like_one_made_here(edit):
    bring_in(OLD, SEASON)
    casual_game()
    fixed = bring_in(edited := saved(*edit), SEASON, every_changed="correction")
    assert fixed.having("correction")
    assert is_no_news(OLD)
    assert is_no_news(edited)
    undo_import(fixed.import_id)
    redo_import(fixed.import_id)
    assert is_no_news(OLD)


def test_a_later_edit_to_the_old_sheet_keeps_the_saved_season_s_correction():
    game_id = bring_in(OLD, SEASON).steps[0].game_id
    bring_in(saved(b"2026-01-13", b"2026-01-06"), SEASON, every_changed="correction")
    bring_in(sheet(RESCORED, SECOND), SEASON, every_changed="correction")
    assert (get_game(game_id).date.day, get_game(game_id).score.totals) == (6, (9000, 7500))


def test_a_game_that_a_saved_season_adds_was_never_in_the_old_sheet():
    bring_in(OLD, SEASON)
    casual_game()
    assert bring_in(saved(b"2026-02-03", b"2026-02-04"), SEASON, every_changed="another").having("new")
    assert is_no_news(OLD)


def test_the_old_sheet_does_not_miss_the_other_games_of_a_season_that_was_brought_in_whole():
    bring_in(OLD, SEASON)
    casual_game()
    bring_in(saved(), "Copy")
    assert is_no_news(OLD, "Copy")
    with pytest.raises(Undecided):
        bring_in(sheet(FIRST.replace("1/13", "1/14"), SECOND), "Copy")


def test_a_saved_season_is_not_said_to_have_lost_a_game_that_came_later():
    bring_in(OLD, SEASON)
    before = saved()
    bring_in(sheet(FIRST, SECOND, THIRD), SEASON)
    [warning] = bring_in(before, SEASON).warnings
    assert "January 27, 2026, with 1,000 and 2,000, is not in this saved season." in warning


@pytest.mark.parametrize("others", [[], [THIRD]])
@pytest.mark.parametrize("moved_here", [False, True])
def test_a_correction_from_another_sheet_leaves_the_game_with_its_own(others, moved_here):
    game_id = bring_in(OLD, SEASON).steps[0].game_id
    bring_in(sheet(THIRD), SEASON)
    if moved_here:
        move_game(game_id, get_game(game_id).season_id, datetime.date(2026, 1, 6))
    bring_in(other := sheet(RESCORED, *others), SEASON, every_changed="correction")
    assert games_and_totals(SEASON)["Cleo"] == (3, 14500)
    assert is_no_news(OLD)
    assert is_no_news(sheet(THIRD))
    assert not bring_in(other, SEASON).import_id


@pytest.mark.parametrize("others", [[], [SECOND]])
def test_a_sheet_can_take_back_its_own_correction(others):
    bring_in(sheet(FIRST, *others))
    bring_in(sheet(RESCORED, *others), every_changed="correction")
    with pytest.raises(Undecided, match="here has 9,000 and 7,000"):
        bring_in(sheet(FIRST, *others))
