from itertools import product

import pytest

from scorekeeper.game.answers import Answer, may_add_card, may_go_out, may_take_pile
from scorekeeper.game.cards import Card
from scorekeeper.game.refusal import Refused
from tests.game.made_up import PACHUNKA, TOPEKA, rules_with

PLAIN = rules_with()
WILD_BOOKS = rules_with(meld={"wild_sets": True}, books={"wild": {"points": 1500, "made_of": "wilds"}})
ON_TABLE = ("none", "open", "closed")


def with_pile(book=None, meld=None, **pile):
    return rules_with(pile={"take": "all"} | pile, book=book, meld=meld)


def test_going_out_says_what_is_still_missing():
    assert may_go_out(TOPEKA, {"clean": 4, "dirty": 1}, 1, 4, 2) == Answer(
        False,
        ("You still need 2 more dirty books.", "Going out takes 3 clean books and 3 dirty books."),
        ('Ask your partner first: "May I go out?"', "You may go out with or without a last discard."),
    )


def test_pachunka_goes_out_with_both_partners_in_the_foot_and_a_discard():
    assert may_go_out(PACHUNKA, {"clean": 2, "dirty": 3}, 4, 4, 2, in_foot=True) == Answer(
        True,
        ("You have what going out takes: 2 clean sets and 3 dirty sets.",),
        ("Your last card must be a discard.",),
    )
    assert may_go_out(PACHUNKA, {"clean": 2, "dirty": 3}, 4, 4, 2, in_foot=False).reasons == (
        "You and your partner must both be playing from the foot.",
    )


@pytest.mark.parametrize("rules", [TOPEKA, PACHUNKA])
def test_a_lone_player_has_no_partner_and_one_of_three_has_partners(rules):
    assert "partner" not in repr(may_go_out(rules, {}, 1, 3, 1))
    assert "partners" in repr(may_go_out(rules, {}, 1, 6, 3))


@pytest.mark.parametrize(("number", "players", "yes"), [(1, 4, True), (2, 4, False), (1, 6, False)])
def test_going_out_follows_the_round_and_the_players(number, players, yes):
    needs = {"needs": [{"clean": 1, "went_out": 1}, {"clean": 2}], "needs_by_players": {"6": {"clean": 3}}}
    assert may_go_out(rules_with(go_out=needs), {"clean": 1}, number, players, 2).yes is yes


def test_rules_without_a_condition_let_anyone_go_out():
    assert may_go_out(PLAIN, {}, 1, 4, 2) == Answer(True, ("These rules ask for no books before going out.",))


def test_the_pile_is_taken_exactly_as_the_presets_sheets_say():
    for top, matching, on_table in product(Card, range(4), ON_TABLE):
        assert may_take_pile(TOPEKA, top, matching, on_table).yes is False
        starts_a_set = on_table == "none" and matching >= 2 and top not in ("2", "joker")
        yes = top not in ("red3", "black3") and (on_table == "open" or starts_a_set)
        assert may_take_pile(PACHUNKA, top, matching, on_table).yes is yes, (top, matching, on_table)


@pytest.mark.parametrize(
    ("rules", "top", "matching", "on_table", "yes", "reason"),
    [
        (PLAIN, "K", 2, "none", None, "don't say"),
        (TOPEKA, "K", 2, "none", False, "Discards are dead"),
        (PACHUNKA, "K", 1, "none", False, "two kings in your hand, or an open set of them. You have one."),
        (PACHUNKA, "K", 2, "closed", False, "matches one of your closed sets"),
        (PACHUNKA, "K", 0, "open", True, "your open set of kings"),
        (PACHUNKA, "black3", 2, "none", False, "a three on top"),
        (PACHUNKA, "2", 2, "closed", False, "can only go on an open set"),
        (PACHUNKA, "joker", 0, "open", True, "that has room for it"),
        (with_pile(), "K", 0, "open", False, "You need two kings in your hand. You have none."),
        (with_pile(), "K", 2, "open", True, "two kings"),
        (with_pile(), "K", 1, "none", False, "You need two kings in your hand. You have one."),
        (with_pile(onto_open_set=True), "K", 1, "closed", False, "in your hand. You have one."),
        (with_pile(naturals=0), "black3", 0, "none", True, "no matching cards"),
        (with_pile(naturals=1), "K", 1, "none", True, "the one king that"),
        (with_pile(meld={"threes": "black3"}), "red3", 2, "none", False, "red threes are never melded"),
        (with_pile(), "2", 2, "open", False, "on top matches no natural cards:"),
        (with_pile(), "black3", 2, "none", False, "never melded"),
        (with_pile(meld={"threes": "black3"}), "black3", 2, "none", True, "two black threes"),
        (with_pile(), "2", 2, "none", False, "wild cards alone are not a set"),
        (with_pile(meld={"wild_sets": True}), "2", 2, "none", True, "two deuces"),
        (with_pile(blocked_by="wild", onto_open_set=True), "2", 2, "open", False, "a wild card on top"),
        (with_pile(), "K", 2, "closed", None, "don't say"),
        (with_pile({"add": "naturals"}), "K", 2, "closed", True, "two kings"),
        (with_pile({"add": "nothing"}), "K", 2, "closed", None, "don't say"),
        (with_pile({"one_per_rank": True}), "K", 2, "closed", None, "don't say"),
        (with_pile({"add": "nothing", "one_per_rank": False}), "K", 2, "closed", True, "two kings"),
        (
            with_pile({"add": "nothing", "one_per_rank": True}),
            "K",
            2,
            "closed",
            False,
            "closed book of kings, and you may not start a second",
        ),
    ],
)
def test_the_pile_s_answer_names_the_rule(rules, top, matching, on_table, yes, reason):
    answer = may_take_pile(rules, Card(top), matching, on_table)
    assert answer.yes is yes
    assert reason in answer.reasons[0]
    assert bool(answer.reminders) is bool(yes)


@pytest.mark.parametrize(
    ("rules", "top", "on_table", "reminders"),
    [
        (PACHUNKA, "K", "open", ["top three cards", "from the deck", "Play the king this turn"]),
        (
            PACHUNKA,
            "2",
            "open",
            ["top three cards", "from the deck", "deuce", "more natural cards than wild"],
        ),
        (with_pile(naturals=1), "K", "none", ["whole pile", "king", "at least three cards", "opening meld"]),
        (with_pile(take="some", cards=1, naturals=0), "K", "none", ["Take the top card."]),
    ],
)
def test_taking_the_pile_comes_with_what_to_do_next(rules, top, on_table, reminders):
    given = may_take_pile(rules, Card(top), 1, on_table).reminders
    assert all(words in reminder for words, reminder in zip(reminders, given, strict=True))


@pytest.mark.parametrize(
    ("rules", "fits"),
    [(TOPEKA, lambda naturals, wilds: wilds <= 2), (PACHUNKA, lambda naturals, wilds: wilds < naturals)],
)
def test_cards_are_added_exactly_as_the_presets_sheets_say(rules, fits):
    for naturals, wilds in product(range(2, 10), range(5)):
        if naturals + wilds >= 3 and fits(naturals, wilds):
            assert may_add_card(rules, "natural", naturals, wilds).yes is True
            yes = naturals + wilds < 7 and fits(naturals, wilds + 1)
            assert may_add_card(rules, "wild", naturals, wilds).yes is yes, (naturals, wilds)


@pytest.mark.parametrize(
    ("rules", "card", "naturals", "wilds", "yes", "reason"),
    [
        (TOPEKA, "wild", 4, 2, False, "A set may hold at most two wild cards."),
        (PACHUNKA, "wild", 7, 0, False, "Wild cards may not be added to a closed set."),
        (TOPEKA, "natural", 5, 2, True, "Natural cards may be added to a closed book."),
        (TOPEKA, "wild", 2, 0, True, "That starts a set."),
        (TOPEKA, "wild", 3, 0, True, "The set is still open, and this card fits."),
        (TOPEKA, "natural", 1, 0, False, "A set needs at least three cards."),
        (TOPEKA, "natural", 0, 0, False, "A set needs at least three cards."),
        (TOPEKA, "natural", 3, 3, False, "Count that set again: a set may hold at most two wild cards."),
        (TOPEKA, "wild", 0, 3, False, "wild cards alone are not a set"),
        (PLAIN, "natural", 7, 0, None, "don't say"),
        (rules_with(meld={"max_wilds": 2}), "wild", 5, 2, False, "at most two wild cards"),
        (rules_with(book={"add": "nothing"}), "natural", 7, 0, False, "Nothing may be added"),
        (rules_with(book={"add": "nothing", "size": 8}), "natural", 7, 0, True, "still open"),
        (rules_with(book={"add": "any"}), "wild", 6, 1, True, "Wild cards may be added"),
        (rules_with(meld={"may_turn_dirty": False}), "wild", 3, 0, False, "must stay clean"),
        (rules_with(meld={"may_turn_dirty": False}), "wild", 3, 1, True, "still open"),
        (rules_with(meld={"may_turn_dirty": False}), "wild", 2, 0, True, "starts a set"),
        (rules_with(meld={"wild_sets": True, "max_wilds": 1}), "wild", 0, 4, True, "still open"),
        (rules_with(meld={"wild_sets": True}), "natural", 0, 3, False, "takes no natural card"),
        (rules_with(meld={"wild_sets": True}, book={"add": "naturals"}), "wild", 0, 7, None, "don't say"),
    ],
)
def test_adding_a_card_names_the_rule(rules, card, naturals, wilds, yes, reason):
    answer = may_add_card(rules, card, naturals, wilds)
    assert answer.yes is yes
    assert len(answer.reasons) == 1
    assert reason in answer.reasons[0]


@pytest.mark.parametrize(
    ("rules", "card", "naturals", "wilds", "reminders"),
    [
        (TOPEKA, "natural", 6, 0, ("That closes the clean book.",)),
        (PACHUNKA, "natural", 4, 2, ("That closes the dirty set.",)),
        (TOPEKA, "wild", 6, 0, ("That turns a clean set dirty.", "That closes the dirty book.")),
        (PLAIN, "natural", 6, 0, ("That closes the book.",)),
        (WILD_BOOKS, "wild", 0, 6, ("That closes the wild book.",)),
        (TOPEKA, "natural", 5, 0, ("After it, one more card closes the book.",)),
        (TOPEKA, "wild", 2, 1, ("After it, three more cards close the book.",)),
        (TOPEKA, "natural", 7, 0, ()),
        (rules_with(book={"add": "any"}), "wild", 7, 0, ("That turns a clean book dirty.",)),
    ],
)
def test_adding_a_card_says_when_it_closes_the_book_or_turns_it_dirty(
    rules, card, naturals, wilds, reminders
):
    assert may_add_card(rules, card, naturals, wilds).reminders == reminders


@pytest.mark.parametrize("count", [-1, 1001])
@pytest.mark.parametrize(
    "ask",
    [
        lambda count: may_go_out(TOPEKA, {"clean": count}, 1, 4, 2),
        lambda count: may_take_pile(PACHUNKA, Card.KING, count, "none"),
        lambda count: may_add_card(TOPEKA, "wild", 3, count),
        lambda count: may_add_card(TOPEKA, "wild", count, 0),
    ],
)
def test_an_impossible_count_is_refused(ask, count):
    with pytest.raises(Refused, match="from 0 to 1,000"):
        ask(count)


def test_a_set_of_three_wild_cards_needs_no_reminder_of_size_or_share():
    rules = with_pile(meld={"wild_sets": True, "max_wilds": 1})
    assert may_take_pile(rules, Card.DEUCE, 2, "none").yes is True
    assert may_take_pile(rules, Card.DEUCE, 2, "none").reminders == (
        "Take the whole pile.",
        "Play the deuce this turn.",
        "If your side has not opened yet, it still needs its opening meld.",
    )


def test_rules_without_a_condition_still_give_their_reminders():
    rules = rules_with(go_out={"ask_partner": True, "partner_in_foot": True})
    assert may_go_out(rules, {"clean": 1000}, 1, 6, 3, in_foot=True).reminders == (
        'Ask your partners first: "May I go out?"',
    )


def test_going_out_is_never_one_of_the_things_that_going_out_takes():
    rules = rules_with(go_out={"needs": {"clean+went_out": 2, "went_out": 1}})
    assert [may_go_out(rules, {"clean": clean}, 1, 4, 2).yes for clean in (0, 1)] == [False, True]
    rules = rules_with(go_out={"needs": {"clean": 1, "went_out": 1}})
    assert may_go_out(rules, {"clean": 1}, 1, 4, 2).reasons == (
        "You have what going out takes: 1 clean book.",
    )
