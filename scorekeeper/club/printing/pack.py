"""The printed pack: each of a season's sheets alone, or any of them in one PDF."""

import datetime
from collections.abc import Collection

from scorekeeper.club.meeting.meetings import season_meetings
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.posters import leaderboard_sheet, meeting_poster, on_paper
from scorekeeper.club.printing.printouts import season_printout
from scorekeeper.club.printing.season_sheets import (
    certificate_sheets,
    honors_sheet,
    slips_sheet,
    statement_sheets,
)
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.results import (
    days_played,
)
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.printing import Printout, Sheet

PARTS = {
    "leaderboard": "Leaderboard",
    "large": "Leaderboard in large print",
    "results": "The meeting's results",
    "slips": "A slip for each player",
    "seating": "Seating list",
    "cards": "Table cards",
    "score_sheets": "Score sheets with names",
    "statements": "Every player's statement",
    "honors": "Honors",
    "certificates": "Certificates",
}
_SEATED_PARTS = ("seating", "cards", "score_sheets")
_MOST_STATEMENTS = 60


class Pack:
    """The sheets of one meeting, the latest unless `date` is given, and those of the whole season."""

    def __init__(self, season: SeasonView, date: datetime.date | None = None) -> None:
        played = days_played(season)
        seated = {each.date: each.id for each in season_meetings(season.id) if each.games}
        self.season, self.dates = season, sorted({*played, *seated}, reverse=True)
        self.date = date or next(iter(self.dates), None)
        self.earlier = date if date and date < max(played, default=date) else None
        self._meeting_id = seated.get(self.date, "") if self.date and not season.closed else ""

        players = len(leaderboard(season).standings)
        shown = dict.fromkeys(PARTS, players > 0) | {"statements": 0 < players <= _MOST_STATEMENTS}
        shown |= dict.fromkeys(("results", "slips"), self.date in played)
        shown |= dict.fromkeys(_SEATED_PARTS, bool(self._meeting_id and get_room(self._meeting_id).tables))
        self.parts = {key: title for key, title in PARTS.items() if shown[key]}
        """Those that have something to show."""

    def printout(self, keys: Collection[str], origin: str | None = None) -> Printout:
        """`origin` is as for `meeting_sheets`."""
        season, chosen = self.season, [key for key in self.parts if key in keys]
        if not (sheets := [sheet for key in chosen for sheet in self._sheets(key, origin)]):
            raise Refused("There is nothing to print. Go back and choose another sheet.")
        what = PARTS[chosen[0]].lower() if len(chosen) == 1 else "pack"
        return season_printout(season, *sheets, title=f"{season.name}, {what}" if len(sheets) > 1 else "")

    def _sheets(self, key: str, origin: str | None) -> list[Sheet]:
        season = self.season
        if key in ("leaderboard", "large"):
            board = leaderboard(season, teams=season.as_teams, as_of=self.earlier)
            return [leaderboard_sheet(board, large=key == "large")]
        if key == "results" and self.date:
            poster = meeting_poster(season, self.date, listing_games=True)
            return [on_paper(season, poster, poster.title)]
        if key == "slips" and self.date:
            return [slips_sheet(season, self.date)]
        if key in _SEATED_PARTS:
            return meeting_sheets(self._meeting_id, origin)[key]
        if key == "honors":
            return [honors_sheet(season)]
        return statement_sheets(season) if key == "statements" else certificate_sheets(season)
