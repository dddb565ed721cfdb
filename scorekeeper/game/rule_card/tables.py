"""The tables of a rule card: card values, and what changes with the round or the score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scorekeeper.game.cards import THREES, Card, runs_of
from scorekeeper.game.phrases import condition_in_words, passing_in_words
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import in_round


@dataclass(frozen=True)
class CardTable:
    """Each row has a cell for each column, and its first cell heads it."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def figure(points: int, *, plus: bool = False) -> str:
    """Points with a minus sign that is wide enough to be seen."""
    return (f"{points:+,}" if plus and points else f"{points:,}").replace("-", "−")


def marked(rules: Rules, text: str, *keys: str) -> str:
    """The text, which says so if the rules mark any of these keys as assumed."""
    if set(keys).isdisjoint(rules.assumed):
        return text
    return f"{text.removesuffix('.')} (assumed){'.' * text.endswith('.')}"


def card_values(rules: Rules) -> CardTable:
    rows = (
        (name_of_run(run), marked(rules, card_value(rules, run[0]), *(f"cards.{card}" for card in run)))
        for run in runs_of(rules.cards.get)
    )
    return CardTable(("Card", "Points"), tuple(rows))


def name_of_run(cards: Sequence[Card]) -> str:
    """ "Ace", "King to 8"."""
    high, low = (card.value if card.value.isdigit() else card.spoken for card in (cards[0], cards[-1]))
    return (cards[0].spoken if len(cards) == 1 else f"{high} to {low}").capitalize()


def card_value(rules: Rules, card: Card) -> str:
    """A three that is never melded only ever costs, so it is shown that way."""
    value = rules.cards[card]
    if key := rules.caught_extras.get(card):
        caught = f"{figure(rules.extras[key].points)} if caught"
        return f"{figure(value)}, or {caught}" if value else caught
    if value and card in THREES and card not in rules.meldable:
        return f"{figure(-value)} if caught"
    return figure(value)


def by_round(rules: Rules, players: int | None) -> CardTable | None:
    """A column for each rule that changes with the round. None if nothing does."""
    meld, out = rules.meld, rules.go_out
    cell: dict[str, Callable[[int], str]] = {
        "Opening meld": lambda number: figure(meld.needs(number, 0)),
        "Piles go": lambda number: passing_in_words(rules, number, players, short=True),
        "Cards drawn": lambda number: str(in_round(rules.turn.draw, number)),
        "To go out": lambda number: condition_in_words(rules, in_round(out.needs, number)) or "—",
        "Bonus for going out": lambda number: figure(in_round(out.bonus, number)),
    }
    if not (columns := [heading for heading, values in rules.by_round.items() if len(values) > 1]):
        return None
    last = max(map(len, rules.by_round.values()))
    if rules.rounds and rules.tie == "shared":
        last = min(last, rules.rounds)
    goes_on = last < (rules.rounds or last + 1) and not meld.then_add
    names = [*map(str, range(1, last)), f"{last} on" if goes_on else str(last)]
    rows = tuple((name, *(cell[column](n) for column in columns)) for n, name in enumerate(names, 1))
    return CardTable((rules.words.round.capitalize(), *columns), rows)


def by_score(rules: Rules) -> CardTable | None:
    """The opening meld by the side's score, where it goes by that."""
    steps = rules.meld.by_score
    if len(steps) < 2:
        return None
    scores = [f"Under {figure(steps[1][0])}", *(f"{figure(score)} or more" for score, _ in steps[1:])]
    melds = (figure(meld) for _, meld in steps)
    return CardTable(("Score so far", "Opening meld"), tuple(zip(scores, melds, strict=True)))
