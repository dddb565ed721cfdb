"""Tables are dealt here from real decks, card by card, so each of their tallies can really happen."""

import random
from collections import Counter

import pytest

from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import read_round
from scorekeeper.game.scoring import score_round
from tests.game.made_up import PACHUNKA, TOPEKA, rules_with

RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4"]
DECK = [*RANKS, "2"] * 4 + ["joker", "red3", "black3"] * 2
BOOKS = {
    "clean": {"points": 500, "made_of": "naturals"},
    "dirty": {"points": 300, "made_of": "mixed"},
    "wild": {"points": 1500, "made_of": "wilds"},
}
LAID = {"red_threes_laid": {"points": 100}}
RULES = {
    "topeka": TOPEKA,
    "pachunka": PACHUNKA,
    "odd values": rules_with(decks=3, cards={"joker": 33, "4-7": 7, "black3": 3, "red3": 101}, extras=LAID),
    "melded threes": rules_with(decks=5, cards={"black3": 1}, meld={"threes": "black3"}, book={"size": 5}),
    "wild books": rules_with(
        decks=4,
        books=BOOKS,
        meld={"wild_sets": True},
        extras=LAID | {"red_threes": {"points": -500}, "black_threes": {"points": -100}},
        go_out={"needs": {"clean+wild": 1, "dirty": 1}},
    ),
    "loose cards": rules_with(decks=2, melded="outside_books", books=BOOKS, meld={"wild_sets": True}),
    "books only": rules_with(decks=2, melded="none", cards={"black3": 5}),
}


def lay_sets(rules, cards, chance):
    """Take sets out of a side's cards. Two wild cards beside three naturals suit every rule set here."""
    wilds = [card for card in cards if card in ("2", "joker")]
    sets = []
    if rules.meld.wild_sets and len(wilds) >= 3 and chance.random() < 0.5:
        sets, wilds = [wilds], []
    for rank in [*RANKS, *rules.meld.threes]:
        held = cards.count(rank)
        added = chance.randint(0, max(0, min(2, held - 1, len(wilds))))
        if held + added >= 3 and chance.random() < 0.95:
            sets.append([rank] * held + [wilds.pop() for _ in range(added)])
    return sets


def entered(rules, cards, chance):
    """Cards as a total, as piles, or as counts in which some tens and fives are lumped together."""
    values = [rules.cards[card] for card in cards]
    cut = chance.randint(0, len(cards))
    lumps = dict.fromkeys(RANKS[1:7], "8-K") | dict.fromkeys(RANKS[7:], "4-7")
    counts = Counter([*cards[:cut], *(lumps.get(card, card) for card in cards[cut:])])
    return chance.choice([sum(values), [sum(values[:cut]), sum(values[cut:])], dict(counts)])


def play(rules, cards, chance, *, players, may_go_out):
    """One side's tally, and what its cards are worth."""
    tally, scored = Counter(), []
    sets = lay_sets(rules, cards, chance)
    for laid in sets:
        closed = len(laid) >= rules.book.size
        wild = sum(card in ("2", "joker") for card in laid)
        if closed:
            tally["clean" if not wild else "wild" if wild == len(laid) else "dirty"] += 1
        if rules.melded == "all" or (rules.melded == "outside_books" and not closed):
            scored += laid
    held = Counter(cards) - Counter(card for laid in sets for card in laid)
    if "red_threes_laid" in rules.extras:
        tally["red_threes_laid"] = chance.randint(0, held["red3"])
        held["red3"] -= tally["red_threes_laid"]
    needs = rules.go_out.needs[0] if rules.go_out.needs else {}
    out = may_go_out and all(sum(map(tally.__getitem__, key.split("+"))) >= n for key, n in needs.items())
    if out and players == 1:
        held = Counter()
    for key, card in (("red_threes", "red3"), ("black_threes", "black3")):
        if key in rules.extras:
            tally[key] = held.pop(card, 0)
    left = list(held.elements())
    points = sum(rules.cards[card] for card in scored) - sum(rules.cards[card] for card in left)
    cards_entered = {"melded": entered(rules, scored, chance), "left": entered(rules, left, chance)}
    return {**tally, **cards_entered, "went_out": out}, points


@pytest.mark.parametrize("name", RULES)
def test_a_legally_dealt_table_raises_no_question_and_its_cards_score_their_values(name):
    rules, chance, seen = RULES[name], random.Random(name), set()
    for _ in range(150):
        sizes = chance.choice([(1, 1), (2, 2), (2, 2), (1, 1, 1), (2, 3), (2, 2, 2), (2,)])
        pack = DECK * (rules.decks or 6)
        chance.shuffle(pack)
        # Half the tables use up every card, which is where a bound that is too tight would show.
        pack = pack[: chance.choice([len(pack), chance.randrange(len(pack))])]
        out = chance.randrange(len(sizes) + 1)
        sides = [
            play(rules, pack[side :: len(sizes)], chance, players=players, may_go_out=side == out)
            for side, players in enumerate(sizes)
        ]
        tallies = read_round(rules, len(sizes), [data for data, _ in sides])
        assert not any(ask_about_round(rules, tallies, 1, sizes, typing=False)), tallies
        for tally, (_, points) in zip(tallies, sides, strict=True):
            lines = score_round(rules, tally).lines
            assert sum(line.points for line in lines if line.key in ("melded", "left")) == points
            seen |= {*tally.as_data(), type(tally.left)}
    assert seen >= {*rules.books, "went_out", int, list, dict}
