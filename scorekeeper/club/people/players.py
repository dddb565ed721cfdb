"""The club's players, and what they ask of the seating, as plain values."""

from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.roster import Roster, person, team_names
from scorekeeper.game.names import alphabetical
from scorekeeper.league.results import in_name_order, members_of, team_id_of
from scorekeeper.league.seating.wishes import Wishes
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game, PartnerWish, Player, Seat, Side

Wish = bool | str | None
"""Whether two players are always partners or never. A team's name is "always", and None is no wish."""

_AT_HAND = 40


@dataclass(frozen=True)
class PlayerView:
    id: str
    name: str
    guest: bool
    active: bool
    stays_at_table: int | None


def _view_player(player: Player) -> PlayerView:
    return PlayerView(player.id, player.name, player.guest, player.active, player.stays_at_table)


def all_players() -> list[PlayerView]:
    """In order of name, without the records that were merged into others."""
    with reading() as session:
        players = session.scalars(select(Player).where(Player.merged_into_id.is_(None)))
        return sorted(map(_view_player, players), key=lambda player: alphabetical(player.name))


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


@dataclass(frozen=True)
class PlayerDetails:
    """`partners` pairs another player with their wish."""

    player: PlayerView
    other_names: list[str]
    partners: list[tuple[PlayerView, Wish]]
    others: list[PlayerView]


def player_details(player_id: str) -> PlayerDetails:
    """A merged record gives the player who remains."""
    with reading() as session:
        player, wishes = person(session, player_id), wishes_of(session)
        player_id = player.id
        merged = session.scalars(select(Player.name).where(Player.merged_into_id == player_id))
        names = [*player.former_names, *merged]
        others = [other for other in all_players() if other.id != player_id]
        teams = team_names(session)
        wished: dict[tuple[str, str], Wish] = dict.fromkeys(wishes.never, False)
        wished |= {pair: teams.get(team_id_of(pair), True) for pair in wishes.always}
        pairs = ((other, (min(player_id, other.id), max(player_id, other.id))) for other in others)
        return PlayerDetails(
            replace(_view_player(player), stays_at_table=wishes.stays.get(player_id)),
            names,
            [(other, wished[pair]) for other, pair in pairs if pair in wished],
            others,
        )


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
    with reading() as session:
        names = session.scalars(select(Player.name).where(Player.active, Player.merged_into_id.is_(None)))
        return sorted(names, key=alphabetical)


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
