import pytest

from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import read_round
from tests.game.made_up import BOOKS, PACHUNKA, TOPEKA, rules_with

OUT = {"clean": 3, "dirty": 3, "melded": 685, "went_out": True}
LAID = {"red_threes_laid": {"points": 100}}
CAUGHT = {"red_threes": {"points": -500}}
ODD_THREES = {"black3": 1, "red3": 2}
TENS = rules_with(cards={"4-7": 10})
GAPS = rules_with(cards={"4-7": 15, "8-K": 20})
ONE_DECK = rules_with(decks=1, extras=LAID | CAUGHT)
LOOSE = rules_with(decks=1, melded="outside_books")
BY_PLAYERS = rules_with(go_out={"needs": {"clean": 2}, "needs_by_players": {"6": {"clean": 1}}})


def ask(rules, *tallies, sizes=(2, 2), number=1):
    """The questions for each side. Sides without a tally here have an empty one."""
    data = [*tallies, *[{}] * (len(sizes) - len(tallies))]
    return ask_about_round(rules, read_round(rules, len(sizes), data), number, sizes)


def keys(asked):
    return [[question.key for question in side] for side in asked]


@pytest.mark.parametrize(
    ("rules", "tally", "key", "text"),
    [
        (TOPEKA, {"melded": 683}, "melded", "Card points come in fives. Did you mean 685?"),
        # A deck is 2 × 50 + 8 × 20 + 24 × 10 + 16 × 5 = 580.
        (TOPEKA, {"melded": 8 * 580 + 5}, "melded", "4,645 is more than all the cards of eight decks."),
        (TOPEKA, {"left": 3035}, "left", "3,035 is more than all the cards of four decks."),
        (TOPEKA, {"red_threes": 35}, "red_threes", "35 red threes caught is a great many."),
        (TOPEKA, {"red_threes": 25}, "red_threes", "is a great many."),
        (TOPEKA, {"left": 4 * 580 + 5}, "left", "of four decks."),
        (TOPEKA, {"clean": 1}, "melded", "Did you count the cards in the book too?"),
        (TOPEKA, {"clean": 2}, "melded", "Did you count the cards in the books too?"),
        (
            rules_with(extras={"cut": {"points": 5, "most": 3}}),
            {"cut": 4},
            "cut",
            "A side can have at most 3",
        ),
        (ONE_DECK, {"melded": {"A": 5}}, "melded", "only 4 aces,"),
        (
            ONE_DECK,
            {"melded": {"8-K": 24, "4-7": 16}, "left": {"7": 1}},
            "melded",
            "only 16 cards from 4 to 7,",
        ),
        (TOPEKA, {"clean": 35}, "clean", "35 clean books is a great many."),
        (TOPEKA, {"left": 42085}, "left", "Is there a digit too many?"),
        (TOPEKA, {"left": -31}, "left", "Card points come in fives. Did you mean 30?"),
        (TOPEKA, {"melded": [400, 283]}, "melded", "Did you mean 285 for 283?"),
        (TOPEKA, {"melded": [13, 13]}, "melded", "Did you mean 15 for 13?"),
        (TENS, {"melded": 685}, "melded", "Card points come in tens. Did you mean 680 or 690?"),
        (GAPS, {"left": 25}, "left", "No cards add up to 25. Did you mean 20 or 30?"),
        (
            rules_with(cards={"joker": 60, "2": 30, "A": 30, "8-K": 9, "4-7": 3}),
            {"left": 7},
            "left",
            "No cards",
        ),
        (rules_with(extras={"cut": {"points": 25}}), {"cut": 50}, "cut", "50 is the points for 2 cuts."),
        (ONE_DECK, {"melded": {"4": 5}}, "melded", "only 4 fours"),
        (rules_with(cards=ODD_THREES), {"melded": 51}, "melded", "Did you mean 50?"),
        (rules_with(cards={"red3": 2}, extras=CAUGHT), {"left": 12}, "left", "Did you mean 10?"),
        (rules_with(cards={"red3": 2}, extras=CAUGHT), {"melded": 12}, "melded", "Did you mean 10?"),
        (TOPEKA, OUT | {"melded": 205}, "melded", "6 books come to at least 210, but this is 205."),
        (PACHUNKA, {"clean": 1}, "melded", "The cards in 1 set come to at least 35, but this is 0."),
        (TOPEKA, {"clean": 1, "melded": {"4": 6}}, "melded", "at least 35, but this is 30."),
        (rules_with(book={"size": 8}), {"dirty": 1, "melded": 35}, "melded", "at least 40"),
        (TOPEKA, OUT | {"clean": 2}, "went_out", "This side needs 1 more clean book."),
        (PACHUNKA, OUT | {"dirty": 1}, "went_out", "Going out takes 2 clean sets and 3 dirty sets."),
        (TOPEKA, OUT | {"clean": 500}, "clean", "500 is the points for 1 clean book. Enter how many"),
        (PACHUNKA, OUT | {"dirty": 600}, "dirty", "600 is the points for 3 dirty sets."),
        (PACHUNKA, {"perfect_deal": 200}, "perfect_deal", "200 is the points for 1 × Pick up 22."),
        (TOPEKA, {"red_threes": 600}, "red_threes", "600 is the points for 2 red threes caught."),
        (TOPEKA, {"red_threes": 50}, "red_threes", "50 looks like points."),
        (rules_with(extras={"red_threes": {"points": -5}}), {"red_threes": 50}, "red_threes", "for 10 red"),
        (rules_with(books={"clean": {"points": 0}}), {"clean": 50}, "clean", "50 looks like points."),
        (PACHUNKA, {"perfect_deal": 3}, "perfect_deal", "A side of 2 players can have at most 2 ×"),
        (rules_with(extras={"cut": {"points": 5, "most": 1}}), {"cut": 2}, "cut", "at most 1 cut, not 2."),
        (TOPEKA, {"left": {"R3": 1}}, "left", 'Count red threes under "Red threes caught"'),
        (PACHUNKA, {"red_threes": 9}, "red_threes", "4 decks hold only 8 red threes, but this takes 9."),
        (PACHUNKA, {"melded": {"joker": 5, "*": 4}}, "melded", "only 8 jokers"),
        (PACHUNKA, {"melded": {"K": 7}, "left": {"K": 10}}, "left", "only 16 kings, but this takes 17."),
        (ONE_DECK, {"melded": {"8-K": 25}}, "melded", "1 deck holds only 24 cards from 8 to K"),
        (ONE_DECK, {"melded": {"8-10": 12, "10-Q": 9}}, "melded", "only 20 cards from 8 to Q"),
        (ONE_DECK, {"red_threes_laid": 2, "red_threes": 1}, "red_threes_laid", "only 2 red threes"),
        (rules_with(decks=1, extras={"threes": {"points": -5}}), {"threes": 5}, "threes", "only 4 threes"),
        # A deck melds 2 jokers, 8 twenties, 24 tens and 16 fives: 50 cards and 580 points.
        (ONE_DECK, {"melded": 585}, "melded", "only 580 points"),
        (ONE_DECK, {"melded": 200, "left": 385}, "left", "only 580 card points, but this takes 585."),
        (ONE_DECK, {"clean": 5, "dirty": 3, "melded": 400}, "clean", "only 50 cards for books"),
        (ONE_DECK, {"clean": 7, "melded": 400, "left": {"K": 2}}, "clean", "but this takes 51."),
        (LOOSE, {"clean": 7, "melded": {"K": 3}}, "clean", "but this takes 52."),
        (LOOSE, {"clean": 1, "melded": 550}, "melded", "but this takes 585."),
        (PACHUNKA, {"dirty": 25, "melded": 2000}, "dirty", "only 24 wild cards"),
        (PACHUNKA, {"clean": 26, "melded": 1500}, "clean", "only 176 natural cards for sets"),
        (
            rules_with(decks=2, books={"wild": {"points": 1500, "made_of": "wilds"}}),
            {"wild": 2, "melded": 400},
            "wild",
            "only 12 wild cards, but this takes 14.",
        ),
    ],
)
def test_a_slip_raises_one_question_beside_its_field(rules, tally, key, text):
    asked = ask(rules, tally, {"melded": 60} if "melded" not in tally else {})
    assert keys(asked) == [[key], []]
    assert text in asked[0][0].text


@pytest.mark.parametrize(
    ("rules", "tally"),
    [
        (TOPEKA, OUT | {"left": 35, "red_threes": 1}),
        (TOPEKA, OUT | {"melded": [200, 10]}),
        (TOPEKA, {"points": 3151, "went_out": True}),
        (TOPEKA, {"red_threes": 24, "adjustment": 3}),
        (TOPEKA, {"left": {"red3": 0, "black3": 2}}),
        (GAPS, {"left": 35}),
        (TOPEKA, {"melded": 8 * 580, "left": 4 * 580}),
        (rules_with(extras={"threes": {"points": -5}, "cut": {"points": 50}}), {"threes": 30, "cut": 30}),
        (rules_with(decks=20), {"clean": 25, "melded": 8 * 580 + 5}),
        (rules_with(cards=dict.fromkeys(["joker", "2", "A", "8-K", "4-7"], 0)), {"clean": 1}),
        (PACHUNKA, {"dirty": 24, "melded": 2000}),
        (rules_with(melded="none", decks=1), {"clean": 2, "melded": 9999}),
        (LOOSE, {"clean": 2}),
        (rules_with(cards=ODD_THREES), {"left": 3}),
        (rules_with(cards=ODD_THREES, extras=LAID), {"melded": 52, "left": {"red3": 1}}),
        (rules_with(cards=ODD_THREES, meld={"threes": "black3"}), {"clean": 1, "melded": 7}),
        (rules_with(books=BOOKS | {"threes": {"points": 900, "made_of": "black3"}}), {"threes": 1}),
        (rules_with(extras={"cards_in_foot": {"points": -10}}), {"cards_in_foot": 50}),
        (rules_with(extras={"chips": {"points": 100, "most": 60}}), {"chips": 60}),
        (PACHUNKA, {"perfect_deal": 2, "red_threes": 8}),
        (ONE_DECK, {"clean": 7, "melded": 580}),
        (ONE_DECK, {"clean": 7, "melded": {"joker": 2, "2": 4, "A": 4, "8-K": 24, "4-7": 16}}),
        (ONE_DECK, {"red_threes_laid": 2, "melded": {"red3": 2}}),
        (rules_with(cards=ODD_THREES, extras={"red_threes": {"points": 0}}), {"melded": 52}),
    ],
)
def test_a_tally_that_can_really_happen_raises_none(rules, tally):
    assert ask(rules, tally) == ((), ())


def test_each_pile_is_checked_by_itself_even_if_the_slips_cancel():
    assert keys(ask(TOPEKA, {"melded": [402, 283]})) == [["melded", "melded"], []]


def test_cards_that_run_out_across_the_table_are_asked_of_each_side_that_has_some():
    asked = ask(PACHUNKA, {"red_threes": 5}, {}, {"red_threes": 4}, sizes=(2, 2, 2))
    assert keys(asked) == [["red_threes"], [], ["red_threes"]]
    assert asked[2][0].text == "4 decks hold only 8 red threes, but the sides together have 9."


def test_a_side_that_is_over_the_decks_by_itself_is_the_only_one_asked():
    assert keys(ask(PACHUNKA, {"melded": 420}, {"melded": 6850})) == [[], ["melded"]]


def test_a_field_with_a_question_gets_no_second_one_about_the_decks():
    assert keys(ask(PACHUNKA, {"melded": 6853})) == [["melded"], []]


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ({}, []),
        ({"left": {"K": 0}}, []),
        ({"left": 35}, ["left"]),
        ({"left": {"black3": 1}}, ["left"]),
        ({"red_threes": 1}, ["red_threes"]),
    ],
)
def test_a_lone_player_who_goes_out_holds_no_cards(held, asked):
    assert keys(ask(TOPEKA, OUT | held, held, sizes=(1, 1))) == [asked, []]


def test_a_lone_player_who_goes_out_is_asked_whose_cards_they_are():
    [asked, _] = ask(TOPEKA, OUT | {"left": 5, "red_threes": 1}, sizes=(1, 1))
    assert [question.text for question in asked] == [
        "A player who goes out has no cards left. Are these someone else's?",
        "A player who goes out is caught with no threes. Are these someone else's?",
    ]


def test_a_lone_player_who_goes_out_may_have_laid_threes_down():
    assert ask(ONE_DECK, {"went_out": True, "red_threes_laid": 1}, sizes=(1, 1)) == ((), ())


def test_most_for_each_player_follows_the_side_s_own_size():
    twice = {"perfect_deal": 2}
    assert keys(ask(PACHUNKA, twice, twice, sizes=(2, 1))) == [[], ["perfect_deal"]]


@pytest.mark.parametrize(
    ("clean", "sizes", "asked"),
    [(1, (3, 3), []), (1, (2, 2), ["went_out"]), (1, (3,), []), (0, (3,), ["went_out"])],
)
def test_going_out_follows_the_players_at_the_table_where_they_are_known(clean, sizes, asked):
    assert keys(ask(BY_PLAYERS, {"clean": clean, "melded": 100, "went_out": True}, sizes=sizes))[0] == asked


def test_going_out_follows_the_round():
    rules = rules_with(go_out={"needs": [{"clean+dirty": 6}, {"clean": 4}]})
    assert [keys(ask(rules, OUT, number=number))[0] for number in (1, 2)] == [[], ["went_out"]]


def test_a_side_with_every_red_three_is_no_more_to_blame_than_a_side_with_one():
    assert keys(ask(PACHUNKA, {"red_threes": 8}, {"red_threes": 1})) == [["red_threes"], ["red_threes"]]


def test_a_side_is_asked_about_the_decks_once():
    assert keys(ask(PACHUNKA, {"red_threes": 9, "melded": 6850})) == [["red_threes"], []]


def test_a_side_with_unknown_opponents_may_have_sat_at_a_table_with_no_condition():
    rules = rules_with(go_out={"needs_by_players": {"2": {"clean": 3}}})
    assert ask(rules, {"went_out": True}, sizes=(2,)) == ((),)


def test_a_count_within_its_cap_does_not_hide_a_slip_further_down_the_form():
    rules = rules_with(extras={"cut": {"points": 5, "most": 1}, "deal": {"points": 5, "most": 1}})
    assert keys(ask(rules, {"cut": 1, "deal": 2})) == [["deal"], []]


def test_cards_that_run_out_across_the_table_are_asked_about_where_each_side_has_most():
    assert keys(ask(ONE_DECK, {"melded": 5, "left": 300}, {"melded": 300})) == [["left"], ["melded"]]


def test_threes_count_toward_the_decks_however_they_were_entered():
    assert keys(ask(ONE_DECK, {"melded": {"red3": 3}})) == [["melded"], []]
    free = rules_with(decks=1, extras={"red_threes": {"points": 0}})
    assert ask(free, {"red_threes": 2, "melded": {"red3": 2}}) == ((), ())


def test_cards_that_are_only_ever_caught_add_to_the_points_in_the_decks():
    assert ask(rules_with(decks=1, cards={"black3": 5}), {"melded": 580, "left": 10}) == ((), ())


def test_a_red_three_that_may_be_counted_twice_is_asked_about_only_while_typing():
    tallies = read_round(TOPEKA, 2, [{"red_threes": 1, "left": 335}, {"red_threes": 2, "left": 335}])
    (twice,), nothing = ask_about_round(TOPEKA, tallies, 1, (2, 2))
    assert (twice.key, nothing) == ("left", ())
    assert "enter 35 if it does" in twice.text
    assert ask_about_round(TOPEKA, tallies, 1, (2, 2), typing=False) == ((), ())


def test_a_small_number_that_no_cards_add_up_to_is_taken_for_a_count():
    (question,), _ = ask(TOPEKA, {"left": 7})
    assert "not how many there are" in question.text
