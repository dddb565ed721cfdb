"""A season's standings, from the cached totals of its finished games.

Who is who in a season is as the roster says or, once the season is closed, as it said then.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Select, Text, case, cast, func, select, true
from sqlalchemy.orm import Session

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.roster import PERSON_ID, seats, team_names
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, current_season, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import Words
from scorekeeper.league.mixed_season import UNLIKE_TABLES, kind_of_table, mixed_notices
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result, as_teams, beside_their_tables, team_id_of
from scorekeeper.league.standings import Ranker, Standing, Sums
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side

Names = tuple[dict[str, str], dict[str, str]]
"""By id, everyone's name, and the names of those who are ranked. Guests play without being ranked."""

ALL_TIME = "all"
"""Stands in for a season's id, and means every season's games."""

_BOARDS_KEPT = 8
_ROUNDS_PLAYED = Game.rounds_counted - func.coalesce(Side.sat_out, 0)


def person_id_in(season: SeasonView) -> ColumnElement[str]:
    """In a query of players, the id that each one's games count for."""
    if season.final is None:
        return PERSON_ID
    merged = season.final.merged
    return case(merged, value=Player.id, else_=Player.id) if merged else Player.id.expression


def names_in(session: Session, season: SeasonView) -> Names:
    rows = session.connection().execute(select(Player.id, Player.name, Player.guest, Player.merged_into_id))
    players = {id: (name, not (guest or merged)) for id, name, guest, merged in rows}
    if final := season.final:
        players |= {id: (name, id not in final.guests) for id, name in final.names.items()}
    everyone = {id: name for id, (name, _) in players.items()}
    return everyone, {id: name for id, (name, ranked) in players.items() if ranked}


def team_names_in(session: Session, season: SeasonView) -> dict[str, str]:
    """By team id, the names of the partnerships that have their own."""
    if season.final:
        return {team_id_of(players): name for name, players in season.final.teams}
    return team_names(session)


@dataclass(frozen=True)
class Leaderboard:
    """`dates` are the meetings counted, up to `as_of` if it is given. `notices` say if scores don't compare.

    `ranking` is settled: it has the measures and the minimum that these standings went by.
    """

    season: SeasonView
    ranking: Ranking
    standings: list[Standing]
    games: int
    dates: tuple[datetime.date, ...] = ()
    notices: tuple[str, ...] = ()
    teams: bool = False
    as_of: datetime.date | None = None
    words: Words = field(default_factory=Words)

    @property
    def unlike_tables(self) -> bool:
        return any(notice.startswith(UNLIKE_TABLES) for notice in self.notices)


def shared_words(played: Iterable[Rules]) -> Words:
    """With the word that all these rules have for a round, if they agree."""
    said = {rules.words.round for rules in played}
    return Words(round=said.pop()) if len(said) == 1 else Words()


def season_or_all_time(season_id: str) -> SeasonView:
    """All time is ranked as the current season is, but over every game, and by player."""
    if season_id != ALL_TIME:
        return get_season(season_id)
    ranking = replace(current_season().ranking, best=None, as_teams=False)
    return SeasonView(ALL_TIME, "All seasons", ranking, current=False, closed=True, rules_key=None)


def in_season(season: SeasonView) -> ColumnElement[bool]:
    return true() if season.id == ALL_TIME else Game.season_id == season.id


def credited_to(player_id: str, season: SeasonView) -> ColumnElement[bool]:
    """The season's games that are credited to this player, or to a record merged into theirs."""
    records = select(Player.id).where(person_id_in(season) == player_id)
    seated = select(Side.game_id).join(Side.seats).where(Seat.player_id.in_(records), Seat.credited)
    theirs = Game.id.in_(seated)
    # Adding nothing to the id makes SQLite start from the player's few seats, not the season's many games.
    return theirs if season.id == ALL_TIME else theirs & (Game.season_id + "" == season.id)


def counting() -> ColumnElement[bool]:
    """Games that are finished and not in the bin."""
    # Worded so that SQLite passes over the index on these flags, which nearly every game matches.
    return Game.finished.is_not(False) & Game.binned.is_not(True)


@until_a_change()
def results_revision() -> int:
    """Differs once a finished game, a player or a team has changed. Most saves are of an unfinished game."""
    stamp = Game.revision + Game.season_id + Game.rule_version_id
    with reading() as session:
        games = session.scalar(select(func.aggregate_strings(stamp, " ")).where(counting()))
        players = session.execute(select(Player.id, Player.name, Player.guest, Player.merged_into_id))
        return hash((club_settings().epoch, games, *players, *team_names(session).items()))


def _seats(*columns: Any, credited: bool = True) -> Select[*tuple[Any, ...]]:
    """A query of the seats in the games that count."""
    return seats(*columns).where(counting(), Side.total.is_not(None), Seat.credited == credited)


def results_where(
    session: Session, season: SeasonView, *conditions: ColumnElement[bool], credited: bool = True
) -> list[Result]:
    """One result for each credited player of each game that counts, in the order that the games were begun.

    Without `credited`, for each of the others who sat in one: substitutes, and those whom they replaced.
    """
    side = Game.id, Side.position, Game.date, Side.total, Side.win, _ROUNDS_PLAYED, Game.ended_early
    query = (
        _seats(person_id_in(season), *side, credited=credited)
        .where(*conditions)
        .order_by(Game.created_at, Game.id, Side.position, Seat.position)
    )
    return beside_their_tables(list(starmap(Result, session.connection().execute(query).all())))


@until_a_change(_BOARDS_KEPT, results_revision)
def leaderboard(
    season: SeasonView,
    ranking: Ranking | None = None,
    *,
    teams: bool = False,
    as_of: datetime.date | None = None,
    quick: bool = False,
) -> Leaderboard:
    """The players' standings, or the partnerships', under the season's own ranking or under another.

    With `quick` the database does the adding where it can, and a measure that it can't add is right only if ranked by.
    """
    ranking, games = ranking or season.ranking, in_season(season)
    if as_of:
        games &= Game.date.is_(None) | (Game.date <= as_of)
    if not ranking.count_ended_early:
        games &= ~Game.ended_early
    summed = quick and not (teams or ranking.best or {"place_points", "above_table"} & {*ranking.rank_by})
    with reading() as session:
        _, names = names_in(session, season)
        kinds = [(rules_of(session, rules), table, count) for rules, table, count in _kinds(session, games)]
        dates = _dates(session, season, games)
        meetings = _dates(session, season, games, names) if summed else ()
        sums = {}
        if meetings:
            # The last meeting is read game by game, to show how far it moved each player.
            sums = _sums(session, season, games & Game.date.is_distinct_from(meetings[-1]), names)
            games &= Game.date == meetings[-1]
        results = results_where(session, season, games)
        named = team_names_in(session, season) if teams else {}
    if teams:
        results, names = as_teams(results, names)
    ranker = Ranker(names | named, ranking, sums, len(meetings[:-1]))
    standings = [
        replace(line, members=names[line.player_id]) if line.player_id in named else line
        for line in ranker.after(results)
    ]
    played = sum(count for _, _, count in kinds)
    notices = tuple(mixed_notices(kinds, within_tables=ranking.rank_by[0] == "above_table"))
    words = shared_words(rules for rules, _, _ in kinds)
    return Leaderboard(season, ranker.settled(), standings, played, dates, notices, teams, as_of, words)


def _sums(
    session: Session, season: SeasonView, games: ColumnElement[bool], players: Collection[str]
) -> dict[str, Sums]:
    def added(column: Any) -> ColumnElement[int]:
        return cast(func.coalesce(func.sum(column), 0), BigInteger)

    query = _seats(
        person_id_in(season).label("person"),
        func.count(),
        added(Side.total),
        func.max(Side.total),
        added(Side.win),
        func.count(Side.win),
        added(case((Game.rounds_counted > 0, Side.total))),
        added(_ROUNDS_PLAYED),
        func.count().filter(Game.ended_early),
        func.count().filter(Game.rounds_counted == 0),
    )
    rows = session.execute(query.where(games).group_by("person"))
    return {row.person: Sums(*row[1:]) for row in rows if row.person in players}


def _dates(
    session: Session, season: SeasonView, games: ColumnElement[bool], players: Collection[str] | None = None
) -> tuple[datetime.date, ...]:
    """In order, the dates on which anyone, or one of these players, had a game that counts."""
    day = select(Game.date).where(in_season(season)).distinct().subquery().c.date
    played = _seats(Game.id).where(games, Game.date == day)
    if players is not None:
        played = played.where(person_id_in(season).in_(players))
    return tuple(session.scalars(select(day).where(played.exists()).order_by(day)))


def _kinds(session: Session, games: ColumnElement[bool]) -> list[tuple[str, str, int]]:
    """Each rule version and kind of table that were played, the earliest first, and their number of games."""
    seated = (
        select(func.aggregate_strings(cast(Side.position, Text), " "))
        .join(Side.seats)
        .where(Side.game_id == Game.id, Side.total.is_not(None), Seat.credited)
    )
    each = select(Game.rule_version_id, seated.scalar_subquery(), Game.partners.is_not(None), Game.created_at)
    rules, sides, changing, begun = each.where(games, counting()).subquery().c
    kind = rules, sides, changing
    rows = session.execute(select(*kind, func.count()).group_by(*kind).order_by(func.min(begun)))
    return [
        (rules, kind_of_table(Counter(sides.split()).values(), changing=changing), count)
        for rules, sides, changing, count in rows
        if sides
    ]
