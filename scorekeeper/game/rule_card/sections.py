"""The rule card's sections, and its sentences on the game, going out and scoring."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.cards import Card
from scorekeeper.game.phrases import LAST_DISCARD, condition_in_words
from scorekeeper.game.rule_card import play, tables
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
    sections = (
        *how_it_is_played(rules, players),
        CardSection("Card values", (), tables.card_values(rules)),
        CardSection("Scoring", (*_scoring(rules), *card_points(rules)), line_by_line=True),
        CardSection("Notes", tuple(_notes(rules)), line_by_line=True),
    )
    return tuple(section for section in sections if section.sentences or section.table)


def how_it_is_played(rules: Rules, players: int | None) -> tuple[CardSection, ...]:
    book, word = rules.words.book, rules.words.round
    return (
        CardSection("The game", tuple(_game(rules))),
        CardSection(f"{word.capitalize()} by {word}", (), tables.by_round(rules, players)),
        CardSection("The deal", tuple(play.deal(rules, players))),
        CardSection("Your turn", tuple(play.turn(rules))),
        CardSection("Sets" if book == "set" else f"Sets and {book}s", tuple(play.sets(rules))),
        CardSection("The opening meld", tuple(play.opening(rules)), tables.by_score(rules)),
        CardSection("The discard pile", tuple(play.pile(rules))),
        CardSection("Going out", tuple(_going_out(rules))),
    )


def made_of_in_words(rules: Rules, key: str) -> str:
    made_of = rules.made_of(key)
    return f"all {made_of.plural}" if isinstance(made_of, Card) else _MADE_OF.get(made_of or "", "")


def _game(rules: Rules) -> Iterator[str]:
    yield from _sides(rules)
    if rules.decks:
        yield f"Use {spelled_count(rules.decks, 'deck')}, jokers included."
    if rules.sit_out:
        yield f"If partners change, sitting out a {rules.words.round} scores {figure(rules.sit_out)}."
    yield from ending(rules)


def ending(rules: Rules) -> Iterator[str]:
    ends = [f"after {spelled_count(rules.rounds, rules.words.round)}"] if rules.rounds else []
    ends += (
        [f"after the {rules.words.round} in which a side reaches {rules.target:,}"] if rules.target else []
    )
    yield f"The game ends {' or '.join(ends)}{', whichever comes first' if len(ends) > 1 else ''}."
    tie = (
        "a tie is shared" if rules.tie == "shared" else f"a tie for first means one more {rules.words.round}"
    )
    yield marked(rules, f"The highest total wins, and {tie}.", "tie")


def _sides(rules: Rules) -> Iterator[str]:
    sizes, most = sorted(set(rules.sides.sizes)), rules.sides.most
    teams = listed((spelled(size) for size in sizes if size > 1), "or")
    if most == 2 and teams and 1 not in sizes:
        yield f"Two teams of {teams} play."
        return
    if ways := ["as individuals"] * (1 in sizes) + [f"in teams of {teams}"] * bool(teams):
        yield f"Play {' or '.join(ways)}."
    if most:
        yield f"{'Two' if most == 2 else f'Up to {spelled(most)}'} sides play."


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
        about = (
            [extra.card.plural] if extra.card and extra.card.spoken not in rules.label(key).lower() else []
        )
        about += ["earned at the deal"] if extra.at_deal else []
        yield f"extras.{key}", rules.label(key), ", ".join(about), _worth(rules, extra, f"extras.{key}")
    for key, bonus in rules.bonuses.items():
        often = "each time that" if bonus.repeats else f"once a {rules.words.round}, if"
        worth = f"{figure(bonus.points)} {often} your side counts {condition_in_words(rules, bonus.when)}"
        yield f"bonuses.{key}", rules.bonus_label(key), "", worth


def _scoring(rules: Rules) -> Iterator[str]:
    for _, label, about, worth in scored(rules):
        yield f"{label} ({about}): {worth}." if about else f"{label}: {worth}."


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
