"""The meld rules written a second time, plainly, and tried on every way to split a hand."""

from functools import cache
from itertools import product
from random import Random

import pytest

from scorekeeper.game.cards import Card
from scorekeeper.game.melds import best_meld, check_meld
from tests.game.made_up import rules_with

WILD = ("2", "joker")
SHARES = {
    None: lambda wild, size: True,
    "half": lambda wild, size: 2 * wild <= size,
    "minority": lambda wild, size: 2 * wild < size,
    "third": lambda wild, size: 3 * wild <= size,
}
KINDS = [Card(card) for card in ("A", "K", "4", "black3", "2", "joker")]


def any_rules(chance):
    cards = {key: chance.choice([0, 5, 20, 50]) for key in ("joker", "2", "A", "8-K", "4-7", "black3")}
    choices = {
        "natural_set": [False, True],
        "max_wilds": [None, 0, 1, 2, 3],
        "wild_share": list(SHARES),
        "wild_sets": [False, True],
        "threes": [[], ["black3"]],
    }
    return rules_with(cards=cards, meld={key: chance.choice(values) for key, values in choices.items()})


RULES = [any_rules(Random(seed)) for seed in range(60)]


def is_a_set(meld, cards):
    naturals = [card for card in cards if card not in WILD]
    wild = len(cards) - len(naturals)
    if len(cards) < 3 or not naturals:
        return len(cards) >= 3 and meld.wild_sets
    return (
        len(naturals) >= 2
        and len(set(naturals)) == 1
        and (naturals[0] != "black3" or "black3" in meld.threes)
        and (meld.max_wilds is None or wild <= meld.max_wilds)
        and SHARES[meld.wild_share](wild, len(cards))
    )


def is_an_opening(meld, sets):
    naturals = [[card for card in cards if card not in WILD] for cards in sets]
    return (
        bool(sets)
        and all(is_a_set(meld, cards) for cards in sets)
        and len({tuple(cards[:1]) for cards in naturals}) == len(sets)
        and (not meld.natural_set or any(len(cards) >= 3 for cards in naturals))
    )


def most_points(rules, hand):
    """Each rank, and then no rank, is left out or makes a set with any naturals, deuces and jokers."""

    @cache
    def worth(ranks, deuces, jokers, lacks_natural_set):
        if not ranks:
            return -float("inf") if lacks_natural_set else 0
        rank, later = ranks[0], ranks[1:]
        ways = [worth(later, deuces, jokers, lacks_natural_set)]
        counts = range(1, hand.count(rank) + 1) if rank else [0]
        for naturals, two, joker in product(counts, range(deuces + 1), range(jokers + 1)):
            cards = [rank] * naturals + ["2"] * two + ["joker"] * joker
            if is_a_set(rules.meld, cards):
                rest = worth(later, deuces - two, jokers - joker, lacks_natural_set and naturals < 3)
                ways.append(sum(map(rules.cards.get, cards)) + rest)
        return max(ways)

    return max(0, worth((*KINDS[:4], None), hand.count("2"), hand.count("joker"), rules.meld.natural_set))


@pytest.mark.parametrize("seed", range(3))
def test_the_best_meld_is_worth_as_much_as_any_way_to_split_the_hand(seed):
    chance = Random(seed)
    for rules in RULES:
        hand = [card for card in KINDS for _ in range(chance.randint(0, 4))]
        best, answer = most_points(rules, hand), best_meld(rules, hand, 50)
        assert (answer.points, answer.legal) == (best, best >= 50), (rules.meld, hand)
        assert is_an_opening(rules.meld, answer.sets) or (answer.sets, best) == ((), 0)
        assert sorted([*answer.kept, *(card for cards in answer.sets for card in cards)]) == sorted(hand)


def any_cards(chance):
    others = chance.choices([*KINDS[4:] * 3, Card.KING], k=chance.choice([0, 0, 1, 1, 2, 3, 4]))
    return [chance.choice(KINDS[:4])] * chance.randint(0 if others else 1, 5) + others


def test_sets_are_legal_exactly_when_the_plain_rules_say_so():
    chance, verdicts = Random(0), set()
    for rules in RULES * 8:
        sets = [any_cards(chance) for _ in range(chance.randint(1, 2))]
        verdicts.add(legal := is_an_opening(rules.meld, sets))
        assert check_meld(rules, sets, 0).legal == legal, (rules.meld, sets)
    assert verdicts == {True, False}
