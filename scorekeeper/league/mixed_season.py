"""Notices that a season's scores don't all compare."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, listed, spelled
from scorekeeper.league.seating.shapes import shape_in_words

UNLIKE_TABLES = "This season mixes tables whose scores may not compare"


def kind_of_table(sizes: Iterable[int], *, changing: bool = False) -> str:
    """In words, given the sizes of the sides (guests too). Blank for one side, whose table is not known."""
    shape = tuple(sorted(sizes))
    if changing:
        return f"{spelled(len(shape))} changing partners"
    return shape_in_words(shape) if len(shape) > 1 else ""


def mixed_notices(games: Sequence[tuple[Rules, str, int]], *, within_tables: bool = False) -> list[str]:
    """Up to two sentences, given rules, a `kind_of_table`, and how many games had them.

    Rule sets that differ only in wording or in play (the deal, the pile, the opening meld) compare, and so do
    any tables in a season that is ranked `within_tables`.
    """
    kinds: Counter[str] = Counter()
    for _, kind, count in games:
        if kind:
            kinds[kind] += count
    notices = []
    if len(rule_sets := _rule_sets((rules, count) for rules, _, count in games)) > 1:
        notices.append(f"This season mixes rules whose scores don't compare: {listed(rule_sets)}.")
    if len(kinds) > 1 and not within_tables:
        tables = (f"{kind} ({counted(count, 'game')})" for kind, count in kinds.most_common())
        notices.append(f"{UNLIKE_TABLES}: {listed(tables)}.")
    return notices


def _rule_sets(played: Iterable[tuple[Rules, int]]) -> list[str]:
    """A phrase for each way of scoring, the most played first, given the games played by each rule set."""
    ways: list[dict[str, Any]] = []
    names: dict[int, Counter[str]] = {}
    for rules, games in played:
        if (way := _scoring(rules)) not in ways:
            ways.append(way)
        names.setdefault(ways.index(way), Counter())[rules.name] += games
    phrases = []
    seen: Counter[str] = Counter()
    for group in sorted(names.values(), key=lambda group: -group.total()):
        # Plain names come first, so that "another version of" can't be read as covering them too.
        named = (_version(name, seen[name]) for name in sorted(group, key=lambda name: (seen[name], name)))
        phrases.append(f"{' or '.join(named)} ({counted(group.total(), 'game')})")
        seen.update(group.keys())
    return phrases


def _version(name: str, named_before: int) -> str:
    if named_before > 1:
        return f"yet another version of {name}"
    return f"another version of {name}" if named_before else name


def _scoring(rules: Rules) -> dict[str, Any]:
    """What decides how high a game's total runs."""
    return {
        "length": (rules.rounds, rules.target),
        "cards": (rules.melded, rules.cards, rules.book.size),
        "counted": {key: (kind.points, kind.when, kind.otherwise) for key, kind in rules.counted.items()},
        "bonuses": {key: (bonus.points, bonus.when, bonus.repeats) for key, bonus in rules.bonuses.items()},
        "go_out": (rules.go_out.bonus, rules.go_out.needs, rules.go_out.needs_by_players),
    }
