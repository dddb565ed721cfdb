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
