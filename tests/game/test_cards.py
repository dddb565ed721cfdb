import pytest

from scorekeeper.game.cards import Card, group_by_value, in_decks, read_card, read_cards, read_range
from scorekeeper.game.refusal import Refused
from tests.game.made_up import TOPEKA


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("A", ["A", "a", "ace", "Aces"]),
        ("J", ["J", "j", "jack", "jacks"]),
        ("10", ["10", "T", "ten", "10s", "10's"]),
        ("6", ["6", "six", "sixes", "6’s"]),
        ("2", ["2", "two", "deuce", "DEUCES"]),
        ("joker", ["joker", "JK", "*", " Jokers "]),
        ("red3", ["red3", "R3", "red 3", "Red threes", "red-3", "red_three"]),
        ("black3", ["black3", "b3", "3", "three", "black  three"]),
    ],
)
def test_a_card_is_read_as_people_type_it(card, spellings):
    assert {read_card(spelling) for spelling in spellings} == {card}


@pytest.mark.parametrize("word", ["", "1", "11", "KK", "red", "red 4", "K♠"])
def test_anything_else_is_refused_with_the_list_of_cards(word):
    with pytest.raises(Refused, match=rf'"{word}" is not a card\. The cards are A K Q J 10'):
        read_card(word)


def test_cards_are_split_by_spaces_or_commas_but_a_color_stays_with_its_three():
    assert read_cards(" k,K ,\tred 3,3  black three\n*") == ("K", "K", "red3", "black3", "black3", "joker")


def test_two_hundred_cards_are_the_most_that_are_read():
    assert len(read_cards("K " * 200)) == 200
    with pytest.raises(Refused, match="201 cards"):
        read_cards("K " * 201)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("8-K", "K Q J 10 9 8"),
        ("K–J", "K Q J"),
        ("4 - 5", "5 4"),
        ("7-7", "7"),
        ("red-3", "red3"),
        ("2", "2"),
    ],
)
def test_a_range_runs_between_its_ends_in_either_order(text, cards):
    assert read_range(text) == tuple(cards.split())


@pytest.mark.parametrize("text", ["2-5", "3-7", "A-joker", "4-", "-K", "4-7-9"])
def test_a_range_lies_between_four_and_ace(text):
    with pytest.raises(Refused, match="not a range"):
        read_range(text)


def test_a_deck_has_fifty_two_cards_and_two_jokers():
    assert (in_decks(Card, 1), in_decks([Card.JOKER, Card.DEUCE], 4)) == (54, 24)
    assert [card for card in Card if card.in_a_deck == 2] == ["joker", "red3", "black3"]


def test_neighbouring_ranks_of_one_value_are_grouped():
    grouped = {"joker": 50, "2": 20, "A": 20, "8-K": 10, "4-7": 5, "red3": 0, "black3": 0}
    assert group_by_value(TOPEKA.cards) == grouped
    assert list(group_by_value(TOPEKA.cards | {Card.KING: 20}))[2:4] == ["K-A", "8-Q"]


def test_cards_have_spoken_names():
    assert (Card.SIX.plural, Card.RED_THREE.plural, Card.DEUCE.spoken) == ("sixes", "red threes", "deuce")
