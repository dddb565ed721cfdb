"""A slip for each player to take home from a meeting."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select

from scorekeeper.club.play.corrections import corrections_where
from scorekeeper.club.printing.posters import next_meeting_after
from scorekeeper.club.records.roster import who_came
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.players import names_in
from scorekeeper.club.season.standings import in_season, leaderboard, results_where
from scorekeeper.league.kind_facts import kind_fact
from scorekeeper.league.results import by_player
from scorekeeper.league.standings import Standing
from scorekeeper.league.teams import in_name_order, members_of
from scorekeeper.reports.figures import day
from scorekeeper.reports.printing import Sheet
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Meeting


@dataclass(frozen=True)
class Slip:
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
        meeting = session.scalar(
            select(Meeting.id).where(Meeting.season_id == season.id, Meeting.date == date)
        )
        came = who_came(session, meeting) if meeting else set()
        names, _ = names_in(session, season)
    today = [result for result in results if result.date == date]
    games, scores = by_player(results), by_player([*today, *stood_in])
    came, high = came | scores.keys(), max((result.total for result in today), default=None)
    board = leaderboard(season, teams=season.as_teams, as_of=date, quick=True)
    # Someone in two teams stands with the higher.
    lines = {player: line for line in reversed(board.standings) for player in members_of(line.player_id)}
    slips = []
    for player in in_name_order(came, names):
        line = lines.get(player)
        moved = (line.moved or 0) if line else 0
        fact = kind_fact(games.get(player, ()), date, high=high, moved=moved)
        if player in scores and not any(result.player_id == player for result in today):
            fact = "You helped a table to finish its game."
        slips.append(Slip(names[player], [result.total for result in scores.get(player, ())], line, fact))
    return slips


def slips_sheet(season: SeasonView, date: datetime.date) -> Sheet:
    values = {
        "slips": slips_of(season, date),
        "date": date,
        "news": next_meeting_after(season, date),
        "corrected": corrections_where(in_season(season), Game.date == date).in_words(),
    }
    return Sheet(f"Slips of {day(date)}", "slips.html", values, stylesheet="season-sheets", numbered=False)
