import pytest

from scorekeeper.exchange.rule_file import presets, read_rule_file, write_rule_file
from scorekeeper.game.rule_card.summary import headline
from scorekeeper.game.rules.warnings import rule_warnings
from tests.made_up_rules import in_order


def test_presets_come_in_the_order_to_offer_them():
    assert list(presets()) == ["topeka", "pachunka", "common", "race-to-10000", "sevens", "wild-book"]


@pytest.mark.parametrize("rules", presets().values(), ids=presets())
def test_a_preset_raises_no_warning_and_goes_through_a_file_unchanged(rules):
    assert rule_warnings(rules) == ()
    assert in_order(read_rule_file(write_rule_file(rules).encode())) == in_order(rules)


def test_no_two_presets_have_the_same_headline():
    assert len({headline(rules) for rules in presets().values()}) == len(presets())


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("topeka", [500, 300, -300]),
        ("pachunka", [500, 200, -300, 200]),
        ("common", [500, 300, -500, 100]),
        ("race-to-10000", [500, 300, -500, 100]),
        ("sevens", [500, 300, 2500, 5000, 3000, 100, -500, -100]),
        ("wild-book", [500, 300, 1500, 100, -100]),
    ],
)
def test_books_and_extras_have_their_sheets_values(name, points):
    assert [kind.points for kind in presets()[name].counted.values()] == points
