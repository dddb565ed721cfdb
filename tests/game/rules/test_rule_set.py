import re

import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import read_rules
from tests.made_up_rules import SMALL, small_rules

BY_SCORE = {"minimum": None, "by_score": [[0, 50], [2500, 90]]}


def clean(**keys):
    return {"books": {"clean": keys}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "These rules were written by a newer scorekeeper"),
        ({"format": True}, "format: This must be the number 1"),
        ({"name": None}, "name: This is missing."),
        ({"name": " "}, "name: This can't be empty."),
        ({"name": "\u200b"}, "name: This can't be empty."),
        (clean(when={"dirty": 1.5}), "books.clean.when.dirty: This must be a whole number"),
        ({"name": 7}, 'name: This must be text in quotes, not "7".'),
        ({"name": "x" * 81}, "name: This is too long. The most is 80 letters."),
        ({"rounds": None}, "rounds: Say when the game ends"),
        ({"rounds": "4"}, "rounds: This must be a whole number without quotes"),
        ({"rounds": True}, "rounds: This must be a whole number"),
        ({"rounds": 0}, 'rounds: "0" is too small. The least is 1.'),
        ({"rounds": 101}, 'rounds: "101" is too large. The most is 100.'),
        ({"rounds": None, "round": 4}, 'round: "round" is not a known key. Did you mean "rounds"?'),
        ({"max_wilds": 2}, 'max_wilds: "max_wilds" belongs under [meld].'),
        ({"tie": "toss"}, 'tie: This must be "shared" or "extra_round", not "toss".'),
        ({"notes": ["x"] * 41}, "notes: This has too many entries. The most is 40."),
        ({"words": {"book": " "}}, "words.book: This can't be empty."),
        ({"cards": 5}, "cards: This must be a section that gives each card's value"),
        ({"cards": {"A": None, "joker": None}}, "cards: No value is given for A and joker."),
        ({"cards": {"red3": -300}}, "cards.red3: A value is a whole number from 0 to 100,000"),
        ({"cards": {"8": 5}}, "cards.8: The eight is given two values, 10 and 5."),
        ({"cards": {"2-5": 5}}, 'cards.2-5: "2-5" is not a range of cards.'),
        ({"meld": 50}, "meld: This must be a section of keys and values"),
        ({"meld": {"decks": 4}}, 'meld.decks: "decks" belongs at the top'),
        ({"meld": {"minimum": None}}, 'meld.minimum: Give the opening meld as "minimum" or as "by_score"'),
        ({"meld": {"by_score": [[0, 50]]}}, "meld.minimum: Give the opening meld as"),
        ({"meld": {"minimum": [50, -90]}}, 'meld.minimum, entry 2: "-90" is too small.'),
        ({"meld": BY_SCORE | {"then_add": 30}}, 'meld.then_add: "then_add" goes with "minimum"'),
        (
            {"meld": BY_SCORE | {"by_score": [[9, 5], [0, 5]]}},
            "meld.by_score: List the scores from the lowest",
        ),
        ({"meld": BY_SCORE | {"by_score": [[0]]}}, "meld.by_score: A number is missing here."),
        ({"meld": {"wild_sets": "yes"}}, "meld.wild_sets: This must be true or false"),
        ({"meld": {"threes": ["4"]}}, 'meld.threes: "4" is not a three.'),
        ({"pile": {"take": "some"}}, 'pile.cards: "cards" says how many are taken'),
        ({"books": [1]}, "books: This must be a section of keys and values"),
        ({"books": {f"b{n}": {"points": 1} for n in range(19)}}, "books: This has too many entries."),
        ({"books": {"my book": {"points": 1}}}, "books.my book: A key is up to 40 letters"),
        ({"books": {"left": {"points": 1}}}, 'books.left: "left" already means something else.'),
        ({"books": {"Clean": {"points": 1}}}, 'books.Clean: "Clean" is given twice.'),
        ({"extras": {"clean": {"points": 1}}}, 'extras.clean: "clean" already means something else.'),
        (clean(pionts=1), 'books.clean.pionts: "pionts" is not a known key. Did you mean "points"?'),
        (clean(points=None, pionts=1), 'books.clean.pionts: "pionts" is not a known key.'),
        (clean(most="all"), 'books.clean.most: This must be a number from 1 to 1,000, or "players"'),
        (clean(most=0), "books.clean.most: This must be a number from 1"),
        ({"go_out": {"needs_by_players": {"0": {}}}}, 'go_out.needs_by_players.0: "0" is not a number of'),
        ({"go_out": {"needs_by_players": {"161": {}}}}, 'go_out.needs_by_players.161: "161" is not a number'),
        ({"books": {"x" * 41: {"points": 1}}}, f"books.{'x' * 40}…: A key is up to 40 letters"),
        (
            {"cards": {"joker": 100_001}},
            'cards.joker: A value is a whole number from 0 to 100,000, not "100001".',
        ),
        ({"format": 0}, 'format: This must be the number 1 without quotes, not "0".'),
        ({"meld": BY_SCORE | {"by_score": [[0, 5], [0, 9]]}}, "meld.by_score: List the scores"),
        ({"pile": {"take": "all", "cards": 3}}, 'pile.cards: "cards" says how many are taken'),
        ({"go_out": {"needs_by_players": {"6": {"x": 1}}}}, 'go_out.needs_by_players.6.x: "x" is not a book'),
        ({"extras": {"cut": {"points": 1, "when": {"x": 1}}}}, 'extras.cut.when.x: "x" is not a book'),
        ({"bonuses": {"big": {"points": 1, "when": {"x": 1}}}}, 'bonuses.big.when.x: "x" is not a book'),
        (clean(made_of="gold"), 'books.clean.made_of: This must be "naturals", "mixed", "wilds" or a card'),
        (clean(otherwise=5), 'books.clean.otherwise: "otherwise" needs a "when"'),
        (clean(when={"dirt": 1}), 'books.clean.when.dirt: "dirt" is not a book or an extra. Did you mean'),
        ({"bonuses": {"big": {"points": 1, "when": {}}}}, "bonuses.big.when: Say what earns this bonus"),
        ({"go_out": {"bonus": []}}, "go_out.bonus: This can't be empty."),
        ({"go_out": {"needs": {"clean+wild": 1}}}, 'go_out.needs.clean+wild: "wild" is not a book'),
        ({"go_out": {"needs_by_players": {"x": {}}}}, 'go_out.needs_by_players.x: "x" is not a number of'),
    ],
)
def test_a_refusal_names_the_key_and_the_cause(changes, message):
    with pytest.raises(Refused, match="^" + re.escape(message)):
        small_rules(**changes)


def test_rules_are_a_section_of_keys():
    with pytest.raises(Refused, match=r"^This must be a section of keys and values"):
        read_rules([])


def test_a_refusals_path_leads_to_the_entry_at_fault():
    with pytest.raises(Refused) as refused:
        small_rules(meld={"minimum": [50, -90]})
    assert refused.value.path == ("meld", "minimum", 1)


def test_keys_and_words_have_one_spelling():
    rules = small_rules(
        tie="Extra round",
        words={"book": "Set"},
        books={"Wild": {"points": 1500}},
        go_out={"needs": {"Clean + WILD": 2}},
    )
    assert (rules.tie, rules.label("wild")) == ("extra_round", "Wild sets")
    assert rules.go_out.needs == ({"clean+wild": 2},)


def test_the_opening_meld_rises_past_the_end_of_its_list():
    meld = small_rules(meld={"minimum": [50, 90], "then_add": 30}).meld
    assert [meld.needs(number, 0) for number in (1, 2, 3, 4)] == [50, 90, 120, 150]


def test_the_opening_meld_by_score_is_the_last_step_reached():
    meld = small_rules(meld=BY_SCORE).meld
    assert [meld.needs(1, score) for score in (-5, 2495, 2500)] == [50, 50, 90]


def test_the_number_of_players_replaces_what_going_out_takes():
    out = small_rules(go_out={"needs": {"clean": 1}, "needs_by_players": {"6": {"clean": 3}}}).go_out
    assert (out.needs_in(1, 4), out.needs_in(2, 6)) == ({"clean": 1}, {"clean": 3})


def test_values_at_their_limits_are_taken():
    rules = small_rules(
        format=1,
        cards={"joker": 100_000, "2": 0},
        books={"clean": {"most": 1}, "dirty": {"most": 1000}, "x" * 40: {"points": 1}},
        bonuses={"clean": {"points": 1, "when": {"clean": 1}}},
        go_out={"needs_by_players": {"1": {}, "160": {}}},
    )
    assert ([book.most for book in rules.books.values()], rules.cards["joker"]) == ([1, 1000, None], 100_000)


@pytest.mark.parametrize("given", [2, "1"])
def test_a_format_that_is_not_ours_is_refused_at_its_key(given):
    with pytest.raises(Refused) as refused:
        small_rules(format=given)
    assert refused.value.path == ("format",)


def test_rules_are_written_back_as_the_shortest_file_that_says_the_same():
    cards = {"joker": 0, "2": 20, "A": 20, "8-K": 10, "4-7": 5, "black3": 5}
    rules = small_rules(cards=cards | {"red3": 0}, tie="shared")
    assert rules.as_data() == SMALL | {"format": 1, "cards": cards, "meld": {"minimum": [50]}}


def test_choices_in_a_list_are_read_in_any_letter_case_too():
    assert small_rules(deal={"passing": ["Left", "left-and-right."]}).deal.passing == (
        "left",
        "left_and_right",
    )


def test_every_line_of_a_tally_has_a_label():
    rules = small_rules(
        books={"7s": {"points": 1}, "wild_book": {"points": 1}}, extras={"late-foot": {"points": 1}}
    )
    assert [rules.label(key) for key in ("7s", "wild_book", "late-foot", "note")] == [
        *("Books of 7s", "Wild book", "Late foot", "Note")
    ]


@pytest.mark.parametrize(
    ("key", "extra", "threes"),
    [
        ("slips", {}, []),
        ("slips", {"card": "black3"}, ["black3"]),
        ("slips", {"label": "Red 3"}, ["red3"]),
        ("black_threes", {}, ["black3"]),
        ("slips", {"label": "3's held"}, ["red3", "black3"]),
    ],
)
def test_the_threes_that_an_extra_counts_follow_its_card_or_else_its_key_and_label(key, extra, threes):
    assert list(small_rules(extras={key: {"points": -1} | extra}).caught_extras) == threes


def test_a_condition_may_say_true_for_one():
    assert small_rules(go_out={"needs": {"clean": True}}).go_out.needs == ({"clean": 1},)


def test_a_three_is_caught_only_under_an_extra_that_costs():
    assert small_rules(extras={"red_threes": {"points": 0}}).caught_extras == {}
