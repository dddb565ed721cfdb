"""Scores can't be dated later than tomorrow, which is today in some time zone."""

import datetime

import pytest

from scorekeeper.club.meeting.paper import save_sheets
from scorekeeper.club.play.game_views import get_game, season_games
from scorekeeper.club.records.seasons import current_season
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from tests.meeting import games, play_rounds, seated
from tests.old_sheet import FIRST, SECOND, bring_in, sheet
from tests.table import PAIRS, TOPEKA

HELD = datetime.date(2026, 1, 13)
SHEET = {"rules": "topeka", "g0-s0-p0": "Ada", "g0-s1-p0": "Ben", "g0-s0-total": "900", "g0-s1-total": "100"}


def in_days(days):
    return datetime.date.today() + datetime.timedelta(days=days)


@pytest.mark.parametrize("what", ["game", "meeting"])
@pytest.mark.parametrize(("scored", "days", "moves"), [(True, 1, True), (True, 2, False), (False, 7, True)])
def test_only_what_has_no_scores_can_be_moved_past_tomorrow(keeper, what, scored, days, moves):
    game = games(meeting := seated(8, date=HELD))[2]
    if scored:
        play_rounds(game, 1)
    keeper.open(f"/games/{game}/move" if what == "game" else f"/meetings/{meeting}/date")
    keeper.press(f"Move the {what}", {"date": str(date := in_days(days))})
    assert get_game(game).date == (date if moves else HELD)
    if not moves:
        assert (keeper.status, keeper.value("date")) == (422, str(date))
        assert "has not come yet" in keeper.text


def test_sheets_dated_past_tomorrow_are_refused_and_kept(keeper):
    keeper.open("/paper/sheets").press("Save the sheets", SHEET | {"date": str(in_days(2))})
    assert (keeper.status, keeper.value("date"), keeper.value("g0-s0-total")) == (422, str(in_days(2)), "900")
    assert "has not come yet" in keeper.text
    keeper.press("Save the sheets", {"date": str(in_days(1))}).press("anyway")
    assert [game.date for game in season_games(current_season().id)] == [in_days(1)]


def test_a_program_can_t_save_sheets_past_tomorrow_either(club):
    record = GameRecord(TOPEKA, PAIRS, totals=(900, 100), date=in_days(2))
    with pytest.raises(Refused, match="has not come yet"):
        save_sheets("sheets", current_season().id, in_days(2), [record], {})


def test_an_imported_game_of_the_future_is_pointed_out(club):
    [warning] = bring_in(sheet(FIRST, SECOND.replace("2026", "2062"))).warnings
    assert warning.startswith("Row 3: January 20, 2062 has not come yet.")
