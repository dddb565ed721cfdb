"""Finds players by name, adds those whom the club lacks, and keeps who came to a meeting."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from sqlalchemy import Select, exists, func, select
from sqlalchemy.orm import Session, aliased

from scorekeeper.club.records.lookup import fetch
from scorekeeper.game.names import alphabetical, name_key, tidy_name
from scorekeeper.league.results import team_id_of
from scorekeeper.store.models import Attendance, Game, PartnerWish, Player, Seat, Side, new_id

PERSON_ID = func.coalesce(Player.merged_into_id, Player.id)
"""In a query, the id of the player, or of the one whom they were merged into."""

_MERGED = aliased(Player)
_NEVER_CAME = (
    Player.merged_into_id.is_(None),
    ~exists().where(
        Seat.player_id == Player.id, Side.id == Seat.side_id, Game.id == Side.game_id, ~Game.binned
    ),
    ~exists().where(Attendance.player_id == Player.id, Attendance.present),
    ~exists().where(_MERGED.merged_into_id == Player.id),
)


def seats(*columns: Any) -> Select[*tuple[Any, ...]]:
    """A query of every seat, with its side, game and player."""
    return select(*columns).select_from(Game).join(Game.sides).join(Side.seats).join(Seat.player)


def person(session: Session, player_id: str) -> Player:
    """The player, or the one whom they were merged into."""
    player = fetch(session, Player, player_id)
    return session.get_one(Player, player.merged_into_id) if player.merged_into_id else player


def every_name(session: Session) -> dict[str, str]:
    """By player id, with guests and merged records."""
    return dict(session.execute(select(Player.id, Player.name)).all())


def team_names(session: Session) -> dict[str, str]:
    """The standing partnerships' own names, by team id."""
    named = select(PartnerWish).where(PartnerWish.together, PartnerWish.team_name.is_not(None))
    wishes = session.scalars(named.order_by(PartnerWish.team_name)).all()
    kept = dict(session.execute(select(Player.id, PERSON_ID)).all()) if wishes else {}
    teams = ((wish.team_name, {kept[wish.player_id], kept[wish.other_id]}) for wish in wishes)
    return {team_id_of(players): name for name, players in teams if name and len(players) > 1}


def withdraw(session: Session, player_ids: Collection[str]) -> list[str]:
    """Undo the adding of these players by making them inactive. Gives the names of those who came, and so stay."""
    for player in session.scalars(select(Player).where(Player.id.in_(player_ids), *_NEVER_CAME)).all():
        player.active = False
    staying = select(Player.name).where(
        Player.id.in_(player_ids), Player.active, Player.merged_into_id.is_(None)
    )
    return sorted(session.scalars(staying), key=alphabetical)


class Roster:
    """Every player, read once for the length of a transaction.

    Someone who is inactive and never came is withdrawn: most likely a slip, whose name counts as new again.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self.added: list[Player] = []
        self._by_id = {player.id: player for player in session.scalars(select(Player))}
        self._by_key = {player.name_key: player for player in self._by_id.values()}
        self._once_named: dict[str, set[str]] = defaultdict(set)
        for player in self._by_id.values():
            for name in player.former_names:
                self._once_named[name_key(name)].add(player.merged_into_id or player.id)

    @cached_property
    def _withdrawn(self) -> set[str]:
        return set(self._session.scalars(select(Player.id).where(~Player.active, *_NEVER_CAME)))

    def _is_withdrawn(self, player: Player) -> bool:
        return not player.active and player.id in self._withdrawn

    def by_id(self, player_id: str) -> Player:
        """The player, or the one whom they were merged into."""
        player = self._by_id[player_id]
        return self._by_id[player.merged_into_id] if player.merged_into_id else player

    def names(self) -> dict[str, str]:
        """By id, without the records that were withdrawn, or merged into others."""
        players = self._by_id.values()
        return {one.id: one.name for one in players if not (one.merged_into_id or self._is_withdrawn(one))}

    def once_named(self, name: str) -> list[Player]:
        return [self._by_id[player] for player in sorted(self._once_named.get(name_key(name), ()))]

    def find(self, name: str, former: bool = True) -> Player | None:
        """Whoever has this name or else, with `former`, the one player who used to."""
        if player := self._by_key.get(name_key(name)):
            return self.by_id(player.id)
        holders = self.once_named(name) if former else []
        return holders[0] if len(holders) == 1 else None

    def known(self, name: str, former: bool = True) -> Player | None:
        """As `find`, but never someone who was withdrawn."""
        player = self.find(name, former)
        return None if player is None or self._is_withdrawn(player) else player

    def find_or_add(self, name: str) -> Player:
        return self.known(name) or self.add(name)

    def add(self, name: str, *, guest: bool = False) -> Player:
        """The name must be one that nobody is known by. A withdrawn record that has it is used again."""
        name, key = tidy_name(name), name_key(name)
        player = self._by_key.get(key) or Player(id=new_id(), name_key=key)
        player.name, player.guest, player.active = name, guest, True
        self._session.add(player)
        self._by_id[player.id] = self._by_key[key] = player
        self.added.append(player)
        return player


def who_came(session: Session, meeting_id: str) -> set[str]:
    query = select(PERSON_ID).join(Attendance)
    return set(session.scalars(query.where(Attendance.meeting_id == meeting_id, Attendance.present)))


def mark_present(session: Session, meeting_id: str, ticks: Mapping[str, bool]) -> None:
    """A tick for a merged record counts for the player who remains. An unknown id is passed over."""
    kept = {one: into or one for one, into in session.execute(select(Player.id, Player.merged_into_id))}
    wanted = {kept[one]: here for one, here in ticks.items() if one in kept}
    rows = session.scalars(select(Attendance).where(Attendance.meeting_id == meeting_id)).all()
    for row in rows:
        row.present = wanted.get(kept[row.player_id], row.present)
    for player_id in wanted.keys() - {row.player_id for row in rows}:
        if wanted[player_id]:
            session.add(Attendance(meeting_id=meeting_id, player_id=player_id, present=True))
