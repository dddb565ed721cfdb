import datetime
import io

import pytest
from pypdf import PdfReader

from scorekeeper.exchange.rule_file import presets
from scorekeeper.folders import STATIC
from scorekeeper.game.record import GameRecord
from scorekeeper.reports.pdf import render_pdf, static_file
from scorekeeper.reports.printing import Printout
from scorekeeper.reports.score_sheets import score_sheet
from tests.table import KNOWN_ROUND, PAIRS, TOPEKA, pdf_pages, totals

LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondeley"


def printed(game, **options):
    sheets = [score_sheet(game, "Spring", frozenset({2}))]
    return Printout("Score sheet", sheets, as_of=datetime.date(2026, 3, 10), **options).as_pdf()


def test_a_game_fits_one_page_of_real_text_in_embedded_fonts():
    content = printed(GameRecord(TOPEKA, PAIRS, (KNOWN_ROUND,) * 4), paper="a4")
    (text,) = pdf_pages(content)
    for words in (
        "Won by Ada & Ben",
        "Hand 2 (corrected) 3,150 1,335",
        "Total 12,600 5,340",
        "As of March 10, 2026",
    ):
        assert words in text
    (page,) = PdfReader(io.BytesIO(content)).pages
    assert round(page.mediabox.height / 72 * 25.4) == 297
    fonts = [
        font.get_object()["/DescendantFonts"][0].get_object() for font in page["/Resources"]["/Font"].values()
    ]
    assert {("Atkinson" in font["/BaseFont"], "/FontFile2" in font["/FontDescriptor"]) for font in fonts} == {
        (True, True)
    }


def test_a_long_game_repeats_its_header_numbers_its_pages_and_splits_no_round():
    rules = presets()["race-to-10000"].model_copy(update={"target": 1_000_000})
    pages = pdf_pages(printed(GameRecord(rules, [[LONG_NAME], ["Zoë O'Brien-Núñez"]], (KNOWN_ROUND,) * 9)))
    assert len(pages) > 1
    for number, text in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in text
        assert LONG_NAME.replace(" ", "") in text.replace(" ", "")
        assert "Zoë O'Brien-Núñez" in text
        assert text.count("Round ") == text.count("Clean books") == text.count("Going out")


def test_eight_sides_turn_the_page():
    content = printed(
        GameRecord(TOPEKA, [[f"Player{n}"] for n in range(8)], (totals(*range(-1000, 7000, 1000)),))
    )
    (page,) = PdfReader(io.BytesIO(content)).pages
    assert page.mediabox.width > page.mediabox.height
    assert "Total −1,000 0 1,000 2,000 3,000 4,000 5,000 6,000" in pdf_pages(content)[0]


@pytest.mark.parametrize(
    "url",
    [
        "http://scores.test/a.css",
        "data:text/css,",
        f"{STATIC.as_uri()}/../README.md",
        f"{STATIC.as_uri()}/%2e%2e/x",
    ],
)
def test_only_the_app_s_static_files_may_be_fetched(url):
    with pytest.raises(ValueError, match="may not fetch"):
        static_file(url)


def test_the_renderer_ignores_a_file_from_elsewhere(tmp_path):
    (tmp_path / "other.css").write_text('p::after { content: " and more" }')
    html = (
        f'<title>T</title><link rel="stylesheet" href="{(tmp_path / "other.css").as_uri()}"><p>Just this</p>'
    )
    assert pdf_pages(render_pdf(html)) == ["Just this"]
