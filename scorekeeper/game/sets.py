"""What makes one set legal."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.cards import THREES, WILDS, Card
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed, spelled_count

SMALLEST_SET = 3
FEWEST_NATURALS = 2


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
