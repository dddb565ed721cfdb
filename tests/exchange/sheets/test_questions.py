import json

import pytest

from scorekeeper.exchange.sheets.choices import Choices, Unclear, read_choices
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.reading import read_sheet
from scorekeeper.exchange.sheets.roles import role_options
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game
from tests.exchange.sheets.reading import TOPEKA, games, read, workbook

RISING = "Game,Player,R1,R2,R3,R4 | 1,Al,1000,2100,2900,4000 | 1,Cy,500,1500,2500,3000"
LOG = [["Team 1", "Score 1", "Team 2", "Score 2"], ["Al", 900, "Cy", 700]]


@pytest.mark.parametrize(
    ("sheet", "choice", "results"),
    [
        ("Date,Name,Score | 3/4/2025,Al,900", "dates", [["03-04 Al 900"], ["04-03 Al 900"]]),
        ("Name,Book score,Card score | Al,800,100", "score", [["Al 900"], ["Al 800"], ["Al 100"]]),
        ("Name,Score,Penalty | Al,800,100", "score", [["Al 700"], ["Al 800"]]),
        (RISING, "running", [["Al 4000 v Cy 3000"], ["Al 10000 v Cy 7500"]]),
        (
            workbook(Log=LOG, Weeks=[["Player", "Week 1", "Week 2"], ["Ed", 100]]),
            "worksheet",
            [["Al 900 v Cy 700"], ["Ed 100"], ["Al 900 v Cy 700", "Ed 100"]],
        ),
    ],
    ids=["dates", "two scores", "penalty", "running", "worksheet"],
)
def test_an_ambiguity_is_asked_and_each_answer_settles_it(sheet, choice, results):
    reading = read(sheet)
    assert isinstance(reading.refusal, Unclear)
    assert (reading.refusal.choice, reading.games) == (choice, ())
    assert reading.columns
    assert [games(sheet, **{choice: answer.value}) for answer in reading.refusal.answers] == results


def test_a_missing_year_is_asked_and_moves_on_at_new_year():
    sheet = "Player,Dec 30,Jan 6 | Al,900,700"
    assert read(sheet).refusal.choice == "year"
    assert [str(game.record.date) for game in read(sheet, year=2024).games] == ["2024-12-30", "2025-01-06"]


def test_one_clear_date_settles_the_others():
    assert games("Date,Name,Score | 3/4/2025,Al,900 | 13/4/2025,Al,100") == ["04-03 Al 900", "04-13 Al 100"]


def test_dates_in_both_orders_are_refused():
    assert "same way" in read("Date,Name,Score | 3/14/2025,Al,900 | 13/4/2025,Al,100").refusal.message


def test_a_heading_can_settle_running_totals():
    rows = " | 1,1,Al,1000 | 1,2,Al,2100 | 1,3,Al,2900 | 1,4,Al,4000"
    assert games("Game,Round,Player,Running total" + rows) == ["Al 4000"]
    assert games("Game,Round,Player,Round score" + rows) == ["Al 10000"]


def test_running_totals_across_a_season_give_each_game():
    sheet = "Player,Week 1,Week 2,Week 3,Week 4 | Al,900,1900,1900,2500 | Cy,700,1500,2000,3000"
    assert read(sheet).refusal.choice == "running"
    assert [game for game in games(sheet, running=True) if "Al" in game] == ["Al 900", "Al 1000", "Al 600"]


def test_a_typo_is_quoted_with_its_place_and_the_columns_are_still_shown():
    reading = read("Our club | Name,Score,Notes | Al,900,fine | Cy,7o0,")
    assert reading.refusal.message.startswith('Row 4, column B: "7o0"')
    assert reading.refusal.path == Place("", 4, "B")
    assert [(column.letter, column.meaning) for column in reading.columns] == [
        ("A", "Who played"),
        ("B", "The score"),
        ("C", "Not used"),
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Name,Score | Al,lots | Cy,700", '"lots"'),
        ("Name,Score | Al,700 | Cy,12.5", '"12.5"'),
        ("Name,Score | Al,700 | Cy,2025-03-17", '"2025-03-17"'),
        ("Name,Score | Al,700 | Cy,99999999", "too large"),
        ("Name,Score | Al,700 | ,900", "no name"),
        ("Name,Score | Al,700 | 900", '"900"'),
        ("Name,Score | Al,1,250", "two cells"),
        ('Name,Score | Al,700 | "Cy,100 | Di,200 | Ed,300', "quotation mark"),
        ("Date,Name,Score | 2/30/2025,Al,900", '"2/30/2025"'),
        ("Date,Name,Score | 3/17/2025,Al,900 | soon,Al,900", '"soon"'),
        ("Team 1,Score 1,Team 2,Score 2 | Al & Bo,900,Cy & Al,700", "Al is in this game twice"),
        ("Team 1,Team 2,Score 2 | Al,Cy,700", "No column has the score"),
        ("Score 1,Team 2,Score 2 | 900,Cy,700", "No column has the names"),
        ("Table,Name,Partner,Score | 1,Al,Bo,900 | 1,Bo,Al,800", "row 2"),
        ("Game,Team,R1,R2,R3,R4,R5 | 1,Al,500,100,400,200,300", "ended after round 4"),
        ("Game,Round,Team,Clean,Cards,Out | 1,1,Al,3,100,x | 1,1,Cy,3,100,x", "both went out"),
        (",Al,Cy | Round 1,300,200 | Round 2,1oo,25o", '"1oo"'),
        ("Player,Games,Total,Average | Al,2,1400,700", "leaderboard"),
        ("Team,Score | " + "&".join("abcdefghijklmnopqrstu") + ",900", "more than 20 players"),
        ("Team,Player,Score" + "".join(f" | A,{name},900" for name in "abcdefghijklmnopqrstu"), "one side"),
        ("Name,Score", "No games"),
        ("", "empty"),
    ],
)
def test_a_fault_is_refused_with_its_cause(sheet, cause):
    assert cause in read(sheet).refusal.message


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,Week 1,Week 2,Total | Al,600,300,950",
        "Player,Week 1,Week 2,Total | Al,600,300,300",
        "Date,Al,Cy | 3/17/2025,600,5 | 3/24/2025,300,5 | Total,950,10",
        "Game,Team,R1,R2,R3,R4,Total | 1,Al,300,100,400,100,950",
        ",Al,Cy | R1,300,5 | R2,100,5 | R3,400,5 | R4,100,5 | Total,950,20",
    ],
)
def test_a_wrong_total_is_a_warning_that_names_the_player_and_the_parts_count(sheet):
    (warning,) = read(sheet).warnings
    assert "for Al is" in warning
    assert "add up to 900" in warning


@pytest.mark.parametrize(
    ("sheet", "outcome"),
    [
        ("Game,Team,R1,R2,R3,R4,Total | 1,Al,300,100,400,100,900 | 1,Cy,,,,,700", "left out"),
        ("Game,Round,Team,Clean,Card points,Total | 1,1,Al,1,100,600 | 1,1,Cy,,,700", "left out"),
        ("Game,Round,Team,Clean,Cards,Total | 1,1,Al,1,100,600 | 2,1,Cy,,,200 | 2,2,Cy,,,700", "200, counts"),
    ],
)
def test_a_total_with_no_parts_that_does_not_count_is_reported(sheet, outcome):
    (warning,) = (warning for warning in read(sheet).warnings if "Cy has a total of 700" in warning)
    assert outcome in warning


def test_a_winner_with_the_lower_score_is_reported():
    assert "Al" in read("Winner,Score,Loser,Score | Al,700,Cy,900").warnings[0]


def test_a_game_short_of_its_rounds_is_unfinished_unless_the_person_ends_it():
    sheet = "Game,Team,R1,R2,R3,R4 | 1,Al,300,100,, | 1,Cy,200,250,,"
    assert "unfinished" in read(sheet).warnings[0]
    assert not score_game(read(sheet).games[0].record).finished
    assert score_game(read(sheet, ended_early=True).games[0].record).ended_early


def test_the_person_can_change_the_header_row_and_any_role():
    sheet = "Name,Score,Extra,More | a,b,c,d | Al,900,Cy,700"
    assert games(sheet, header_row=2, columns={"C": "name:2", "D": "score:2", "A": "name", "B": "score"}) == [
        "Al 900 v Cy 700"
    ]


def test_every_role_that_is_shown_is_among_the_options():
    reading = read("Date,Table,Team 1,Score 1,Team 2,Score 2,Notes | 3/17/2025,1,Al,900,Cy,700,")
    assert {column.role for column in reading.columns} <= set(role_options(TOPEKA))


def test_a_score_column_that_does_not_exist_is_refused():
    assert 'Did you mean "Cards"' in read("Name,Books,Cards | Al,8,1", score="Books+Crads").refusal.message


def test_choices_pass_through_json_and_forms():
    choices = Choices(columns={"A": "name"}).with_answer("running", "true").with_answer("year", "2025")
    assert read_choices(json.loads(json.dumps(choices.model_dump(mode="json")))) == choices
    assert (choices.running, choices.year) == (True, 2025)
    with pytest.raises(Refused):
        choices.with_answer("dates", "ymd")


def test_a_game_knows_where_it_came_from():
    reading = read_sheet(workbook(Spring=[[], *LOG]), TOPEKA)
    assert str(reading.games[0].place) == 'Worksheet "Spring", row 3'


def test_a_side_left_alone_at_its_table_is_reported():
    (warning,) = read("Table,Name,Score | 1,Al,900 | 1.0,Cy,700 | l,Ed,800").warnings
    assert warning.startswith("Row 4: No opponent was found for Ed")


def test_names_that_differ_only_by_a_mark_are_reported_and_not_merged():
    sheet = "Team 1,Score 1,Team 2,Score 2 | Zoë,900,Cy,700 | Zoe,100,Cy,200"
    assert games(sheet) == ["Zoë 900 v Cy 700", "Zoe 100 v Cy 200"]
    assert read(sheet).warnings == ('"Zoë" and "Zoe" were read as different players.',)


def test_a_line_of_units_under_the_headings_is_passed_over():
    assert games("Game,Round,Name,Score | -,-,-,(points) | 1,1,Al,900") == ["Al 900"]


def test_a_long_heading_is_cut_short_where_the_columns_are_listed():
    refusal = read(f"Name,Score,{'x' * 5000}\nAl,900,1", score="Tally").refusal
    assert refusal.message == f'There is no column "Tally". The choices are: Name, Score, {"x" * 40}.'
