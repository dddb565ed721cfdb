import datetime
from dataclasses import replace

import pytest

from scorekeeper.club.meeting.meetings import begin_meeting, tick
from scorekeeper.club.meeting.next_step import last_meeting, next_meeting
from scorekeeper.club.meeting.paper import Named, look_up_names, save_sheets
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.people.players import active_names, all_players
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import current_season
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.store.models import new_id
from tests.meeting import ids
from tests.table import TOPEKA, play

TODAY = datetime.date.today()
DAY = datetime.timedelta(days=1)


def save(*games):
    records = [
        GameRecord(TOPEKA, ((one,), (other,)), totals=(ord(one[0]), ord(other[0])), date=TODAY)
        for one, other in games
    ]
    save_sheets(sheets_id := new_id(), current_season().id, TODAY, records, {})
    return sheets_id


def test_one_refused_game_saves_none_of_them(club):
    with pytest.raises(Refused, match="same player"):
        save(("Ada", "Ben"), ("Cleo", "cleo"))
    assert (season_games(current_season().id), all_players()) == ([], [])


def test_a_players_second_game_belongs_to_the_second_sitting(club):
    save(("Ada", "Ben"), ("Cleo", "Dev"), ("Ada", "Dev"))
    save(("Eve", "Fay"))
    tables = {game.side_names: game.table_number for game in season_games(current_season().id)}
    assert tables == {("Ada", "Ben"): 1, ("Cleo", "Dev"): 2, ("Ada", "Dev"): 1, ("Eve", "Fay"): 3}


def test_the_kit_is_for_the_next_meeting_and_the_sheets_are_of_the_last(club):
    season = current_season()
    assert (next_meeting(season), last_meeting(season)) == (None, None)
    weekly = replace(season, pattern=MeetingPattern((TODAY + 2 * DAY).weekday()))
    assert (next_meeting(weekly), last_meeting(weekly)) == (TODAY + 2 * DAY, TODAY - 5 * DAY)
    assert next_meeting(replace(weekly, ends_on=TODAY + DAY)) is None
    assert next_meeting(replace(weekly, starts_on=TODAY + 3 * DAY)) == TODAY + 9 * DAY


def test_undoing_sheets_withdraws_their_new_players_until_they_are_saved_again(club):
    add_players(["Margaret"])
    slip = save(("Margaret", "Ben"), ("Margret", "Cleo"))
    play(sides=[["Cleo"], ["Margaret"]])
    undo(slip)
    assert active_names() == ["Cleo", "Margaret"]
    assert look_up_names(["Margret"]) == {"margret": Named("Margret", new=True, near=("Margaret",))}
    again = save(("Margaret", "Ben"))
    assert active_names() == ["Ben", "Cleo", "Margaret"]
    undo(again)
    assert active_names() == ["Cleo", "Margaret"]


def test_someone_on_a_sheet_came_even_if_they_were_unticked(club):
    add_players(["Ada"])
    for here in (True, False):
        tick(meeting := begin_meeting(), {ids()["Ada"]: here})
    save(("Ada", "Ben"))
    assert get_room(meeting).present == set(ids().values())
