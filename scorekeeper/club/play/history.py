"""Everything that was done to a game, with each version of its rounds."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select

from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.games import latest_versions, load_game, tallies_of
from scorekeeper.game.record import Round
from scorekeeper.store.database import reading
from scorekeeper.store.models import Change


@dataclass(frozen=True)
class Version:
    id: str
    number: int
    tallies: Round
    latest: bool


@dataclass(frozen=True)
class Event:
    at: datetime.datetime
    summary: str
    device: str
    by: str
    why: str
    versions: tuple[Version, ...]


def game_history(game_id: str) -> list[Event]:
    """The newest first."""
    with reading() as session:
        game = load_game(session, game_id)
        latest = latest_versions(game)
        saves = Change.id.in_({version.change_id for version in game.versions})
        changes = session.scalars(
            select(Change).where((Change.game_id == game_id) | saves).order_by(Change.at.desc())
        )
        return [
            Event(
                on_the_clock(change.at),
                change.summary,
                change.device,
                change.by,
                change.why,
                tuple(
                    Version(version.id, version.number, tallies, version is latest[version.number])
                    for version in game.versions
                    if version.change_id == change.id and (tallies := tallies_of(version))
                ),
            )
            for change in changes
        ]
