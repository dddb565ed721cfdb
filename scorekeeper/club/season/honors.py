"""A season's honors, and the club's choice of which to print."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, require_open, view_season
from scorekeeper.club.season.standings import counting, in_season, names_in, results_revision, results_where
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.honors import Honor, honor_titles, round_details, season_honors, usual_honors
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, RoundVersion, Season


@dataclass(frozen=True)
class Honors:
    """`titles` has every honor that the season could have, by key. `won` has those picked that someone won."""

    titles: dict[str, str]
    picked: tuple[str, ...]
    won: list[Honor]


@until_a_change(revision=results_revision)
def honors_of(season: SeasonView) -> Honors:
    with reading() as session:
        rules, tallies = _rules_played(session, season), _tallies(session, season)
        results, (_, names) = results_where(session, season, in_season(season)), names_in(session, season)
        uncredited = results_where(session, season, in_season(season), credited=False)
        changing = select(Game.id, Game.partners).where(in_season(season), Game.partners.is_not(None))
        partners = dict(session.execute(changing).all())
    # A save has to wait for a reader, so the slow part comes after the transaction.
    titles = honor_titles(rules.values())
    keys = usual_honors(rules.values()) if season.honors is None else season.honors
    picked = {key: title for key, title in titles.items() if key in keys}
    details = (
        detail
        for (game_id, version, number), text in tallies.items()
        for detail in round_details(
            game_id, rules[version], number, [*map(Tally.from_data, json.loads(text))], partners.get(game_id)
        )
    )
    return Honors(
        titles, tuple(picked), season_honors(results, details, names, season.ranking, picked, uncredited)
    )


def honor_won(season: SeasonView, key: str) -> Honor:
    for honor in honors_of(season).won:
        if honor.key == key:
            return honor
    raise Missing("Nobody holds that honor in this season.")


def pick_honors(season_id: str, keys: Collection[str]) -> None:
    with writing() as session:
        season = fetch(session, Season, season_id)
        require_open(season)
        played = _rules_played(session, view_season(season)).values()
        titles = honor_titles(played)
        for key in keys:
            if key not in titles:
                raise Refused(f"{quoted(key)} is not one of this season's honors. Choose from the list.")
        # With the usual ones picked, one that a later game's rules bring is picked too.
        picked = None if set(usual_honors(played)) == set(keys) else [key for key in titles if key in keys]
        if picked != season.honors:
            season.honors = picked
            record_change(session, "season", f"Picked the honors of {season.name}")


def _rules_played(session: Session, season: SeasonView) -> dict[str, Rules]:
    played = select(Game.rule_version_id).where(in_season(season), counting()).distinct()
    versions = session.scalars(played.order_by(Game.rule_version_id)).all()
    return {version_id: rules_of(session, version_id) for version_id in versions}


def _tallies(session: Session, season: SeasonView) -> dict[tuple[str, str, int], str]:
    """By game, rule version and number, the latest tallies of each round that counts, as JSON text."""
    query = (
        select(Game.id, Game.rule_version_id, RoundVersion.number, cast(RoundVersion.tallies, Text))
        .join(Game.versions)
        .where(in_season(season), counting(), RoundVersion.number <= Game.rounds_counted)
        .order_by(RoundVersion.version)
    )
    return {(game, rules, number): text for game, rules, number, text in session.connection().execute(query)}
