"""The club's players, and what they ask of the seating, as plain values."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.game.names import alphabetical
from scorekeeper.league.wishes import Wishes
from scorekeeper.store.database import reading
from scorekeeper.store.models import PartnerWish, Player


@dataclass(frozen=True)
class PlayerView:
    id: str
    name: str
    guest: bool
    active: bool
    stays_at_table: int | None


def view_player(player: Player) -> PlayerView:
    return PlayerView(player.id, player.name, player.guest, player.active, player.stays_at_table)


def all_players() -> list[PlayerView]:
    """In order of name, without the records that were merged into others."""
    with reading() as session:
        players = session.scalars(select(Player).where(Player.merged_into_id.is_(None)))
        return sorted(map(view_player, players), key=lambda player: alphabetical(player.name))


def wishes_of(session: Session) -> Wishes:
    """A merged record's wishes pass to the player who remains, whose own come first where they disagree."""
    rows = session.execute(
        select(Player.id, Player.merged_into_id, Player.stays_at_table).order_by(Player.id)
    ).all()
    person = {player: into or player for player, into, _ in rows}
    merged_first = sorted(rows, key=lambda row: row.merged_into_id is None)
    stays = {person[player]: table for player, _, table in merged_first if table}

    def own(wish: PartnerWish) -> tuple[int, bool]:
        return sum(person[one] == one for one in (wish.player_id, wish.other_id)), not wish.together

    together = {}
    for wish in sorted(session.scalars(select(PartnerWish)), key=own):
        one, other = sorted((person[wish.player_id], person[wish.other_id]))
        if one != other:
            together[one, other] = wish.together
    pairs = sorted(together)
    return Wishes(stays, [p for p in pairs if together[p]], [p for p in pairs if not together[p]])
