"""What the club's records say about sheets that are being typed in: who the names are, and how much they played."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from scorekeeper.club.play.game_views import games_where
from scorekeeper.club.records.roster import Roster
from scorekeeper.game.names import name_key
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


def games_played(date: datetime.date | None, besides: Collection[str]) -> Counter[str]:
    """How many scored games each player has on a date, by name."""
    scored = Game.sides.any(Side.total.is_not(None))
    games = games_where(~Game.binned, scored, Game.date == date, Game.id.not_in(besides)) if date else []
    return Counter(name for game in games for side in game.record.sides for name in side)
