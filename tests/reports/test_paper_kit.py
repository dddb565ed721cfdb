import datetime
from collections import Counter

import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.league.seating.shapes import shape_of, table_shapes
from scorekeeper.reports.paper_kit import head_counts, kit_sheets
from scorekeeper.reports.printing import Printout
from tests.table import TOPEKA, pdf_pages

MOST = 30


def sheets_of(kit, template):
    return [sheet.values for sheet in kit if sheet.template.endswith(template)]


@pytest.mark.parametrize("rules", presets().values(), ids=presets())
def test_the_slips_and_what_is_read_out_seat_any_head_count(rules):
    slips = [
        slip
        for page in sheets_of(kit_sheets(rules, None, [], MOST, 1), "slips.html")
        for slip in page["slips"]
    ]
    for row in head_counts(rules, MOST):
        called = {slip for table in row.changed.values() for side in table for slip in side}
        tables = {number: set(table) for number, table in row.changed.items()}
        for slip, number, partners in slips[: row.players]:
            if slip not in called:
                tables.setdefault(number, set()).add(tuple(sorted([slip, *partners])))
        seated = sorted(slip for table in tables.values() for side in table for slip in side)
        assert seated == list(range(1, row.players + 1))
        assert Counter(map(shape_of, tables.values())) == Counter(table_shapes(row.players, rules.sides))


def test_twenty_two_players_make_a_last_table_of_three_pairs():
    assert head_counts(TOPEKA, 22)[-1].changed == {5: ((17, 18), (19, 20), (21, 22))}


def test_there_is_a_score_sheet_for_every_table_of_every_game_whoever_comes():
    blanks = sheets_of(kit_sheets(TOPEKA, None, [], 12, 2), "blank_sheet.html")
    shapes = Counter(
        shape_of(side for page in blank["pages"] for sides, _ in page for side in sides) for blank in blanks
    )
    assert shapes[2, 2] == 6
    for players in range(3, 13):
        assert Counter(table_shapes(players, TOPEKA.sides) * 2) <= shapes


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_kits_own_sheets_are_dated_and_each_fill_one_page(paper):
    roster = [(f"Player <{number}>", 1 if number == 3 else None) for number in range(34)]
    kit = [s for s in kit_sheets(TOPEKA, datetime.date(2027, 1, 12), roster, 24, 2) if "kit/" in s.template]
    pages = pdf_pages(Printout("Kit", kit, paper=paper).as_pdf())
    assert len(pages) == 4
    assert all("Tuesday, January 12, 2027" in page for page in pages)
    assert "Player <3> (stays at table 1)" in pages[1]
