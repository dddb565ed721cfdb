"""A PDF draws the letters that its text says."""

import io
import re

import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from scorekeeper.folders import STATIC
from scorekeeper.league.ranking import Ranking
from scorekeeper.reports.leaderboard import table_of
from scorekeeper.reports.pdf import NoPdf
from scorekeeper.reports.poster import Poster, poster_sheet
from scorekeeper.reports.printing import Printout
from tests.league.results import game, rank_players
from tests.table import pdf_pages

NAMES = {"a": "Łucja Wałęsa", "b": "Nguyễn", "c": "Ольга", "d": "Ζωή Dvořák"}


def board(names):
    ranking = Ranking(("average",), 1)
    standings = rank_players(game(6, ab=9150, cd=7420), names, ranking)
    poster = Poster("Żniwa", "", table_of(standings, ranking))
    return Printout("Made up", [poster_sheet(poster, "Żniwa", "Świt", "letter")], "Świt").as_pdf()


def outline(font, glyph):
    pen = DecomposingRecordingPen(glyphs := font.getGlyphSet())
    glyphs[glyph].draw(pen)
    return pen.value


def drawn(content):
    """Each letter of the text, its font's name, and the outline that is drawn for it."""
    for entry in PdfReader(io.BytesIO(content)).pages[0]["/Resources"]["/Font"].values():
        font = entry.get_object()
        file = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]["/FontFile2"]
        embedded = TTFont(io.BytesIO(file.get_data()))
        letters = font["/ToUnicode"].get_data().decode().partition("beginbfchar")[2]
        for glyph, letter in re.findall(r"<(\w{4})> <(\w{4})>", letters):
            yield (
                chr(int(letter, 16)),
                font["/BaseFont"],
                outline(embedded, embedded.getGlyphName(int(glyph, 16))),
            )


def test_names_in_any_alphabet_are_drawn_with_their_own_letters():
    content = board(NAMES)
    for words in (*NAMES.values(), "Świt", "Żniwa", "9,150"):
        assert words.replace(" ", "") in pdf_pages(content)[0].replace(" ", "")
    ours = [TTFont(path) for path in (STATIC / "fonts").glob("*.woff2")]
    letters = [each for each in drawn(content) if each[0].isalpha()]
    assert {letter for letter, _, _ in letters} >= set("".join(NAMES.values()).replace(" ", ""))
    for letter, font_name, shape in letters:
        right = [outline(font, glyph) for font in ours if (glyph := font.getBestCmap().get(ord(letter)))]
        assert shape in right if "Atkinson" in font_name else shape and not right, letter


def test_a_letter_that_no_font_here_has_is_left_to_the_browser_and_never_a_box():
    with pytest.raises(NoPdf, match="no font for"):
        board(NAMES | {"a": "Ada \U0010fffd"})
