"""Standings that follow a changing season, measuring again only the players of the meetings that changed."""

import datetime
from collections.abc import Mapping, Sequence

from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
from scorekeeper.league.standings import Leaderboard, Standing
from scorekeeper.league.teams import as_teams

Days = Mapping[datetime.date | None, Sequence[Result]]
"""Everyone's results by date, in order. A day that changes is given a new list, and the others keep theirs."""


class RunningStandings:
    """`players` may gain names between calls, but not change any."""

    def __init__(self, players: dict[str, str], ranking: Ranking, *, teams: bool) -> None:
        self._players, self._ranking, self._teams = players, ranking, teams
        self._ranked = {} if teams else players
        self._board = Leaderboard(self._ranked, ranking)
        self._given: Days = {}
        self._counting: Days = {}
        self._added: dict[datetime.date | None, Sequence[Result]] = {}

    def after(self, days: Days) -> tuple[list[Standing], Ranking]:
        """The standings over these days, with the movement at the last that counts, and the settled ranking."""
        self._counting = {
            date: self._counting[date] if self._given.get(date) is day else self._that_count(day)
            for date, day in days.items()
        }
        self._given = dict(days)
        meetings = {date: meeting for date, meeting in self._counting.items() if meeting}
        if not meetings:
            return [], Leaderboard({}, self._ranking).settled()
        date, last = meetings.popitem()
        self._hold(meetings)
        self._added[date] = last
        return self._board.add_with_movement(last), self._board.settled()

    def _that_count(self, day: Sequence[Result]) -> list[Result]:
        results = [r for r in day if r.player_id in self._players and self._ranking.counts(r)]
        if not self._teams:
            return results
        teams = as_teams(results, self._players)
        self._ranked.update(teams.names)
        return teams.results

    def _hold(self, meetings: Days) -> None:
        """Count these meetings and no others."""
        stale = [date for date, meeting in self._added.items() if meetings.get(date) is not meeting]
        if len(stale) == len(self._added):
            self._board, self._added = Leaderboard(self._ranked, self._ranking), {}
        for date in self._added.keys() & stale:
            self._board.take_back(self._added.pop(date))
        for date in meetings.keys() - self._added.keys():
            self._board.add(meetings[date])
            self._added[date] = meetings[date]
