import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.reports.printing import PAPERS, Printout
from scorekeeper.reports.score_sheets import blank_score_sheet
from tests.made_up_rules import small_rules
from tests.table import PAIRS, TOPEKA, pdf_pages


def pages_of(*sheets):
    return pdf_pages(Printout("Sheets", sheets).as_pdf())


def test_two_pairs_fit_one_page_under_every_preset():
    pages = pages_of(*(blank_score_sheet(rules, [["", ""]] * 2) for rules in presets().values()))
    assert [page.count("Date") for page in pages] == [1] * len(presets())


def test_four_alone_fit_one_page_with_rows_in_the_order_of_the_round_form():
    (page,) = pages_of(blank_score_sheet(TOPEKA, [["Ada"], ["Ben"], ["Cleo"], ["Dev"]], "Table 3"))
    rows = ["Clean books × 500", "Dirty books × 300", "Red threes caught × −300", "Cards on the table"]
    places = [page.index(words) for words in ("Table 3", "Ben", *rows, "Cards left", "Going out +100", "Dev")]
    assert places == sorted(places)
    assert "Piles go: hand 1, left; hand 2, right; hand 3, across; hand 4, stay." in page
    assert "at most two wild cards" in page
    assert "To go out: 3 clean books and 3 dirty books." in page


@pytest.mark.parametrize(("rounds", "grids"), [(4, [range(1, 5)]), (10, [range(1, 9), range(9, 11)])])
def test_every_round_has_a_column_for_every_side(rounds, grids):
    sheet = blank_score_sheet(small_rules(rounds=rounds), PAIRS)
    assert [rounds for page in sheet.values["pages"] for sides, rounds in page if PAIRS[1] in sides] == grids


@pytest.mark.parametrize("paper", PAPERS)
def test_five_players_fit_one_page_under_every_preset(paper):
    sheets = [blank_score_sheet(rules, [[""]] * 5, "Table 3") for rules in presets().values()]
    pages = pdf_pages(Printout("Sheets", sheets, paper=paper).as_pdf())
    assert all(page.startswith("Table 3") and "Time ran out" in page for page in pages)
    assert [page.count("Total so far") for page in pages] == [
        2 if key == "sevens" else 3 for key in presets()
    ]
