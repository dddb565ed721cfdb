import datetime

import pytest

from scorekeeper.exchange.sheets.numbers import number_in
from tests.exchange.sheets.reading import read


@pytest.mark.parametrize(
    "text",
    ["1250", "1,250", "1.250", "1 250", "1250.0", "1,250.00", "1.25E+03", "=1000+250", "1,300 - 50", "+1250"],
)
def test_a_number_may_be_typed_in_any_usual_way(text):
    assert number_in(text) == 1250


@pytest.mark.parametrize("text", ["-300", "(300)", "−300", "300-", "-3.00E+02", "100+(400)", "100+-400"])
def test_a_loss_may_be_typed_in_any_usual_way(text):
    assert number_in(text) == -300


@pytest.mark.parametrize(
    "text", ["12,50", "1.25", "12 50", "1,2500", "300+", "3*100", "nan", "1e999", "-", "(3"]
)
def test_what_is_not_plainly_a_whole_number_is_not_read_as_one(text):
    assert number_in(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *("2025-03-17", "2025/3/17", "3/17/25", "3-17-2025", "17.03.2025", "20250317", "45733"),
        *("March 17, 2025", "Mon, Mar. 17th 2025", "17-Mar-25", "17 March 2025", "17MAR2025"),
        *("2025-03-17T23:30:00Z", "3/17/2025 7:00 PM"),
    ],
)
def test_a_date_may_be_spelled_in_any_usual_way(text):
    assert read(f'Date,Name,Score | "{text}",Al,900').games[0].record.date == datetime.date(2025, 3, 17)
