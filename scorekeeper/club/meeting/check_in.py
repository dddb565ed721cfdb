"""Who came to a meeting."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from scorekeeper.club.meeting.meetings import meeting_to_change
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.records.roster import Roster, mark_present, who_came
from scorekeeper.game.names import tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import listed
from scorekeeper.league.near_names import similar_names
from scorekeeper.store.database import writing

_NAMES_OFFERED = 3


class MaybeKnown(Refused):
    """The name is so like a player's that it may be the same person."""


@dataclass(frozen=True)
class Arrival:
    player_id: str
    name: str
    new: bool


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
