"""Whom a round was typed for, so that no figure is misplaced when its game's players change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode

from scorekeeper.club.play.game_views import GameView
from scorekeeper.club.records.drafts import Typed
from scorekeeper.game import limits

_LONGEST_SIDE_NAME = 120


@dataclass(frozen=True)
class TypedFor:
    """A round draft's context: the names that stood over its boxes, and the club's epoch."""

    players: str
    epoch: str

    @classmethod
    def of(cls, fields: Typed) -> "TypedFor":
        return cls(fields.get("players", ""), fields.get("epoch", ""))

    @classmethod
    def read(cls, context: str) -> "TypedFor":
        return cls.of(dict(parse_qsl(context)))

    @property
    def context(self) -> str:
        return urlencode({"players": self.players, "epoch": self.epoch})

    @property
    def names(self) -> list[str]:
        names = self.players.split("\t")[: limits.SIDES] if self.players else []
        return [name[:_LONGEST_SIDE_NAME] for name in names]

    def game_then(self, game: GameView, number: int) -> GameView:
        """The game with as many sides as the form had, so that all of the form can be read."""
        if len(self.names) in (0, len(game.names_in(number))):
            return game
        sides = tuple((name,) for name in self.names)
        return replace(game, record=replace(game.record, sides=sides, partners=None))


def players_field(side_names: Iterable[str]) -> str:
    return "\t".join(name[:_LONGEST_SIDE_NAME] for name in side_names)
