"""Who came to a meeting."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.meeting.meetings import meeting_to_change
from scorekeeper.club.people.roster import PERSON_ID, Roster
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.game.names import tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.league.near_names import similar_names
from scorekeeper.store.database import writing
from scorekeeper.store.models import Attendance, Player

_NAMES_OFFERED = 3


class MaybeKnown(Refused):
    """The name is so like a player's that it may be the same person."""


@dataclass(frozen=True)
class Arrival:
    player_id: str
    name: str
    new: bool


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


def tick(meeting_id: str, ticks: Mapping[str, bool]) -> None:
    """Ticks are a draft of the seating, so they are kept but not logged."""
    with writing() as session:
        meeting_to_change(session, meeting_id)
        mark_present(session, meeting_id, ticks)


def tick_only(meeting_id: str, player_ids: Collection[str]) -> None:
    with writing() as session:
        tick(meeting_id, dict.fromkeys(who_came(session, meeting_id), False))
        tick(meeting_id, dict.fromkeys(player_ids, True))


def arrival(meeting_id: str, typed: str, *, guest: bool = False, sure: bool = False) -> Arrival:
    """The player of this name, who is added if new. A name close to a player's is added only when `sure`."""
    name = tidy_name(typed)
    with writing() as session:
        meeting_to_change(session, meeting_id)
        roster = Roster(session)
        if player := roster.known(name):
            return Arrival(player.id, player.name, new=False)
        names = roster.names()
        if not sure and (near := similar_names(name, names)[:_NAMES_OFFERED]):
            raise MaybeKnown(
                f"Is this {listed((names[one] for one in near), 'or')}? If so, choose that name."
            )
        add_players([name], guests=guest)
        return Arrival(Roster(session).find_or_add(name).id, name, new=True)
