"""Finds players by name, and adds those whom the club lacks."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.game.names import alphabetical, name_key, tidy_name
from scorekeeper.store.database import reading
from scorekeeper.store.models import Player, new_id


class Roster:
    """Every player, read once for the length of a transaction."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_id = {player.id: player for player in session.scalars(select(Player))}
        self._by_key = {player.name_key: player for player in self._by_id.values()}
        self._once_named: dict[str, set[str]] = defaultdict(set)
        for player in self._by_id.values():
            for name in player.former_names:
                self._once_named[name_key(name)].add(player.merged_into_id or player.id)

    def by_id(self, player_id: str) -> Player:
        """The player, or the one whom they were merged into."""
        player = self._by_id[player_id]
        return self._by_id[player.merged_into_id] if player.merged_into_id else player

    def find(self, name: str, former: bool = True) -> Player | None:
        """Whoever has this name or else, with `former`, the one player who used to."""
        key = name_key(name)
        if player := self._by_key.get(key):
            return self.by_id(player.id)
        holders = list(self._once_named.get(key, ())) if former else []
        return self._by_id[holders[0]] if len(holders) == 1 else None

    def find_or_add(self, name: str) -> Player:
        if player := self.find(name):
            return player
        player = Player(id=new_id(), name=tidy_name(name), name_key=name_key(name))
        self._session.add(player)
        self._by_id[player.id] = self._by_key[player.name_key] = player
        return player


def active_names() -> list[str]:
    """The names to offer for a new game."""
    with reading() as session:
        names = session.scalars(select(Player.name).where(Player.active, Player.merged_into_id.is_(None)))
        return sorted(names, key=alphabetical)
