import datetime
import io
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.reports.leaderboard import Posting, leaderboard_sheet
from scorekeeper.reports.printing import Printout
from tests.table import pdf_pages

ZOE, LONG_NAME = "Zoë O'Brien-Núñez", "Wilhelmina Featherstonehaugh-Cholmondeley"
PLAIN = Ranking(("average", "wins", "total"), 12)
WORDY = Ranking(("place_points", "round_average", "win_rate", "average"), 12, 10, count_ended_early=False)
CORRECTED = "Corrected March 9, 2026, 2:15 pm (2 games in all). This replaces any earlier copy."
NOTICE = (
    "This season mixes tables whose scores may not compare: 2 against 2 (200 games) and 3 alone (12 games)."
)


def lines(count):
    names = [ZOE, LONG_NAME, *(f"Margaret Thompson{n:02}" for n in range(2, count))]
    figures = (24, Fraction(25, 2), Fraction(1, 2), 248_400, Fraction(10_350), 14_205, Fraction(2_587), 31)
    return [
        Standing(n, str(n), name, *figures, moved=n - 12)
        if n <= count * 0.8
        else Standing(None, str(n), name, *figures, games_needed=11)
        for n, name in enumerate(names, 1)
    ]


def printed(count, ranking=PLAIN, paper="letter", large=False, **more):
    sheet = leaderboard_sheet(Posting("Spring 2026", lines(count), ranking, 212, **more), large=large)
    return Printout(sheet.title, [sheet], "The made-up club", paper, datetime.date(2026, 3, 10)).as_pdf()


def type_size(content):
    """Of the first player's name, in points."""
    sizes = []

    def note(text, page_matrix, text_matrix, font, size):
        if "Zoë" in text:
            sizes.append(size * abs(page_matrix[0] * text_matrix[0]))

    PdfReader(io.BytesIO(content)).pages[0].extract_text(visitor_text=note)
    return round(sizes[0])


def squeezed(text):
    return text.replace(" ", "")


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    ("ranking", "more"), [(PLAIN, {}), (WORDY, {"corrected": CORRECTED, "notices": [NOTICE]})]
)
def test_forty_players_fit_one_page_with_their_names_whole(paper, ranking, more):
    content = printed(40, ranking, paper, **more)
    (text,) = pdf_pages(content)
    assert all(squeezed(line.player) in squeezed(text) for line in lines(40))
    assert ZOE in text
    assert type_size(content) >= (9 if more else 11)


def test_every_row_fills_the_same_columns():
    for large in (False, True):
        sheet = leaderboard_sheet(Posting("Spring", lines(10), PLAIN, 9), large=large)
        page = BeautifulSoup(Printout("", [sheet]).as_page("", "/"), "html.parser")
        widths = {
            sum(int(cell.get("colspan", 1)) for cell in row.select("th, td")) for row in page.select("tr")
        }
        assert widths == {4 if large else 8}


def test_fewer_players_get_larger_type():
    content = printed(10)
    assert len(pdf_pages(content)) == 1
    assert type_size(content) >= 14


@pytest.mark.parametrize(("count", "large"), [(64, False), (22, True)])
def test_several_pages_repeat_the_header_split_no_row_and_are_numbered_and_dated(count, large):
    content = printed(count, large=large)
    pages = pdf_pages(content)
    assert len(pages) > 1
    for number, text in enumerate(pages, 1):
        assert "Rank Player" in text
        assert f"Page {number} of {len(pages)}" in text
        assert "As of March 10, 2026" in text
        assert text.count("10,350") == sum(squeezed(line.player) in squeezed(text) for line in lines(count))
    assert sum(text.count("10,350") for text in pages) == count
    assert "Ranked by average points a game, then wins, then total points." in pages[-1]
    assert type_size(content) >= (22 if large else 11)
