import datetime

from scorekeeper.club.meeting.meetings import begin_meeting
from tests.table import play, totals


def test_a_kitchen_table_is_never_offered_a_meeting(keeper):
    play(*[totals(1, 2)] * 4)
    assert "meeting" not in keeper.open("/").text


def test_a_club_begins_its_next_meeting_from_the_home_page(keeper):
    begin_meeting(datetime.date.today() - datetime.timedelta(weeks=2))
    assert keeper.open("/").press("Begin today's meeting").url.endswith("/check-in")
    assert keeper.open("/").text_of("main .big")[0] == "Go to today's meeting"
    assert "Begin today's meeting" not in keeper.text


def test_the_latest_results_are_the_latest_played_though_an_older_game_was_entered_since(keeper):
    for day, points in ((20, 2), (27, 3), (13, 1)):
        play(*[totals(points, 0)] * 4, date=datetime.date(2026, 1, day))
    assert keeper.open("/").text_of(".game-card .figure")[::2] == ["12", "8", "4"]


def test_a_shared_win_is_called_a_tie(keeper):
    play(*[totals(5, 5)] * 4)
    assert keeper.open("/").text_of(".game-card .badge") == ["Tied", "Tied"]


def test_every_unfinished_game_can_be_reached(keeper, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.pages.home._UNFINISHED_ON_A_PAGE", 2)
    for points in (1, 2, 3):
        play(totals(points, 0))
    assert keeper.open("/").text_of(".game-card .figure")[::2] == ["3", "2"]
    assert keeper.follow("Show older games").text_of(".game-card .figure")[::2] == ["1"]
