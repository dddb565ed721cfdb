"""A season's results, kept between requests so that only the games that changed need be read again."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from scorekeeper.game.rules import Rules
from scorekeeper.league.mixed_season import mixed_notices
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, date_order
from scorekeeper.league.running_standings import RunningStandings
from scorekeeper.league.standings import Standing

_VIEWS_KEPT = 4


class View(NamedTuple):
    """One way to look at a season: by player or by team, and perhaps as it stood at the end of a day."""

    ranking: Ranking
    teams: bool = False
    as_of: datetime.date | None = None


@dataclass(frozen=True)
class Ranked:
    """`dates` are those of the games that count, and `notices` say if their scores don't compare."""

    standings: tuple[Standing, ...]
    ranking: Ranking
    games: int
    dates: tuple[datetime.date, ...]
    notices: tuple[str, ...]


class _Game(NamedTuple):
    date: datetime.date | None
    ended_early: bool
    rules: Rules
    sizes: tuple[int, ...]


class Ledger:
    """`names` holds those who are ranked. It may gain names, but any other change takes a new ledger."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self._games: dict[str, _Game] = {}
        self._days: dict[datetime.date | None, Sequence[Result]] = {}
        self._boards: dict[View, RunningStandings] = {}
        self._ranked: dict[View, Ranked] = {}

    def replace(self, game_ids: Iterable[str], results: Iterable[Result], rules: Mapping[str, Rules]) -> None:
        """Forget these games, and enter the `results` of those that still count. `rules` is by game id."""
        gone = {game_id: self._games.pop(game_id) for game_id in game_ids if game_id in self._games}
        by_game, by_date = defaultdict(list), defaultdict(list)
        for result in results:
            by_game[result.game_id].append(result)
            by_date[result.date].append(result)
        for game_id, seats in by_game.items():
            sizes = tuple(Counter([seat.side for seat in seats]).values())
            self._games[game_id] = _Game(seats[0].date, seats[0].ended_early, rules[game_id], sizes)
        for date in by_date.keys() | {game.date for game in gone.values()}:
            self._days[date] = [r for r in self._days.get(date, ()) if r.game_id not in gone] + by_date[date]
        in_order = sorted(self._days, key=date_order)
        self._days = {date: self._days[date] for date in in_order if self._days[date]}
        self._ranked.clear()

    def results(self) -> list[Result]:
        return list(chain.from_iterable(self._days.values()))

    def ranked(self, view: View) -> Ranked:
        ranking, teams, _ = view
        board = self._boards.pop(view, None) or RunningStandings(self.names, ranking, teams=teams)
        if view not in self._ranked:
            self._ranked[view] = self._work_out(view, board)
        self._boards[view] = board
        if len(self._boards) > _VIEWS_KEPT:
            del self._boards[oldest := next(iter(self._boards))]
            self._ranked.pop(oldest, None)
        return self._ranked[view]

    def _work_out(self, view: View, board: RunningStandings) -> Ranked:
        last = view.as_of or datetime.date.max
        days = {date: day for date, day in self._days.items() if date_order(date) <= last}
        early_too = view.ranking.count_ended_early
        games = [g for g in self._games.values() if g.date in days and (early_too or not g.ended_early)]
        standings, settled = board.after(days)
        return Ranked(
            tuple(standings),
            settled,
            len(games),
            tuple(sorted({game.date for game in games if game.date})),
            tuple(mixed_notices((game.rules, game.sizes) for game in games)),
        )
