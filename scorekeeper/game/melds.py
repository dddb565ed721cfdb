"""What makes a set legal, whether sets may be laid down, and the best sets in a hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, WILDS, Card
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed, spelled, spelled_count

SMALLEST_SET = 3
FEWEST_NATURALS = 2
Sets = tuple[tuple[Card, ...], ...]

_NEEDS_A_NATURAL_SET = "One set needs three natural cards"


def wild_limits(rules: Rules, naturals: int) -> Iterator[tuple[int, str]]:
    """Each cap on the wild cards beside this many naturals, with the rule that sets it."""
    most, share = rules.meld.max_wilds, rules.meld.wild_share
    if most == 0:
        yield 0, "a set may hold no wild cards"
    elif most is not None:
        yield most, f"a set may hold at most {spelled_count(most, 'wild card')}"
    if share == "half":
        yield naturals, "at most half of a set may be wild cards"
    elif share == "minority":
        yield naturals - 1, "a set needs more natural cards than wild cards"
    elif share == "third":
        yield naturals // 2, "at most a third of a set may be wild cards"


def faults_of_counts(rules: Rules, naturals: int, wilds: int) -> Iterator[str]:
    """Each rule broken by a set of this many naturals, all of one rank, and wild cards."""
    if naturals + wilds < SMALLEST_SET:
        yield "a set needs at least three cards"
    if not naturals:
        if wilds and not rules.meld.wild_sets:
            yield "wild cards alone are not a set"
    elif naturals < FEWEST_NATURALS:
        if wilds:
            yield "a set needs at least two natural cards"
    else:
        yield from (rule for most, rule in wild_limits(rules, naturals) if wilds > most)


def faults_of_set(rules: Rules, cards: Sequence[Card]) -> Iterator[str]:
    """Each rule that these cards break as one set."""
    naturals = [card for card in cards if card not in WILDS]
    ranks = list(dict.fromkeys(naturals))
    for card in ranks:
        if card not in rules.meldable:
            yield never_melded(rules, card)
    if len(ranks) > 1:
        kind = "color" if set(ranks) == set(THREES) else "rank"
        yield f"a set is of one {kind}, but this has {listed(card.plural for card in ranks)}"
    yield from faults_of_counts(rules, len(naturals), len(cards) - len(naturals))


def never_melded(rules: Rules, three: Card) -> str:
    return f"{three.plural if rules.meld.threes else 'threes'} are never melded"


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


@dataclass(frozen=True)
class Advice:
    """`richest` is set where more wild cards than `answer` spends would lay down more points."""

    answer: MeldAnswer
    richest: MeldAnswer | None = None
    wanted: tuple[Card, ...] = ()
    """Any one of these, added to the hand, would let it lay sets down."""


def check_meld(
    rules: Rules, sets: Iterable[Iterable[Card]], needs: int, *, opened: bool = False
) -> MeldAnswer:
    """Judge these sets. The points are those of all the cards, legal or not."""
    laid = tuple(filter(None, map(tuple, sets)))
    if (cards := sum(map(len, laid))) > limits.CARDS_LAID:
        raise Refused(f"That is {cards:,} cards. The most is {limits.CARDS_LAID}.")
    points, needs = _points(rules, laid), 0 if opened else needs
    reasons = list(dict.fromkeys(_faults(rules, laid, opened)))
    if points < needs:
        reasons.append(f"{needs - points:,} short of {needs:,}")
    return MeldAnswer(points, needs, tuple(reasons), laid)


def best_meld(rules: Rules, hand: Sequence[Card], needs: int, *, opened: bool = False) -> MeldAnswer:
    """The sets worth the most points that obey every rule but the minimum."""
    if len(hand) > limits.HAND:
        raise Refused(f"That is {len(hand):,} cards. The most in a hand is {limits.HAND}.")
    held = Counter(hand)
    best = _richest(rules, held, needs, opened)
    if best.sets and _NEEDS_A_NATURAL_SET in best.reasons:
        return MeldAnswer(0, needs, (_NEEDS_A_NATURAL_SET,), (), _in_order(held))
    return best


def advise(rules: Rules, hand: Sequence[Card], needs: int, *, opened: bool = False) -> Advice:
    """The legal sets that spend the fewest wild cards, or else how near the hand comes."""
    held = Counter(hand)
    richest = _richest(rules, held, needs, opened)
    if not richest.legal:
        wanted = (card for card in Card if _richest(rules, held + Counter([card]), needs, opened).legal)
        return Advice(richest, wanted=tuple(wanted))
    cheapest_first = sorted((card for card in hand if card in WILDS), key=rules.cards.__getitem__)
    for spared in range(len(cheapest_first), 0, -1):
        answer = _richest(rules, held, needs, opened, cheapest_first[:spared])
        if answer.legal:
            return Advice(answer, richest if richest.points > answer.points else None)
    return Advice(richest)


def _richest(
    rules: Rules, held: Counter[Card], needs: int, opened: bool, spared: Iterable[Card] = ()
) -> MeldAnswer:
    """The sets worth the most without the `spared` cards, judged. They may lack an opening's natural set."""
    choices = _openings(rules, held - Counter(spared))
    best = max(choices, key=lambda sets: (_points(rules, sets), sum(map(len, sets))))
    answer = check_meld(rules, best, needs, opened=opened)
    kept = _in_order(held - Counter(card for cards in best for card in cards))
    return replace(answer, kept=kept, reasons=answer.reasons if best else (_why_no_set(rules, opened),))


def _points(rules: Rules, sets: Sets) -> int:
    return sum(rules.cards[card] for cards in sets for card in cards)


def _in_order(held: Counter[Card]) -> tuple[Card, ...]:
    return tuple(card for card in Card for _ in range(held[card]))


def _faults(rules: Rules, sets: Sets, opened: bool) -> Iterator[str]:
    if not sets:
        yield f"{'A' if opened else 'An opening'} meld needs at least one set"
        return
    for cards in sets:
        yield from (f"{' '.join(cards)}: {fault}" for fault in faults_of_set(rules, cards))
    only_one = "an opening meld may have only one"
    counted = sets
    if opened and rules.book.one_per_rank:
        only_one = "a side may have only one"
    elif opened:
        only_one = "close one before starting another"
        says_so = rules.book.one_per_rank is not None
        counted = tuple(cards for cards in sets if says_so and len(cards) < rules.book.size)
    for ranks, count in Counter(frozenset(cards).difference(WILDS) for cards in counted).items():
        if count > 1 and len(ranks) <= 1:
            name = next((card.plural for card in ranks), "wild cards")
            yield f"{spelled(count).capitalize()} sets of {name}: {only_one}"
    naturals = (cards.count(card) for cards in sets for card in cards if card not in WILDS)
    if rules.meld.natural_set and not opened and max(naturals, default=0) < SMALLEST_SET:
        yield _NEEDS_A_NATURAL_SET


def _why_no_set(rules: Rules, opened: bool) -> str:
    if rules.meld.natural_set and not opened:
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
