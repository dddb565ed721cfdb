"""A season's statements, honors, certificates and slips, and the pack that prints any of its sheets in one PDF."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from scorekeeper.club.meeting.meetings import find_meeting, season_meetings
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.play.game_views import Corrections, corrections_where
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.posters import leaderboard_sheet, next_meeting_after, results_sheet, unposted
from scorekeeper.club.printing.printouts import season_printout
from scorekeeper.club.records.roster import seats, who_came
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.results import PlayerSeason, days_played, honors_of, player_season
from scorekeeper.club.season.standings import (
    Leaderboard,
    credited_to,
    in_season,
    leaderboard,
    names_in,
    person_id_in,
    results_where,
)
from scorekeeper.game.names import alphabetical
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.league.player_record import kind_fact
from scorekeeper.league.ranking import MEASURES
from scorekeeper.league.results import by_player, in_name_order, members_of
from scorekeeper.league.standings import Standing
from scorekeeper.reports.figures import day, points
from scorekeeper.reports.leaderboard import how_ranked, measure_in_figures, table_of
from scorekeeper.reports.printing import Printout, Sheet
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Seat

_sheet = partial(Sheet, stylesheet="season-sheets")
_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}


class Award(NamedTuple):
    title: str
    name: str
    reason: str
    players: int
    covers: str = ""


def statement(season: SeasonView, player_id: str) -> Printout:
    player = player_season(season, player_id)
    return season_printout(season, _statement(player, corrections_where(credited_to(player.id, season))))


def _statement_sheets(season: SeasonView) -> list[Sheet]:
    """For everyone in the standings, in a fixed number of queries."""
    with reading() as session:
        results, board = results_where(session, season, in_season(season)), leaderboard(season, quick=True)
        names, corrections = names_in(session, season), corrections_where(in_season(season))
        # A game in the bin has no result, but may be a correction.
        credited = seats(person_id_in(season), Game.id).where(in_season(season), Seat.credited)
        corrected = [(one, game) for one, game in session.execute(credited) if game in corrections.game_ids]
    sheets = []
    for line in sorted(board.standings, key=lambda line: alphabetical(line.player)):
        theirs = corrections.among(game for one, game in corrected if one == line.player_id)
        sheets.append(_statement(PlayerSeason(board, line.player_id, results, names), theirs))
    return sheets


def _statement(player: PlayerSeason, corrections: Corrections) -> Sheet:
    table = player.standing and table_of([player.standing], player.ranking, say=player.words.say)
    values = {"player": player, "table": table, "corrections": corrections}
    return _sheet(f"Statement for {player.name}", "statement.html", values)


def _places(board: Leaderboard) -> Iterator[Award]:
    """For the first three ranks, however many share them."""
    lead = board.ranking.rank_by[0]
    measure = board.words.say(MEASURES[lead]).capitalize()
    for line in board.standings:
        if line.rank and line.rank in _PLACES:
            reason = f"{measure}: {measure_in_figures(line.measure(lead), lead)}"
            over = "" if lead == "games" else f", in {counted(line.games, 'game')}"
            yield Award(_PLACES[line.rank], line.player, reason + over, len(members_of(line.player_id)))


def _honors_sheet(season: SeasonView) -> Sheet:
    board = leaderboard(season, teams=season.as_teams)
    foot = " ".join([board.words.say(how_ranked(board.ranking)), *board.notices])
    values = {"places": [*_places(board)], "honors": honors_of(season).won, "corrections": unposted(season)}
    return _sheet(f"{season.name} honors", "honors.html", values | {"season": season, "foot": foot})


def _certificate_sheets(season: SeasonView) -> list[Sheet]:
    """A page for each winner, with all that they won. A side that wins together gets a copy for each of its players."""
    awards = list(_places(leaderboard(season, teams=season.as_teams)))
    for honor in honors_of(season).won:
        reason = f"{points(honor.figure)} {honor.unit}"
        for winner in honor.winners:
            awards.append(Award(honor.title, winner.name, reason, len(winner.player_ids), honor.covers))
    by_winner = defaultdict(list)
    for award in awards:
        by_winner[award.name, award.players].append(award)
    title, values = f"{season.name} certificates", {"season": season, "corrections": unposted(season)}
    return [
        _sheet(title, "certificate.html", values | {"award": first, "others": others}, landscape=True)
        for first, *others in by_winner.values()
        for _ in range(first.players)
    ]


class Slip(NamedTuple):
    """`scores` are the day's. A guest has no `standing`, and nor has anyone before their first game."""

    name: str
    scores: list[int]
    standing: Standing | None
    fact: str


def slips_of(season: SeasonView, date: datetime.date) -> list[Slip]:
    """In order of name, for everyone who checked in or sat in a finished game."""
    with reading() as session:
        results = results_where(session, season, in_season(season))
        stood_in = results_where(session, season, in_season(season), Game.date == date, credited=False)
        meeting = find_meeting(session, season.id, date)
        came = who_came(session, meeting.id) if meeting else set()
        names, _ = names_in(session, season)
    today = [result for result in results if result.date == date]
    games, scores = by_player(results), by_player([*today, *stood_in])
    bests = {player: max(result.total for result in theirs) for player, theirs in by_player(today).items()}
    board = leaderboard(season, teams=season.as_teams, as_of=date, quick=True)
    # Someone in two teams stands with the higher.
    lines = {player: line for line in reversed(board.standings) for player in members_of(line.player_id)}
    slips = []
    for player in in_name_order(came | scores.keys(), names):
        line = lines.get(player)
        moved = (line.moved or 0) if line else 0
        others = [best for other, best in bests.items() if other != player]
        fact = kind_fact(games.get(player, ()), date, others=others, moved=moved)
        if player in scores and player not in bests:
            fact = "You shared a seat, and helped to make that score."
        slips.append(Slip(names[player], [result.total for result in scores.get(player, ())], line, fact))
    return slips


def _slips_sheet(season: SeasonView, date: datetime.date) -> Sheet:
    corrected = corrections_where(in_season(season), Game.date == date).words
    values = {"slips": slips_of(season, date), "date": date, "news": next_meeting_after(season, date)}
    return _sheet(f"Slips of {day(date)}", "slips.html", values | {"corrected": corrected}, numbered=False)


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
            return [results_sheet(season, self.date)]
        if key == "slips" and self.date:
            return [_slips_sheet(season, self.date)]
        if key in _SEATED_PARTS:
            return meeting_sheets(self._meeting_id, origin)[key]
        if key == "honors":
            return [_honors_sheet(season)]
        return _statement_sheets(season) if key == "statements" else _certificate_sheets(season)
