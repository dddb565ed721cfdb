"""What tells one rule set from another: their rule cards, side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from scorekeeper.game.cards import runs_of
from scorekeeper.game.rule_card.sections import card_points, how_it_is_played, scored
from scorekeeper.game.rule_card.tables import card_value, name_of_run
from scorekeeper.game.rules import Rules, read_rules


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
