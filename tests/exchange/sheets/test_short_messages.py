import pytest

from tests.exchange.sheets.reading import games, read, workbook

LONG = "x" * 30_000
MANY = range(300)
SHEETS = {
    "columns that may be the score": f"Name{',Score' * 300} | Al{',900' * 300}",
    "long headings that may be the score": f"Name,Score {LONG},Bonus {LONG} | Al,900,300",
    "a name twice in a game": f"Team 1,Score 1,Team 2,Score 2 | {LONG},900,{LONG},700",
    "a side with no score": f"Team 1,Score 1,Team 2,Score 2 | Al,900,{LONG},",
    "a side with no opponent": f"Table,Name,Score | 1,Al,900 | 1,Bo,800 | 2,{LONG},700",
    "partners who disagree": f"Table,Name,Partner,Score | 1,Al,{LONG},900 | 1,{LONG},Al,800",
    "a row's wrong total": f"Name,3/17/2025,3/24/2025,Total | {LONG},900,700,5",
    "a column's wrong total": f"Date,Al,{LONG} | 3/17/2025,900,700 | Total,900,5",
    "rising scores": f",{LONG},Al" + "".join(f" | Round {n},{n}000,{n}500" for n in (1, 2, 3, 4)),
    "names that look alike": "Name,Score"
    + "".join(f" | A{'.' * (n % 20)}l{'.' * (n // 20)},9" for n in MANY),
}


def said(reading):
    refusal = [reading.refusal.message] if reading.refusal else []
    return [*refusal, *reading.warnings, str(getattr(reading.refusal, "answers", ""))]


@pytest.mark.parametrize("fault", SHEETS)
def test_no_message_grows_with_the_sheet(fault):
    assert 40 < max(map(len, said(read(SHEETS[fault])))) < 600


@pytest.mark.filterwarnings("ignore:Title is more than 31")
def test_no_message_grows_with_a_workbook_s_worksheets():
    sheets = {f"{n} {'x' * 1000}": [["Week", "Name", "Score"], [1, f"Al {n}", 900]] for n in range(40)}
    reading = read(workbook(**sheets, Pad=[["", "Al", "Cy"], ["Round 1", 500, 100]]))
    assert "and 35 more are laid out differently" in reading.refusal.message
    assert max(map(len, said(reading))) < 1_500


def test_a_row_with_no_name_is_passed_over_only_if_it_has_no_score():
    sheet = "Table,Name,3/17/2025,3/24/2025,Total | 1,Al,900,700,1600 | 2,,{}"
    assert games(sheet.format("-,,")) == games(sheet.format("0,0,0")) == ["03-17 Al 900", "03-24 Al 700"]
    for figures in (",800,", ",,800"):
        assert read(sheet.format(figures)).refusal.message.startswith("Row 3, column B: There is a score")
