"""A season's standings, from the cached totals of its finished games."""

import datetime
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from flask import current_app
from sqlalchemy import ColumnElement, func, select, true
from sqlalchemy.orm import Session

from scorekeeper.club.records.final import Final
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, current_season, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.players import names_in, person_id_in
from scorekeeper.league.ledger import Ledger, View
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import Result
from scorekeeper.league.standings import Standing
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Player, Seat, Side

ALL_TIME = "all"
"""Stands in for a season's id, and means every season's games."""

_SEASONS_KEPT = 3
_MOST_READ_BY_ID = 500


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


def season_or_all_time(season_id: str) -> SeasonView:
    """All time is ranked as the current season is, but over every game, and by player."""
    if season_id != ALL_TIME:
        return get_season(season_id)
    ranking = replace(current_season().ranking, best=None, as_teams=False)
    return SeasonView(ALL_TIME, "All seasons", ranking, current=False, closed=True, rules_key=None)


def in_season(season: SeasonView) -> ColumnElement[bool]:
    return true() if season.id == ALL_TIME else Game.season_id == season.id


def at_least(game_ids: Collection[str], season: SeasonView) -> ColumnElement[bool]:
    """These games of the season or, if they are too many to list in a query, all of its games."""
    return Game.id.in_(game_ids) if len(game_ids) <= _MOST_READ_BY_ID else in_season(season)


def counting() -> ColumnElement[bool]:
    """Games that are finished and not in the bin."""
    # Worded so that SQLite passes over the index on these flags, which nearly every game matches.
    return Game.finished.is_not(False) & Game.binned.is_not(True)


def results_where(
    session: Session, season: SeasonView, *conditions: ColumnElement[bool], credited: bool = True
) -> list[Result]:
    """One result for each credited player of each game that counts, in the order that the games were begun.

    Without `credited`, for each of the others who sat in one: substitutes, and those whom they replaced.
    """
    query = (
        select(
            person_id_in(season),
            Game.id,
            Side.position,
            Game.date,
            Side.total,
            Side.win,
            Game.rounds_counted,
            Game.ended_early,
        )
        .select_from(Game)
        .join(Game.sides)
        .join(Side.seats)
        .join(Seat.player)
        .where(counting(), Side.total.is_not(None), Seat.credited == credited, *conditions)
        .order_by(Game.created_at, Game.id, Side.position, Seat.position)
    )
    return list(map(Result._make, session.connection().execute(query).all()))


def leaderboard(
    season: SeasonView,
    ranking: Ranking | None = None,
    *,
    teams: bool = False,
    as_of: datetime.date | None = None,
) -> Leaderboard:
    """The players' standings, or the partnerships', under the season's own ranking or under another."""
    with _ledger(season) as ledger:
        found = ledger.ranked(View(ranking or season.ranking, teams, as_of))
    return Leaderboard(
        season, found.ranking, list(found.standings), found.games, found.dates, found.notices, teams, as_of
    )


def season_results(season: SeasonView) -> tuple[list[Result], dict[str, str]]:
    """Every result, by date but in no order within a date, and the names of those who are ranked."""
    with _ledger(season) as ledger:
        return ledger.results(), dict(ledger.names)


@dataclass
class _Kept:
    """A ledger, and what the database held when it was last brought up to date."""

    epoch: str = ""
    revision: str | None = None
    final: Final | None = None
    players: set[tuple[Any, ...]] = field(default_factory=set)
    stamps: set[str] = field(default_factory=set)
    ledger: Ledger = field(default_factory=Ledger)


# Screens that ask together after a save wait here for one of them to do the work.
_keeper = threading.Lock()


@contextmanager
def _ledger(season: SeasonView) -> Iterator[Ledger]:
    """Only the database says what is stale, so another process's changes are seen like this one's."""
    with reading() as session:
        # Reading first takes the database's lock before ours, so that the two can't wait for each other.
        settings = club_settings()
        if session.connection().get_execution_options().get("writes"):
            # What a writer sees may be half done, or never be committed, so none of it is kept.
            yield _up_to_date(session, season, _Kept(), settings.epoch).ledger
            return
        with _keeper:
            seasons: dict[str, _Kept] = current_app.extensions.setdefault("ledgers", {})
            kept = seasons.pop(season.id, None) or _Kept()
            if (kept.epoch, kept.revision, kept.final) != (settings.epoch, settings.revision, season.final):
                kept = _up_to_date(session, season, kept, settings.epoch)
                kept.revision = settings.revision
            seasons[season.id] = kept
            if len(seasons) > _SEASONS_KEPT:
                del seasons[next(iter(seasons))]
            yield kept.ledger


def _up_to_date(session: Session, season: SeasonView, kept: _Kept, epoch: str) -> _Kept:
    rows = session.connection().execute
    players: set[tuple[Any, ...]] = set(
        map(tuple, rows(select(Player.id, Player.name, Player.guest, Player.merged_into_id)).all())
    )
    if (kept.epoch, kept.final) != (epoch, season.final) or not kept.players <= players:
        kept = _Kept(epoch, final=season.final)
    if players != kept.players:
        kept.ledger.names.update(names_in(session, season)[1])
    stamps = _stamps(session, season)
    if stamps != kept.stamps:
        changed = (stamp.split("\t") for stamp in stamps - kept.stamps)
        rules = {game_id: rules_of(session, version) for game_id, _, version in changed}
        results = (
            result
            for result in results_where(session, season, at_least(rules, season))
            if result.game_id in rules
        )
        kept.ledger.replace((stamp.split("\t")[0] for stamp in kept.stamps - stamps), results, rules)
    kept.players, kept.stamps = players, stamps
    return kept


def _stamps(session: Session, season: SeasonView) -> set[str]:
    """The id, revision and rule version of each game that counts."""
    stamp = Game.id + "\t" + Game.revision + "\t" + Game.rule_version_id
    # One long text, since ten thousand rows would set off Python's slowest garbage collection.
    joined = session.scalar(select(func.aggregate_strings(stamp, "\n")).where(in_season(season), counting()))
    return set(joined.split("\n")) if joined else set()
