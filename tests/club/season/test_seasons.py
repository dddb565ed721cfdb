from datetime import date

import pytest

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early, move_game
from scorekeeper.club.records.seasons import SeasonPlan, all_seasons, current_season, get_season
from scorekeeper.club.season.seasons import Checklist, close_season, reopen_season, save_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import writing
from scorekeeper.store.models import Game, Meeting
from tests.table import play, totals

pytestmark = pytest.mark.usefixtures("club")

# January 13 and 27, and February 10 and 24.
WINTER = SeasonPlan(date(2026, 1, 1), date(2026, 2, 28), MeetingPattern(1, (2, 4)), "topeka")


def winter(name="2025–26", **ranking):
    return save_season(None, name, Ranking(**ranking), current=True, plan=WINTER)


def finish(day, one, other, *points):
    game_id = play(totals(*points), sides=[[one], [other]], date=day)
    end_game_early(game_id)
    return game_id


def test_the_next_season_begins_once_from_the_closed_ones_settings():
    season_id = winter(rank_by=("wins",), best=5, as_teams=True)
    close_season(season_id)
    close_season(season_id)
    following = current_season()
    assert (following.name, following.ranking) == ("2026–27", Ranking(("wins",), best=5, as_teams=True))
    assert following.plan == SeasonPlan(pattern=WINTER.pattern, rules_key="topeka")
    reopen_season(season_id)
    close_season(season_id)
    assert [(season.name, season.closed) for season in all_seasons()] == [
        ("2026–27", False),
        ("2025–26", True),
    ]


def test_a_season_that_was_set_up_ahead_takes_over():
    season_id = winter()
    ahead = save_season(None, "Spring", Ranking(), current=False)
    close_season(season_id)
    assert current_season().id == ahead


def test_the_checklist_finds_each_kind_of_trouble():
    season = get_season(winter())
    finish(date(2026, 1, 13), "Jon", "Ben", 900, 100)
    finish(date(2026, 1, 13), "John", "Cleo", 900, 200)
    stray = finish(date(2025, 12, 30), "Ben", "Cleo", 0, 0)
    unfinished = play(date=date(2026, 2, 10))
    checks = Checklist(season, today=date(2026, 2, 11))
    assert [game.id for game in checks.open_games] == [unfinished]
    assert [game.id for game in checks.stray_games] == [stray]
    assert (checks.missing_meetings, checks.meetings_to_come) == ([date(2026, 1, 27)], [date(2026, 2, 24)])
    assert [(a.name, b.name) for a, b in checks.duplicates] == [("John", "Jon")]
    assert [[line.player for line in tied] for tied in checks.ties] == [["John", "Jon"]]
    assert [line.player for line in checks.seldom_came] == ["John", "Jon"]
    assert not checks.clear


def test_the_checklist_names_a_guest_who_came_to_half_the_meetings():
    season = get_season(winter())
    add_players(["Gus", "Hal"], guests=True)
    for day, rival in zip(WINTER.meetings, ("Gus", "Gus", "Hal", "Ben"), strict=True):
        finish(day, "Ada", rival, 900, 100)
    assert [guest.name for guest in Checklist(season, date(2026, 3, 1)).regular_guests] == ["Gus"]


def test_a_season_in_order_has_a_clear_checklist():
    season = get_season(winter())
    for day in WINTER.meetings:
        finish(day, "Ada", "Ben", 900, 100)
    assert Checklist(season, today=date(2026, 3, 1)).clear


def test_a_moved_game_counts_in_its_new_season_and_leaves_its_meeting():
    old, new = winter(), save_season(None, "Spring", Ranking(), current=False)
    game_id = finish(date(2026, 1, 13), "Ada", "Ben", 900, 100)
    with writing() as session:
        session.add(Meeting(id="meeting", season_id=old, date=date(2026, 1, 13)))
        session.flush()
        session.get(Game, game_id).meeting_id = "meeting"
    move_game(game_id, old, date(2026, 1, 13))
    assert get_game(game_id).meeting_id == "meeting"
    move_game(game_id, new, date(2026, 3, 10))
    assert (get_game(game_id).meeting_id, get_game(game_id).date) == (None, date(2026, 3, 10))
    assert [leaderboard(get_season(season)).games for season in (old, new)] == [0, 1]


@pytest.mark.parametrize("last", [date(2025, 12, 31), date(2206, 1, 1)])
def test_a_last_day_that_cannot_be_meant_is_refused(last):
    with pytest.raises(Refused) as refusal:
        SeasonPlan(date(2026, 1, 1), last)
    assert refusal.value.path == ("ends_on",)


@pytest.mark.parametrize(
    ("ranking", "named"),
    [(Ranking(("average",)), 1), (Ranking(), 0), (Ranking(count_ended_early=False), 0)],
)
def test_the_checklist_names_games_cut_short_only_where_that_costs_their_players(ranking, named):
    season = get_season(save_season(None, "Winter", ranking, current=True))
    end_game_early(play(totals(900, 100)))
    play(*[totals(500, 100)] * 4)
    assert Checklist(season, date(2026, 3, 1)).cut_short == named


def test_the_checklist_says_when_scores_do_not_compare():
    season = get_season(winter())
    for day in WINTER.meetings:
        finish(day, "Ada", "Ben", 900, 100)
    play(*[totals(500, 100)] * 4, date=WINTER.meetings[0])
    checks = Checklist(season, date(2026, 3, 1))
    assert "mixes" in checks.mixed[0]
    assert not checks.clear
