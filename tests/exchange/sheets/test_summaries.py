import datetime
import io

import pytest
from openpyxl import Workbook
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.exchange.sheets.reading import games, read, workbook
from tests.exchange.sheets.test_files import ods, ods_row
from tests.exchange.sheets.untidy import outcome

GRID = "Name,Week 1,Week 2 | Al,8150,7420 | Bo,9310,6870 | Cy,6540,8215"
READ = {"Al": (2, 15570), "Bo": (2, 16180), "Cy": (2, 14755)}


def totals(sheet, **choices):
    reading = read(sheet, **choices)
    assert reading.refusal is None
    return {line.name: (line.games, line.total) for line in reading.players}


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_no_made_up_untidy_sheet_is_misread():
    assert {outcome(seed) for seed in (*range(40), 20348, 20467, 20659, 20660, 20701, 30556, 30980)} <= {
        "right",
        "asked",
    }


@pytest.mark.parametrize("row", ["24000,22505", "8000,7501.7", "3,3"])
def test_a_row_that_sums_up_others_is_no_player_whatever_it_is_called(row):
    assert totals(f"{GRID} | Zed,{row}") == READ


@pytest.mark.parametrize("name", ["Zed", "Max", "Min"])
@pytest.mark.parametrize("scores", [(9310, 8215), (6540, 6870)], ids=["best", "lowest"])
@pytest.mark.parametrize("place", ["first row", "last row", "last column"])
def test_a_line_that_is_always_best_or_lowest_may_be_a_player_and_is_asked_about(place, scores, name):
    rows = [row.split(",") for row in GRID.split(" | ")]
    rows.insert(1 if place == "first row" else 4, [name, *map(str, scores)])
    if place == "last column":
        rows = zip(["Week", "1", "2"], *rows[1:], strict=True)
    sheet = " | ".join(map(",".join, rows))
    yes, no = (answer.value for answer in read(sheet).refusal.answers)
    assert totals(sheet, summaries=yes) == READ
    assert totals(sheet, summaries=no) == READ | {name: (2, sum(scores))}


@pytest.mark.parametrize(
    "foot", ["Total,24000,22505 | Zed,6540,6870", "Wooden spoon,6540,6870", "Lowest,6540,6870"]
)
def test_the_lowest_scores_are_a_summary_under_a_total_or_a_telling_label(foot):
    assert totals(f"{GRID} | {foot}") == READ


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Week 1,Week 2 | Al,9000,6000 | Bo,7000,9000 | Cy,5000,7500 | Zed,7000,7500",
        "Name,Score | Al,1200 | Bo,-300 | Cy,450 | Di,150 | Zed,1500",
        "Date,Al,Bo | 3/17/2025,900,700 | ,900,700",
    ],
    ids=["average", "sum", "second game of a day"],
)
def test_scores_that_chance_could_make_fit_are_not_left_out_unasked(sheet):
    assert read(sheet).refusal.choice == "summaries"


def test_a_summary_after_each_day_is_found_in_a_long_list():
    days = (
        f"{day},Al,{7000 + day} | ,Bo,{8000 - day} | ,Cy,9000 | ,Di,{6000 + day} | ,Haul,{30000 + day}"
        for day in range(1, 400)
    )
    assert set(totals(" | ".join(["Week,Name,Score", *days]), running=False)) == {"Al", "Bo", "Cy", "Di"}


def test_a_score_that_may_be_a_sum_by_chance_is_asked_about():
    sheet = "Name,Score | Al,4150 | Bo,5310 | Cy,9460"
    yes, no = (answer.value for answer in read(sheet).refusal.answers)
    assert (len(games(sheet, summaries=yes)), len(games(sheet, summaries=no))) == (2, 3)


def test_a_date_outranks_figures_that_add_up():
    assert len(games("Name,3/17/2025,3/24/2025,3/31/2025 | Al,400,300,700 | Bo,900,100,1000")) == 6


def test_the_sheet_s_own_figures_stand_beside_the_reading_and_those_that_differ_come_first():
    reading = read(f"{GRID} |  | Player,Games,Total | Al,2,15570 | Bo,2,16180 | Cy,2,14000")
    assert [tuple(line) for line in reading.players][:2] == [
        ("Cy", 2, 14755, 2, 14000),
        ("Bo", 2, 16180, 2, 16180),
    ]
    assert "for Cy is 14,000, but the scores add up to 14,755" in "".join(reading.warnings)


def test_standings_with_no_headings_are_no_games():
    assert totals(f"{GRID} |  | Al,15570 | Bo,16180 | Cy,14755") == READ


def test_a_column_of_small_counts_among_the_players_is_asked_about():
    assert '"Tables"' in read("Date,Al,Bo,Tables | 5/13/2025,6960,7000,3").refusal.message


def test_standings_that_fit_nothing_are_asked_about():
    assert read(f"{GRID} |  | Player,Total | Al,50000 | Bo,60000").refusal.choice == "summaries"


@pytest.mark.parametrize(
    ("rows", "count"),
    [("Al,2,8150,7420,0 | Bo,2,0,6870,9000", 4), ("Al,3,8150,7420,0 | Bo,3,0,6870,9000", 6)],
)
def test_a_count_of_games_settles_what_zeros_mean(rows, count):
    assert len(games(f"Name,Games,Week 1,Week 2,Week 3 | {rows}")) == count


def test_several_zeros_that_nothing_settles_are_asked_about():
    sheet = "Name,Week 1,Week 2 | Al,8150,0 | Bo,0,6870"
    assert [len(games(sheet, zeros=answer.value)) for answer in read(sheet).refusal.answers] == [2, 4]


@pytest.mark.parametrize("cell", ["8150 - 7420", "8150-950", "950−8150", "-300-950", "8.150-950"])
def test_two_scores_in_a_cell_are_not_subtracted(cell):
    assert "looks like two scores" in read(f"Team,Week 1 | Al & Bo,{cell}").refusal.message


def test_a_difference_is_worked_out_after_an_equals_sign():
    assert games("Team,Week 1 | Al & Bo,=8150-950") == ["Al+Bo 7200"]


def test_winnings_are_not_taken_for_the_date():
    assert games("Won back,Prize money,Kitty,Date,Name,Score | 1.25,2.5,1.25,3/17/2025,Al,900") == [
        "03-17 Al 900"
    ]


def test_winnings_beside_a_score_do_not_date_it():
    assert games("Name,Week,Score,Cash | Al,1,8150,1.25 | Bo,1,9310,0") == ["Al 8150", "Bo 9310"]


def test_a_bare_grid_is_asked_about_and_falling_scores_are_not():
    assert read("Al,Bo | 8150,9310 | 7420,6870").refusal.choice == "layout"
    assert (
        len(games("Round,Al,Bo,Cy | 1,2450,610,480 | 2,390,1320,1150 | 3,1275,2140,1905 | 4,2160,2985,3020"))
        == 1
    )


def test_a_score_with_a_digit_too_many_is_questioned():
    assert "Is 93,100 right for Bo?" in read(GRID.replace("9310", "93100")).warnings[0]


def test_any_row_or_worksheet_can_be_left_out():
    log = "Date,Name,Score | 3/17/2025,Al,900 | 3/24/2025,Bo,7o0 | ,Cy,800"
    assert games(log, leave_out=["3"]) == ["03-17 Al 900", "03-24 Cy 800"]
    book = workbook(A=[["Name", "Score"], ["Al", 900], ["Bo", 700]], B=[["Name", "Score"], ["Cy", 500]])
    assert games(book, leave_out=["B", "A: 2"]) == ["Bo 700"]
    assert "which worksheet" in read(book, leave_out=["2"]).refusal.message
    assert "no worksheet" in read(book, leave_out=["C"]).refusal.message


def test_hidden_rows_are_mentioned_and_bare_dates_follow_the_workbook_s_epoch():
    book = Workbook()
    book.epoch = CALENDAR_MAC_1904
    book.active.append(["Date", "Name", "Score"])
    book.active.append([(datetime.date(2025, 3, 17) - datetime.date(1904, 1, 1)).days, "Al", 900])
    book.active.row_dimensions[2].hidden = True
    assert games(saved(book)) == ["03-17 Al 900"]
    assert "hidden rows" in read(saved(book)).warnings[0]


def test_a_score_merged_across_partners_in_an_ods_workbook_is_each_one_s():
    merged = ods_row("Al", "900").replace(
        '"string"><text:p>9', '"string" table:number-rows-spanned="2"><text:p>9'
    )
    content = ods(
        ods_row("Name", "Score") + merged + ods_row("Bo") + ods_row("Cy", "750") + ods_row("Di", "750")
    )
    assert games(content) == ["Al 900", "Bo 900", "Cy 750", "Di 750"]


def test_a_partner_whose_merged_score_was_lost_in_saving_as_csv_is_pointed_out():
    assert "no score for Bo" in read("Table,Name,Score | 1,Al,900 | 1,Bo, | 1,Cy,750").warnings[0]


def test_a_numbers_file_is_told_how_to_be_exported():
    content = workbook(A=[[1]]).replace(b"docProps/app.xml", b"Index/Tables.iwa")
    assert "Export To" in read(content).refusal.message
