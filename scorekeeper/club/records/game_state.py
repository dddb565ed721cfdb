"""A stored game as one value, which can be compared, changed and put back."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any, NamedTuple

from scorekeeper.game.record import GameRecord, LineUp, Round
from scorekeeper.game.rules import Rules
from scorekeeper.store.models import Game


class Turn(NamedTuple):
    """One person's time in a place."""

    player_id: str
    from_round: int = 1
    credited: bool = True


Place = tuple[Turn, ...]
"""Everyone who has had one place, the present sitter last. An absent member who is credited comes first."""
Places = tuple[tuple[Place, ...], ...]
"""One table's places, by side."""


@dataclass(frozen=True)
class GameState:
    """All of a game but its history and its cached totals. A field named like a column of `Game` is kept in it."""

    season_id: str
    rule_version_id: str
    places: Places
    date: datetime.date | None = None
    rounds: tuple[Round, ...] = ()
    totals: tuple[int, ...] | None = None
    """Set where only the result is known."""
    stop_after: int | None = None
    binned: bool = False
    meeting_id: str | None = None
    sitting: int | None = None
    table_number: int | None = None
    import_identity: dict[str, Any] | None = None
    partners: list[LineUp] | None = None

    @classmethod
    def of(
        cls, record: GameRecord, season_id: str, rule_version_id: str, players: Iterable[Iterable[str]]
    ) -> "GameState":
        stop_after = len(record.rounds) if record.ended_early else None
        played = record.date, record.rounds, record.totals, stop_after
        return cls(season_id, rule_version_id, fresh_places(players), *played, partners=record.partners)

    @property
    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in COLUMNS}

    @property
    def credited(self) -> list[list[str]]:
        """The ids of each side's players, some of whom may have been merged into others."""
        return [list(map(credited_in, side)) for side in self.places]

    def record(self, rules: Rules, names: Iterable[Iterable[str]], game_id: str | None = None) -> GameRecord:
        ended_early = self.stop_after is not None and len(self.rounds) >= self.stop_after
        sides = tuple(map(tuple, names))
        return GameRecord(
            rules, sides, self.rounds, self.totals, ended_early, self.date, game_id, self.partners
        )


COLUMNS = [field.name for field in fields(GameState) if field.name in Game.__table__.columns]
NO_MEETING: dict[str, Any] = {"meeting_id": None, "sitting": None, "table_number": None}


def fresh_places(players: Iterable[Iterable[str]]) -> Places:
    return tuple(tuple((Turn(player),) for player in side) for side in players)


def credited_in(place: Place) -> str:
    return next(turn.player_id for turn in place if turn.credited)


def crediting(turns: Sequence[Turn], player_id: str) -> Place:
    """The place with this player credited, and without anyone else who never played a round in it."""
    played = [turn.from_round < after.from_round for turn, after in pairwise(turns)] + [True]
    credited = max(number for number, turn in enumerate(turns) if turn.player_id == player_id)
    return tuple(
        turn._replace(credited=number == credited)
        for number, turn in enumerate(turns)
        if played[number] or number == credited
    )


def counting_for(place: Place, player_id: str) -> Place:
    """The place with its game counting for someone else, who either shared it or takes the credited one's turn."""
    if any(turn.player_id == player_id for turn in place):
        return crediting(place, player_id)
    return tuple(turn._replace(player_id=player_id) if turn.credited else turn for turn in place)
