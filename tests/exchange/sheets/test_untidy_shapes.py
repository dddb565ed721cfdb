import pytest

from tests.exchange.sheets.reading import games, read

TWO_DAYS = ["03-17 Al 900", "03-17 Bo 800", "03-24 Cy 700", "03-24 Al 600"]


def dates(sheet):
    return [str(game.record.date) for game in read(sheet).games]


@pytest.mark.parametrize(
    "sheet",
    [
        "3/17/2025,,,3/24/2025, | Name,Score,,Name,Score | Al,900,,Cy,700 | Bo,800,,Al,600",
        "3/17/2025,,3/24/2025,,3/31/2025, | Name,Score,Name,Score,Name,Score | Al,900,Cy,700 | Bo,800,Al,600",
        "Date,Name,Score,,Date,Name,Score | 3/17/2025,Al,900,,3/24/2025,Cy,700 | ,Bo,800,,,Al,600",
        "Name,Date,Score,Date,Score | Cy,,,3/24/2025,700 | Al,3/17/2025,900,3/24/2025,600 | Bo,3/17/2025,800",
    ],
)
def test_lists_side_by_side_are_neither_partners_nor_opponents(sheet):
    assert sorted(games(sheet)) == sorted(TWO_DAYS)


def test_a_typo_in_a_later_list_is_refused_at_its_own_cell():
    reading = read("3/17/2025,,,3/24/2025, | Name,Score,,Name,Score | Al,900,,Cy,7o0 | Bo,800,,Al,600")
    assert reading.refusal.message.startswith('Row 3, column E: "7o0"')


def test_lists_with_nothing_to_tell_them_from_games_are_pointed_out():
    assert "separate lists" in read("Name,Score,,Name,Score | Al,900,,Cy,700").warnings[0]
    assert read("Date,Team,Score,,Team,Score | 3/17/2025,Al,900,,Cy,700").warnings == ()


@pytest.mark.parametrize(
    "sheet",
    [
        "Year,Month,Day,Name,Score | 2024,3,4,Al,900 | ,,11,Al,800 | 2025,3,4,Al,700",
        "Day,Month,Year,Al,Bo | 4,March,2024,900, | 11th,Mar,2024,,800 | 4,March,25,700,",
        "Year,Date,Name,Score | 2024,Mar 4,Al,900 | 2024,3/11/2024,Al,800 | 2025,Mar 4,Al,700",
    ],
)
def test_a_date_in_several_columns_is_one_date(sheet):
    assert [str(game.record.date) for game in read(sheet, dates="mdy").games] == [
        "2024-03-04",
        "2024-03-11",
        "2025-03-04",
    ]


def test_a_month_and_a_day_without_a_year_ask_for_it():
    assert read("Month,Day,Name,Score | 3,4,Al,900").refusal.choice == "year"


def test_a_long_break_stays_in_its_year_unless_the_newest_comes_first():
    sheet = "Scores 2025 | Date,Name,Score | Jan 17,Al,900 | Sep 17,Al,800 | {},Al,700"
    assert dates(sheet.format("Oct 1")) == ["2025-01-17", "2025-09-17", "2025-10-01"]
    assert dates(sheet.format("Aug 1")) == ["2025-01-17", "2024-09-17", "2024-08-01"]


@pytest.mark.parametrize("months", [("January", "February"), ("Jan total", "Feb total")])
def test_a_month_s_total_is_checked_and_is_no_game(months):
    sheet = "Name,1/13/2025,1/20/2025,{},2/17/2025,{} | Al,900,700,1600,800,800".format(*months)
    assert games(sheet) == ["01-13 Al 900", "01-20 Al 700", "02-17 Al 800"]
    assert read(sheet).warnings == ()
    assert "Al is 850, but the scores add up to 800" in read(sheet[:-3] + "850").warnings[0]


def test_a_month_s_row_of_totals_and_the_pot_are_passed_over():
    sheet = "Date,Al,Pot | 1/13/2025,900,12 | 1/20/2025,700,15 | January total,1600, | 2/17/2025,800,9"
    assert games(sheet) == ["01-13 Al 900", "01-20 Al 700", "02-17 Al 800"]


def test_a_player_s_row_that_stands_twice_is_pointed_out():
    reading = read("Name,3/17/2025,3/24/2025 | Al,900,700 | Cy,800,600 | Al,900,700")
    assert reading.warnings[0].startswith("Row 4: This repeats row 2")


@pytest.mark.parametrize(("heading", "one", "other"), [("Year", 2024, 2025), ("Day", "Monday", "Friday")])
def test_a_year_or_a_day_alone_keeps_games_apart_and_gives_no_date(heading, one, other):
    sheet = f"{heading},Table,Name,Score | {one},1,Al,900 | ,1,Bo,800 | {other},1,Cy,700 | ,1,Di,600"
    assert games(sheet) == ["Al 900 v Bo 800", "Cy 700 v Di 600"]
    assert read(sheet).warnings[0].startswith(f'"{heading}" alone gives no date')


def test_years_down_the_side_are_not_the_rounds_of_one_game():
    assert games("Year,Al,Bo | 2024,900,800 | 2025,700,") == ["Al 900", "Bo 800", "Al 700"]


def test_a_day_takes_its_month_from_the_title():
    sheet = "Scores for March 2025 | Day,Name,Score | 4,Al,900 | 11,Al,800"
    assert dates(sheet) == ["2025-03-04", "2025-03-11"]
    assert read(sheet).warnings[0] == 'The figures under "Day" were read as days of March 2025.'


def test_figures_under_a_mistyped_date_are_pointed_out():
    assert '"3/2o/2025" were not counted' in read("Name,3/17/2025,3/2o/2025 | Al,900,700").warnings[0]


def test_a_year_column_completes_the_dates_across_the_top():
    assert dates("Year,Name,Mar 17 | 2024,Al,900 | 2025,Al,800") == ["2024-03-17", "2025-03-17"]


def test_a_weekday_beside_a_date_is_not_used():
    reading = read("Day,Date,Name,Score | Monday,3/17/2025,Al,900")
    assert reading.columns[0].role == "ignore"
    assert "alone" not in "".join(reading.warnings)


LISTS = "3/17/2025,,,,3/24/2025,, | Name,Score,Notes,,Name,Score,Notes | Al,900,5,,Cy,700,50"


def test_the_columns_of_every_list_are_shown():
    roles = {column.letter: column.role for column in read(LISTS).columns}
    assert roles == {"A": "name", "B": "score", "C": "ignore", "E": "name", "F": "score", "G": "ignore"}


def test_a_column_of_one_list_can_be_changed_without_the_others():
    assert games(LISTS, columns={"F": "ignore", "G": "score"}) == ["03-17 Al 900", "03-24 Cy 50"]


def test_a_list_whose_figures_are_not_read_is_pointed_out():
    assert games(LISTS, score="B") == ["03-17 Al 900"]
    assert any("column E: The table was left out" in warning for warning in read(LISTS, score="B").warnings)
