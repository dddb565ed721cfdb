"""What every layout is read into: one side's score at a time, and then the games that those make up."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.saved_season import SeasonSettings
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.names import side_name
from scorekeeper.game.record import LineUp
from scorekeeper.game.rules import Rules

TallyData = dict[str, Any]
"""A tally as a game file holds it. A bare score is `{"points": 1250}`."""


@dataclass(slots=True)
class Side:
    """One side of one game. `scores` is by round; under 0 stands the score of a whole game."""

    players: tuple[str, ...]
    place: Place
    scores: dict[int, tuple[TallyData, Place]] = field(default_factory=dict)
    totals: list[tuple[int, int, Place]] = field(default_factory=list)
    """Totals to check, each with its round (n beside round n, -n under it, 0 for the game) and place."""

    @property
    def is_zero(self) -> bool:
        return all(tally == {"points": 0} for tally, _ in self.scores.values())

    @property
    def figures(self) -> str:
        """Equal where the scores are, wherever they stand."""
        return repr([(number, tally) for number, (tally, _) in sorted(self.scores.items())])

    @property
    def name(self) -> str:
        return shortened(side_name(self.players))


@dataclass(slots=True)
class Entry:
    """What one row says of one side. Only entries with the same `date` and `key` can be of one game."""

    side: Side
    date: str
    key: Hashable
    team: str = ""
    told_by: str = ""
    """The player whose row this is, where partners each have a row with the same score."""
    paragraph: int = 0
    """How many empty rows stand above it."""


@dataclass(slots=True)
class Sketch:
    """A game before its date, its running totals and its rules have been looked at."""

    sides: list[Side]
    date: str
    rules: Rules | None = None
    ended_early: bool | None = None
    """None unless the sheet says how the game ended."""
    id: str | None = None
    partners: list[LineUp] | None = None

    @property
    def place(self) -> Place:
        return self.sides[0].place


class Claim(NamedTuple):
    """What a summary says of a player, and how many games that covers."""

    key: str
    measure: str
    given: int
    games: int


@dataclass
class Findings:
    """What is gathered from a table, and then from all the tables of a file."""

    sketches: list[Sketch] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    date_cells: dict[str, Place] = field(default_factory=dict)
    dates: dict[str, datetime.date] = field(default_factory=dict)
    settings: SeasonSettings = field(default_factory=SeasonSettings)
    claims: list[Claim] = field(default_factory=list)
    doubts: list[tuple[float, str, str]] = field(default_factory=list)
    """Each row, column or table that may be games or a summary: its weight, label and place."""
    zeros: set[str] = field(default_factory=set)
    """What the sheet shows a 0 to be: "absent", "scores" or "unplayed"."""

    @property
    def sides(self) -> list[Side]:
        return [side for sketch in self.sketches for side in sketch.sides]

    def drop_absent(self) -> None:
        for sketch in self.sketches:
            sketch.sides = [side for side in sketch.sides if side.scores]
        self.sketches = [sketch for sketch in self.sketches if sketch.sides]

    def add(self, other: "Findings") -> None:
        self.sketches += other.sketches
        self.warnings += other.warnings
        self.claims += other.claims
        self.doubts += other.doubts
        self.zeros |= other.zeros
        self.date_cells |= other.date_cells | self.date_cells
        self.settings = other.settings if other.settings != SeasonSettings() else self.settings
        other.sketches = []

    def date_at(self, text: str, place: Place) -> str:
        self.date_cells.setdefault(text, place)
        return text

    def warn(self, place: Place, message: str) -> None:
        self.warnings.append(f"{place}: {message}")

    def compare(self, who: str, given: int, parts: int, place: Place) -> None:
        if given != parts:
            said = f"The total for {shortened(who)} is {given:,}, but the scores add up to {parts:,}."
            self.warn(place, f"{said} The scores count.")
