"""The standings through time. A game with no date counts as played before the first meeting."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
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


def season_race(results: Iterable[Result], names: Mapping[str, str], ranking: Ranking) -> Race:
    """Everyone's rank, and figure for the season's first measure, after each meeting.

    Until somebody reaches the minimum of games nobody has a rank, so pass a ranking with `min_games=1` to
    chart ranks from the first meeting on.
    """
    measure = ranking.rank_by[0]
    board = Leaderboard(names, ranking)
    after = {}
    for date, meeting in by_meeting(results, names, ranking).items():
        board.add(meeting)
        if date is not None:
            after[date] = {line.player_id: (rank, line.measure(measure)) for rank, line in board.ranks()}
    runners = []
    for _, line in board.ranks():
        steps = [players.get(line.player_id, (None, None)) for players in after.values()]
        ranks, figures = tuple(rank for rank, _ in steps), tuple(figure for _, figure in steps)
        runners.append(Runner(line.player_id, line.player, ranks, figures))
    return Race(measure, tuple(after), tuple(runners))
