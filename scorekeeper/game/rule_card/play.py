"""The rule card's sentences on how a round is played, from the deal to the discard pile."""

from collections.abc import Iterator

from scorekeeper.game.phrases import passing_in_words
from scorekeeper.game.rule_card.tables import figure, marked
from scorekeeper.game.rules import Rules
from scorekeeper.game.sets import FEWEST_NATURALS, wild_limits
from scorekeeper.game.words import listed, spelled, spelled_count


def deal(rules: Rules, players: int | None) -> Iterator[str]:
    piles = rules.deal.piles
    if piles:
        sizes = listed(piles if len(set(piles)) > 1 else piles[:1])
        roles = ": a hand to play first, and a foot" if len(piles) == 2 else ""
        yield f"Each player gets {spelled_count(len(piles), 'pile')} of {sizes} cards{roles}."
    if len(rules.deal.passing) > 1:
        yield f"Which way the piles go changes with the {rules.words.round}."
    elif passing := passing_in_words(rules, 1, players):
        yield f"{passing}."


def turn(rules: Rules) -> Iterator[str]:
    if draw := rules.turn.draw:
        cards = (
            spelled_count(draw[0], "card")
            if len(draw) == 1
            else f"as many cards as the {rules.words.round} allows"
        )
        instead = ", or take from the discard pile" if rules.pile.take in ("some", "all") else ""
        yield f"Draw {cards} from the deck{instead}. Lay down what you wish, and end by discarding one card."
    if rules.turn.foot_at_once:
        yield (
            "If your hand runs out without a discard, play your foot at once. "
            "If you discard its last card, start your foot next turn."
        )
    elif rules.turn.foot_at_once is False:
        yield "When your hand runs out, start your foot next turn."


def starting_a_set(rules: Rules) -> Iterator[str]:
    meld = rules.meld
    yield "Jokers and deuces are wild. The other cards are naturals."
    limits = list(wild_limits(rules, FEWEST_NATURALS))
    room = min((most for most, _ in limits), default=None)
    wilds = {None: "wild cards", 0: "", 1: "a wild card"}.get(room, f"up to {spelled(room or 0)} wild cards")
    or_two = f", or with two naturals and {wilds}" if wilds else ""
    yield f"Start a set with three or more naturals of one rank{or_two}."
    if "meld.wild_share" in rules.assumed and not meld.wild_share:
        yield marked(rules, "Naturals need not outnumber wild cards.", "meld.wild_share")
    caps = [f"{rule.capitalize()}." for _, rule in limits]
    if meld.wild_share:
        caps[-1] = marked(rules, caps[-1], "meld.wild_share")
    yield from caps


def sets(rules: Rules) -> Iterator[str]:
    meld = rules.meld
    yield from starting_a_set(rules)
    if meld.may_turn_dirty is not None:
        yield "A clean set may turn dirty." if meld.may_turn_dirty else "A clean set must stay clean."
    alone = "Wild cards alone can make a set." if meld.wild_sets else "There are no sets of wild cards alone."
    yield marked(rules, alone, "meld.wild_sets")
    melded = "Threes are never melded."
    if threes := list(dict.fromkeys(meld.threes)):
        colors = ", in sets of one color" if len(threes) > 1 else ", but no other threes"
        melded = f"{listed(card.plural for card in threes).capitalize()} may be melded{colors}."
    yield marked(rules, melded, "meld.threes")
    yield from closing(rules)


def closing(rules: Rules) -> Iterator[str]:
    book, word = rules.book, rules.words.book
    yield f"A set of {book.size} cards {'is closed' if word == 'set' else f'is a closed {word}'}."
    if book.add:
        added = {
            "nothing": f"Nothing may be added to a closed {word}.",
            "naturals": f"Matching naturals may be added to a closed {word}, but wild cards may not.",
            "any": f"Matching naturals and wild cards may be added to a closed {word}.",
        }
        yield marked(rules, added[book.add], "book.add")
    if book.one_per_rank is not None:
        second = (
            f"A side may not start a second {word} of the same rank."
            if book.one_per_rank
            else f"Once a {word} is closed, a side may start another of the same rank."
        )
        yield marked(rules, second, "book.one_per_rank")


def opening(rules: Rules) -> Iterator[str]:
    meld = rules.meld
    if len(meld.minimum) > 1:
        least = f"the {rules.words.round}’s opening meld"
    elif len(meld.by_score) > 1:
        least = "the opening meld for your side’s score"
    else:
        least = f"{figure(meld.needs(1, 0))} points"
    yield f"The first sets laid down in a {rules.words.round} must add up to at least {least}."
    if len(meld.by_score) > 1:
        yield f"If partners change, the {meld.whose_score} of their scores counts."
    if meld.then_add:
        last = rules.round_name(len(meld.minimum))
        yield f"After {last}, that rises by {figure(meld.then_add)} each {rules.words.round}."
    only_cards = f"Only card values count toward it, never a {rules.words.book}’s bonus."
    yield marked(rules, only_cards, "opening_counts_cards")
    if meld.natural_set:
        too = marked(rules, " That set may hold wild cards as well.", "wilds_in_natural_set")
        too = too if meld.max_wilds != 0 else ""
        yield f"At least one of its sets must hold three naturals.{too}"
    if meld.opened_by == "one_player":
        yield "One player opens for the whole side, from their own hand."
    elif meld.opened_by == "each_player":
        yield "Each player must make an opening meld of their own."


def pile(rules: Rules) -> Iterator[str]:
    rule, book = rules.pile, rules.words.book
    if rule.take is None:
        return
    if rule.take == "never":
        yield "Discards are dead: the pile is never taken."
        return
    top = "top card" if rule.cards == 1 else f"top {spelled(rule.cards or 0)} cards"
    yield f"In place of drawing, you may take the {top if rule.cards else 'whole pile'}."
    if rule.naturals:
        ways = ["on one of your side’s open sets"] * rule.onto_open_set
        naturals = marked(rules, spelled_count(rule.naturals, "natural"), "pile.naturals")
        ways.append(f"in a new set with {naturals} of its rank from your hand")
        yield f"The top card must be played this turn, {' or '.join(ways)}."
    else:
        yield marked(rules, "You need no matching cards in your hand.", "pile.naturals")
    blocks = {
        "three": "is a three",
        "wild": "is wild",
        "closed_book": f"matches one of your side’s closed {book}s",
    }
    if blocked := [words for key, words in blocks.items() if key in rule.blocked_by]:
        yield f"You may not take it when the top card {listed(blocked, 'or')}."
    if rule.cards != 1:
        closed = f", closed {book}s included," if rules.book.add in ("naturals", "any") else ""
        yield f"The other cards may be played wherever they fit{closed} or kept in your hand."
    if rule.made_up_from_deck:
        yield "If the pile is short, make it up from the deck."
