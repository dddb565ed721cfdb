import datetime
from dataclasses import replace

import pytest

from scorekeeper.club.paper.kit import last_meeting, next_meeting
from scorekeeper.club.paper.saving import new_sheets_id, save_sheets
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.season.seasons import current_season
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.league.meeting_pattern import MeetingPattern
from tests.table import TOPEKA

TODAY = datetime.date.today()
DAY = datetime.timedelta(days=1)


def save(*games):
    records = [GameRecord(TOPEKA, ((one,), (other,)), totals=(5, 10), date=TODAY) for one, other in games]
    save_sheets(new_sheets_id(), current_season().id, TODAY, records, {})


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
    assert (next_meeting(season), last_meeting(season)) == (None, TODAY)
    weekly = replace(season, pattern=MeetingPattern((TODAY + 2 * DAY).weekday()))
    assert (next_meeting(weekly), last_meeting(weekly)) == (TODAY + 2 * DAY, TODAY - 5 * DAY)
    assert next_meeting(replace(weekly, ends_on=TODAY + DAY)) is None
    assert next_meeting(replace(weekly, starts_on=TODAY + 3 * DAY)) == TODAY + 9 * DAY
