"""Score sheets, blank or of a game. Their rows are in the order of the round form, for typing in later."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.melds import FEWEST_NATURALS, wild_limits
from scorekeeper.game.phrases import condition_in_words, passing_in_words
from scorekeeper.game.record import GameRecord, LineUp, lettered
from scorekeeper.game.rule_card.tables import by_score, card_values
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import Line, RoundScore, score_game
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import points, signed
from scorekeeper.reports.printing import Sheet

_COLUMNS_ACROSS = 8
_NARROW_COLUMNS_ACROSS = 12
ROUNDS_OF_A_RACE = 6
_ROOMY_ROWS = 6
_ROWS_ON_HALF_A_PAGE = 9
_ROWS_ON_A_THIRD = 8
_SMALL_ROWS_ON_HALF_A_PAGE = 12
_SIDES_ACROSS_AN_UPRIGHT_PAGE = 4


def blank_score_sheet(
    rules: Rules, sides: Sequence[Sequence[str]], heading: str = "", partners: Sequence[LineUp] | None = None
) -> Sheet:
    """An empty name leaves a line to write on. Without a heading, so do the date and the table."""
    rounds = len(partners) if partners else rules.rounds or ROUNDS_OF_A_RACE
    people = sides
    if partners:
        # The boxes are those of the two sides that play, whose letters differ from round to round.
        sides = [[""] * len(side) for side in partners[0]]
    rows = list(_rows(rules))
    on_a_page = 2 if len(rows) <= _ROWS_ON_HALF_A_PAGE else 1
    abreast = 2 if partners or (len(sides) > on_a_page and 2 * rounds <= _COLUMNS_ACROSS) else 1
    if five := len(sides) == 5 and _five_abreast(rounds, len(rows)):
        abreast, on_a_page = five, len(sides)
    # Each is one table of boxes: the sides that fit next to each other, and some of their rounds.
    grids = [
        (sides[side : side + abreast], range(first, min(first + _COLUMNS_ACROSS, rounds + 1)))
        for first in range(1, rounds + 1, _COLUMNS_ACROSS)
        for side in range(0, len(sides), abreast)
    ]
    values = {
        "rules": rules,
        "heading": heading,
        "rows": rows,
        "pages": [grids[first : first + on_a_page] for first in range(0, len(grids), on_a_page)],
        "abreast": abreast,
        "five": five,
        "partners": [list(map(lettered, line_up)) for line_up in partners or ()],
        "people": {lettered([at]): side[0] for at, side in enumerate(people)},
        "tight": _ROOMY_ROWS < len(rows) <= _ROWS_ON_HALF_A_PAGE and len(grids) > 1,
        "reminder": list(_reminder(rules, sum(map(len, sides)), rounds, changing=bool(partners))),
    }
    return Sheet("Blank score sheet", "blank_sheet.html", values, stylesheet="blank-sheet")


def _five_abreast(rounds: int, rows: int) -> int:
    """How many sides to a grid let five share a page in smaller boxes, or 0 if they can't."""
    for abreast, most_rows in ((2, _ROWS_ON_A_THIRD), (3, _SMALL_ROWS_ON_HALF_A_PAGE)):
        if rows <= most_rows and abreast * rounds <= _NARROW_COLUMNS_ACROSS:
            return abreast
    return 0


def _rows(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each row's label, and what it is worth."""
    for key, kind in rules.counted.items():
        yield rules.label(key), f"× {points(kind.points)}{'*' if kind.when else ''}"
    if rules.melded != "none":
        yield rules.prompt("melded"), "add"
    yield rules.prompt("left"), "subtract"
    going_out = rules.go_out.bonus
    yield rules.label("went_out"), "/".join(map(signed, going_out)) if any(going_out) else ""
    for key, bonus in rules.bonuses.items():
        yield rules.bonus_label(key), f"{signed(bonus.points)}*"


def _by_round(rules: Rules, words: Sequence[str]) -> str:
    if len(set(words)) == 1:
        return words[0]
    return "; ".join(f"{rules.words.round} {number}, {each}" for number, each in enumerate(words, 1))


def _reminder(rules: Rules, players: int, rounds: int, *, changing: bool) -> Iterator[tuple[str, str]]:
    yield "Cards", "; ".join(": ".join(row) for row in card_values(rules.unassuming()).rows)
    if ladder := by_score(rules):
        whose = f"the partners’ {rules.meld.whose_score} " if changing else ""
        yield f"Opening meld, by {whose}score so far", "; ".join(": ".join(row) for row in ladder.rows)
    if rules.deal.passing:
        ways = [passing_in_words(rules, n, players, short=True).lower() for n in range(1, rounds + 1)]
        yield "Piles go", _by_round(rules, ways)
    if limits := [rule for _, rule in wild_limits(rules, FEWEST_NATURALS)]:
        yield "Wild cards", "; ".join(limits)
    needs = [condition_in_words(rules, rules.go_out.needs_in(n, players)) for n in range(1, rounds + 1)]
    if any(needs):
        yield "To go out", _by_round(rules, [each or "nothing" for each in needs])
    if rules.target and not changing:
        at_most = f", or after {counted(rules.rounds, rules.words.round)}" if rules.rounds else ""
        reached = f"after the {rules.words.round} in which a side reaches {rules.target:,}"
        yield "The game ends", reached + at_most
    for key, kind in rules.counted.items():
        if when := condition_in_words(rules, kind.when):
            yield f"*{rules.label(key)}", f"with {when}, or else {points(kind.otherwise)} each"
    for key, bonus in rules.bonuses.items():
        often = "each time for" if bonus.repeats else "once, for"
        yield f"*{rules.bonus_label(key)}", f"{often} {condition_in_words(rules, bonus.when)}"


def _lines_of(rules: Rules, scores: Sequence[RoundScore | None]) -> Iterator[tuple[str, list[Line | None]]]:
    """The lines that any side has in a round, side by side, in the order of the round form."""
    by_side = [{line.key: line for line in score.lines} if score else {} for score in scores]
    bonuses = (f"bonus:{key}" for key in rules.bonuses)
    for key in (*rules.counted, "melded", "left", "went_out", *bonuses, "adjustment"):
        lines = [side.get(key) for side in by_side]
        if first := next(filter(None, lines), None):
            yield first.label, lines


def score_sheet(
    game: GameRecord, season_name: str, corrected: frozenset[int] = frozenset(), notice: str = ""
) -> Sheet:
    """`corrected` holds round numbers, and `notice` says when the game was last corrected."""
    score = score_game(game)
    values = {
        "game": game,
        "score": score,
        "season_name": season_name,
        "corrected": corrected,
        "notice": notice,
        "rows": [
            [*_lines_of(game.rules, game.shared_out(n, scores))] for n, scores in enumerate(score.rounds, 1)
        ],
    }
    return Sheet("Score sheet", "score_sheet.html", values, len(game.sides) > _SIDES_ACROSS_AN_UPRIGHT_PAGE)
