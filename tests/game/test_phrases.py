import pytest

from scorekeeper.game.phrases import condition_in_words, count_in_words, passing_in_words
from tests.game.made_up import PACHUNKA, TOPEKA, rules_with


@pytest.mark.parametrize(
    ("section", "label", "one", "two"),
    [
        ("books", "Clean books", "1 clean book", "2 clean books"),
        ("books", "Clean Book", "1 clean book", "2 clean books"),
        ("books", "Clean", "1 clean book", "2 clean books"),
        ("books", "Books of sevens", "1 book of sevens", "2 books of sevens"),
        ("books", "Sevens", "1 book of sevens", "2 books of sevens"),
        ("books", "Red canastas (no wilds)", "1 red canasta (no wilds)", "2 red canastas (no wilds)"),
        ("extras", "Red threes caught", "1 red three caught", "2 red threes caught"),
        ("extras", "Red 3s laid down", "1 red 3 laid down", "2 red 3s laid down"),
        ("extras", "Red 3's", "1 red 3", "2 red 3s"),
        ("extras", "Perfect deal", "1 perfect deal", "2 perfect deals"),
        ("extras", "Foot never picked up", "1 foot never picked up", "2 feet never picked up"),
        ("extras", "RV bonus", "1 RV bonus", "2 RV bonuses"),
        ("extras", "Penalties", "1 penalty", "2 penalties"),
        ("extras", "Near misses", "1 near miss", "2 near misses"),
        ("extras", "Misdeals", "1 misdeal", "2 misdeals"),
        ("extras", "Dirties", "1 × Dirties", "2 × Dirties"),
        ("extras", "Pick up 22", "1 × Pick up 22", "2 × Pick up 22"),
        ("extras", "Cut the deck exactly", "1 × Cut the deck exactly", "2 × Cut the deck exactly"),
        ("extras", "Dealt exactly 22 cards", "1 × Dealt exactly 22 cards", "2 × Dealt exactly 22 cards"),
    ],
)
def test_any_label_reads_well_after_a_count(section, label, one, two):
    rules = rules_with(**{section: {"it": {"label": label, "points": 100}}})
    assert (count_in_words(rules, "it", 1), count_in_words(rules, "it", 2)) == (one, two)


@pytest.mark.parametrize(
    ("rules", "condition", "words"),
    [
        (TOPEKA, {"clean": 3, "dirty": 3}, "3 clean books and 3 dirty books"),
        (PACHUNKA, {"clean": 1, "dirty": 3}, "1 clean set and 3 dirty sets"),
        (TOPEKA, {"clean+dirty": 1}, "1 clean book or dirty book"),
        (TOPEKA, {"clean+dirty": 5, "clean": 1}, "5 clean books or dirty books, and 1 clean book"),
        (
            TOPEKA,
            {"clean": 1, "dirty": 2, "clean+dirty": 5},
            "1 clean book, 2 dirty books, and 5 clean books or dirty books",
        ),
        (TOPEKA, {"clean": 1, "went_out": 1}, "1 clean book and going out"),
        (TOPEKA, {"clean": 0, "dirty": 1}, "1 dirty book"),
        (TOPEKA, {}, ""),
    ],
)
def test_a_condition_is_said_in_the_table_s_words(rules, condition, words):
    assert condition_in_words(rules, condition) == words


def test_passing_follows_the_round():
    assert [passing_in_words(TOPEKA, number) for number in (1, 2, 3, 4)] == [
        "Piles pass to the left",
        "Piles pass to the right",
        "Piles pass across",
        "Piles stay where they are dealt",
    ]
    assert passing_in_words(PACHUNKA, 3) == "One pile passes to the left and one to the right"
    assert passing_in_words(rules_with(), 1) == ""
