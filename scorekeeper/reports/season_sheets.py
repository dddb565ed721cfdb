"""A season's other sheets: a meeting's results, a player's statement, the honors and certificates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.game.words import counted
from scorekeeper.league.game_lines import GameLine
from scorekeeper.league.honors import Honor
from scorekeeper.league.meeting_results import MeetingResults
from scorekeeper.league.player_record import PlayerRecord
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.league.teams import members_of
from scorekeeper.reports.corrections import Corrections
from scorekeeper.reports.figures import day, points
from scorekeeper.reports.leaderboard import how_ranked, measure_in_figures, table_of
from scorekeeper.reports.printing import Sheet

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


def results_sheet(
    source: Source, results: MeetingResults, games: Mapping[str, GameLine], unfinished: int
) -> Sheet:
    title = f"Results of {day(results.date)}"
    return _sheet(title, "meeting_results.html", source, results=results, games=games, unfinished=unfinished)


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
        how_ranked=how_ranked(source.ranking),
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
    """A page for each winner. A side that wins together gets a copy for each of its players."""
    awards = list(places)
    for honor in honors:
        reason = f"{points(honor.figure)} {honor.unit}"
        for winner in honor.winners:
            awards.append(Award(honor.title, winner.name, reason, len(winner.player_ids), honor.covers))
    title = f"{source.season_name} certificates"
    return [
        _sheet(title, "certificate.html", source, landscape=True, award=award)
        for award in awards
        for _ in range(award.players)
    ]
