import pytest
from hypothesis import HealthCheck, given, settings

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.cards import WILDS
from scorekeeper.game.melds import check_meld
from scorekeeper.game.rule_card.first_game import drawings, first_steps
from tests.made_up_rules import rule_sets, small_rules
from tests.table import TOPEKA


def assert_drawn_legally(rules):
    for drawing in drawings(rules):
        assert check_meld(rules, [drawing.cards], 0, opened=True).legal
        if drawing.key or drawing.stacked:
            assert len(drawing.cards) == rules.book.size
        if made_of := drawing.key and rules.books[drawing.key].made_of:
            wild = {card in WILDS for card in drawing.cards}
            usual = {"naturals": {False}, "mixed": {False, True}, "wilds": {True}}
            assert wild == usual[made_of] if made_of in usual else set(drawing.cards) == {made_of}


@pytest.mark.parametrize("key", presets())
def test_every_book_of_a_preset_is_drawn_and_legal(key):
    rules = presets()[key]
    assert [drawing.key for drawing in drawings(rules) if drawing.key] == list(rules.books)
    assert_drawn_legally(rules)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rule_sets())
def test_every_drawn_book_is_legal_under_its_rules(rules):
    assert_drawn_legally(rules)
    assert first_steps(rules)[0].heading == "The goal"


def test_a_dirty_book_has_no_more_wild_cards_than_the_rules_allow():
    drawn = {each.key: " ".join(each.cards) for each in drawings(small_rules(meld={"max_wilds": 1}))}
    assert (drawn["clean"], drawn["dirty"]) == ("K K K K K K K", "Q Q Q Q Q Q joker")


def test_advice_is_given_only_where_the_rules_hold_some():
    assert first_steps(TOPEKA)[-1].sentences == TOPEKA.advice
    assert "Good advice" not in [step.heading for step in first_steps(small_rules())]


def test_a_new_player_is_told_about_threes_and_the_natural_set():
    told = " ".join(sentence for step in first_steps(presets()["topeka"]) for sentence in step.sentences)
    assert "Threes are never melded." in told
    assert "One of them needs three naturals." in told
