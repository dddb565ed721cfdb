"""What an import would do, game by game, and what a person may decide about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal

from scorekeeper.club.records.duplicates import Duplicate
from scorekeeper.club.transfer.importing.names import Match
from scorekeeper.club.transfer.importing.sources import Incoming
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking


class Verdict(StrEnum):
    NEW = "new"
    THERE = "there"
    CORRECTION = "correction"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Decisions:
    """What the person has settled. A likely duplicate is a "correction", "another" game, or one to "skip"."""

    names: Mapping[str, str] = field(default_factory=dict)
    """A player's name for a name key of the file."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """By `Step.question`."""
    every_changed: str | None = None
    near_names: Literal["ask", "new"] | None = None
    """For those not in `names`. With None they are new players, unless that may count a game twice."""


@dataclass(slots=True)
class Step:
    """One of the file's games. `game_id` is the id that it gets, or that of the game which it repeats or corrects."""

    game: Incoming
    verdict: Verdict
    game_id: str
    identity: dict[str, Any]
    duplicate: Duplicate | None
    question: str = ""
    """Set where it has to be asked about. It stays the same while the file's game and its match do."""
    beside: list[str] = field(default_factory=list)
    """The game and then its matches, in words."""
    can_correct: bool = False
    order: Sequence[int] = ()
    """Where each of the file's sides is stored."""
    keeps: frozenset[str] = frozenset()
    """Which of "date", "sides" and "totals" differ from the file's, and stay in a correction."""

    @property
    def replaces(self) -> list[str]:
        """A correction with other sides is a new game, and these go to the bin."""
        if self.verdict is not Verdict.CORRECTION or not self.duplicate or self.duplicate.same_shape:
            return []
        return [old.id for old in self.duplicate.matches if old.id]


@dataclass
class Plan:
    season_name: str
    revision: str
    steps: list[Step] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    to_remember: dict[str, str] = field(default_factory=dict)
    guests: set[str] = field(default_factory=set)
    """The ids of new players whom a saved season calls guests."""
    ranking: Ranking | None = None
    """A saved season's ranking, if the season that it goes to is to take it."""
    warnings: list[str] = field(default_factory=list)
    refusal: Refused | None = None
    """Why this can't be stored as it stands."""
    usual_season: str | None = None
    """The open season that has most of the games already."""
    import_id: str | None = None
    """Set once it is stored, if there was anything to store."""

    def having(self, verdict: str) -> list[Step]:
        return [step for step in self.steps if step.verdict == verdict]

    @property
    def changed(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @property
    def called_the_same(self) -> list[str]:
        return [step.question for step in self.changed if step.verdict is Verdict.THERE]

    @property
    def seated(self) -> set[str]:
        """The ids of the players in the games that are to be stored."""
        stored = (step for step in self.steps if step.verdict in (Verdict.NEW, Verdict.CORRECTION))
        return {player for step in stored for side in step.identity["sides"] for player in side}

    @property
    def unsure_names(self) -> list[Match]:
        """Those that would make a new player, though they look like another and nobody has said so."""
        new = self.new_players
        return [one for one in self.matches if one.likely and not one.chosen and one.player_id in new]

    @property
    def new_players(self) -> dict[str, str]:
        """By id. A name whose games are all there already makes nobody."""
        seated = self.seated
        return {
            match.player_id: match.player for match in self.matches if match.new and match.player_id in seated
        }
