"""Rules that are valid but can't work. A warning never stops a rule set from being saved."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, WILDS, Card, in_decks
from scorekeeper.game.conditions import terms
from scorekeeper.game.decks import stocks
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted


@dataclass(frozen=True)
class RuleWarning:
    """`path` leads to the key to change, as a refusal's does."""

    path: tuple[str | int, ...]
    text: str


def rule_warnings(rules: Rules) -> tuple[RuleWarning, ...]:
    checks = (_conditions, _books, _threes, _opening_meld, _unplayed_rounds, _table, _labels)
    return tuple(dict.fromkeys(warning for check in checks for warning in check(rules)))


def _conditions(rules: Rules) -> Iterator[RuleWarning]:
    asked: list[tuple[tuple[str, ...], str, Mapping[str, int]]] = []
    asked += [(("go_out", "needs"), "Nobody can go out", needs) for needs in rules.go_out.needs]
    for players, by_round in rules.go_out.needs_by_players.items():
        lost = f"With {counted(int(players), 'player')}, nobody can go out"
        asked += [(("go_out", "needs_by_players", players), lost, needs) for needs in by_round]
    for key, kind in rules.counted.items():
        section = "books" if key in rules.books else "extras"
        asked.append(((section, key, "when"), f"“{rules.label(key)}” can never score in full", kind.when))
    for key, bonus in rules.bonuses.items():
        asked.append((("bonuses", key, "when"), f"Nobody can earn “{rules.bonus_label(key)}”", bonus.when))
    for path, lost, condition in asked:
        if reason := next(_out_of_reach(rules, condition), None):
            yield RuleWarning(path, f"{lost}: {reason}.")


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
            if (needed := sum(stock.claims[0].values())) > stock.held:
                yield f"that takes {needed:,} {stock.name}, which {decks}"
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


def _books(rules: Rules) -> Iterator[RuleWarning]:
    for key, book in rules.books.items():
        made_of, never = rules.made_of(key), f"“{rules.label(key)}” can never be made"
        if made_of in ("wilds", *WILDS) and not rules.meld.wild_sets:
            yield RuleWarning(("meld", "wild_sets"), f"{never}: sets of wild cards alone are not allowed.")
        if made_of == "mixed" and rules.meld.max_wilds == 0:
            yield RuleWarning(("meld", "max_wilds"), f"{never}: no wild card is allowed in a set.")
        if isinstance(made_of, Card) and made_of not in rules.meldable:
            yield RuleWarning(("meld", "threes"), f"{never}: {made_of.plural} may not be melded.")
        if not made_of and "threes" in key and not rules.meld.threes:
            yield RuleWarning(("meld", "threes"), f"{never}: threes may not be melded.")
        if book.points < 0:
            text = f"“{rules.label(key)}” takes points away. Remove the minus sign if it should score."
            yield RuleWarning(("books", key, "points"), text)


def _threes(rules: Rules) -> Iterator[RuleWarning]:
    for key, extra in rules.extras.items():
        caught = re.search(
            r"\b(caught|held|left|penalty)\b", f"{key.replace('_', ' ')} {extra.label}".lower()
        )
        if caught and extra.points > 0 and rules.threes_counted_by(key):
            text = f"“{rules.label(key)}” adds {extra.points:,}. If it should cost points, add a minus sign."
            yield RuleWarning(("extras", key, "points"), text)
    for card in THREES:
        if (
            (caught_by := rules.caught_extras.get(card))
            and rules.cards[card]
            and card not in rules.laid_cards
        ):
            text = (
                f"A {card.spoken} has a value of {rules.cards[card]:,} and is also counted under "
                f"“{rules.label(caught_by)}”. Set its value to 0, so that it is not counted twice."
            )
            yield RuleWarning(("cards", card.value), text)


def _opening_meld(rules: Rules) -> Iterator[RuleWarning]:
    meld = rules.meld
    path = ("meld", "by_score" if meld.by_score else "minimum")
    highest = max([*meld.minimum, meld.needs(rules.rounds or 1, 0), *(least for _, least in meld.by_score)])
    # Without a number of decks, a hand might be all of the dearest card.
    values = [rules.cards[card] for card in rules.meldable for _ in range(card.in_a_deck)]
    best = sum(sorted(values * (rules.decks or limits.HAND))[-limits.HAND :])
    if highest > best:
        text = f"An opening meld of {highest:,} is out of reach: the best {limits.HAND} cards make {best:,}."
        yield RuleWarning(path, text)
    for score, least in meld.by_score[1:]:
        if rules.target and score >= rules.target and rules.tie == "shared":
            text = f"The opening meld of {least:,} is never needed: the game ends at {rules.target:,}."
            yield RuleWarning(path, text)


def _unplayed_rounds(rules: Rules) -> Iterator[RuleWarning]:
    if not rules.rounds or rules.tie == "extra_round":
        return
    for section, key, name in (
        ("meld", "minimum", "The opening meld"),
        ("deal", "passing", "Passing"),
        ("turn", "draw", "The draw"),
        ("go_out", "bonus", "The bonus for going out"),
        ("go_out", "needs", "What going out takes"),
    ):
        if (given := len(getattr(getattr(rules, section), key))) > rules.rounds:
            text = f"{name} is given for {given} {rules.words.round}s, but the game has only {rules.rounds}."
            yield RuleWarning((section, key), text)


def _table(rules: Rules) -> Iterator[RuleWarning]:
    sizes = rules.sides.sizes
    players = 2 * min(sizes, default=1)
    dealt = players * sum(rules.deal.piles)
    if rules.decks and dealt >= in_decks(Card, rules.decks):
        text = (
            f"Dealing to {players} players takes {dealt:,} cards, which leaves none to draw from "
            f"{counted(rules.decks, 'deck')} of {in_decks(Card, 1)}."
        )
        yield RuleWarning(("decks",), text)
    for key in ("ask_partner", "partner_in_foot"):
        if set(sizes) == {1} and getattr(rules.go_out, key):
            yield RuleWarning(("go_out", key), "This rule is about partners, but everyone plays alone.")
    if sizes and rules.sides.most:
        for count in rules.go_out.needs_by_players:
            if not 2 * min(sizes) <= int(count) <= rules.sides.most * max(sizes):
                text = f"These rules never seat {counted(int(count), 'player')}, so this is never used."
                yield RuleWarning(("go_out", "needs_by_players", count), text)


def _labels(rules: Rules) -> Iterator[RuleWarning]:
    seen = {rules.label(key).casefold() for key in ("melded", "left", "went_out")}
    for key in rules.counted:
        if (label := rules.label(key)).casefold() in seen:
            text = f"Two lines of the score sheet are called “{label}”. Rename one."
            yield RuleWarning(("books" if key in rules.books else "extras", key, "label"), text)
        seen.add(label.casefold())
