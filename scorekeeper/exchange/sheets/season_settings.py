"""What a saved season's standings depend on besides its games: who is a guest, and how it is ranked."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.league.ranking import Ranking

GUESTS, RANKING = "Guests", "Ranking"
_LARGEST = 10**6


@dataclass
class SeasonSettings:
    """`guests` holds name keys. `ranking` is None where a file does not say."""

    ranking: Ranking | None = None
    guests: set[str] = field(default_factory=set)

    def guests_cell(self, players: Sequence[str]) -> str | None:
        """The headings of the guests' columns, such as "Player 1; Player 2". A name might hold a semicolon."""
        seats = (
            seat for seat, name in enumerate(players, 1) if self.guests and name_key(name) in self.guests
        )
        return "; ".join(f"Player {seat}" for seat in seats) or None

    def ranking_cell(self) -> str | None:
        return json.dumps(asdict(self.ranking)) if self.ranking else None

    def read_guests(self, cell: str, players: dict[str, str], place: Place) -> None:
        """`players` has the row's names by their headings."""
        for heading in filter(None, map(str.strip, cell.split(";"))):
            if not (name := players.get(heading.capitalize())):
                raise place.refusal(
                    f'{quoted(heading)} is not a player of this row. Write it like "Player 2".'
                )
            self.guests.add(name_key(name))

    def read_ranking(self, cell: str, place: Place) -> None:
        try:
            ranking = Ranking(**json.loads(cell))
            numbers = (ranking.min_games or 0, ranking.best or 0, *ranking.place_points)
            flags = (ranking.count_ended_early, ranking.as_teams)
            if any(type(n) is not int or n > _LARGEST for n in numbers) or {*map(type, flags)} != {bool}:
                raise ValueError
        except (ValueError, TypeError, AttributeError, RecursionError, Refused):
            raise place.refusal(
                "This ranking is damaged. Empty the cell, or save the season again."
            ) from None
        self.ranking = ranking
