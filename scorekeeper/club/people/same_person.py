"""Notices that a name being entered may belong to someone whom the club already has."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import func
from sqlalchemy.orm import Session

from scorekeeper.club.people.players import PlayerView, all_players
from scorekeeper.club.records.roster import PERSON_ID, Roster, person, seats
from scorekeeper.game import limits
from scorekeeper.game.names import tidy_text
from scorekeeper.league.near_names import near_duplicates, similar_names
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game

_MOST_OFFERED = 4


@dataclass(frozen=True)
class Doubt:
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
