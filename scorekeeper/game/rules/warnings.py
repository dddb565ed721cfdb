"""Rules that are valid but can't work. A warning never stops a rule set from being saved."""

import re
from collections.abc import Iterator, Mapping

from scorekeeper.game import limits
from scorekeeper.game.cards import WILDS, Card, in_decks
from scorekeeper.game.decks import stocks
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import terms
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted


def rule_warnings(rules: Rules) -> tuple[str, ...]:
    checks = (_conditions, _books, _threes, _opening_meld, _unplayed_rounds, _table, _labels)
    return tuple(dict.fromkeys(warning for check in checks for warning in check(rules)))


def _conditions(rules: Rules) -> Iterator[str]:
    asked = [("Nobody can go out", needs) for needs in rules.go_out.needs]
    for players, by_round in rules.go_out.needs_by_players.items():
        asked += [(f"With {counted(int(players), 'player')}, nobody can go out", needs) for needs in by_round]
    for key, kind in rules.counted.items():
        asked.append((f"“{rules.label(key)}” can never score in full", kind.when))
    asked += [(f"Nobody can earn “{rules.bonus_label(key)}”", one.when) for key, one in rules.bonuses.items()]
    for lost, condition in asked:
        if reason := next(_out_of_reach(rules, condition), None):
            yield f"{lost}: {reason}."


def _out_of_reach(rules: Rules, condition: Mapping[str, int]) -> Iterator[str]:
    """Why no side can ever meet a condition."""
    for key, least in condition.items():
        caps = [min(_caps(rules, term), default=None) for term in terms(key)]
        most = sum(cap[0] for cap in caps if cap)
        if caps[0] and all(caps) and least > most:
            needs = f"going out {least} times" if key == "went_out" else count_in_words(rules, key, least)
            yield f"that takes {needs}, but {caps[0][1]} allows {f'only {most:,}' if most else 'none'}"
    of_ranks = {key for key in rules.books if rules.made_of(key) != "wilds"}
    ranks, books = len(rules.book_cards.difference(WILDS)), _fewest(condition, of_ranks)
    word = rules.words.book
    if rules.book.one_per_rank and books > ranks:
        yield f"that takes {counted(books, word)}, but one {word} a rank allows only {ranks}"
    if rules.decks:
        decks = f"{counted(rules.decks, 'deck')} can’t supply"
        counts = {key: least for key, least in condition.items() if key in rules.counted}
        for stock in stocks(rules, rules.decks, [Tally(counts)]):
            if stock.claimed > stock.held:
                yield f"that takes {stock.claimed:,} {stock.name}, which {decks}"
        cards = _fewest(condition, set(rules.books)) * rules.book.size
        if cards > in_decks(rules.book_cards, rules.decks):
            yield f"that takes {cards:,} cards in {word}s, which {decks}"


def _caps(rules: Rules, key: str) -> Iterator[tuple[int, str]]:
    """Each limit on how many of one thing a side can have, and where it comes from."""
    if key == "went_out":
        yield 1, rules.words.say("a round")
        return
    most = rules.counted[key].most
    if isinstance(most, int):
        yield most, rules.words.say("the most set for a round")
    elif most and rules.sides.sizes:
        yield max(rules.sides.sizes), "one for each player"
    made_of = rules.made_of(key) if key in rules.books else None
    if isinstance(made_of, Card) and rules.book.one_per_rank:
        yield 1, f"one {rules.words.book} a rank"
    if rules.decks and (isinstance(made_of, Card) or made_of == "naturals"):
        cards = [made_of] if isinstance(made_of, Card) else rules.book_cards.difference(WILDS)
        books = sum(rules.decks * card.in_a_deck // rules.book.size for card in cards)
        yield books, f"playing with {counted(rules.decks, 'deck')}"


def _fewest(condition: Mapping[str, int], kinds: set[str]) -> int:
    """No fewer of these kinds can meet the condition. Entries that share a kind are not added together."""
    entries = [(set(terms(key)), least) for key, least in condition.items() if kinds.issuperset(terms(key))]
    totals = []
    for order in (sorted(entries, key=lambda e: len(e[0])), sorted(entries, key=lambda e: -e[1])):
        total, used = 0, set[str]()
        for keys, least in order:
            if used.isdisjoint(keys):
                total, used = total + least, used | keys
        totals.append(total)
    return max(totals)


def _books(rules: Rules) -> Iterator[str]:
    for key, book in rules.books.items():
        made_of, never = rules.made_of(key), f"“{rules.label(key)}” can never be made"
        if made_of in ("wilds", *WILDS) and not rules.meld.wild_sets:
            yield f"{never}: sets of wild cards alone are not allowed."
        if made_of == "mixed" and rules.meld.max_wilds == 0:
            yield f"{never}: no wild card is allowed in a set."
        if isinstance(made_of, Card) and made_of not in rules.meldable:
            yield f"{never}: {made_of.plural} may not be melded."
        if not made_of and "threes" in key and not rules.meld.threes:
            yield f"{never}: threes may not be melded."
        if book.points < 0:
            yield f"“{rules.label(key)}” takes points away. Remove the minus sign if it should score."


def _threes(rules: Rules) -> Iterator[str]:
    for key, extra in rules.extras.items():
        words = f"{key.replace('_', ' ')} {extra.label}".lower()
        caught = re.search(r"\b(caught|held|left|penalty)\b", words)
        if caught and extra.points > 0 and rules.threes_counted_by(key):
            yield f"“{rules.label(key)}” adds {extra.points:,}. If it should cost points, add a minus sign."
    for card, key in rules.caught_extras.items():
        if rules.cards[card] and card not in rules.laid_cards:
            yield (
                f"A {card.spoken} has a value of {rules.cards[card]:,} and is also counted under "
                f"“{rules.label(key)}”. Set its value to 0, so that it is not counted twice."
            )


def _opening_meld(rules: Rules) -> Iterator[str]:
    meld = rules.meld
    highest = max([*meld.minimum, meld.needs(rules.rounds or 1, 0), *(least for _, least in meld.by_score)])
    # Without a number of decks, a hand might be all of the dearest card.
    values = [rules.cards[card] for card in rules.meldable for _ in range(card.in_a_deck)]
    best = sum(sorted(values * (rules.decks or limits.HAND))[-limits.HAND :])
    if highest > best:
        yield f"An opening meld of {highest:,} is out of reach: the best {limits.HAND} cards make {best:,}."
    for score, least in meld.by_score[1:]:
        if rules.target and score >= rules.target and rules.tie == "shared":
            yield f"The opening meld of {least:,} is never needed: the game ends at {rules.target:,}."


def _unplayed_rounds(rules: Rules) -> Iterator[str]:
    for name, by_round in rules.by_round.items():
        if rules.rounds and rules.tie == "shared" and len(by_round) > rules.rounds:
            given = counted(len(by_round), rules.words.round)
            yield f"“{name}” is given for {given}, but the game has only {rules.rounds}."


def _table(rules: Rules) -> Iterator[str]:
    sizes, out = rules.sides.sizes, rules.go_out
    players = 2 * min(sizes, default=1)
    dealt = players * sum(rules.deal.piles)
    if rules.decks and dealt >= in_decks(Card, rules.decks):
        yield (
            f"Dealing to {players} players takes {dealt:,} cards, which leaves none to draw from "
            f"{counted(rules.decks, 'deck')} of {in_decks(Card, 1)}."
        )
    if set(sizes) == {1} and (out.ask_partner or out.partner_in_foot):
        yield "A rule for going out is about partners, but everyone plays alone."
    for count in map(int, out.needs_by_players):
        if sizes and rules.sides.most and not players <= count <= rules.sides.most * max(sizes):
            yield f"These rules never seat {counted(count, 'player')}, so that way to go out is never used."


def _labels(rules: Rules) -> Iterator[str]:
    seen = {rules.label(key).casefold() for key in ("melded", "left", "went_out")}
    for label in map(rules.label, rules.counted):
        if label.casefold() in seen:
            yield f"Two lines of the score sheet are called “{label}”. Rename one."
        seen.add(label.casefold())
