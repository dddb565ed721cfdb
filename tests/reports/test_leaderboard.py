import datetime
import io
from dataclasses import replace
from fractions import Fraction

import pytest
from pypdf import PdfReader

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.reports.leaderboard import how_ranked, table_of
from scorekeeper.reports.poster import Poster, poster_sheet
from scorekeeper.reports.printing import Printout
from tests.table import pdf_pages

ZOE, LONG_NAME = "Zoë O'Brien-Núñez", "Wilhelmina Featherstonehaugh-Cholmondeley"
PLAIN = Ranking(("average", "wins", "total"), 12)
WORDY = Ranking(("place_points", "round_average", "win_rate", "average"), 12, 10, count_ended_early=False)
CORRECTED = "Corrected March 9, 2026, 2:15 pm (2 games in all). This replaces any earlier copy."
NOTICE = (
    "This season mixes tables whose scores may not compare: 2 against 2 (200 games) and 3 alone (12 games)."
)
NEWS = [("Won on March 10", f"{ZOE} & Margaret Thompson"), ("Next meeting", "Tuesday, March 24")]
COUNTS = (4, 12, 24, 40)


def lines(count):
    names = [LONG_NAME, *(f"Margaret Thom{n:03}" for n in range(2, count)), ZOE]
    figures = (24, Fraction(25, 2), Fraction(1, 2), 248_400, Fraction(10_350), 14_205, Fraction(2_587), 31)
    return [
        Standing(n, str(n), name, *figures, moved=n - 12)
        if n <= count * 0.8
        else Standing(None, str(n), name, *figures, games_needed=11)
        for n, name in enumerate(names, 1)
    ]


def posters(paper):
    """For each count of players, a poster with nothing but its table, and one with all that it can say."""
    sheets = []
    for count in COUNTS:
        bare = Poster(
            "Spring 2026", "Leaderboard", table_of(lines(count), PLAIN, ()), foot=[how_ranked(PLAIN)]
        )
        foot = [how_ranked(WORDY), NOTICE]
        full = replace(bare, news=NEWS, line="Potluck on the 24th!", foot=foot, corrected=CORRECTED)
        sheets += [poster_sheet(each, "Leaderboard", "The made-up club", paper) for each in (bare, full)]
    return Printout("Posters", sheets, "The made-up club", paper, datetime.date(2026, 3, 10))


def assert_each_fills_a_page(content):
    pages = PdfReader(io.BytesIO(content)).pages
    for count, page in zip(sorted(COUNTS * 2), pages, strict=True):
        text, size, spread = measured(page)
        assert [line.player for line in lines(count) if squeezed(line.player) not in squeezed(text)] == []
        assert "Page" not in text
        assert size >= (16 if count <= 24 else 12), count
        assert count < 12 or spread >= 0.8, count


def measured(page):
    """Its words, the size of the last player's name, and the share of its height from the first line to the last."""
    found = []

    def note(text, page_matrix, text_matrix, font, size):
        if text.strip():
            height = text_matrix[5] * page_matrix[3] + page_matrix[5]
            found.append((text, size * abs(page_matrix[0] * text_matrix[0]), height))

    text = page.extract_text(visitor_text=note)
    size = next((size for text, size, _ in found if "Zoë" in text), 0)
    top = max(height + size for _, size, height in found)
    return text, round(size), (top - min(height for _, _, height in found)) / page.mediabox.height


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_up_to_forty_players_fill_one_page_with_their_names_whole(paper):
    assert_each_fills_a_page(posters(paper).as_pdf())


def test_a_later_measure_has_a_column_only_if_it_broke_a_tie_or_is_asked_for():
    first, second, *_ = lines(4)
    assert table_of([first, replace(second, average=1, wins=1)], PLAIN, ()).headings == ["Average"]
    assert table_of([first, replace(second, total=1)], PLAIN, ["games"]).headings == [
        "Average",
        "Total",
        "Games",
    ]


def test_a_player_is_new_only_beside_others_who_had_a_rank_before():
    first, second, _, short = (replace(line, moved=None) for line in lines(4))
    assert not table_of([first, second, short], PLAIN).shows_movement
    rows = table_of([replace(first, moved=0), second, short], PLAIN).rows
    assert [row.new for row in rows] == [False, True, False]


@pytest.mark.parametrize(("count", "large"), [(120, False), (22, True)])
def test_several_pages_repeat_the_header_split_no_row_and_are_numbered_and_dated(count, large):
    poster = Poster("Spring 2026", "", table_of(lines(count), PLAIN, ()), foot=[how_ranked(PLAIN)])
    sheet = poster_sheet(poster, "Leaderboard", "", "letter", large=large)
    content = Printout("", [sheet], as_of=datetime.date(2026, 3, 10)).as_pdf()
    pages = pdf_pages(content)
    assert len(pages) > 1
    for number, text in enumerate(pages, 1):
        assert "Player Average" in text
        assert f"Page {number} of {len(pages)}" in text
        assert "As of March 10, 2026" in text
        assert text.count("10,350") == sum(squeezed(line.player) in squeezed(text) for line in lines(count))
    assert sum(text.count("10,350") for text in pages) == count
    assert sum(text.count("Not ranked yet: it takes 12 games") for text in pages) == 1
    assert "Ranked by average points a game, then wins, then total points." in pages[-1]
    assert measured(PdfReader(io.BytesIO(content)).pages[-1])[1] == (22 if large else 14)


@pytest.mark.parametrize("count", [14, 16])
def test_large_print_is_larger_and_leaves_no_page_to_the_foot_alone(count):
    rows = [replace(line, player=f"Ada {line.player_id}") for line in lines(20)[:count]]
    poster = Poster("Spring 2026", "", table_of(rows, PLAIN, ()), NEWS, foot=[how_ranked(PLAIN)])
    usual, large = (poster_sheet(poster, "Leaderboard", "", "letter", large=each) for each in (False, True))
    assert large.values["layout"].size >= usual.values["layout"].size + 4
    assert "Ada" in pdf_pages(Printout("", [large]).as_pdf())[-1]
