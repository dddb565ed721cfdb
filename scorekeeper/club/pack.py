"""The printed pack: each of a season's sheets alone, or any of them in one PDF."""

import datetime
from collections.abc import Callable, Collection
from functools import cached_property

from sqlalchemy import ColumnElement

from scorekeeper.club.corrections import corrections_where
from scorekeeper.club.honours import honours_of
from scorekeeper.club.player_records import credited_to, player_season
from scorekeeper.club.printouts import posting_of, printout
from scorekeeper.club.season_story import days_played, meeting_day
from scorekeeper.club.seasons import SeasonView
from scorekeeper.club.standings import in_season, leaderboard
from scorekeeper.game.names import alphabetical
from scorekeeper.game.refusal import Refused
from scorekeeper.league.honours import Honour
from scorekeeper.reports.leaderboard import leaderboard_sheet
from scorekeeper.reports.printing import Printout, Sheet
from scorekeeper.reports.season_sheets import (
    Award,
    Source,
    certificate_sheets,
    honours_sheet,
    place_awards,
    results_sheet,
    statement_sheet,
)
from scorekeeper.store.models import Game

PARTS = {
    "leaderboard": "Leaderboard",
    "large": "Leaderboard in large print",
    "results": "The meeting's results",
    "statements": "Every player's statement",
    "honours": "Honors",
    "certificates": "Certificates",
}
MOST_STATEMENTS = 60


def statement(season: SeasonView, player_id: str) -> Sheet:
    player = player_season(season, player_id)
    source = _source(season, credited_to(player.id, season))
    return statement_sheet(source, player.name, player.standing, player.record, player.lines)


def _source(season: SeasonView, games: ColumnElement[bool]) -> Source:
    return Source(season.name, season.ranking, corrections_where(games))


class Pack:
    """With a `date`, the leaderboard and results are that meeting's. The other sheets are of the whole season."""

    def __init__(self, season: SeasonView, date: datetime.date | None = None) -> None:
        self.season = season
        self.dates = list(days_played(season))
        self.date = date or next(iter(self.dates), None)
        self._earlier = date if date and self.dates and date < self.dates[0] else None

    @cached_property
    def parts(self) -> dict[str, str]:
        """The titles, by key, of those that have something to show."""
        players = len(leaderboard(self.season).standings)
        shown = dict.fromkeys(PARTS, players > 0)
        shown |= {"results": self.date in self.dates, "statements": 0 < players <= MOST_STATEMENTS}
        return {key: title for key, title in PARTS.items() if shown[key]}

    def printout(self, keys: Collection[str]) -> Printout:
        makers: dict[str, Callable[[], list[Sheet]]] = {
            "leaderboard": lambda: [self._leaderboard(large=False)],
            "large": lambda: [self._leaderboard(large=True)],
            "results": self._results,
            "statements": self._statements,
            "honours": lambda: [honours_sheet(*self._prizes, leaderboard(self.season).notices)],
            "certificates": lambda: certificate_sheets(*self._prizes),
        }
        chosen = [key for key in self.parts if key in keys]
        sheets = [sheet for key in chosen for sheet in makers[key]()]
        if not sheets:
            raise Refused("There is nothing to print. Go back and choose another sheet.")
        alone = len(chosen) == 1 and sheets[0].title == sheets[-1].title
        return printout(*sheets, title="" if alone else f"{self.season.name} pack")

    def _leaderboard(self, *, large: bool) -> Sheet:
        board = leaderboard(self.season, teams=self.season.as_teams, as_of=self._earlier)
        return leaderboard_sheet(posting_of(board), large=large)

    def _results(self) -> list[Sheet]:
        if self.date is None:
            return []
        held = meeting_day(self.season, self.date)
        source = _source(self.season, in_season(self.season) & (Game.date == self.date))
        return [results_sheet(source, held.results, held.games, held.unfinished)]

    def _statements(self) -> list[Sheet]:
        lines = sorted(leaderboard(self.season).standings, key=lambda line: alphabetical(line.player))
        return [statement(self.season, line.player_id) for line in lines]

    @cached_property
    def _prizes(self) -> tuple[Source, list[Award], list[Honour]]:
        board = leaderboard(self.season, teams=self.season.as_teams)
        places = place_awards(board.standings, board.ranking)
        return _source(self.season, in_season(self.season)), places, honours_of(self.season).won
