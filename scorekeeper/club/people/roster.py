"""Finds players by name, and adds those whom the club lacks."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.game.names import name_key, tidy_name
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

    def names(self) -> dict[str, str]:
        """By id, without the records that were merged into others."""
        return {player.id: player.name for player in self._by_id.values() if not player.merged_into_id}

    def once_named(self, name: str) -> list[Player]:
        return [self._by_id[player] for player in sorted(self._once_named.get(name_key(name), ()))]

    def find(self, name: str, former: bool = True) -> Player | None:
        """Whoever has this name or else, with `former`, the one player who used to."""
        if player := self._by_key.get(name_key(name)):
            return self.by_id(player.id)
        holders = self.once_named(name) if former else []
        return holders[0] if len(holders) == 1 else None

    def find_or_add(self, name: str) -> Player:
        return self.find(name) or self.add(name)

    def add(self, name: str, *, guest: bool = False) -> Player:
        """The name must be one that nobody has now."""
        player = Player(id=new_id(), name=tidy_name(name), name_key=name_key(name), guest=guest)
        self._session.add(player)
        self._by_id[player.id] = self._by_key[player.name_key] = player
        return player
