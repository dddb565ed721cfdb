"""One player's form, bests, partners and opponents, and a kind thing to tell them after a meeting."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from scorekeeper.game.names import alphabetical
from scorekeeper.game.words import counted
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import WIN, Result, average, date_order, games_won, oldest_first

_FORM_GAMES = 5
_BEST_GAMES = 3


class Pairing:
    """How the player did with one partner or against one opponent. `ahead` and `behind` count games."""

    def __init__(self, player_id: str, name: str, games: Sequence[tuple[Result, int]]) -> None:
        """Each of `games` is the player's own result, and the other's total."""
        self.player_id, self.player = player_id, name
        self.wins, self.average = games_won(own for own, _ in games), average(own for own, _ in games)
        self.game_ids = tuple(own.game_id for own, _ in games)
        self.ahead = sum(own.total > theirs for own, theirs in games)
        self.behind = sum(own.total < theirs for own, theirs in games)


class PlayerRecord:
    """`results` are everyone's, and those in `names` are listed with the player. Games are oldest first.

    Everything but `games` is over the games that count toward the season. `in_total` has the ids of those that make
    up the total and average: "best N" leaves some out. A `winning_run` passes over games with no known opponent.
    """

    def __init__(
        self, results: Sequence[Result], names: Mapping[str, str], ranking: Ranking, player_id: str
    ) -> None:
        self.games = oldest_first(result for result in results if result.player_id == player_id)
        counting = [result for result in self.games if ranking.counts(result)]
        highest = sorted(counting, key=lambda result: -result.total)
        self.in_total = {result.game_id for result in highest[: ranking.best]}
        self.bests, self.form = highest[:_BEST_GAMES], counting[-_FORM_GAMES:]
        self.form_average = average(self.form) if self.form else None
        won = (result.win == WIN for result in counting if result.win is not None)
        self.winning_run = max((sum(run) for _, run in groupby(won)), default=0)

        played = {result.game_id: result for result in counting}
        others = (one for one in results if one.game_id in played and one.player_id != player_id)
        met = [(played[other.game_id], other) for other in oldest_first(others) if other.player_id in names]
        self.partners = _pairings(((own, other) for own, other in met if own.side == other.side), names)
        self.opponents = _pairings(((own, other) for own, other in met if own.side != other.side), names)

    def running_totals(self) -> Iterator[tuple[Result, int | None]]:
        """Each game beside the total so far, which is None for a game that adds nothing to it."""
        total = 0
        for result in self.games:
            if result.game_id in self.in_total:
                total += result.total
            yield result, total if result.game_id in self.in_total else None


def _pairings(met: Iterable[tuple[Result, Result]], names: Mapping[str, str]) -> list[Pairing]:
    """Most games together first. Each of `met` is the player's own result in a game, and another player's."""
    by_other = defaultdict(list)
    for own, other in met:
        by_other[other.player_id].append((own, other.total))
    pairings = (Pairing(other, names[other], games) for other, games in by_other.items())
    return sorted(pairings, key=lambda one: (-len(one.game_ids), alphabetical(one.player)))


def kind_fact(games: Sequence[Result], date: datetime.date, *, others: Sequence[int], moved: int) -> str:
    """The rarest that holds of the player's `games` up to that date. `others` are the rest's best scores that day."""
    before = oldest_first(game for game in games if date_order(game.date) < date)
    if today := [game for game in games if game.date == date]:
        return next(_facts(before, today, others, moved))
    return _still_best(before) if before else "Your first result of the season is still ahead of you."


def _facts(
    before: Sequence[Result], today: Sequence[Result], others: Sequence[int], moved: int
) -> Iterator[str]:
    best, games = max(game.total for game in today), [*before, *today]
    if all(best >= other for other in others):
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
        below = sum(best > other for other in others)
        yield f"You scored more than {below} others today." if below > 1 else "Your season is under way."
    if best > average(before):
        yield "You beat your own average today."
    if best > before[-1].total:
        yield f"You scored {best - before[-1].total:,} more than last time."
    yield _still_best(games)


def _still_best(games: Sequence[Result]) -> str:
    if (best := max(game.total for game in games)) > 0:
        return f"Your best game this season is {best:,}."
    return f"You have played {counted(len(games), 'game')} this season."
