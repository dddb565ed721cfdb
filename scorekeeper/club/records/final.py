"""What a closed season keeps of the club as it was, so that no later change to a player moves it."""

import datetime
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.roster import Roster, team_names
from scorekeeper.club.records.settings import club_settings
from scorekeeper.league.teams import members_of
from scorekeeper.store.models import Game, Seat, Side


@dataclass(frozen=True)
class Final:
    """It round-trips through `asdict` and JSON, so `closed_on` is YYYY-MM-DD.

    `names` and `guests` are of those who had a seat, by id. `merged` leads to them from their other records.
    Each of `teams` is a partnership's own name, and its players' ids.
    """

    closed_on: str
    club_name: str
    names: dict[str, str]
    guests: list[str]
    merged: dict[str, str]
    teams: list[tuple[str, list[str]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        datetime.date.fromisoformat(self.closed_on)

    @property
    def date(self) -> datetime.date:
        return datetime.date.fromisoformat(self.closed_on)


def final_of(session: Session, season_id: str) -> Final:
    seated = select(Seat.player_id).join(Side).join(Game).where(Game.season_id == season_id).distinct()
    roster = Roster(session)
    people = {record: roster.by_id(record) for record in sorted(session.scalars(seated))}
    return Final(
        club_today().isoformat(),
        club_settings().club_name,
        names={player.id: player.name for player in people.values()},
        guests=sorted({player.id for player in people.values() if player.guest}),
        merged={record: player.id for record, player in people.items() if record != player.id},
        teams=[(name, members_of(team)) for team, name in team_names(session).items()],
    )
