import pytest
from openpyxl import load_workbook

from scorekeeper.club.opening import open_club
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.seasons import save_season
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.league.ranking import Ranking
from tests.short_season import short_season
from tests.table import play, totals


@pytest.fixture
def standings(data):
    with open_club(data):
        save_season(short_season().id, "Spring", Ranking(as_teams=True), current=True)
    return "standings", "--season", "Spring", "--data", data


def test_players_are_ranked_even_in_a_season_of_teams(scorekeeper, standings):
    first = scorekeeper.answer(*standings)["standings"][0]
    promised = {
        "rank": 1,
        "player": "Dev",
        "games": 3,
        "wins": 2,
        "total": 2400,
        "average": 800,
        "best": 1100,
    }
    assert promised.items() <= first.items()
    rows = scorekeeper(*standings, "--csv").stdout.splitlines()
    assert rows[:2] == ["rank,player,games,wins,total,average,best", "1,Dev,3,2.0,2400,800.0,1100"]


def test_the_csv_and_the_workbook_show_points_a_round_when_that_leads(scorekeeper, data, tmp_path):
    with open_club(data):
        end_game_early(play(totals(1000, 500), totals(2000, 500)))
        season = "--season", current_season().name, "--data", data
    rows = scorekeeper("standings", *season, "--csv").stdout.splitlines()
    assert [row.split(",")[-1] for row in rows[:2]] == ["round_average", "1500.0"]
    scorekeeper("export", saved := tmp_path / "season.xlsx", *season)
    cells = load_workbook(saved)["Standings"].values
    assert [row[-1] for row in cells] == ["Round average", 1500, 1500, 500, 500]


def test_flags_ask_for_teams_and_for_an_earlier_day(scorekeeper, standings):
    lines = scorekeeper.answer(*standings, "--teams", "--as-of", "2026-03-16")["standings"]
    assert [(line["player"], line["total"]) for line in lines] == [("Ada & Ben", 900), ("Cleo & Dev", 700)]


def test_large_print_needs_a_pdf(scorekeeper, standings):
    assert "Add --pdf FILE" in scorekeeper.refusal(*standings, "--large-print")


def test_a_pdf_never_takes_the_place_of_the_scores(scorekeeper, standings, data):
    assert "own files" in scorekeeper.refusal(*standings, "--pdf", data / DATABASE_FILE)
    assert scorekeeper.answer(*standings)["standings"]
