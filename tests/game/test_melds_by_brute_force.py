"""The meld rules written a second time, plainly, and tried on every way to split a hand."""

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game.cards import Card
from scorekeeper.game.melds import best_opening, check_meld
from tests.game.made_up import rules_with, seeded

WILD = ("2", "joker")
SHARES = {
    None: lambda wild, size: True,
    "half": lambda wild, size: 2 * wild <= size,
    "minority": lambda wild, size: 2 * wild < size,
    "third": lambda wild, size: 3 * wild <= size,
}
VALUES = st.sampled_from([0, 5, 20, 50])
RULES = st.builds(
    rules_with,
    cards=st.fixed_dictionaries(dict.fromkeys(["joker", "2", "A", "8-K", "4-7", "black3"], VALUES)),
    meld=st.fixed_dictionaries(
        {
            "natural_set": st.booleans(),
            "max_wilds": st.sampled_from([None, 0, 1, 2, 3]),
            "wild_share": st.sampled_from(list(SHARES)),
            "wild_sets": st.booleans(),
            "threes": st.sampled_from([[], ["black3"]]),
        }
    ),
)
KINDS = [Card(card) for card in ("A", "K", "4", "black3", "2", "joker")]
HANDS = st.tuples(*[st.sampled_from([2, 0, 3, 1, 4])] * len(KINDS)).map(
    lambda counts: [card for card, count in zip(KINDS, counts, strict=True) for _ in range(count)]
)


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


def every_split(meld, hand, ranks):
    """Each rank, and then no rank, is left out or makes a set with any naturals, deuces and jokers."""
    if not ranks:
        yield []
        return
    rank, *later = ranks
    yield from every_split(meld, hand, later)
    for naturals in range(1, hand.count(rank) + 1) if rank else [0]:
        for deuces in range(hand.count("2") + 1):
            for jokers in range(hand.count("joker") + 1):
                cards = [rank] * naturals + ["2"] * deuces + ["joker"] * jokers
                if is_a_set(meld, cards):
                    rest = list(hand)
                    for card in cards:
                        rest.remove(card)
                    yield from ([cards, *sets] for sets in every_split(meld, rest, later))


@settings(seeded, max_examples=150)
@given(RULES, HANDS)
def test_the_best_opening_is_worth_as_much_as_any_way_to_split_the_hand(rules, hand):
    splits = every_split(rules.meld, hand, [*KINDS[:4], None])
    openings = [sets for sets in splits if is_an_opening(rules.meld, sets)]
    best = max((sum(rules.cards[card] for cards in sets for card in cards) for sets in openings), default=0)
    answer = best_opening(rules, hand, 50)
    assert (answer.points, answer.legal) == (best, best >= 50)
    assert is_an_opening(rules.meld, answer.sets) if openings else answer.sets == ()
    assert sorted([*answer.kept, *(card for cards in answer.sets for card in cards)]) == sorted(hand)


SETS = st.builds(
    lambda rank, naturals, others: [rank] * naturals + others,
    st.sampled_from(KINDS[:4]),
    st.integers(0, 5),
    st.lists(st.sampled_from([*KINDS[4:] * 3, Card.KING]), max_size=4),
).filter(bool)


@settings(seeded, max_examples=200)
@given(RULES, st.lists(SETS, min_size=1, max_size=2))
def test_sets_are_legal_exactly_when_the_plain_rules_say_so(rules, sets):
    assert check_meld(rules, sets, 0).legal == is_an_opening(rules.meld, sets)
