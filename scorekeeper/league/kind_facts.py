"""One true, kind thing to tell a player after a meeting."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import takewhile

from scorekeeper.game.words import counted
from scorekeeper.league.results import WIN, Result, average, date_order, oldest_first


def kind_fact(games: Sequence[Result], date: datetime.date, *, high: int | None, moved: int) -> str:
    """The rarest that holds of the player's `games` up to that date. `high` is the day's highest score."""
    before = oldest_first(game for game in games if date_order(game.date) < date)
    if today := [game for game in games if game.date == date]:
        return next(_facts(before, today, high, moved))
    return _still_best(before) if before else "Your first result of the season is still ahead of you."


def _facts(before: Sequence[Result], today: Sequence[Result], high: int | None, moved: int) -> Iterator[str]:
    best, games = max(game.total for game in today), [*before, *today]
    if best == high:
        yield "Nobody had a higher score today."
    if before and best > max(game.total for game in before):
        yield "Your best game of the season so far."
    if (run := len(list(takewhile(lambda game: game.win == WIN, reversed(games))))) > 1:
        yield f"That makes {run} wins in a row."
    if any(game.win == WIN for game in today):
        yield "You won today." if any(game.win for game in before) else "Your first win of the season."
    if moved > 0:
        yield f"You moved up {counted(moved, 'place')}."
    if not before:
        yield "Your season is under way."
    if best > average(before):
        yield "You beat your own average today."
    if best > before[-1].total:
        yield f"You scored {best - before[-1].total:,} more than last time."
    yield _still_best(games)


def _still_best(games: Sequence[Result]) -> str:
    if (best := max(game.total for game in games)) > 0:
        return f"Your best game this season is {best:,}."
    return f"You have played {counted(len(games), 'game')} this season."
