"""The rule card's sections and their sentences, from the deal to the scoring."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.cards import Card
from scorekeeper.game.melds import FEWEST_NATURALS, wild_limits
from scorekeeper.game.phrases import LAST_DISCARD, condition_in_words, passing_in_words
from scorekeeper.game.rule_card import tables
from scorekeeper.game.rule_card.tables import CardTable, figure, marked
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import Counted
from scorekeeper.game.words import counted, listed, spelled, spelled_count

_MADE_OF = {"naturals": "no wild cards", "mixed": "with wild cards", "wilds": "wild cards only"}


@dataclass(frozen=True)
class CardSection:
    """A heading, its sentences, and perhaps a table to follow them. It never lacks both."""

    heading: str
    sentences: tuple[str, ...]
    table: CardTable | None = None
    line_by_line: bool = False
    """Its sentences are looked up one at a time, so each starts a line."""


def rule_card(rules: Rules, players: int | None = None) -> tuple[CardSection, ...]:
    """The sections in the order of play, for a table of this many players if that is known."""
    kinds = [f"{label}{f' ({about})' if about else ''}: {worth}." for _, label, about, worth in scored(rules)]
    sections = (
        *how_it_is_played(rules, players),
        CardSection("Card values", (), tables.card_values(rules)),
        CardSection("Scoring", (*kinds, *card_points(rules)), line_by_line=True),
        CardSection("Notes", tuple(_notes(rules)), line_by_line=True),
    )
    return tuple(section for section in sections if section.sentences or section.table)


def how_it_is_played(rules: Rules, players: int | None) -> tuple[CardSection, ...]:
    book, word = rules.words.book, rules.words.round
    return (
        CardSection("The game", tuple(_game(rules))),
        CardSection(f"{word.capitalize()} by {word}", (), tables.by_round(rules, players)),
        CardSection("The deal", tuple(_deal(rules, players))),
        CardSection("Your turn", tuple(turn(rules))),
        CardSection("Sets" if book == "set" else f"Sets and {book}s", tuple(_sets(rules))),
        CardSection("The opening meld", tuple(_opening(rules)), tables.by_score(rules)),
        CardSection("The discard pile", tuple(_pile(rules))),
        CardSection("Going out", tuple(_going_out(rules))),
    )


def made_of_in_words(rules: Rules, key: str) -> str:
    made_of = rules.made_of(key)
    return f"all {made_of.plural}" if isinstance(made_of, Card) else _MADE_OF.get(made_of or "", "")


def ending(rules: Rules) -> Iterator[str]:
    word = rules.words.round
    ends = [f"after {spelled_count(rules.rounds, word)}"] if rules.rounds else []
    ends += [f"after the {word} in which a side reaches {rules.target:,}"] if rules.target else []
    yield f"The game ends {' or '.join(ends)}{', whichever comes first' if len(ends) > 1 else ''}."
    tie = "a tie is shared" if rules.tie == "shared" else f"a tie for first means one more {word}"
    yield marked(rules, f"The highest total wins, and {tie}.", "tie")


def _game(rules: Rules) -> Iterator[str]:
    sizes, most = sorted(set(rules.sides.sizes)), rules.sides.most
    teams = listed((spelled(size) for size in sizes if size > 1), "or")
    if most == 2 and teams and 1 not in sizes:
        yield f"Two teams of {teams} play."
    else:
        if ways := ["as individuals"] * (1 in sizes) + [f"in teams of {teams}"] * bool(teams):
            yield f"Play {' or '.join(ways)}."
        if most:
            yield f"{'Two' if most == 2 else f'Up to {spelled(most)}'} sides play."
    if rules.decks:
        yield f"Use {spelled_count(rules.decks, 'deck')}, jokers included."
    if rules.sit_out:
        yield f"If partners change, sitting out a {rules.words.round} scores {figure(rules.sit_out)}."
    yield from ending(rules)


def needs_to_go_out(rules: Rules) -> Iterator[str]:
    out = rules.go_out
    yield f"The {rules.words.round} ends when a player goes out by playing the last card of their foot."
    if len(out.needs) > 1:
        yield f"What your side needs first changes with the {rules.words.round}."
    elif out.needs and (needs := condition_in_words(rules, out.needs[0])):
        yield f"Your side first needs {needs}."
    for players, by_round in out.needs_by_players.items():
        each = [condition_in_words(rules, needs) or "nothing" for needs in by_round] or ["nothing"]
        if len(each) > 1:
            each = [f"{needs} in {rules.words.round} {number}" for number, needs in enumerate(each, 1)]
            each[-1] += " and after"
        yield f"With {counted(int(players), 'player')} at the table, it needs {'; '.join(each)}."
    if out.partner_in_foot:
        yield "You and your partners must all be playing from the foot."
    if out.ask_partner:
        yield "Ask your partners first."
    if out.discard:
        yield LAST_DISCARD[out.discard]


def _going_out(rules: Rules) -> Iterator[str]:
    out = rules.go_out
    yield from needs_to_go_out(rules)
    if len(out.bonus) > 1:
        yield f"The bonus for going out changes with the {rules.words.round}."
    elif out.bonus[0]:
        yield f"Going out scores {figure(out.bonus[0])}."
    yield marked(rules, f"A {rules.words.round} can also end with nobody out.", "nobody_out")


def scored(rules: Rules) -> Iterator[tuple[str, str, str, str]]:
    """Each book, extra and bonus: where it is in a rule file, its label, what it is, and what it is worth."""
    for key, book in rules.books.items():
        made_of = made_of_in_words(rules, key) if book.made_of else ""
        yield f"books.{key}", rules.label(key), made_of, _worth(rules, book, f"books.{key}")
    for key, extra in rules.extras.items():
        card = extra.card
        about = [card.plural] if card and card.spoken not in rules.label(key).lower() else []
        about += ["earned at the deal"] if extra.at_deal else []
        yield f"extras.{key}", rules.label(key), ", ".join(about), _worth(rules, extra, f"extras.{key}")
    for key, bonus in rules.bonuses.items():
        often = "each time that" if bonus.repeats else f"once a {rules.words.round}, if"
        worth = f"{figure(bonus.points)} {often} your side counts {condition_in_words(rules, bonus.when)}"
        yield f"bonuses.{key}", rules.bonus_label(key), "", worth


def card_points(rules: Rules) -> Iterator[str]:
    book, table = rules.words.book, rules.words.table
    melded = {
        "all": f"Add the value of every card on the {table}, those in closed {book}s too.",
        "outside_books": f"Add the value of the cards on the {table} that are not in closed {book}s.",
        "none": f"Cards on the {table} add nothing of their own.",
    }
    yield marked(rules, melded[rules.melded], "melded")
    yield "Subtract the cards caught in each player’s hand and foot."


def _worth(rules: Rules, kind: Counted, path: str) -> str:
    worth = f"{figure(kind.points)} each"
    if needs := condition_in_words(rules, kind.when):
        worth += f" with {needs}, or else {f'{figure(kind.otherwise)} each' if kind.otherwise else 'nothing'}"
    worth = marked(rules, worth, path)
    if not kind.most:
        return worth
    most = "each player can have one" if kind.most == "players" else f"at most {spelled(kind.most)}"
    return marked(rules, f"{worth}, and {most} a {rules.words.round}", f"{path}.most")


def _notes(rules: Rules) -> Iterator[str]:
    yield from (marked(rules, note, f"notes.{n}") for n, note in enumerate(rules.notes, 1) if note)
    if rules.assumed:
        yield "“Assumed” marks what the original rule sheet leaves unsaid."


def _deal(rules: Rules, players: int | None) -> Iterator[str]:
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
        by_round = f"as many cards as the {rules.words.round} allows"
        cards = spelled_count(draw[0], "card") if len(draw) == 1 else by_round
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


def melding_threes(rules: Rules) -> str:
    if not (threes := list(dict.fromkeys(rules.meld.threes))):
        return "Threes are never melded."
    colors = ", in sets of one color" if len(threes) > 1 else ", but no other threes"
    return f"{listed(card.plural for card in threes).capitalize()} may be melded{colors}."


def _sets(rules: Rules) -> Iterator[str]:
    meld = rules.meld
    yield from starting_a_set(rules)
    if meld.may_turn_dirty is not None:
        yield "A clean set may turn dirty." if meld.may_turn_dirty else "A clean set must stay clean."
    alone = "Wild cards alone can make a set." if meld.wild_sets else "There are no sets of wild cards alone."
    yield marked(rules, alone, "meld.wild_sets")
    yield marked(rules, melding_threes(rules), "meld.threes")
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


def _opening(rules: Rules) -> Iterator[str]:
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


def _pile(rules: Rules) -> Iterator[str]:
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
