import pytest

from scorekeeper.game.rule_card.sections import rule_card
from tests.made_up_rules import small_rules


def said(rules):
    return [sentence for section in rule_card(rules) for sentence in section.sentences]


def test_the_plainest_rules_give_what_holds_at_every_table():
    assert said(small_rules()) == [
        "The game ends after four rounds.",
        "The highest total wins, and a tie is shared.",
        "Jokers and deuces are wild. The other cards are naturals.",
        "Start a set with three or more naturals of one rank, or with two naturals and wild cards.",
        "There are no sets of wild cards alone.",
        "Threes are never melded.",
        "A set of 7 cards is a closed book.",
        "The first sets laid down in a round must add up to at least 50 points.",
        "Only card values count toward it, never a book’s bonus.",
        "The round ends when a player goes out by playing the last card of their foot.",
        "A round can also end with nobody out.",
        "Clean books: 500 each.",
        "Dirty books: 300 each.",
        "Add the value of every card on the table, those in closed books too.",
        "Subtract the cards caught in each player’s hand and foot.",
    ]


START = "Start a set with three or more naturals of one rank"
OPENING = "The first sets laid down in a round must add up to at least"
DISCARD = "Lay down what you wish, and end by discarding one card."
TOP_CARD = "The top card must be played this turn,"
OTHERS = "The other cards may be played wherever they fit"
# Each change to the plainest rules, and every sentence that it brings to the card.
CHANGES = [
    (
        {"target": 5000},
        [
            "The game ends after four rounds or after the round in which a side reaches 5,000, whichever "
            "comes first."
        ],
    ),
    (
        {"tie": "extra_round", "decks": 1},
        [
            "Use one deck, jokers included.",
            "The highest total wins, and a tie for first means one more round.",
        ],
    ),
    ({"sides": {"sizes": [3, 2], "most": 2}}, ["Two teams of two or three play."]),
    ({"sides": {"sizes": [1, 2], "most": 2}}, ["Play as individuals or in teams of two.", "Two sides play."]),
    ({"sides": {"sizes": 2, "most": 3}}, ["Play in teams of two.", "Up to three sides play."]),
    ({"sides": {"sizes": 1}}, ["Play as individuals."]),
    (
        {"deal": {"piles": [11, 13], "passing": "across"}},
        [
            "Each player gets two piles of 11 and 13 cards: a hand to play first, and a foot.",
            "Piles pass across.",
        ],
    ),
    (
        {"deal": {"piles": [9, 9, 9], "passing": ["left", "none"]}},
        ["Each player gets three piles of 9 cards.", "Which way the piles go changes with the round."],
    ),
    (
        {"turn": {"draw": 1, "foot_at_once": False}},
        [f"Draw one card from the deck. {DISCARD}", "When your hand runs out, start your foot next turn."],
    ),
    ({"turn": {"draw": [2, 3]}}, [f"Draw as many cards as the round allows from the deck. {DISCARD}"]),
    (
        {"turn": {"foot_at_once": True}},
        [
            "If your hand runs out without a discard, play your foot at once. If you discard its last card, "
            "start your foot next turn."
        ],
    ),
    (
        {"meld": {"max_wilds": 0, "natural_set": True}},
        [f"{START}.", "A set may hold no wild cards.", "At least one of its sets must hold three naturals."],
    ),
    (
        {"meld": {"natural_set": True}},
        ["At least one of its sets must hold three naturals. That set may hold wild cards as well."],
    ),
    (
        {"meld": {"max_wilds": 1}},
        [f"{START}, or with two naturals and a wild card.", "A set may hold at most one wild card."],
    ),
    (
        {"meld": {"may_turn_dirty": True, "wild_sets": True}},
        ["A clean set may turn dirty.", "Wild cards alone can make a set."],
    ),
    (
        {"meld": {"may_turn_dirty": False, "threes": "black3"}},
        ["A clean set must stay clean.", "Black threes may be melded, but no other threes."],
    ),
    (
        {"meld": {"threes": ["red3", "black3"]}},
        ["Red threes and black threes may be melded, in sets of one color."],
    ),
    (
        {"meld": {"minimum": [50, 90], "then_add": 30}},
        [f"{OPENING} the round’s opening meld.", "After round 2, that rises by 30 each round."],
    ),
    ({"meld": {"minimum": None, "by_score": [[0, 60]]}}, [f"{OPENING} 60 points."]),
    ({"meld": {"then_add": 30}}, ["After round 1, that rises by 30 each round."]),
    (
        {"meld": {"minimum": None, "by_score": [[0, 50], [900, 90]]}},
        [
            f"{OPENING} the opening meld for your side’s score.",
            "If partners change, the higher of their scores counts.",
        ],
    ),
    ({"meld": {"opened_by": "one_player"}}, ["One player opens for the whole side, from their own hand."]),
    ({"meld": {"opened_by": "each_player"}}, ["Each player must make an opening meld of their own."]),
    (
        {"book": {"add": "nothing", "one_per_rank": True}},
        ["Nothing may be added to a closed book.", "A side may not start a second book of the same rank."],
    ),
    (
        {"book": {"add": "any", "one_per_rank": False}},
        [
            "Matching naturals and wild cards may be added to a closed book.",
            "Once a book is closed, a side may start another of the same rank.",
        ],
    ),
    ({"pile": {"take": "never"}}, ["Discards are dead: the pile is never taken."]),
    (
        {"pile": {"take": "some", "cards": 1, "naturals": 0}},
        ["In place of drawing, you may take the top card.", "You need no matching cards in your hand."],
    ),
    (
        {"turn": {"draw": 2}, "pile": {"take": "all", "blocked_by": ["wild", "three"]}},
        [
            f"Draw two cards from the deck, or take from the discard pile. {DISCARD}",
            "In place of drawing, you may take the whole pile.",
            f"{TOP_CARD} in a new set with two naturals of its rank from your hand.",
            "You may not take it when the top card is a three or is wild.",
            f"{OTHERS} or kept in your hand.",
        ],
    ),
    (
        {
            "book": {"add": "any"},
            "pile": {
                "take": "some",
                "cards": 2,
                "naturals": 1,
                "onto_open_set": True,
                "made_up_from_deck": True,
            },
        },
        [
            "Matching naturals and wild cards may be added to a closed book.",
            "In place of drawing, you may take the top two cards.",
            f"{TOP_CARD} on one of your side’s open sets or in a new set with one natural of its rank from "
            "your hand.",
            f"{OTHERS}, closed books included, or kept in your hand.",
            "If the pile is short, make it up from the deck.",
        ],
    ),
    (
        {"go_out": {"needs": [{"clean": 1}, {"clean": 2}], "bonus": [100, 200]}},
        [
            "What your side needs first changes with the round.",
            "The bonus for going out changes with the round.",
        ],
    ),
    (
        {"go_out": {"needs_by_players": {"2": [], "3": {"clean": 1}}}},
        [
            "With 2 players at the table, it needs nothing.",
            "With 3 players at the table, it needs 1 clean book.",
        ],
    ),
    (
        {"go_out": {"needs_by_players": {"6": [{}, {"clean": 2}]}}},
        ["With 6 players at the table, it needs nothing in round 1; 2 clean books in round 2 and after."],
    ),
    (
        {"go_out": {"ask_partner": True, "partner_in_foot": True}},
        ["You and your partners must all be playing from the foot.", "Ask your partners first."],
    ),
    (
        {"books": {"clean": {"made_of": "7", "when": {"dirty": 1}, "most": 2}}},
        ["Clean books (all sevens): 500 each with 1 dirty book, or else nothing, and at most two a round."],
    ),
    (
        {"extras": {"laid": {"points": 100, "card": "red3", "when": {"clean": 1}, "otherwise": -100}}},
        ["Laid (red threes): 100 each with 1 clean book, or else −100 each."],
    ),
    (
        {"extras": {"red_three": {"points": -5, "card": "red3"}, "cut": {"points": 5}}},
        ["Red three: −5 each.", "Cut: 5 each."],
    ),
    (
        {"bonuses": {"big": {"points": 9, "when": {"clean": 5}}}},
        ["Big: 9 once a round, if your side counts 5 clean books."],
    ),
    (
        {"bonuses": {"big": {"points": 9, "when": {"clean": 5}, "repeats": True}}},
        ["Big: 9 each time that your side counts 5 clean books."],
    ),
    ({"melded": "outside_books"}, ["Add the value of the cards on the table that are not in closed books."]),
    ({"melded": "none"}, ["Cards on the table add nothing of their own."]),
]
PLAINEST = said(small_rules())


@pytest.mark.parametrize(("changes", "new"), CHANGES, ids=range(len(CHANGES)))
def test_each_rule_brings_its_own_sentence_and_no_other(changes, new):
    assert [sentence for sentence in said(small_rules(**changes)) if sentence not in PLAINEST] == new
