import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rule_card.sections import rule_card
from tests.made_up_rules import small_rules

BOTH_SHEETS = [
    "The game ends after four",
    "Jokers and deuces are wild",
    "Draw two cards",
    "play your foot at once",
    "One player opens for the whole side",
    "Only card values count",
    "A set of 7 cards",
    "but wild cards may not",
    "no sets of wild cards",
    "Threes are never melded",
    "nobody out",
    "Red threes caught: −300 each",
    "Subtract the cards caught",
]
TOPEKA = [
    "teams or as individuals",
    "two piles of 13",
    "must hold three naturals. That set may hold wild cards as well",
    "two naturals and up to two wild cards",
    "Clean books (no wild cards): 500",
    "Dirty books (with wild cards): 300",
    "not start a second book",
    "Discards are dead",
    "3 clean books and 3 dirty books",
    "with or without a last discard",
    "Ask your partners",
    "Going out scores 100",
    "those in closed books too",
]
PACHUNKA = [
    "Two teams of two",
    "four decks",
    "two piles of 11",
    "to the left and one to the right",
    "Pick up 22: 200 each, and each player can have one",
    "two naturals and a wild card",
    "more natural cards than wild cards",
    "may turn dirty",
    "A set of 7 cards is closed.",
    "or take from the discard pile",
    "Dirty sets (with wild cards): 200",
    "top three cards",
    "open sets or in a new set with two naturals",
    "is a three or matches one of your side’s closed sets",
    "closed sets included",
    "make it up from the deck",
    "may start another",
    "2 clean sets and 3 dirty sets",
    "all be playing from the foot",
    "Going out scores 200",
    "every card on the board",
]


def sentences(rules):
    return " ".join(sentence for section in rule_card(rules) for sentence in section.sentences)


def table(rules, heading):
    [found] = [section.table for section in rule_card(rules) if section.heading == heading]
    return [" | ".join(row) for row in (found.columns, *found.rows)]


@pytest.mark.parametrize(("name", "facts"), [("topeka", TOPEKA), ("pachunka", PACHUNKA)])
def test_the_card_says_all_that_the_groups_sheet_says(name, facts):
    said = sentences(presets()[name])
    assert [fact for fact in BOTH_SHEETS + facts if fact not in said] == []


def test_topekas_tables_give_the_rounds_and_the_card_values():
    rules = presets()["topeka"]
    assert table(rules, "Hand by hand")[1:] == [
        *("1 | 50 | Left", "2 | 90 | Right", "3 | 120 | Across", "4 | 150 | Stay")
    ]
    assert table(rules, "Card values")[1:] == [
        *("Joker | 50", "Deuce | 20", "Ace | 20", "King to 8 | 10", "7 to 4 | 5"),
        *("Red three | −300 if caught", "Black three | 0"),
    ]


def test_a_list_by_round_repeats_its_last_entry():
    rules = small_rules(meld={"minimum": [50, 90, 120]}, go_out={"bonus": [100, 200]})
    assert table(rules, "Round by round") == [
        *("Round | Opening meld | Bonus for going out", "1 | 50 | 100", "2 | 90 | 200", "3 on | 120 | 200")
    ]


def test_an_opening_meld_by_score_has_a_table_of_its_own():
    assert table(presets()["race-to-10000"], "The opening meld")[1:3] == [
        *("Under 2,500 | 50", "2,500 or more | 90")
    ]


def test_the_card_is_silent_where_the_rules_are():
    said = sentences(small_rules())
    assert [word for word in ("deck", "pile", "discard", "partner", "added", "team") if word in said] == []


def test_the_sections_follow_the_order_of_play():
    assert [(section.heading, section.line_by_line) for section in rule_card(presets()["topeka"])] == [
        *(
            (heading, False)
            for heading in ("The game", "Hand by hand", "The deal", "Your turn", "Sets and books")
        ),
        *(
            (heading, False)
            for heading in ("The opening meld", "The discard pile", "Going out", "Card values")
        ),
        ("Scoring", True),
        ("Notes", True),
    ]
    assert rule_card(presets()["pachunka"])[4].heading == "Sets"


@pytest.mark.parametrize(
    ("changes", "rows"),
    [
        (
            {"turn": {"draw": [2, 3]}, "deal": {"passing": "left"}},
            ["Round | Cards drawn", "1 | 2", "2 on | 3"],
        ),
        ({"deal": {"passing": ["left", "none"]}, "rounds": 2}, ["Round | Piles go", "1 | Left", "2 | Stay"]),
        ({"go_out": {"needs": [{}, {"clean": 1}]}}, ["Round | To go out", "1 | —", "2 on | 1 clean book"]),
        ({"meld": {"minimum": [50, 90], "then_add": 30}}, ["Round | Opening meld", "1 | 50", "2 | 90"]),
        (
            {"turn": {"draw": [2, 3]}, "rounds": None, "target": 9},
            ["Round | Cards drawn", "1 | 2", "2 on | 3"],
        ),
        ({"turn": {"draw": [2, 3]}, "rounds": 1}, ["Round | Cards drawn", "1 | 2"]),
        (
            {"turn": {"draw": [2, 3]}, "rounds": 1, "tie": "extra_round"},
            ["Round | Cards drawn", "1 | 2", "2 | 3"],
        ),
    ],
)
def test_the_table_of_rounds_has_what_changes_for_the_rounds_that_can_be_played(changes, rows):
    assert table(small_rules(**changes), "Round by round") == rows


def test_two_steps_of_the_opening_meld_make_a_table():
    rules = small_rules(meld={"minimum": None, "by_score": [[0, 50], [900, 90]]})
    assert table(rules, "The opening meld") == [
        "Score so far | Opening meld",
        "Under 900 | 50",
        "900 or more | 90",
    ]


@pytest.mark.parametrize(
    ("changes", "threes"),
    [
        ({}, ["Red three | −100 if caught", "Black three | −5 if caught"]),
        (
            {"meld": {"threes": "black3"}, "extras": {"red_threes": {"points": -500}}},
            ["Red three | 100, or −500 if caught", "Black three | 5"],
        ),
    ],
)
def test_a_three_that_is_never_melded_only_costs(changes, threes):
    head, *_, red, black = table(small_rules(cards={"red3": 100, "black3": 5}, **changes), "Card values")
    assert [head, red, black] == ["Card | Points", *threes]


@pytest.mark.parametrize("rules", presets().values(), ids=presets())
def test_each_reading_that_a_preset_assumes_is_marked_once(rules):
    assert repr(rule_card(rules)).count("(assumed)") == len(rules.assumed)
    assert "ssumed" not in repr(rule_card(rules.unmarked()))


def test_the_sheet_s_own_rules_are_not_marked():
    card = repr(rule_card(presets()["topeka"]))
    assert "Threes are never melded (assumed)." in card
    assert "Matching naturals may be added to a closed book, but wild cards may not." in card
