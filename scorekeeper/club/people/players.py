"""The club's players and their wishes as plain values, and which names may be of one person."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Literal, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.roster import PERSON_ID, Roster, person, seats, team_names
from scorekeeper.game import limits
from scorekeeper.game.names import alphabetical, tidy_text
from scorekeeper.league.near_names import near_duplicates, similar_names
from scorekeeper.league.results import in_name_order, members_of, team_id_of
from scorekeeper.league.seating.wishes import Wishes
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, PartnerWish, Player, Seat, Side

Wish = bool | str | None
"""Whether two players are always partners or never. A team's name is "always", and None is no wish."""

_AT_HAND = 40
_MOST_OFFERED = 4


@dataclass(frozen=True)
class PlayerView:
    id: str
    name: str
    guest: bool
    active: bool
    stays_at_table: int | None


def all_players() -> list[PlayerView]:
    """In order of name, without the records that were merged into others."""
    query = select(Player.id, Player.name, Player.guest, Player.active, Player.stays_at_table)
    with reading() as session:
        players = starmap(PlayerView, session.execute(query.where(Player.merged_into_id.is_(None))))
        return sorted(players, key=lambda player: alphabetical(player.name))


def wishes_of(session: Session) -> Wishes:
    """A merged record's wishes pass to the player who remains, whose own come first where they disagree."""
    rows = session.execute(
        select(Player.id, Player.merged_into_id, Player.stays_at_table).order_by(Player.id)
    ).all()
    kept = {player: into or player for player, into, _ in rows}
    merged_first = sorted(rows, key=lambda row: row.merged_into_id is None)
    stays = {kept[player]: table for player, _, table in merged_first if table}

    def own(wish: PartnerWish) -> tuple[int, bool]:
        return sum(kept[one] == one for one in (wish.player_id, wish.other_id)), not wish.together

    together = {}
    for wish in sorted(session.scalars(select(PartnerWish)), key=own):
        one, other = sorted((kept[wish.player_id], kept[wish.other_id]))
        if one != other:
            together[one, other] = wish.together
    pairs = sorted(together)
    return Wishes(stays, [p for p in pairs if together[p]], [p for p in pairs if not together[p]])


class PlayerDetails:
    """`partners` pairs another player with their wish."""

    def __init__(self, session: Session, player: Player) -> None:
        wishes, teams = wishes_of(session), team_names(session)
        self.player = PlayerView(
            player.id, player.name, player.guest, player.active, wishes.stays.get(player.id)
        )
        merged = session.scalars(select(Player.name).where(Player.merged_into_id == player.id))
        self.other_names = [*player.former_names, *merged]
        self.others = [other for other in all_players() if other.id != player.id]
        wished: dict[str, Wish] = dict.fromkeys(map(team_id_of, wishes.never), False)
        wished |= {team: teams.get(team, True) for team in map(team_id_of, wishes.always)}
        pairs = ((other, team_id_of((player.id, other.id))) for other in self.others)
        self.partners = [(other, wished[pair]) for other, pair in pairs if pair in wished]


def player_details(player_id: str) -> PlayerDetails:
    """A merged record gives the player who remains."""
    with reading() as session:
        return PlayerDetails(session, person(session, player_id))


def named_teams() -> dict[str, list[str]]:
    """In order of name, the players' names of each team whose players both still come."""
    with reading() as session:
        teams = sorted(team_names(session).items(), key=lambda team: alphabetical(team[1]))
        coming = {one.id: one.name for one in all_players() if one.active} if teams else {}
    return {
        name: [coming[player] for player in in_name_order(members_of(team), coming)]
        for team, name in teams
        if coming.keys() >= set(members_of(team))
    }


def active_names() -> list[str]:
    """The names to offer for a new game."""
    return [player.name for player in all_players() if player.active]


def names_to_seat() -> tuple[list[str], list[str]]:
    """The active names in two lists: the `_AT_HAND` who played most lately, and the rest."""
    names = active_names()
    if len(names) <= _AT_HAND:
        return names, []
    with reading() as session:
        games = (
            select(Game.id, Game.created_at).order_by(Game.created_at.desc()).limit(5 * _AT_HAND).subquery()
        )
        seated = select(Seat.player_id).join(Side).join(games, games.c.id == Side.game_id)
        roster = Roster(session)
        lately = [roster.by_id(one) for one in session.scalars(seated.order_by(games.c.created_at.desc()))]
        near = set(list(dict.fromkeys([*(one.name for one in lately if one.active), *names]))[:_AT_HAND])
    return [name for name in names if name in near], [name for name in names if name not in near]


class Doubt(NamedTuple):
    """A typed name, and the names of those who it may be: they have it, used to, or have one near it."""

    typed: str
    kind: Literal["taken", "former", "near"]
    players: tuple[str, ...]


def doubts_about_seats(typed: Sequence[str]) -> list[Doubt]:
    """For one game. A known name raises none, and nobody is taken for another player at the same table."""
    names = [name for name in map(tidy_text, typed) if 0 < len(name) <= limits.NAME_LENGTH]
    with reading() as session:
        roster = Roster(session)
        known = {name: roster.known(name, former=False) for name in names}
        seated = {player.id for player in known.values() if player}
        others = {player: name for player, name in roster.names().items() if player not in seated}
        doubts = (
            _doubt(name, roster, [others[player] for player in similar_names(name, others)])
            for name, player in known.items()
            if not player
        )
        return [doubt for doubt in doubts if doubt]


def doubts_about_newcomers(names: Sequence[str]) -> list[Doubt]:
    """For a list. A name is also compared with those above it, and a known name is asked about only if alone."""
    with reading() as session:
        roster = Roster(session)
        if len(names) == 1 and (player := roster.known(names[0], former=False)):
            return [Doubt(names[0], "taken", (player.name,))]
        new = [name for name in names if not roster.known(name, former=False)]
        everyone = [*roster.names().values(), *new]
        near = defaultdict(list)
        if len(new) > 1:
            for pair in near_duplicates({str(place): name for place, name in enumerate(everyone)}):
                earlier, later = sorted(map(int, pair))
                near[everyone[later]].append(everyone[earlier])
        elif new:
            near[new[0]] = similar_names(new[0], {name: name for name in everyone[:-1]})
        return [doubt for name in new if (doubt := _doubt(name, roster, near[name]))]


def _doubt(name: str, roster: Roster, near: list[str]) -> Doubt | None:
    former = [player.name for player in roster.once_named(name)]
    offered = tuple(dict.fromkeys(former + near))[:_MOST_OFFERED]
    return Doubt(name, "former" if former else "near", offered) if offered else None


def games_of(session: Session, players: Collection[str]) -> dict[str, set[str]]:
    """Every game that each sat in under any record: unfinished ones, and those in the bin, too."""
    games = defaultdict(set)
    for player, game in session.connection().execute(seats(PERSON_ID, Game.id).where(PERSON_ID.in_(players))):
        games[player].add(game)
    return games


def likely_duplicates() -> list[tuple[PlayerView, PlayerView]]:
    """Players with near names who never sat in one game."""
    with reading() as session:
        players = {player.id: player for player in all_players()}
        pairs = near_duplicates(Roster(session).names())
        games = games_of(session, {player for pair in pairs for player in pair})
    return [(players[one], players[other]) for one, other in pairs if games[one].isdisjoint(games[other])]


def sat_apart(one_id: str, other_id: str) -> list[datetime.date]:
    """The dates on which the two had seats at different tables in one sitting, the latest first."""
    with reading() as session:
        pair = [person(session, player_id).id for player_id in (one_id, other_id)]
        query = (
            seats(Game.date)
            .where(PERSON_ID.in_(pair), ~Game.binned, Game.meeting_id.is_not(None), Game.sitting.is_not(None))
            .group_by(Game.meeting_id, Game.sitting, Game.date)
            .having(func.count(PERSON_ID.distinct()) > 1, func.count(Game.id.distinct()) > 1)
        )
        return sorted(set(filter(None, session.scalars(query))), reverse=True)
