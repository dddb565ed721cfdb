"""A season's honors, and the club's choice of which to print."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.missing import Missing, fetch
from scorekeeper.club.remembering import until_a_change
from scorekeeper.club.rules.rule_sets import rules_of
from scorekeeper.club.season.seasons import SeasonView, require_open, view_season
from scorekeeper.club.season.standings import counting, in_season, ranked_names, results_where
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.honors import Honor, honor_titles, season_honors
from scorekeeper.league.round_details import round_details
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, RoundVersion, Season


@dataclass(frozen=True)
class Honors:
    """`titles` has every honor that the season could have, by key. `won` has those picked that someone won."""

    titles: dict[str, str]
    picked: tuple[str, ...]
    won: list[Honor]


@until_a_change()
def honors_of(season: SeasonView) -> Honors:
    """Until the club picks, every honor is picked."""
    with reading() as session:
        rules, rounds = _rules_played(session, season), _rounds(session, season)
        results, names = results_where(session, in_season(season)), ranked_names(session)
        uncredited = results_where(session, in_season(season), credited=False)
    # A save has to wait for a reader, so the slow part comes after the transaction.
    titles = honor_titles(rules.values())
    details = [
        detail
        for (game_id, number), (version_id, tallies) in rounds.items()
        for detail in round_details(
            game_id, rules[version_id], number, map(Tally.from_data, json.loads(tallies))
        )
    ]
    picked = {key: title for key, title in titles.items() if season.honors is None or key in season.honors}
    won = season_honors(results, details, names, season.ranking, picked, uncredited)
    return Honors(titles, tuple(picked), won)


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


def _rounds(session: Session, season: SeasonView) -> dict[tuple[str, int], tuple[str, str]]:
    """By game and number, each round that counts: its rule version, and its latest tallies as JSON text."""
    query = (
        select(Game.id, RoundVersion.number, Game.rule_version_id, cast(RoundVersion.tallies, Text))
        .join(Game.versions)
        .where(in_season(season), counting(), RoundVersion.number <= Game.rounds_counted)
        .order_by(RoundVersion.version)
    )
    rows = session.connection().execute(query)
    return {(game_id, number): (version_id, tallies) for game_id, number, version_id, tallies in rows}
