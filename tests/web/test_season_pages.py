from datetime import date

import pytest

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.league.ranking import Ranking
from tests.table import play, totals

TWICE_A_MONTH = {"starts_on": "2026-01-01", "ends_on": "2026-12-31", "weekday": "1", "weeks": ["2", "4"]}


@pytest.fixture
def settings(keeper):
    return lambda: keeper.open("/seasons").follow("Settings")


def test_the_kitchen_table_sees_only_a_name_and_saving_changes_nothing_else(settings):
    page = settings()
    unfolded = [box["name"] for box in page.html.select("main [name][id]") if not box.find_parent("details")]
    assert (unfolded, page.html.select("details[open]")) == (["name"], [])
    page.press("Save", {"name": "Winter"})
    assert (current_season().name, current_season().ranking) == ("Winter", Ranking())


def test_the_minimum_follows_the_games_until_one_is_typed_and_any_typed_figure_is_kept(settings):
    settings().press("Save", TWICE_A_MONTH)
    assert current_season().ranking.min_games is None
    settings().press("Save", {"min_games": "12", "first": "average"})
    settings().press("Save", {"ends_on": "2026-06-30"})
    assert current_season().ranking == Ranking(("average", "wins", "total"), 12)


def test_every_setting_survives_saving_again(settings):
    ranking = {"first": "place_points", "second": "round_average", "third": "best", "fourth": "games"}
    options = {"best": "5", "place_points": "6/4/3", "count_ended_early": None, "as_teams": "y"}
    settings().press("Save", {**ranking, **options, "fortnightly_from": "2026-01-13", "rules_key": "sevens"})
    season = current_season()
    assert season.ranking == Ranking(tuple(ranking.values()), None, 5, False, (6, 4, 3), True)
    assert (season.pattern.in_words(), season.rules_key) == ("every other Tuesday", "sevens")
    page = settings().press("Save")
    assert (current_season(), page.open("/games/new").value("rules")) == (season, "sevens")


def test_a_ranking_is_tried_without_being_saved(settings):
    end_game_early(play(totals(900, 100)))
    page = settings().press("Try it first", {"first": "total", "as_teams": "y"})
    assert page.text_of(".season-preview tbody tr") == ["1 Ada & Ben 900", "2 Cleo & Dev 100"]
    assert current_season().ranking == Ranking()


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("place_points", {"place_points": "1, 2, 3"}),
        ("place_points", {"place_points": "three"}),
        ("starts_on", {"starts_on": "next week"}),
        ("weekday", {"weeks": ["2"]}),
        ("best", {"best": "0"}),
        ("name", {"name": " "}),
    ],
)
def test_a_refused_setting_marks_its_field(settings, field, typed):
    page = settings().press("Save", typed)
    assert (page.status, [box["name"] for box in page.html.select("[aria-invalid]")]) == (422, [field])


def test_a_season_is_checked_closed_and_reopened(settings):
    game_id, season_id = play(), current_season().id
    page = settings().follow("Check it and close it")
    assert "1 game is not finished" in page.text
    assert page.html.select(f"a[href='/games/{game_id}']")
    page.press("Close the season", {"name": "first season"})
    assert page.status == 422
    assert not get_season(season_id).closed
    page.press("Close the season", {"name": "Spring"})
    assert get_season(season_id).closed
    assert current_season().name == "Spring"
    page.open(f"/seasons/{season_id}/settings").press("Reopen")
    assert not get_season(season_id).closed


def test_a_game_moves_to_a_season_begun_from_the_current_one(keeper, settings):
    settings().press("Save", {"first": "wins"})
    game_id = play()
    keeper.open("/seasons").follow("Begin a new season").press("Begin the season", {"name": "Spring"})
    spring = current_season()
    assert (spring.name, spring.ranking.rank_by[0]) == ("Spring", "wins")
    keeper.open(f"/games/{game_id}/move").press("Move", {"date": "2026-03-10", "season": spring.id})
    assert (get_game(game_id).season_name, get_game(game_id).date) == ("Spring", date(2026, 3, 10))


def test_a_missing_meeting_leads_to_where_its_games_are_entered(settings):
    settings().press("Save", TWICE_A_MONTH | {"starts_on": "2020-01-01", "ends_on": "2020-01-31"})
    assert settings().follow("Check it").follow("January 28, 2020").value("date") == "2020-01-28"
    assert settings().follow("Check it").follow("Type in").url.startswith("/paper/sheets/")
