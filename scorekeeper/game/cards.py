"""The cards, and how people type them."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused, quoted


class Card(StrEnum):
    """A rank. Suits play no part in Hand and Foot, but for the color of a three."""

    ACE = "A"
    KING = "K"
    QUEEN = "Q"
    JACK = "J"
    TEN = "10"
    NINE = "9"
    EIGHT = "8"
    SEVEN = "7"
    SIX = "6"
    FIVE = "5"
    FOUR = "4"
    DEUCE = "2"
    JOKER = "joker"
    RED_THREE = "red3"
    BLACK_THREE = "black3"

    @property
    def spoken(self) -> str:
        """ "king", "red three"."""
        return self.name.lower().replace("_", " ")

    @property
    def plural(self) -> str:
        """ "kings", "sixes"."""
        return self.spoken + ("es" if self is Card.SIX else "s")

    @property
    def in_a_deck(self) -> int:
        return 2 if self is Card.JOKER or self in THREES else 4


RANKS = tuple(Card)[:11]
"""Ace down to four: the cards that make sets under every rule set."""
WILDS = (Card.JOKER, Card.DEUCE)
THREES = (Card.RED_THREE, Card.BLACK_THREE)


def in_decks(cards: Iterable[Card], decks: int) -> int:
    """How many of these cards that many decks hold."""
    return decks * sum(card.in_a_deck for card in cards)


_SHORT = {"t": Card.TEN, "jk": Card.JOKER, "*": Card.JOKER, "two": Card.DEUCE, "r3": Card.RED_THREE}
_SHORT |= dict.fromkeys(("b3", "3", "three"), Card.BLACK_THREE)
_WORDS = _SHORT | {word.replace(" ", ""): card for card in Card for word in (card.value.lower(), card.spoken)}
_SPELLINGS = {word + ending: card for word, card in _WORDS.items() for ending in ("", "s", "'s", "’s")}
_SPELLINGS["sixes"] = Card.SIX
_COLORED_THREE = re.compile(r"\b(red|black)[ _-](?=3|three)", re.IGNORECASE)
_DASH = re.compile(r"[-–—]")


def read_card(word: str) -> Card:
    """One card, in any letter case: `K`, `kings`, `JK`, `red 3`."""
    card = _SPELLINGS.get(_COLORED_THREE.sub(r"\1", " ".join(word.split())).lower())
    if card is None:
        raise Refused(f"{quoted(word)} is not a card. The cards are {' '.join(Card)}.")
    return card


def read_cards(text: str) -> tuple[Card, ...]:
    """Cards split by spaces or commas."""
    words = _COLORED_THREE.sub(r"\1", " ".join(text.replace(",", " ").split())).split()
    if len(words) > limits.CARDS_LAID:
        raise Refused(f"That is {len(words):,} cards. The most is {limits.CARDS_LAID}.")
    return tuple(map(read_card, words))


@lru_cache(maxsize=512)
def read_range(text: str) -> tuple[Card, ...]:
    """One card, or a run of ranks such as `8-K`, highest first."""
    ends = _DASH.split(_COLORED_THREE.sub(r"\1", text))
    if len(ends) == 1:
        return (read_card(text),)
    if len(ends) == 2 and all(end.strip() for end in ends):
        cards = [read_card(end) for end in ends]
        if all(card in RANKS for card in cards):
            high, low = sorted(map(RANKS.index, cards))
            return RANKS[high : low + 1]
    raise Refused(f"{quoted(text)} is not a range of cards. A range lies between 4 and A, such as 8-K.")


def runs_of(value: Callable[[Card], object]) -> list[tuple[Card, ...]]:
    """Every card, from the joker down to the threes, with neighbouring ranks of one value together."""
    ranks = (tuple(run) for _, run in groupby(RANKS, value))
    return [*((card,) for card in WILDS), *ranks, *((card,) for card in THREES)]


def group_by_value(values: dict[Card, int]) -> dict[str, int]:
    """Card values as a rule file gives them: `{"joker": 50, "8-K": 10, ...}`."""
    return {
        f"{run[-1]}-{run[0]}" if len(run) > 1 else run[0].value: values[run[0]] for run in runs_of(values.get)
    }
