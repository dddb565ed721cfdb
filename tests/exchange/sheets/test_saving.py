import csv
import datetime
import io
import random
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from scorekeeper.exchange.rule_file import presets
from scorekeeper.exchange.sheets.reading import read_sheet
from scorekeeper.exchange.sheets.writing import write_csv, write_standings_csv, write_workbook
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import read_rules
from scorekeeper.game.scoring import score_game
from scorekeeper.game.tally import Tally
from scorekeeper.league.standings import Standing
from tests.exchange.sheets.reading import TOPEKA

# It shares its name with one rule set, and the label of a book with a fixed column.
RACE = read_rules(
    {key: value for key, value in TOPEKA.as_data().items() if key != "rounds"}
    | {"target": 5000, "books": {"clean": {"points": 700, "label": "Score"}, "dirty": {"points": 200}}}
)
RULES = [TOPEKA, presets()["pachunka"], RACE]
NAMES = [
    "=1+1",
    "'=x",
    "@Al",
    "-",
    "Lee, Ann",
    "Al & Bo",
    "Total",
    "007",
    'Di "D"',
    "Zoë",
    "#REF!",
    "a_x0041_",
    "We",
]
STANDINGS = [Standing(1, "id", "=1+1", 3, Fraction(3, 2), Fraction(1, 2), 1000, Fraction(1000, 3), 500)]


def as_workbook(games):
    return write_workbook(games, STANDINGS)


def any_tally(pick, rules, went_out):
    if pick.random() < 0.3:
        return Tally(points=pick.randrange(-500, 3000), went_out=went_out)
    counts = {key: count for key in rules.counted if (count := pick.randrange(3))}
    note = pick.choice(["", "", "=SUM(A1)", "a, b"])
    return Tally(counts, pick.randrange(900), pick.randrange(99), went_out, pick.choice([0, -50]), note)


def any_game(pick, number):
    rules, names = pick.choice(RULES), pick.sample(NAMES, 12)
    sides = tuple(tuple(names[3 * side :][: pick.randint(1, 3)]) for side in range(pick.randint(1, 4)))
    date = pick.choice([None, datetime.date(2025, pick.randint(1, 12), pick.randint(1, 12))])
    known = {"date": date, "ended_early": pick.random() < 0.3, "id": pick.choice([None, f"id{number}"])}
    if pick.random() < 0.3:
        return GameRecord(rules, sides, totals=tuple(pick.randrange(-2, 3) * 500 for _ in sides), **known)
    outs = [pick.randrange(5) for _ in range(pick.randrange(7))]
    rounds = tuple(tuple(any_tally(pick, rules, side == out) for side in range(len(sides))) for out in outs)
    return GameRecord(rules, sides, rounds, **known)


def what_counts(game):
    score = score_game(game)
    return game.rules, game.sides, game.date, game.id, game.rounds[: len(score.rounds)], score


@pytest.mark.parametrize("write", [write_csv, as_workbook])
@pytest.mark.parametrize("seed", range(6))
def test_a_saved_season_reads_back_the_same_with_no_questions(write, seed):
    pick = random.Random(seed)
    season = [any_game(pick, number) for number in range(seed * 12)]
    reading = read_sheet(write(season), pick.choice(RULES))
    assert (reading.refusal, reading.warnings) == (None, ())
    assert [what_counts(game.record) for game in reading.games] == list(map(what_counts, season))


def test_cards_counted_one_by_one_come_back_as_their_points():
    game = GameRecord(TOPEKA, (("Al",),), ((Tally(melded={"joker": 2}, left=[-5, 10]),),))
    assert read_sheet(write_csv([game]), TOPEKA).games[0].record.rounds == ((Tally(melded=100, left=15),),)


def test_a_name_is_never_a_formula():
    season = [GameRecord(TOPEKA, (("=1+1",),), totals=(-300,))]
    book = load_workbook(io.BytesIO(as_workbook(season)))
    assert [cell.data_type for sheet in book for row in sheet for cell in row if cell.value == "=1+1"] == [
        "s",
        "s",
    ]
    row = next(csv.DictReader(io.StringIO(write_csv(season).decode("utf-8-sig"))))
    assert (row["Player 1"], row["Score"]) == ("'=1+1", "-300")


def test_the_standings_are_saved_as_figures():
    assert (
        write_standings_csv(STANDINGS).decode("utf-8-sig").splitlines()[1] == "1,'=1+1,3,1.5,1000,333.33,500"
    )


def test_a_tally_changed_in_a_saved_season_counts_and_is_reported():
    game = GameRecord(TOPEKA, (("Al",),), ((Tally(melded=685),),))
    reading = read_sheet(write_csv([game]).replace(b",0,685,", b",0,700,"), TOPEKA)
    assert score_game(reading.games[0].record).totals == (700,)
    assert "for Al is 685" in reading.warnings[0]


@pytest.mark.parametrize("number", ["", "n/a", "#REF!"])
def test_a_row_of_a_saved_season_that_has_lost_its_game_s_number_is_refused(number):
    saved = write_csv([GameRecord(TOPEKA, (("Al",), ("Cy",)), totals=(900, 700))])
    reading = read_sheet(saved.replace(b"\n1,", f"\n{number},".encode(), 1), TOPEKA)
    assert reading.refusal.message.startswith("Row 2, column A: This must be the number")


@pytest.mark.parametrize("heading", ["Note", "Game id", "Rules in full"])
def test_a_saved_season_that_has_lost_a_column_says_which(heading):
    saved = write_csv([GameRecord(TOPEKA, (("Al",), ("Cy",)), totals=(900, 700))])
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))
    at, cut = rows[0].index(heading), io.StringIO()
    csv.writer(cut).writerows(row[:at] + row[at + 1 :] for row in rows)
    assert f'has lost "{heading}"' in read_sheet(cut.getvalue().encode(), TOPEKA).warnings[0]
