"""Who is who in a season: as the roster says or, once the season is closed, as it said then."""

from sqlalchemy import ColumnElement, case, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.roster import PERSON_ID, person
from scorekeeper.club.records.seasons import SeasonView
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
