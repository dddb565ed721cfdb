import io

from pypdf import PdfReader

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from scorekeeper.reports.paper_kit import first_game_sheet, rule_card_sheet
from scorekeeper.reports.printing import Printout
from tests.table import PACHUNKA, TOPEKA, pdf_pages


def test_every_preset_s_card_fits_one_page_of_the_shorter_paper():
    sheets = [rule_card_sheet(rules) for rules in presets().values()]
    pages = pdf_pages(Printout("Cards", sheets, "Made-up club", "letter").as_pdf())
    assert [page.partition("Made-up club")[0].strip() for page in pages] == [
        r.name for r in presets().values()
    ]


def test_a_short_card_is_shared_between_the_two_columns():
    (page,) = PdfReader(
        io.BytesIO(Printout("Card", [rule_card_sheet(presets()["wild-book"])]).as_pdf())
    ).pages
    lefts = {}
    page.extract_text(
        visitor_text=lambda text, cm, tm, *_: lefts.update({text.strip(): tm[4] * cm[0] + cm[4]})
    )
    assert lefts["Sets and books"] < page.mediabox.width / 2 < lefts["Card values"]


def test_large_print_takes_more_pages_and_leaves_nothing_out():
    pages = pdf_pages(Printout("Card", [rule_card_sheet(TOPEKA, large=True)]).as_pdf())
    assert len(pages) > 1
    assert all(note[:-1] in " ".join(pages) for note in TOPEKA.notes)


def test_a_column_s_heading_is_not_broken_on_the_narrower_paper():
    (page,) = pdf_pages(Printout("Card", [rule_card_sheet(TOPEKA)], "Made-up club", "a4").as_pdf())
    assert "Hand Opening meld Piles go" in page


def test_every_preset_s_page_for_a_new_player_is_one_sheet():
    sevens = presets()["sevens"].as_data()
    wordy = {"books": sevens["books"], "advice": ["Mind what you throw away. " * 4] * 4}
    wordy["meld"] = sevens["meld"] | {"max_wilds": 3, "wild_share": "half"}
    sheets = [
        first_game_sheet(rules) for rules in (*presets().values(), read_rules(PACHUNKA.as_data() | wordy))
    ]
    pages = pdf_pages(Printout("First games", sheets, "Made-up club", "letter").as_pdf())
    assert [page[:15] for page in pages] == ["Your first game"] * len(sheets)
