"""What an import would do, game by game, and what a person may decide about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from scorekeeper.club.importing.known import Known, Mark
from scorekeeper.club.importing.names import Match
from scorekeeper.club.importing.sources import Incoming
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking


class Verdict(StrEnum):
    NEW = "new"
    THERE = "there"
    CORRECTION = "correction"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Decisions:
    """What the person has settled. A changed game is a "correction", "another" game, or one to "skip"."""

    names: Mapping[str, str] = field(default_factory=dict)
    """A player's name for a name key of the file."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """By `Step.question`."""
    every_changed: str | None = None


class Undecided(Refused):
    """A game has changed, and only a person can say what that means."""


@dataclass(slots=True)
class Step:
    """One of the file's games. `earlier` is the game that it repeats or may correct."""

    game: Incoming
    verdict: Verdict
    game_id: str
    identity: dict[str, Any]
    earlier: Known | None
    question: str = ""
    """Set where the game has changed. It stays the same while both forms of the game do."""
    was: Mark | None = None
    """The changed game as it is stored, with its players' names, and its sides in the file's order."""
    order: Sequence[int] = ()
    """Where each of the file's sides is stored."""
    keeps: frozenset[str] = frozenset()
    """Which of "date", "sides" and "totals" were put right here and not in the file, and so stay."""

    @property
    def only_relabelled(self) -> bool:
        """The game is known by its id, and only its date or its players have changed."""
        if not (self.was and self.earlier):
            return False
        return self.earlier.id == self.game.record.id and self.was.totals == tuple(self.game.score.totals)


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
    import_id: str | None = None
    """Set once it is stored, if there was anything to store."""

    def having(self, verdict: str) -> list[Step]:
        return [step for step in self.steps if step.verdict == verdict]

    @property
    def changed(self) -> list[Step]:
        return [step for step in self.steps if step.question]

    @property
    def seated(self) -> set[str]:
        """The ids of the players in the games that are to be stored."""
        stored = (step for step in self.steps if step.verdict in (Verdict.NEW, Verdict.CORRECTION))
        return {player for step in stored for side in step.identity["sides"] for player in side}

    @property
    def new_players(self) -> dict[str, str]:
        """By id. A name whose games are all there already makes nobody."""
        seated = self.seated
        return {
            match.player_id: match.player for match in self.matches if match.new and match.player_id in seated
        }
