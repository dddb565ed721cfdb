"""The rules on paper: the rule card, and the page for a new player."""

from collections.abc import Sequence

from scorekeeper.game.rule_card.first_game import drawings, first_steps
from scorekeeper.game.rule_card.sections import CardSection, rule_card
from scorekeeper.game.rules import Rules
from scorekeeper.reports.printing import Sheet

_LETTERS_ON_A_LINE = 38
_ROOMY_LINES = 88
_SURE_TO_FIT_A_COLUMN = 40
_LINES_OF_A_DRAWING = 5


def rule_card_sheet(rules: Rules, *, large: bool = False) -> Sheet:
    card = rule_card(rules)
    size = "large-print" if large else "close-print" if sum(map(_lines, card)) > _ROOMY_LINES else ""
    values = {
        "name": rules.name,
        "card": card,
        "size": size,
        "second_column": None if size else _middle(card),
    }
    return Sheet(f"{rules.name} rule card", "rule_card.html", values, stylesheet="rule-card-sheet")


def first_game_sheet(rules: Rules) -> Sheet:
    steps, drawn = first_steps(rules), drawings(rules)
    lines = sum(map(_lines, steps)) + len(drawn) * _LINES_OF_A_DRAWING
    size = "close-print" if lines > _ROOMY_LINES else ""
    values = {"title": rules.title, "steps": steps, "drawings": drawn, "size": size}
    return Sheet("Your first game", "first_game.html", values, stylesheet="rule-card-sheet", numbered=False)


def _middle(card: Sequence[CardSection]) -> str | None:
    """The heading that starts the second of two even columns. A card that may not fit so fills the first."""
    lines = list(map(_lines, card))
    taller, at = min((max(sum(lines[:at]), sum(lines[at:])), at) for at in range(1, len(card)))
    return card[at].heading if taller <= _SURE_TO_FIT_A_COLUMN else None


def _lines(section: CardSection) -> int:
    """About how many lines of a column it takes, with its heading."""
    paragraphs = section.sentences if section.line_by_line else [" ".join(section.sentences)]
    rows = 1 + len(section.table.rows) if section.table else 0
    return 2 + rows + sum(-(-len(text) // _LETTERS_ON_A_LINE) for text in paragraphs)
