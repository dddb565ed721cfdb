"""All that a meeting on paper needs, printed before anyone knows who will come. The rules also print alone."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from scorekeeper.game.rule_card.first_game import drawings, first_steps
from scorekeeper.game.rule_card.sections import CardSection, rule_card
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed, spelled
from scorekeeper.league.seating.shapes import Shape, shape_in_words, table_shapes, usual_shape
from scorekeeper.reports.printing import Sheet
from scorekeeper.reports.score_sheets import blank_score_sheet

KIT_PARTS = {
    "instructions": "Instructions for a stand-in",
    "sign_in": "Sign-in sheet",
    "seats": "Slips to draw seats",
    "score_sheets": "Score sheets",
    "rule_card": "The rule card",
    "first_game": "A page for someone who has never played",
}
FEWEST_PLAYERS = 2
MOST_PLAYERS = 120
_SPARE_LINES = 6
_LINES_ON_A_PAGE = 40
_SLIPS_ON_A_PAGE = 24

Table = tuple[tuple[int, ...], ...]
"""The slip numbers on each side."""
_LETTERS_ON_A_LINE = 38
_ROOMY_LINES = 88
_SURE_TO_FIT_A_COLUMN = 40
_LINES_OF_A_DRAWING = 5


class HeadCount(NamedTuple):
    """`usual` counts the tables of the usual shape. `changed` holds, by number, those not as the slips say."""

    players: int
    usual: int
    others: str
    changed: dict[int, Table]


def _tables(shapes: Iterable[Shape]) -> dict[int, Table]:
    slips = count(1)
    return {
        number: tuple(tuple(next(slips) for _ in range(size)) for size in shape)
        for number, shape in enumerate(shapes, 1)
    }


def _slip_tables(rules: Rules, most: int) -> dict[int, Table]:
    """Where the slips send people: to tables of the usual shape, filled in order."""
    usual = usual_shape(rules.sides)
    return _tables([usual] * -(-most // sum(usual)))


def head_counts(rules: Rules, most: int) -> list[HeadCount]:
    printed, usual, rows = _slip_tables(rules, most), usual_shape(rules.sides), []
    for players in range(FEWEST_PLAYERS, most + 1):
        shapes = table_shapes(players, rules.sides)
        changed = {number: table for number, table in _tables(shapes).items() if table != printed.get(number)}
        others = [shape for shape in shapes if shape != usual]
        words = listed(
            shape_in_words(shape) + (f" at {spelled(tables)} tables" if tables > 1 else "")
            for shape, tables in Counter(others).items()
        )
        rows.append(HeadCount(players, len(shapes) - len(others), words.capitalize(), changed))
    return rows


def _sheets_needed(rules: Rules, most: int) -> Counter[Shape]:
    """Enough of each shape for any head count. Two people alone can use the usual sheet."""
    needed = Counter([usual_shape(rules.sides)])
    for players in range(FEWEST_PLAYERS + 1, most + 1):
        needed |= Counter(table_shapes(players, rules.sides))
    return needed


def kit_sheets(
    rules: Rules,
    date: datetime.date | None,
    roster: Sequence[tuple[str, int | None]],
    most: int,
    games: int,
    parts: Collection[str] = KIT_PARTS,
) -> list[Sheet]:
    """`roster` is each name, with the table that the player stays at if any."""
    lines = [*roster, *[("", None)] * max(_SPARE_LINES, most - len(roster))]
    lines += [("", None)] * (len(lines) % 2)
    slips = [
        (slip, number, [partner for partner in side if partner != slip])
        for number, table in _slip_tables(rules, most).items()
        for side in table
        for slip in side
        if slip <= most
    ]
    needed, usual = _sheets_needed(rules, most), shape_in_words(usual_shape(rules.sides))
    values = {"rules": rules, "date": date, "most": most, "games": games, "parts": parts}

    def sheet(title: str, template: str, **more: object) -> Sheet:
        return Sheet(title, f"kit/{template}.html", values | more, stylesheet="paper-kit")

    sheets = {
        "instructions": [
            sheet("Running the meeting", "instructions", staying=any(table for _, table in roster))
        ],
        "sign_in": [
            sheet("Sign-in sheet", "sign_in", lines=lines[first : first + _LINES_ON_A_PAGE])
            for first in range(0, len(lines), _LINES_ON_A_PAGE)
        ],
        "seats": [
            sheet("Tables for each head count", "head_counts", rows=head_counts(rules, most), usual=usual),
            *(
                sheet("Seat slips", "slips", slips=slips[first : first + _SLIPS_ON_A_PAGE])
                for first in range(0, len(slips), _SLIPS_ON_A_PAGE)
            ),
        ],
        "score_sheets": [
            blank_score_sheet(rules, [[""] * size for size in shape])
            for shape, copies in needed.items()
            for _ in range(copies * games)
        ],
        "rule_card": [rule_card_sheet(rules)],
        "first_game": [first_game_sheet(rules)],
    }
    return [each for part in KIT_PARTS if part in parts for each in sheets[part]]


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
