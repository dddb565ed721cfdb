import datetime

import pytest

from scorekeeper.club.play.games import end_game_early, move_game
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.league.ranking import Ranking
from tests.old_sheet import FIRST, SECOND, bring_in, games_and_totals, sheet
from tests.table import play, totals

pytestmark = pytest.mark.usefixtures("club")


def move_to_spring(game_id):
    spring = save_season(None, "Spring", Ranking(), current=False)
    move_game(game_id, spring, datetime.date(2026, 4, 7))
    return spring


def test_a_game_that_was_moved_to_another_season_is_not_imported_again():
    move_to_spring(bring_in(sheet(FIRST, SECOND)).steps[1].game_id)
    again = bring_in(sheet(FIRST, SECOND))
    assert again.import_id is None
    assert again.warnings == ["In another season, and left there: 1 game that came in before."]
    assert games_and_totals()["Ada"] == (1, 9000)


def test_a_saved_season_does_not_bring_back_a_game_that_was_moved_since():
    end_game_early(game_id := play(totals(100, 200)))
    saved = export_season("First season", "csv")
    move_to_spring(game_id)
    with pytest.raises(Undecided, match="in Spring"):
        bring_in(saved, "First season")


def test_a_game_that_was_moved_to_a_closed_season_is_not_corrected():
    close_season(move_to_spring(bring_in(sheet(FIRST, SECOND)).steps[1].game_id))
    plan = bring_in(sheet(FIRST, SECOND.replace("5000", "5500")), every_changed="correction")
    assert "stays as it is" in plan.warnings[0]
    assert games_and_totals("Spring")["Ada"] == (1, 5000)
