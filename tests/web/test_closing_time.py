import datetime

import pytest

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.meeting.meetings import begin_meeting
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.time_up import set_closing_time
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.rounds import undo_save
from tests.meeting import games, seated, wall_clock
from tests.table import save, totals


@pytest.fixture
def clock(club, monkeypatch):
    return wall_clock(monkeypatch)


def closing_at_three(date=None):
    set_closing_time(meeting := seated(8, date=date), datetime.time(15))
    return f"/meetings/{meeting}", *games(meeting).values()


def test_the_time_is_kept_for_the_next_meeting_until_it_is_taken_away(clock, keeper):
    keeper.open(f"/meetings/{seated(4)}").follow("Set a closing time").press("Save", {"time": "teatime"})
    assert (keeper.status, keeper.value("time"), "not a time" in keeper.text) == (422, "teatime", True)
    assert "Closes at 4:00 pm" in keeper.press("Save", {"time": "4:00 pm"}).text
    keeper.open(f"/meetings/{begin_meeting(datetime.date(2026, 1, 20))}").follow("Change the closing time")
    assert keeper.value("time") == "16:00"
    keeper.press("Have no closing time")
    assert get_room(begin_meeting(datetime.date(2026, 1, 27))).meeting.closes_at is None


def test_a_time_that_has_passed_is_refused_unless_it_is_the_one_already_set(clock, keeper):
    room, *_ = closing_at_three()
    keeper.open(room).follow("Change the closing time").press("Save", {"time": "04:00"})
    assert (keeper.status, keeper.value("time")) == (422, "04:00")
    assert "It is already past 4:00 am" in keeper.text
    clock("15:10")
    assert "Closes at 3:00 pm" in keeper.open(room).follow("Change the closing time").press("Save").text


def test_a_correction_and_a_save_that_was_taken_back_are_not_pace(clock, keeper):
    room, one, two = closing_at_three()
    clock("13:05")
    save(two, 1, totals(5, 10))
    undo_save(two, get_game(two).last_save.version_id)
    assert keeper.open(room).text_of(".pace") == []
    clock("13:30")
    save(one, 1, totals(500, 300))
    clock("13:45")
    save(one, 1, totals(500, 400))
    save(two, 1, totals(100, 200))
    assert keeper.open(room).text_of(".pace") == [
        "Time for another hand after this. At 30 minutes each, it would end about 2:30 pm.",
        "No time for another hand after this. At 45 minutes each, it would end about 3:15 pm.",
    ]


def test_a_past_meeting_gets_no_advice(clock, keeper):
    room, one, _ = closing_at_three(datetime.date(2026, 1, 12))
    clock("13:30")
    save(one, 1, totals(500, 300))
    assert keeper.open(room).text_of(".pace") == []


def test_one_table_s_round_is_made_the_last_but_not_from_an_old_page(clock, keeper, device):
    room, one, two = closing_at_three()
    clock("13:45")
    save(one, 1, totals(500, 300))
    viewer = device(Role.VIEWER).open(room)
    assert ("No time" in viewer.text, "Make this" in viewer.text) == (True, False)
    last = keeper.open(room).form_with("Make this hand the last")
    keeper.post(*last).post(*last)
    assert ([get_game(game).stop_after for game in (one, two)], keeper.text_of(".pace")) == ([2, None], [])
    keeper.press("Undo, and play on")
    clock("14:30")
    save(one, 2, totals(500, 300))
    assert "moved on" in keeper.post(*last).text
    assert (get_game(one).stop_after, get_game(one).next_round) == (None, 3)
    clock("14:55")
    save(one, 3, totals(500, 300))
    assert keeper.open(room).text_of(".pace") == [], "The fourth hand is the last anyway"
