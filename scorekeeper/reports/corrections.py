"""What a sheet says when scores behind it were corrected."""

import datetime
from dataclasses import dataclass

from scorekeeper.game.words import counted
from scorekeeper.reports.figures import moment


@dataclass(frozen=True)
class Corrections:
    game_ids: frozenset[str] = frozenset()
    latest: datetime.datetime | None = None

    @property
    def stamp(self) -> str:
        """The latest, as text that sorts by time."""
        return f"{self.latest.astimezone(datetime.UTC):%Y-%m-%d %H:%M:%S.%f}" if self.latest else ""

    def in_words(self) -> str:
        """Empty if nothing was corrected."""
        if self.latest is None:
            return ""
        games = counted(len(self.game_ids), "game")
        return f"Corrected {moment(self.latest)} ({games} in all). This replaces any earlier copy."
