from datetime import date

import pytest

from scorekeeper.club.meeting.meetings import (
    begin_meeting,
    last_redating,
    redate_meeting,
    season_meetings,
    tick_only,
)
from scorekeeper.club.meeting.paper import save_sheets, saved_sheets
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.club.play.games import bin_game, last_move, move_game
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from tests.meeting import MEMBERS, games, ids, play_rounds, seated, seats
from tests.table import TOPEKA, play

WRONG, RIGHT = date(2026, 1, 13), date(2026, 1, 6)
MOVED = "from January 13, 2026 to January 6, 2026"


@pytest.fixture
def meeting(club):
    return seated(8, date=WRONG)


def meeting_dates():
    return [each.date for each in season_meetings(current_season().id)]


def test_a_meeting_takes_its_own_games_to_the_new_date_and_they_keep_their_tables(meeting):
    tables, names, at_home = games(meeting), seats(meeting), play(date=WRONG)
    play_rounds(tables[1])
    assert leaderboard(current_season()).dates == (WRONG,)
    redate_meeting(meeting, RIGHT)
    assert (meeting_dates(), games(meeting), seats(meeting)) == ([RIGHT], tables, names)
    assert [get_game(game).date for game in (*tables.values(), at_home)] == [RIGHT, RIGHT, WRONG]
    assert get_game(tables[1]).score.totals == (2000, 1200)
    assert leaderboard(current_season()).dates == (RIGHT,)


def test_the_move_is_logged_once_for_the_meeting_and_for_each_game(meeting):
    assert last_redating(meeting) is None
    redate_meeting(meeting, RIGHT)
    redate_meeting(meeting, RIGHT)
    logged = last_redating(meeting)
    assert logged.summary == f"Moved the meeting and its games {MOVED}"
    for game in games(meeting).values():
        moves = [event.summary for event in game_history(game) if "Moved" in event.summary]
        assert moves == [f"Moved the game, with its meeting, {MOVED}"]
        assert last_move(game) is None


def test_a_game_that_comes_back_from_the_bin_or_a_move_has_its_meeting_s_new_date(meeting):
    binned, moved = tables = list(games(meeting).values())
    bin_game(binned)
    move_game(moved, current_season().id, date(2026, 2, 3))
    redate_meeting(meeting, RIGHT)
    assert get_game(moved).date == date(2026, 2, 3)
    bin_game(binned, binned=False)
    undo(last_move(moved).id)
    assert list(games(meeting).values()) == tables
    assert [get_game(game).date for game in tables] == [RIGHT, RIGHT]


def test_a_date_whose_meeting_has_games_is_refused_until_they_are_in_the_bin(meeting):
    [theirs] = games(seated(4, date=RIGHT)).values()
    with pytest.raises(Refused, match="January 6, 2026 has games of its own"):
        redate_meeting(meeting, RIGHT)
    assert (meeting_dates(), get_game(games(meeting)[1]).date) == ([WRONG, RIGHT], WRONG)
    bin_game(theirs)
    redate_meeting(meeting, RIGHT)
    assert (meeting_dates(), get_game(theirs).meeting_id) == ([RIGHT], None)


def test_a_meeting_with_no_games_gives_way_and_hands_over_its_check_marks(meeting):
    tick_only(begin_meeting(RIGHT), [ids()[MEMBERS[0]], ids()[MEMBERS[8]]])
    redate_meeting(meeting, RIGHT)
    assert meeting_dates() == [RIGHT]
    assert get_room(meeting).present == {ids()[name] for name in MEMBERS[:9]}


def test_sheets_typed_under_the_wrong_date_can_be_moved_and_still_be_taken_back(club):
    record = GameRecord(TOPEKA, (("Ada",), ("Ben",)), totals=(900, 100), date=WRONG)
    save_sheets("sheets", current_season().id, WRONG, [record], {"date": str(WRONG)})
    meeting = saved_sheets("sheets").games[0].meeting_id
    redate_meeting(meeting, RIGHT)
    assert (get_room(meeting).meeting.closed, leaderboard(current_season()).dates) == (True, (RIGHT,))
    undo("sheets")
    assert meeting_dates() == []
