"""The standings through time. A game with no date counts as played before the first meeting."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from scorekeeper.league.standings import Leaderboard, Ranking, Result, Standing, by_meeting


def standings_as_of(
    results: Iterable[Result], names: Mapping[str, str], ranking: Ranking, date: datetime.date | None = None
) -> list[Standing]:
    """The standings at the end of `date` (by default, with every game), with `moved` at the last meeting."""
    if date is not None:
        results = (result for result in results if result.date is None or result.date <= date)
    meetings = list(by_meeting(results, names, ranking).values())
    if not meetings:
        return []
    board = Leaderboard(names, ranking)
    for meeting in meetings[:-1]:
        board.add(meeting)
    return with_movement(board, meetings[-1])


def with_movement(board: Leaderboard, meeting: Sequence[Result]) -> list[Standing]:
    """Add a meeting to the board, and give the standings with the ranks that it moved each player."""
    before = {line.player_id: rank for rank, line in board.ranks()}
    board.add(meeting)
    return [
        replace(line, rank=rank, moved=was - rank if (was := before.get(line.player_id)) and rank else None)
        for rank, line in board.ranks()
    ]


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
