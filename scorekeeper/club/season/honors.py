"""A season's honors, and the club's choice of which to print."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from flask import current_app
from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, require_open, view_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.standings import at_least, counting, in_season, results_where, season_results
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.honors import Honor, honor_titles, season_honors
from scorekeeper.league.round_details import RoundDetail, round_details
from scorekeeper.store.database import db, reading, writing
from scorekeeper.store.models import Game, RoundVersion, Season


@dataclass(frozen=True)
class Honors:
    """`titles` has every honor that the season could have, by key. `won` has those picked that someone won."""

    titles: dict[str, str]
    picked: tuple[str, ...]
    won: list[Honor]


class _Game(NamedTuple):
    """Games that are equal in these have the same rounds."""

    id: str
    revision: str
    rule_version_id: str


@dataclass(frozen=True)
class _Judged:
    """The honors last worked out, and all that they came from. Most changes touch few finished games, or none."""

    epoch: str
    rounds: dict[_Game, list[RoundDetail]] = field(default_factory=dict)
    grounds: object = None
    won: list[Honor] = field(default_factory=list)


@until_a_change()
def honors_of(season: SeasonView) -> Honors:
    """Until the club picks, every honor is picked."""
    # What an outer transaction sees may never be committed.
    kept = {} if db.session().in_transaction() else current_app.extensions
    with reading() as session:
        last, epoch = kept.get("honors"), club_settings().epoch
        if last is None or last.epoch != epoch:
            last = _Judged(epoch)
        rules, games = _rules_played(session, season), _games(session, season)
        tallies = _tallies(session, season, [game.id for game in games if game not in last.rounds])
        results, names = season_results(season)
        uncredited = results_where(session, season, in_season(season), credited=False)
    # A save has to wait for a reader, so the slow part comes after the transaction.
    titles = honor_titles(rules.values())
    picked = {key: title for key, title in titles.items() if season.honors is None or key in season.honors}
    grounds = games, results, names, season.ranking, list(picked.items()), uncredited
    if grounds != last.grounds:
        rounds = {
            game: last.rounds.get(game)
            or _scored(game.id, rules[game.rule_version_id], tallies.pop(game.id, {}))
            for game in games
        }
        begun = {game.id: place for place, game in enumerate(games)}
        in_order = sorted(results, key=lambda result: begun[result.game_id])
        details = chain.from_iterable(rounds.values())
        won = season_honors(in_order, details, names, season.ranking, picked, uncredited)
        last = kept["honors"] = _Judged(epoch, rounds, grounds, won)
    return Honors(titles, tuple(picked), last.won)


def honor_won(season: SeasonView, key: str) -> Honor:
    for honor in honors_of(season).won:
        if honor.key == key:
            return honor
    raise Missing("Nobody holds that honor in this season.")


def pick_honors(season_id: str, keys: Collection[str]) -> None:
    with writing() as session:
        season = fetch(session, Season, season_id)
        require_open(season)
        titles = honor_titles(_rules_played(session, view_season(season)).values())
        for key in keys:
            if key not in titles:
                raise Refused(f"{quoted(key)} is not one of this season's honors. Choose from the list.")
        # With all of them picked, one that a later game's rules bring is picked too.
        picked = None if titles.keys() == set(keys) else [key for key in titles if key in keys]
        if picked != season.honors:
            season.honors = picked
            record_change(session, "season", f"Picked the honors of {season.name}")


def _rules_played(session: Session, season: SeasonView) -> dict[str, Rules]:
    played = select(Game.rule_version_id).where(in_season(season), counting()).distinct()
    versions = session.scalars(played.order_by(Game.rule_version_id)).all()
    return {version_id: rules_of(session, version_id) for version_id in versions}


def _games(session: Session, season: SeasonView) -> list[_Game]:
    """Those that count, in the order that they were begun."""
    query = select(Game.id, Game.revision, Game.rule_version_id).where(in_season(season), counting())
    return list(map(_Game._make, session.connection().execute(query.order_by(Game.created_at, Game.id))))


def _tallies(session: Session, season: SeasonView, game_ids: list[str]) -> dict[str, dict[int, str]]:
    """By game and number, the latest tallies of each round that counts, as JSON text. For these games at least."""
    query = (
        select(Game.id, RoundVersion.number, cast(RoundVersion.tallies, Text))
        .join(Game.versions)
        .where(at_least(game_ids, season), counting(), RoundVersion.number <= Game.rounds_counted)
        .order_by(RoundVersion.version)
    )
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for game_id, number, tallies in session.connection().execute(query):
        found[game_id][number] = tallies
    return found


def _scored(game_id: str, rules: Rules, rounds: dict[int, str]) -> list[RoundDetail]:
    return [
        detail
        for number, tallies in rounds.items()
        for detail in round_details(game_id, rules, number, map(Tally.from_data, json.loads(tallies)))
    ]
