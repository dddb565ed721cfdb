"""The standings through time. A game with no date counts as played before the first meeting."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, fairer_by_round
from scorekeeper.league.standings import Leaderboard, by_meeting


@dataclass(frozen=True)
class Runner:
    """One player's rank and leading measure after each meeting. Both are None before their first game."""

    player_id: str
    player: str
    ranks: tuple[int | None, ...]
    figures: tuple[int | Fraction | None, ...]


@dataclass(frozen=True)
class Race:
    """What a chart of the season draws. `runners` are in the order of the latest standings."""

    measure: str
    dates: tuple[datetime.date, ...]
    runners: tuple[Runner, ...]


_Step = dict[str, tuple[int | None, int | Fraction | None]]
"""Each player's rank and figure after one meeting."""


class RunningRace:
    """Follows a changing season, ranking again only from the first meeting that has changed."""

    def __init__(self) -> None:
        # Replaced whole, so that two threads may ask at once.
        self._last: tuple[tuple[Ranking, str] | None, list[tuple[list[Result], _Step]]] = None, []

    def after(self, results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> Race:
        """Everyone's rank, and figure for the season's first measure, after each meeting.

        A rank is the one that the leaderboard had that day. The figures are all of the latest measure.
        """
        meetings = by_meeting(results, names, ranking)
        measure = ranking.measures(fairer_by_round([r for day in meetings.values() for r in day]))[0]
        ranked_by, earlier = self._last
        known = iter(earlier if ranked_by == (ranking, measure) else ())
        board, steps = Leaderboard(names, ranking), []
        for meeting in meetings.values():
            board.add(meeting)
            was, step = next(known, ([], {}))
            if was != meeting:
                known = iter(())
                step = {line.player_id: (rank, line.measure(measure)) for rank, line in board.ranks()}
            steps.append((meeting, step))
        self._last = (ranking, measure), steps
        after = {date: step for meeting, step in steps if (date := meeting[0].date)}
        runners = []
        for _, line in board.ranks():
            theirs = [step.get(line.player_id, (None, None)) for step in after.values()]
            ranks, figures = tuple(rank for rank, _ in theirs), tuple(figure for _, figure in theirs)
            runners.append(Runner(line.player_id, line.player, ranks, figures))
        return Race(measure, tuple(after), tuple(runners))
