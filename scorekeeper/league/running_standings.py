"""Standings that follow a changing season, measuring again only the players of the meetings that changed."""

import datetime
from collections.abc import Mapping, Sequence

from scorekeeper.league.race import with_movement
from scorekeeper.league.standings import Leaderboard, Ranking, Result, Standing, meeting_places
from scorekeeper.league.teams import as_teams

Days = Mapping[datetime.date | None, Sequence[Result]]
"""Everyone's results by date, in order. A day that changes is given a new list, and the others keep theirs."""


class RunningStandings(Leaderboard):
    """Gives what `standings_as_of` would. `players` may gain names between calls, but not change any."""

    def __init__(self, players: dict[str, str], ranking: Ranking, *, teams: bool = False) -> None:
        self._players, self._teams = players, teams
        self._ranked = {} if teams else players
        self._given: dict[datetime.date | None, Sequence[Result]] = {}
        self._counting: dict[datetime.date | None, Sequence[Result]] = {}
        self._added: dict[datetime.date | None, Sequence[Result]] = {}
        super().__init__(self._ranked, ranking)

    def after(self, days: Days) -> list[Standing]:
        self._counting = {
            date: self._counting[date] if self._given.get(date) is day else self._that_count(day)
            for date, day in days.items()
        }
        self._given = dict(days)
        meetings = [(date, meeting) for date, meeting in self._counting.items() if meeting]
        if not meetings:
            return []
        self._hold(dict(meetings[:-1]))
        date, last = meetings[-1]
        self._added[date] = last
        return with_movement(self, last)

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
            self._sums.clear()
            self._entries.clear()
            self._added.clear()
        for date in self._added.keys() & stale:
            self._take_back(self._added.pop(date))
        for date in meetings.keys() - self._added.keys():
            self.add(meetings[date])
            self._added[date] = meetings[date]

    def _take_back(self, meeting: Sequence[Result]) -> None:
        """The reverse of `add`."""
        if meeting[0].date is not None:
            for player, place in meeting_places(meeting).items():
                self._sums[player].place_points -= self._ranking.points_for(place)
        for result in meeting:
            sums = self._sums[result.player_id]
            sums.totals.remove(result.total)
            if result.win is not None:
                sums.win_parts -= result.win
                sums.contested -= 1
            if result.rounds:
                sums.round_points -= result.total
                sums.rounds -= result.rounds
            self._entries.pop(result.player_id, None)
            if not sums.totals:
                del self._sums[result.player_id]
