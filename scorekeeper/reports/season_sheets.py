"""A season's other sheets: a meeting's results, a player's statement, the honors and certificates."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.game.words import counted, listed
from scorekeeper.league.game_lines import GameLine
from scorekeeper.league.honors import Honor
from scorekeeper.league.meeting_results import MeetingResults
from scorekeeper.league.player_record import PlayerRecord
from scorekeeper.league.ranking import MEASURES, Ranking
from scorekeeper.league.standings import Standing
from scorekeeper.league.teams import members_of
from scorekeeper.reports.corrections import Corrections
from scorekeeper.reports.figures import day, points, shares
from scorekeeper.reports.leaderboard import HEADINGS, how_ranked, measure_in_figures, table_of
from scorekeeper.reports.poster import Poster, Row, Table
from scorekeeper.reports.printing import Sheet

_PLACES = {1: "First place", 2: "Second place", 3: "Third place"}
_PLACED_BY = {
    "average": "average game",
    "round_average": "average round, since a game ended early",
    "above_table": "points above the table's average",
}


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


def results_poster(
    season_name: str,
    ranking: Ranking,
    results: MeetingResults,
    games: Mapping[str, GameLine],
    unfinished: int,
    corrections: Corrections | None = None,
) -> Poster:
    """Given `corrections`, it is for paper, and lists the games too."""
    several = any(len(placing.game_ids) > 1 for placing in results.placings)
    lead = HEADINGS[results.kind] if several or results.kind != "average" else "Score"
    shown = [lead, *["Wins"] * several, *["Points"] * ("place_points" in ranking.rank_by)]
    rows = []
    for one in results.together():
        average = measure_in_figures(one.average, results.kind)
        figures = {lead: average, "Wins": shares(one.wins), "Points": str(one.points)}
        rows.append(Row(one.place, one.player, [figures[heading] for heading in shown], one.player_id))
    high = dict.fromkeys(games[result.game_id].sides[result.side].name for result in results.high)
    foot = [
        f"Places go by the day's {_PLACED_BY[results.kind]}. Guests take no place."
        + ("" if ranking.count_ended_early else " Games that ended early don't count.")
    ]
    for game_id, game in games.items() if corrections else ():
        foot.append(
            " · ".join(f"{side.name} {points(side.total)}" for side in game.sides.values())
            + " (ended early)" * game.ended_early
            + " (corrected)" * bool(corrections and game_id in corrections.game_ids)
        )
    waiting = f", and {unfinished} unfinished" if unfinished else ""
    return Poster(
        f"Results of {day(results.date)}",
        f"{season_name} · {counted(len(games), 'game')}{waiting}",
        Table("Players", shown, rows),
        [("High game", f"{listed(high)}, with {points(results.high[0].total)}")] if high else [],
        foot=foot,
        corrected=corrections.in_words() if corrections else "",
    )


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
