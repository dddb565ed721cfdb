"""The page for someone who has never played: the least that they need, with the books drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.cards import RANKS, WILDS, Card
from scorekeeper.game.melds import SMALLEST_SET, faults_of_set
from scorekeeper.game.phrases import noun_for
from scorekeeper.game.rule_card import sections, tables
from scorekeeper.game.rule_card.sections import CardSection
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import capital

_MOST_KINDS_DRAWN = 5
_USUAL_WILDS = 2


@dataclass(frozen=True)
class Drawing:
    """`key` is the kind of book, if it is one. A `stacked` one is squared up, to show that it is closed."""

    title: str
    words: str
    cards: tuple[Card, ...]
    key: str = ""
    stacked: bool = False


def first_steps(rules: Rules) -> list[CardSection]:
    rules, word = rules.unassuming(), rules.words.round
    goal = (
        f"Lay down sets of cards of one rank. Those that grow to {rules.book.size} cards score the most.",
        "You are dealt a hand to play first, and a foot to play next. Cards left in them count against you.",
        *sections.ending(rules),
    )
    turn = tuple(sections.turn(rules))
    if not rules.turn.draw:
        turn = ("Draw, lay down what you wish, and end by discarding one card.", *turn)
    opens = f"The first sets of each {word} must reach the opening meld, in card values."
    opens += f" It {'is' if len(set(rules.meld.minimum)) == 1 else 'starts at'} {rules.meld.needs(1, 0):,}."
    opens += " One of them needs three naturals." * rules.meld.natural_set
    steps = (
        CardSection("The goal", goal),
        CardSection("Your turn", turn),
        CardSection("Laying down", (*sections.starting_a_set(rules), sections.melding_threes(rules), opens)),
        CardSection("Going out", tuple(sections.needs_to_go_out(rules))),
        CardSection("Card values", (), tables.card_values(rules)),
        CardSection("Good advice", rules.advice, line_by_line=True),
    )
    return [step for step in steps if step.sentences or step.table]


def drawings(rules: Rules) -> list[Drawing]:
    """A set just begun, each kind of book that the rules describe, and a closed one."""
    claimed = [rules.made_of(key) for key in rules.books]
    ranks = [card for card in (*RANKS[1:], Card.ACE) if card not in claimed] or list(RANKS)
    books: list[Drawing] = []
    for key, kind in rules.books.items():
        ways = _ways_to_make(rules.made_of(key), ranks[len(books) % len(ranks)], rules.book.size)
        if cards := next((cards for cards in ways if not any(faults_of_set(rules, cards))), None):
            noun = str(noun_for(rules, key, 1))
            words = f"{sections.made_of_in_words(rules, key).capitalize()}: {tables.figure(kind.points)}"
            words += " points, on a condition." if kind.when else " points."
            books.append(Drawing(capital(noun), words, cards, key))
    closed = " ".join(sections.closing(rules.unassuming()))
    return [
        Drawing("Just begun", "Three cards of one rank.", (ranks[0],) * SMALLEST_SET),
        *books[:_MOST_KINDS_DRAWN],
        Drawing(f"Closed {rules.words.book}", closed, (ranks[0],) * rules.book.size, stacked=True),
    ]


def _ways_to_make(made_of: str | None, rank: Card, size: int) -> Iterator[tuple[Card, ...]]:
    if made_of == "mixed":
        yield from ((rank,) * (size - wilds) + WILDS[:wilds] for wilds in range(_USUAL_WILDS, 0, -1))
    elif made_of == "wilds":
        yield (Card.JOKER,) * (size // 3) + (Card.DEUCE,) * (size - size // 3)
    elif made_of:
        yield (rank if made_of == "naturals" else Card(made_of),) * size
