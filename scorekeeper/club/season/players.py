"""Who is who in a season: as the roster says or, once the season is closed, as it said then."""

from sqlalchemy import ColumnElement, case, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.roster import PERSON_ID, person, team_names
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.league.teams import team_id_of
from scorekeeper.store.models import Player


def person_id_in(season: SeasonView) -> ColumnElement[str]:
    """In a query of players, the id that each one's games count for."""
    if season.final is None:
        return PERSON_ID
    merged = season.final.merged
    return case(merged, value=Player.id, else_=Player.id) if merged else Player.id.expression


def person_in(session: Session, season: SeasonView, player_id: str) -> str:
    """The id that this player's games count for."""
    if season.final and (kept := season.final.merged.get(player_id, player_id)) in season.final.names:
        return kept
    return person(session, player_id).id


def names_in(session: Session, season: SeasonView) -> tuple[dict[str, str], dict[str, str]]:
    """By id, everyone's name, and the names of those who are ranked. Guests play without being ranked."""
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
