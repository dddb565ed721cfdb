"""What a column can hold, and how that is put into words."""

from typing import NamedTuple

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.game.rules import Rules

TALLY = "tally."

_OF_THE_GAME = {
    "ignore": "Not used",
    "date": "The date of the game",
    "year": "The year",
    "meeting": "Which week or meeting it was",
    "game": "Which game it was",
    "table": "Which table they sat at",
    "round": "Which round it was",
    "team": "Which side the player was on",
    "opponents": "Who they played against",
    "both_scores": "The scores of both sides",
    "game_score": "Each player's score in one game",
    "player_score": "The scores of whoever is named at the top",
}
_OF_A_SIDE = {
    "name": "Who played",
    "partner": "Their partner",
    "surname": "The player's last name",
    "score": "The score",
    "penalty": "Points taken off the score",
    "round_score": "The score for one round",
    "total": "A total, used only to check the adding up",
}
_SCORED = ("score", "penalty", "round_score", "both_scores", "game_score", "player_score")


class Role(NamedTuple):
    """`side` counts from 1, and matters where a row has several sides. As text: "date", "score:2"."""

    kind: str
    side: int = 1

    def __str__(self) -> str:
        return self.kind if self.side == 1 else f"{self.kind}:{self.side}"

    @property
    def tally_key(self) -> str:
        return self.kind.removeprefix(TALLY) if self.kind.startswith(TALLY) else ""

    @property
    def is_scored(self) -> bool:
        return self.kind in _SCORED or self.kind.startswith(TALLY)


IGNORE = Role("ignore")


class Column(NamedTuple):
    """How one column was read. `role` is a key of `role_options`, and `meaning` is fit to show."""

    letter: str
    heading: str
    role: str
    meaning: str
    examples: tuple[str, ...]


def tally_keys(rules: Rules) -> list[str]:
    return [*rules.counted, "melded", "left", "went_out", "adjustment"]


def _of_a_side(rules: Rules) -> dict[str, str]:
    return _OF_A_SIDE | {TALLY + key: rules.label(key) for key in tally_keys(rules)}


def in_words(role: Role, rules: Rules, sides: int) -> str:
    if role.kind in _OF_THE_GAME:
        return _OF_THE_GAME[role.kind]
    words = _of_a_side(rules)[role.kind]
    return f"Side {role.side}: {words[0].lower()}{words[1:]}" if sides > 1 else words


def role_options(rules: Rules, sides: int = 2) -> dict[str, str]:
    """Every role that a column can be given, with its words, for rows that have up to this many sides."""
    roles = [Role(kind) for kind in _OF_THE_GAME]
    roles += [Role(kind, side + 1) for side in range(sides) for kind in _of_a_side(rules)]
    return {str(role): in_words(role, rules, sides) for role in roles}


def read_role(text: str, rules: Rules) -> Role:
    if text.removesuffix(":1") not in role_options(rules, limits.SIDES):
        hint = did_you_mean(text, role_options(rules, 1))
        raise Refused(f"{quoted(text)} is not something that a column can hold. {hint}", ("columns",))
    kind, _, side = text.partition(":")
    return Role(kind, int(side or 1))
