from scorekeeper.exchange.rule_file import presets
from scorekeeper.reports.printing import Printout
from scorekeeper.reports.rule_card_sheet import rule_card_sheet
from tests.table import TOPEKA, pdf_pages


def test_every_preset_s_card_fits_one_page_of_the_shorter_paper():
    sheets = [rule_card_sheet(rules) for rules in presets().values()]
    pages = pdf_pages(Printout("Cards", sheets, "Made-up club", "letter").as_pdf())
    assert [page.partition("Made-up club")[0].strip() for page in pages] == [
        r.name for r in presets().values()
    ]


def test_large_print_takes_more_pages_and_leaves_nothing_out():
    pages = pdf_pages(Printout("Card", [rule_card_sheet(TOPEKA, large=True)]).as_pdf())
    assert len(pages) > 1
    assert all(note in " ".join(pages) for note in TOPEKA.notes)
