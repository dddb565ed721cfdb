"""A season's sheets besides its posters: statements, honors, certificates and slips to take home."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from scorekeeper.club.play.corrections import Corrections, corrections_where
from scorekeeper.club.printing.posters import next_meeting_after
from scorekeeper.club.records.roster import who_came
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.season.standings import in_season, leaderboard, names_in, results_where
from scorekeeper.game.words import counted
from scorekeeper.league.honors import Honor
from scorekeeper.league.player_record import PlayerRecord, kind_fact
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.results import GameLine, by_player, in_name_order, members_of
from scorekeeper.league.standings import Standing
from scorekeeper.reports.figures import day, points
from scorekeeper.reports.leaderboard import how_ranked, measure_in_figures, table_of
from scorekeeper.reports.printing import Sheet
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Meeting

_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}


@dataclass(frozen=True)
class Source:
    """The season that a sheet is of, and the corrections to the games behind it."""

    season_name: str
    ranking: Ranking
    corrections: Corrections


@dataclass(frozen=True)
class Award:
    title: str
    name: str
    reason: str
    players: int
    covers: str = ""


def _sheet(title: str, template: str, source: Source, *, landscape: bool = False, **values: object) -> Sheet:
    return Sheet(title, template, {"source": source, **values}, landscape, stylesheet="season-sheets")


def statement_sheet(
    source: Source, name: str, standing: Standing | None, record: PlayerRecord, games: Mapping[str, GameLine]
) -> Sheet:
    return _sheet(
        f"Statement for {name}",
        "statement.html",
        source,
        table=table_of([standing], source.ranking) if standing else None,
        record=record,
        games=games,
        how_ranked=source.ranking.in_words(),
    )


def place_awards(standings: Sequence[Standing], ranking: Ranking) -> list[Award]:
    """For the first three ranks, however many share them."""
    lead = ranking.rank_by[0]
    return [
        Award(
            _PLACES[line.rank],
            line.player,
            f"{MEASURES[lead].capitalize()}: {measure_in_figures(line.measure(lead), lead)}"
            + ("" if lead == "games" else f", in {counted(line.games, 'game')}"),
            len(members_of(line.player_id)),
        )
        for line in standings
        if line.rank is not None and line.rank in _PLACES
    ]


def honors_sheet(
    source: Source, places: Sequence[Award], honors: Sequence[Honor], notices: Sequence[str]
) -> Sheet:
    foot = " ".join([how_ranked(source.ranking), *notices])
    return _sheet(
        f"{source.season_name} honors", "honors.html", source, places=places, honors=honors, foot=foot
    )


def certificate_sheets(source: Source, places: Sequence[Award], honors: Sequence[Honor]) -> list[Sheet]:
    """A page for each winner, with all that they won. A side that wins together gets a copy for each of its players."""
    awards = list(places)
    for honor in honors:
        reason = f"{points(honor.figure)} {honor.unit}"
        for winner in honor.winners:
            awards.append(Award(honor.title, winner.name, reason, len(winner.player_ids), honor.covers))
    by_winner = defaultdict(list)
    for award in awards:
        by_winner[award.name, award.players].append(award)
    title = f"{source.season_name} certificates"
    return [
        _sheet(title, "certificate.html", source, landscape=True, award=first, others=others)
        for first, *others in by_winner.values()
        for _ in range(first.players)
    ]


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
