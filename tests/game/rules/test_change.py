import pytest

from scorekeeper.club.rescoring import keeps_every_box, lost_from_tally
from scorekeeper.game.tally import Tally
from tests.made_up_rules import small_rules

OLD = small_rules()
NO_DIRTY = small_rules(books={"dirty": None})
CHEAP_EIGHTS = small_rules(cards={"8-K": None, "9-K": 10, "8": 5})
LOOSE_CARDS = small_rules(melded="outside_books")
SPLIT = "the cards 8-K counted together, which no longer have one value"


@pytest.mark.parametrize(
    ("new", "tally", "lost"),
    [
        (OLD, Tally({"dirty": 2}, melded={"8-K": 9}, left=5), []),
        (NO_DIRTY, Tally({"clean": 1, "dirty": 2}), ["2 dirty books, which the new rules don't count"]),
        (NO_DIRTY, Tally({"dirty": 0}), []),
        (LOOSE_CARDS, Tally(melded=100), ["no figure for “Cards outside books”"]),
        (LOOSE_CARDS, Tally(points=100), []),
        (small_rules(melded="none"), Tally(melded=100), []),
        (CHEAP_EIGHTS, Tally(melded={"8-K": 9, "4-7": 3}), [SPLIT]),
        (CHEAP_EIGHTS, Tally(left={"8-K": 1}), [SPLIT]),
    ],
)
def test_what_new_rules_cannot_score_as_it_was_meant_is_named(new, tally, lost):
    assert list(lost_from_tally(OLD, new, tally)) == lost


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        (small_rules(cards={"joker": 100}, books={"clean": {"points": 700}}), True),
        (small_rules(books={"wild": {"points": 1500}}), True),
        (NO_DIRTY, False),
        (CHEAP_EIGHTS, False),
        (LOOSE_CARDS, False),
    ],
)
def test_an_open_form_outlives_a_change_only_if_each_box_keeps_its_meaning(new, kept):
    assert keeps_every_box(OLD, new) is kept
