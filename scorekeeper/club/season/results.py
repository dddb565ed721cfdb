"""What a season's games come to besides the standings: each meeting, the race, each player's season, the honors."""

import datetime
import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, cast, func, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.club.records.roster import person
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.club.records.seasons import SeasonView, require_open, view_season
from scorekeeper.club.season.standings import (
    Leaderboard,
    Names,
    counting,
    credited_to,
    in_season,
    leaderboard,
    names_in,
    results_revision,
    results_where,
    shared_words,
    team_names_in,
)
from scorekeeper.game import limits
from scorekeeper.game.names import side_name
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import Words
from scorekeeper.game.tally import Tally
from scorekeeper.league.honors import Honor, honor_titles, round_details, season_honors, usual_honors
from scorekeeper.league.player_record import PlayerRecord
from scorekeeper.league.results import Result, as_teams, by_side, game_lines, oldest_first
from scorekeeper.league.standings import MeetingResults, Race
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, RoundVersion, Season


def days_played(season: SeasonView) -> dict[datetime.date, int]:
    """How many games were finished on each date, the latest first."""
    query = select(Game.date, func.count()).where(in_season(season), counting()).group_by(Game.date)
    with reading() as session:
        return dict(sorted(((date, games) for date, games in session.execute(query) if date), reverse=True))


def _entrants(season: SeasonView, games: ColumnElement[bool]) -> tuple[list[Result], dict[str, str]]:
    """The results and names of those whom the season ranks: its players, or its teams."""
    with reading() as session:
        results, (_, names) = results_where(session, season, games), names_in(session, season)
        named = team_names_in(session, season)
    if season.as_teams:
        results, names = as_teams(results, names)
    return results, names | named


def meeting_day(season: SeasonView, date: datetime.date) -> MeetingResults:
    return MeetingResults(*_entrants(season, in_season(season) & (Game.date == date)), season.ranking)


@until_a_change(revision=results_revision)
def race_of(season: SeasonView) -> Race:
    return Race(*_entrants(season, in_season(season)), season.ranking)


def _person_in(session: Session, season: SeasonView, player_id: str) -> str:
    """The id that this player's games count for."""
    if season.final and (kept := season.final.merged.get(player_id, player_id)) in season.final.names:
        return kept
    return person(session, player_id).id


def games_together(
    season: SeasonView,
    player_ids: Sequence[str],
    *,
    on: datetime.date | None = None,
    as_of: datetime.date | None = None,
) -> tuple[str, list[str]]:
    """A title for the finished games that one player, or several as partners, played, and their ids by date."""
    if len(player_ids) > limits.PLAYERS_ON_A_SIDE:
        raise Missing("No side has that many players.")
    with reading() as session:
        wanted = [_person_in(session, season, player_id) for player_id in player_ids]
        everyone, _ = names_in(session, season)
        title = side_name(everyone[player_id] for player_id in wanted)
        results = results_where(session, season, credited_to(wanted[0], season))
    if on:
        title, results = f"{title} on {day(on)}", [r for r in results if r.date == on]
    elif as_of:
        title, results = f"{title} up to {day(as_of)}", [r for r in results if not r.date or r.date <= as_of]
    sides = by_side(oldest_first(results)).items()
    return title, [game for (game, _), side in sides if {seat.player_id for seat in side}.issuperset(wanted)]


class PlayerSeason:
    """`standing` is None for a guest, and before a game counts. `lines` has each game of `record` by its id."""

    def __init__(self, board: Leaderboard, player_id: str, results: Sequence[Result], names: Names) -> None:
        everyone, ranked = names
        self.id, self.name, self.guest = player_id, everyone[player_id], player_id not in ranked
        self.season, self.ranking, self.words = board.season, board.ranking, board.words
        self.standing = next((line for line in board.standings if line.player_id == player_id), None)
        self.record = PlayerRecord(results, everyone, board.ranking, player_id)
        played = {result.game_id for result in self.record.games}
        self.lines = game_lines((result for result in results if result.game_id in played), everyone)


def player_season(season: SeasonView, player_id: str) -> PlayerSeason:
    with reading() as session:
        player_id, names = _person_in(session, season, player_id), names_in(session, season)
        results = results_where(session, season, credited_to(player_id, season))
    return PlayerSeason(leaderboard(season, quick=True), player_id, results, names)


class Honors(NamedTuple):
    """`titles` has every honor that the season could have, by key. `won` has those picked that someone won."""

    titles: dict[str, str]
    picked: tuple[str, ...]
    won: list[Honor]


@until_a_change(revision=results_revision)
def honors_of(season: SeasonView) -> Honors:
    saves = (
        select(Game.id, Game.rule_version_id, RoundVersion.number, cast(RoundVersion.tallies, Text))
        .join(Game.versions)
        .where(in_season(season), counting(), RoundVersion.number <= Game.rounds_counted)
        .order_by(RoundVersion.version)
    )
    changing = select(Game.id, Game.partners).where(in_season(season), Game.partners.is_not(None))
    with reading() as session:
        rules, partners = _rules_played(session, season), dict(session.execute(changing).all())
        latest = {(game, version, n): text for game, version, n, text in session.connection().execute(saves)}
        results, (_, names) = results_where(session, season, in_season(season)), names_in(session, season)
        uncredited = results_where(session, season, in_season(season), credited=False)
    # A save has to wait for a reader, so the slow part comes after the transaction.
    details = []
    for (game_id, version, number), text in latest.items():
        tallies = [*map(Tally.from_data, json.loads(text))]
        details += round_details(game_id, rules[version], number, tallies, partners.get(game_id))
    titles = honor_titles(rules.values())
    keys = usual_honors(rules.values()) if season.honors is None else season.honors
    picked = {key: title for key, title in titles.items() if key in keys}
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


def season_words(season: SeasonView) -> Words:
    """As its leaderboard has them, without ranking it."""
    counted = () if season.ranking.count_ended_early else (~Game.ended_early,)
    with reading() as session:
        return shared_words(_rules_played(session, season, *counted).values())


def _rules_played(session: Session, season: SeasonView, *conditions: ColumnElement[bool]) -> dict[str, Rules]:
    played = select(Game.rule_version_id).where(in_season(season), counting(), *conditions).distinct()
    versions = session.scalars(played.order_by(Game.rule_version_id)).all()
    return {version_id: rules_of(session, version_id) for version_id in versions}
