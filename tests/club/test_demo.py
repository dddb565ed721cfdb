import datetime

from scorekeeper.club.demo import GUEST, fill_demo_club
from scorekeeper.club.meeting.meetings import open_meeting, season_meetings
from scorekeeper.club.play.game_views import game_history, season_games
from scorekeeper.club.printing.season_sheets import PARTS, Pack
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.records.seasons import all_seasons
from scorekeeper.club.season.results import honors_of
from scorekeeper.club.season.standings import leaderboard


def test_the_demo_has_something_of_everything(club):
    fill_demo_club()
    now, last = all_seasons()
    games, board = season_games(now.id), leaderboard(now)
    assert (now.closed, last.closed, open_meeting().date) == (False, True, datetime.date.today())
    assert {each.date for each in season_meetings(now.id)} < set(
        now.pattern.dates(now.starts_on, now.ends_on)
    )
    assert {game.rules.name for game in games} == {rule_choices()[now.rules_key].name} == {"Our house"}
    assert sum(bool(game.corrected) for game in games) == sum(game.score.ended_early for game in games) == 1
    assert sum(not game.score.finished for game in games) == 4
    assert any(GUEST in side for game in games if game.score.finished for side in game.record.sides)
    events = [event.summary for game in games if game.next_round for event in game_history(game.id)]
    assert any(summary.startswith(f"Seated {GUEST} at table") for summary in events)
    assert GUEST not in [line.player for line in board.standings]
    assert any(line.games_needed for line in board.standings)
    assert (len(board.notices), len(leaderboard(last).notices)) == (0, 1)
    assert any(honor.covers for honor in honors_of(last).won)
    assert "most_improved" in [honor.key for honor in honors_of(now).won]
    assert Pack(now, board.dates[-1]).parts == PARTS
