"""What the club's records say about sheets that are being typed in: who the names are, and which games it has."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from scorekeeper.club.people.roster import Roster
from scorekeeper.club.play.game_views import GameView, games_where
from scorekeeper.game.names import name_key
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import score_game
from scorekeeper.league.near_names import similar_names
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, Side

_MOST_SUGGESTED = 3


@dataclass(frozen=True)
class Named:
    """`name` is the player's name today. For someone new it is as typed, and `near` holds those like it."""

    name: str
    new: bool = False
    near: tuple[str, ...] = ()


def look_up_names(typed: Iterable[str]) -> dict[str, Named]:
    """By `name_key`. A new name is compared with the club's, and with the new ones before it."""
    with reading() as session:
        roster = Roster(session)
        others = roster.names()
        found: dict[str, Named] = {}
        for name in typed:
            if player := roster.known(name):
                found[name_key(name)] = Named(player.name)
            elif name_key(name) not in found:
                near = tuple(others[other] for other in similar_names(name, others)[:_MOST_SUGGESTED])
                found[name_key(name)] = Named(name, new=True, near=near)
                others[name] = name
        return found


def players_of(record: GameRecord) -> frozenset[frozenset[str]]:
    """Equal for two games of the same sides, in any order."""
    return frozenset(frozenset(map(name_key, side)) for side in record.sides)


def result_of(record: GameRecord) -> frozenset[tuple[frozenset[str], int]]:
    """Equal for two games of the same sides with the same totals, in any order."""
    sides = (frozenset(map(name_key, side)) for side in record.sides)
    return frozenset(zip(sides, score_game(record).totals, strict=True))


def games_like(records: Sequence[GameRecord], date: datetime.date | None) -> list[GameView]:
    """The saved games that these may repeat: those scored on this date, and any with two of their totals."""
    totals = {total for record in records for total in score_game(record).totals}
    sharing = select(Side.game_id).where(Side.total.in_(totals)).group_by(Side.game_id)
    alike = Game.id.in_(sharing.having(func.count() > 1))
    scored = Game.sides.any(Side.total.is_not(None))
    return (
        games_where(~Game.binned, scored, alike | (Game.date == date) if date else alike) if records else []
    )
