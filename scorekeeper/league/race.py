"""The standings through time. A game with no date counts as played before the first meeting."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, fairer_by_round
from scorekeeper.league.standings import Ranker, by_meeting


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


def race(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> Race:
    """Everyone's rank, and figure for the season's first measure, after each meeting.

    A rank is the one that the leaderboard had that day. The figures are all of the latest measure.
    """
    meetings = by_meeting(results, names, ranking)
    measure = ranking.measures(fairer_by_round([r for day in meetings.values() for r in day]))[0]
    ranker, after = Ranker(names, ranking), {}
    for date, meeting in meetings.items():
        ranker.add(meeting)
        if date:
            after[date] = {line.player_id: (rank, line.measure(measure)) for rank, line in ranker.ranks()}
    runners = []
    for _, line in ranker.ranks():
        ranks = tuple(day.get(line.player_id, (None, None))[0] for day in after.values())
        figures = tuple(day.get(line.player_id, (None, None))[1] for day in after.values())
        runners.append(Runner(line.player_id, line.player, ranks, figures))
    return Race(measure, tuple(after), tuple(runners))
