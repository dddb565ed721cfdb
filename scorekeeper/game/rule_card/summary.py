"""Rule sets for choosing among them: each in a few words, and their rule cards side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from scorekeeper.game.cards import Card, runs_of
from scorekeeper.game.melds import FEWEST_NATURALS, wild_limits
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.rule_card.sections import card_points, how_it_is_played, scored
from scorekeeper.game.rule_card.tables import card_value, card_values, figure, name_of_run
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.rules.parts import terms
from scorekeeper.game.words import capital, counted, listed


def headline(rules: Rules) -> tuple[str, ...]:
    """Up to four short phrases: the game's length, the books, going out and the dearest extra."""
    needs, bonus = _needs(rules, rules.go_out.needs[:1]), rules.go_out.bonus[0]
    out = (f"Out with {needs}" if needs else "Going out") + (f": {figure(bonus, plus=True)}" if bonus else "")
    dearest = sorted(rules.extras.items(), key=lambda entry: -abs(entry[1].points))[:1]
    extra = "".join(f"{rules.label(key)} {figure(kind.points, plus=True)}" for key, kind in dearest)
    phrases = (_length(rules), _books(rules), out if needs or bonus else "", extra)
    return tuple(capital(phrase) for phrase in phrases if phrase)


def at_a_glance(rules: Rules) -> dict[str, str]:
    """The few topics by which a group knows the nearest rule set."""
    return {
        "Length": capital(_length(rules)),
        "Books": capital(_books(rules) or "none"),
        "To go out": _needs(rules, rules.go_out.needs[:1]) or "Nothing",
        "Red three": card_value(rules, Card.RED_THREE),
    }


def by_section(rules: Rules) -> dict[str, str]:
    meld, pile, out = rules.meld, rules.pile, rules.go_out
    taken = f"top {counted(pile.cards, 'card')}" if pile.cards else pile.take
    opening = " / ".join(map(figure, meld.minimum or [least for _, least in meld.by_score]))
    lines = {
        "game": [
            _length(rules),
            f"piles of {listed(rules.deal.piles)}" if rules.deal.piles else "",
            f"discard pile: {taken}" if taken else "",
        ],
        "cards": [": ".join(row) for row in card_values(rules.unassuming()).rows],
        "meld": [
            f"open with {opening}{', by score' if meld.by_score else ''}",
            f"then {figure(meld.then_add)} more a {rules.words.round}" if meld.then_add else "",
            *(rule for _, rule in wild_limits(rules, FEWEST_NATURALS)),
        ],
        "books": [_books(rules), f"{rules.book.size} cards each"],
        "extras": [
            *(f"{rules.label(key)} {figure(kind.points)}" for key, kind in rules.extras.items()),
            *(f"{rules.bonus_label(key)} {figure(kind.points)}" for key, kind in rules.bonuses.items()),
        ],
        "out": [
            f"needs {_needs(rules, out.needs) or 'nothing'}",
            f"scores {' / '.join(map(figure, out.bonus))}",
        ],
        "words": [
            ", ".join(rules.words.model_dump().values()),
            counted(len(rules.notes), "note") * bool(rules.notes),
        ],
    }
    return {key: " · ".join(map(capital, filter(None, line))) or "None" for key, line in lines.items()}


def _length(rules: Rules) -> str:
    ends = [counted(rules.rounds, rules.words.round)] if rules.rounds else []
    return " or ".join(ends + ([f"first to {rules.target:,}"] if rules.target else []))


def _books(rules: Rules) -> str:
    return ", ".join(f"{_short(rules, key)} {figure(book.points)}" for key, book in rules.books.items())


def _short(rules: Rules, key: str) -> str:
    """A book's label without the word for a book, which groups choose for themselves."""
    book = rules.words.book
    names = (rules.label(term).lower() for term in terms(key))
    return " or ".join(name.removesuffix(f" {book}s").removeprefix(f"{book}s of ") for name in names)


def _needs(rules: Rules, by_round: Sequence[Mapping[str, int]]) -> str:
    def one(key: str, least: int) -> str:
        is_book = rules.books.keys() >= set(terms(key))
        return f"{least:,} {_short(rules, key)}" if is_book else count_in_words(rules, key, least)

    return " / ".join(", ".join(one(*entry) for entry in needs.items() if entry[1]) for needs in by_round)


@dataclass(frozen=True)
class ComparisonRow:
    """One topic, with what each rule set says of it."""

    topic: str
    values: tuple[str, ...]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def compare(rule_sets: Sequence[Rules]) -> list[ComparisonRow]:
    """What scores, and then the play. All speak in the first one's words, so that only a rule can differ."""
    words = rule_sets[0].words.model_dump()
    alike = [read_rules(rules.as_data() | {"assumed": [], "words": words}) for rules in rule_sets]
    own_words = tuple(", ".join(rules.words.model_dump().values()) for rules in rule_sets)
    return [*_points(alike), *_play(alike), ComparisonRow("Own words", own_words)]


def _points(rule_sets: Sequence[Rules]) -> Iterator[ComparisonRow]:
    kinds = [{path: (label, worth) for path, label, _, worth in scored(rules)} for rules in rule_sets]
    for path in dict.fromkeys(chain(*kinds)):
        topic = next(each[path][0] for each in kinds if path in each)
        said = (each.get(path, (topic, "None")) for each in kinds)
        yield ComparisonRow(topic, tuple(worth + f" (“{label}”)" * (label != topic) for label, worth in said))
    for run in runs_of(lambda card: [rules.cards[card] for rules in rule_sets]):
        yield ComparisonRow(name_of_run(run), tuple(card_value(rules, run[0]) for rules in rule_sets))


def _play(rule_sets: Sequence[Rules]) -> Iterator[ComparisonRow]:
    """For each topic, a row of the sentences that differ, and a row of those that all share."""
    cards = [_by_topic(rules) for rules in rule_sets]
    for topic in dict.fromkeys(chain(*cards)):
        said = [card.get(topic, []) for card in cards]
        shared = [sentence for sentence in said[0] if all(sentence in each for each in said)]
        own = [" ".join(sentence for sentence in each if sentence not in shared) for each in said]
        if any(own):
            yield ComparisonRow(topic, tuple(text or "—" for text in own))
        if shared:
            yield ComparisonRow(topic, (" ".join(shared),) * len(cards))


def _by_topic(rules: Rules) -> dict[str, list[str]]:
    """A table becomes a topic for each of its columns."""
    topics = {}
    for section in how_it_is_played(rules, None):
        topics[section.heading] = list(section.sentences)
        if table := section.table:
            for at, column in enumerate(table.columns[1:], 1):
                cells = (f"{row[0]}: {row[at]}" for row in table.rows)
                topics[f"{column}, by {table.columns[0].lower()}"] = ["; ".join(cells)]
    kinds = [f"{label}: {about}." for _, label, about, _ in scored(rules) if about]
    return topics | {"Scoring": [*kinds, *card_points(rules)], "Notes": [*rules.notes, *rules.advice]}
