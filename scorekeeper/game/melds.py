"""Whether sets may be laid down as the opening meld, and the best opening in a hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.game import limits
from scorekeeper.game.cards import WILDS, Card
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.sets import (
    FEWEST_NATURALS,
    SMALLEST_SET,
    faults_of_counts,
    faults_of_set,
    wild_limits,
)
from scorekeeper.game.words import spelled

Sets = tuple[tuple[Card, ...], ...]

_NEEDS_A_NATURAL_SET = "One set needs three natural cards"


@dataclass(frozen=True)
class MeldAnswer:
    """`reasons` is empty exactly when the sets may be laid down. `kept` stays in the hand."""

    points: int
    needs: int
    reasons: tuple[str, ...]
    sets: Sets
    kept: tuple[Card, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.reasons

    @property
    def short(self) -> int:
        """The points that are missing."""
        return max(0, self.needs - self.points)


def check_meld(rules: Rules, sets: Iterable[Iterable[Card]], needs: int) -> MeldAnswer:
    """Judge these sets as an opening meld. The points are those of all the cards, legal or not."""
    laid = tuple(filter(None, map(tuple, sets)))
    if (cards := sum(map(len, laid))) > limits.CARDS_LAID:
        raise Refused(f"That is {cards:,} cards. The most is {limits.CARDS_LAID}.")
    points = _points(rules, laid)
    reasons = list(dict.fromkeys(_faults(rules, laid)))
    if points < needs:
        reasons.append(f"{needs - points:,} short of {needs:,}")
    return MeldAnswer(points, needs, tuple(reasons), laid)


def best_opening(rules: Rules, hand: Sequence[Card], needs: int) -> MeldAnswer:
    """The opening worth the most points that obeys every rule but the minimum."""
    if len(hand) > limits.HAND:
        raise Refused(f"That is {len(hand):,} cards. The most in a hand is {limits.HAND}.")
    held = Counter(hand)
    best = max(_openings(rules, held), key=lambda sets: (_points(rules, sets), sum(map(len, sets))))
    if not best:
        return MeldAnswer(0, needs, (_why_no_set(rules),), (), _in_order(held))
    if not _has_its_natural_set(rules, best):
        return MeldAnswer(0, needs, (_NEEDS_A_NATURAL_SET,), (), _in_order(held))
    kept = held - Counter(card for cards in best for card in cards)
    return replace(check_meld(rules, best, needs), kept=_in_order(kept))


def _points(rules: Rules, sets: Sets) -> int:
    return sum(rules.cards[card] for cards in sets for card in cards)


def _in_order(held: Counter[Card]) -> tuple[Card, ...]:
    return tuple(card for card in Card for _ in range(held[card]))


def _faults(rules: Rules, sets: Sets) -> Iterator[str]:
    if not sets:
        yield "An opening meld needs at least one set"
        return
    for cards in sets:
        yield from (f"{' '.join(cards)}: {fault}" for fault in faults_of_set(rules, cards))
    for ranks, count in Counter(frozenset(cards).difference(WILDS) for cards in sets).items():
        if count > 1 and len(ranks) <= 1:
            name = next((card.plural for card in ranks), "wild cards")
            yield f"{spelled(count).capitalize()} sets of {name}: an opening meld may have only one"
    if not _has_its_natural_set(rules, sets):
        yield _NEEDS_A_NATURAL_SET


def _has_its_natural_set(rules: Rules, sets: Sets) -> bool:
    return not rules.meld.natural_set or any(
        cards.count(card) >= SMALLEST_SET for cards in sets for card in set(cards).difference(WILDS)
    )


def _why_no_set(rules: Rules) -> str:
    if rules.meld.natural_set:
        return _NEEDS_A_NATURAL_SET
    if any(faults_of_counts(rules, FEWEST_NATURALS, 1)):
        return "No set yet: it takes three cards of one rank"
    return "No set yet: it takes three cards of one rank, or two with a wild card"


def _openings(rules: Rules, held: Counter[Card]) -> Iterator[Sets]:
    """The best opening for each number of pairs that are made into sets.

    No card is worth less than nothing, and another natural never lowers a cap on wild cards. So every
    rank held three times goes down whole, and of pairs and wild cards the dearest go first.
    """
    dearest_first = sorted(Card, key=lambda card: -rules.cards[card])
    ranks = [card for card in dearest_first if card in rules.meldable and card not in WILDS]
    wilds = [card for card in dearest_first if card in WILDS for _ in range(held[card])]
    whole = [card for card in ranks if held[card] >= SMALLEST_SET]
    pairs = [card for card in ranks if held[card] == FEWEST_NATURALS and _room(rules, FEWEST_NATURALS)]
    for used in range(min(len(pairs), len(wilds)) + 1):
        sets = {card: [card, card, wild] for card, wild in zip(pairs[:used], wilds, strict=False)}
        # Spare wild cards go to the sets that are dirty already, and then to the shortest.
        sets |= {card: [card] * held[card] for card in sorted(whole, key=held.__getitem__)}
        spare = wilds[used:]
        wild_set = []
        if rules.meld.wild_sets and len(spare) >= SMALLEST_SET:
            wild_set, spare = [tuple(spare)], []
        for card, cards in sets.items():
            room = _room(rules, held[card]) - (len(cards) - held[card])
            cards += spare[:room]
            spare = spare[room:]
        yield (*(tuple(sets[card]) for card in Card if card in sets), *wild_set)


def _room(rules: Rules, naturals: int) -> int:
    """The most wild cards that may join this many naturals."""
    return min((most for most, _ in wild_limits(rules, naturals)), default=limits.HAND)
