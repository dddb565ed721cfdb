"""A game's score sheet: a line for each thing that scored, round by round."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import Line, RoundScore, score_game
from scorekeeper.reports.printing import Sheet

_SIDES_ACROSS_AN_UPRIGHT_PAGE = 4


def _rows_of(rules: Rules, scores: Sequence[RoundScore | None]) -> Iterator[tuple[str, list[Line | None]]]:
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
            [*_rows_of(game.rules, game.shared_out(n, scores))] for n, scores in enumerate(score.rounds, 1)
        ],
    }
    return Sheet("Score sheet", "score_sheet.html", values, len(game.sides) > _SIDES_ACROSS_AN_UPRIGHT_PAGE)
