"""The printed pack: each of a season's sheets alone, or any of them in one PDF."""

import datetime
from collections.abc import Callable, Collection
from functools import cached_property, partial

from scorekeeper.club.meeting.meetings import season_meetings
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.play.corrections import Corrections, corrections_by_player, corrections_where
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.posters import leaderboard_sheet, meeting_poster, on_paper, unposted
from scorekeeper.club.printing.printouts import season_printout
from scorekeeper.club.printing.season_sheets import (
    Award,
    Source,
    certificate_sheets,
    honors_sheet,
    place_awards,
    slips_sheet,
    statement_sheet,
)
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.honors import honors_of
from scorekeeper.club.season.results import (
    PlayerSeason,
    credited_to,
    days_played,
    meeting_day,
    player_season,
    ranked_players_seasons,
)
from scorekeeper.club.season.standings import in_season, leaderboard, person_id_in
from scorekeeper.game.names import alphabetical
from scorekeeper.game.refusal import Refused
from scorekeeper.league.honors import Honor
from scorekeeper.reports.printing import Printout, Sheet
from scorekeeper.store.models import Game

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


def statement(season: SeasonView, player_id: str) -> Printout:
    player = player_season(season, player_id)
    return season_printout(season, _statement(player, corrections_where(credited_to(player.id, season))))


def _statement(player: PlayerSeason, corrections: Corrections) -> Sheet:
    source = Source(player.season.name, player.ranking, corrections)
    return statement_sheet(source, player.name, player.standing, player.record, player.lines)


class Pack:
    """The sheets of one meeting, the latest unless `date` is given, and those of the whole season.

    With `origin`, table cards carry codes that let a phone change scores, so give it only for the scorekeeper.
    """

    def __init__(
        self, season: SeasonView, date: datetime.date | None = None, origin: str | None = None
    ) -> None:
        self.season = season
        self._origin = origin
        self._played = days_played(season)
        self._seated = {each.date: each.id for each in season_meetings(season.id) if each.games}
        self.dates = sorted({*self._played, *self._seated}, reverse=True)
        self.date = date or next(iter(self.dates), None)
        self.earlier = date if date and date < max(self._played, default=date) else None

    @cached_property
    def parts(self) -> dict[str, str]:
        """The titles, by key, of those that have something to show."""
        players = len(leaderboard(self.season).standings)
        shown = dict.fromkeys(PARTS, players > 0)
        shown |= dict.fromkeys(("results", "slips"), self.date in self._played)
        shown["statements"] = 0 < players <= _MOST_STATEMENTS
        meeting_id = None if self.season.closed else self._meeting_id()
        shown |= dict.fromkeys(_SEATED_PARTS, bool(meeting_id and get_room(meeting_id).tables))
        return {key: title for key, title in PARTS.items() if shown[key]}

    def printout(self, keys: Collection[str]) -> Printout:
        makers: dict[str, Callable[[], list[Sheet]]] = {
            "leaderboard": lambda: [self._leaderboard(large=False)],
            "large": lambda: [self._leaderboard(large=True)],
            "results": self._results,
            "slips": lambda: [slips_sheet(self.season, self.date)] if self.date else [],
            "statements": self._statements,
            "honors": lambda: [honors_sheet(*self._prizes, leaderboard(self.season).notices)],
            "certificates": lambda: certificate_sheets(*self._prizes),
        }
        makers |= {key: partial(self._seated_part, key) for key in _SEATED_PARTS}
        chosen = [key for key in self.parts if key in keys]
        sheets = [sheet for key in chosen for sheet in makers[key]()]
        if not sheets:
            raise Refused("There is nothing to print. Go back and choose another sheet.")
        what = PARTS[chosen[0]].lower() if len(chosen) == 1 else "pack"
        return season_printout(
            self.season, *sheets, title=f"{self.season.name}, {what}" if len(sheets) > 1 else ""
        )

    def _leaderboard(self, *, large: bool) -> Sheet:
        board = leaderboard(self.season, teams=self.season.as_teams, as_of=self.earlier)
        return leaderboard_sheet(board, large=large)

    def _meeting_id(self) -> str | None:
        return self._seated.get(self.date) if self.date else None

    @cached_property
    def _seated_sheets(self) -> dict[str, list[Sheet]]:
        meeting_id = self._meeting_id()
        return meeting_sheets(meeting_id, self._origin) if meeting_id else {}

    def _seated_part(self, key: str) -> list[Sheet]:
        return self._seated_sheets[key]

    def _results(self) -> list[Sheet]:
        if self.date is None:
            return []
        held = meeting_day(self.season, self.date)
        corrections = corrections_where(in_season(self.season), Game.date == self.date)
        poster = meeting_poster(self.season, held, corrections)
        return [on_paper(self.season, poster, poster.title)]

    def _statements(self) -> list[Sheet]:
        players = sorted(ranked_players_seasons(self.season), key=lambda player: alphabetical(player.name))
        corrected = corrections_by_player(person_id_in(self.season), in_season(self.season))
        return [_statement(player, corrected.get(player.id, Corrections())) for player in players]

    @cached_property
    def _prizes(self) -> tuple[Source, list[Award], list[Honor]]:
        board = leaderboard(self.season, teams=self.season.as_teams)
        places = place_awards(board.standings, board.ranking)
        source = Source(self.season.name, board.ranking, unposted(self.season))
        return source, places, honors_of(self.season).won
