"""A game as it was played, or as much of it as is known. Where partners change, each side is one person."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import TypeVar

from scorekeeper.game import limits
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import in_round
from scorekeeper.game.tally import Tally, read_tally
from scorekeeper.game.words import counted

LineUp = list[list[int]]
"""The sides that play one round, each as indexes into the game's own sides."""

ROTATIONS: dict[int, list[LineUp]] = {
    4: [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]],
    5: [[[0, 1], [2, 3]], [[0, 2], [1, 4]], [[0, 4], [1, 3]], [[0, 3], [2, 4]], [[1, 2], [3, 4]]],
}
"""By the number of people. Everybody partners everybody once, and five sit out from the last to the first."""
Round = tuple[Tally, ...]
"""One tally for each side that plays it, in their order."""
T = TypeVar("T")


def rotation(people: int) -> list[LineUp]:
    if people not in ROTATIONS:
        raise Refused(f"Changing partners takes four or five people, not {people}.")
    return ROTATIONS[people]


def line_up(partners: Sequence[LineUp] | None, sides: int, number: int) -> LineUp:
    """Who plays a round. Unless partners change, each side plays as itself."""
    return in_round(partners, number) if partners else [[side] for side in range(sides)]


def lettered(people: Sequence[int]) -> str:
    """How a paper sheet, which is printed before anyone is seated, names a side: "A & C"."""
    return " & ".join(ascii_uppercase[person] for person in people)


def read_partners(given: object, side_sizes: Sequence[int]) -> list[LineUp] | None:
    """Check each round's line-up. A refusal's path is the round, counted from 0."""
    if given is None:
        return None
    if not isinstance(given, list) or not 1 <= len(given) <= limits.ROUNDS:
        raise Refused(f"List who plays in each of 1 to {limits.ROUNDS} rounds, such as [[[0, 1], [2, 3]]].")
    if max(side_sizes) > 1:
        raise Refused("Where partners change, each of the game's sides is one person.")
    for index, sides in enumerate(given):
        with within("", index):
            _check_line_up(sides, len(side_sizes))
    return given


def _check_line_up(sides: object, people: int) -> None:
    if not (isinstance(sides, list) and sides[1:] and all(isinstance(side, list) and side for side in sides)):
        raise Refused(f"A round has two sides or more, such as [[0, 1], [2, 3]], not {quoted(sides)}.")
    playing = [person for side in sides for person in side]
    for person in playing:
        if type(person) is not int or not 0 <= person < people:
            raise Refused(f"People are numbered from 0 to {people - 1}, so {quoted(person)} is nobody.")
        if playing.count(person) > 1:
            raise Refused(f"Person {person} plays twice in this round.")


@dataclass(frozen=True)
class GameRecord:
    """Either `rounds`, which may run past the game's end, or `totals` where only the result is known."""

    rules: Rules
    sides: tuple[tuple[str, ...], ...]
    rounds: tuple[Round, ...] = ()
    totals: tuple[int, ...] | None = None
    ended_early: bool = False
    date: datetime.date | None = None
    id: str | None = None
    partners: list[LineUp] | None = None
    """Each round's line-up, where partners change. Then each of `sides` is one person."""

    @property
    def side_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.sides))

    @property
    def last_round(self) -> int | None:
        """None in a race to a target."""
        return len(self.partners) if self.partners else self.rules.rounds

    def line_up(self, number: int) -> LineUp:
        return line_up(self.partners, len(self.sides), number)

    def sides_in(self, number: int) -> tuple[tuple[str, ...], ...]:
        """The players on each side that plays a round, and so has a tally in it."""
        return tuple(tuple(name for at in side for name in self.sides[at]) for side in self.line_up(number))

    def sizes_in(self, number: int) -> tuple[int, ...]:
        return tuple(map(len, self.sides_in(number)))

    def players_in(self, number: int) -> int | None:
        """None where the opponents are unknown."""
        return sum(self.sizes_in(number)) if len(self.sides) > 1 else None

    def shared_out(self, number: int, values: Sequence[T]) -> list[T | None]:
        """Given a value for each side of a round, the one for each of the game's sides. None sits out."""
        theirs = {at: value for side, value in zip(self.line_up(number), values, strict=True) for at in side}
        return [theirs.get(at) for at in range(len(self.sides))]

    def reordered(self, order: Sequence[int]) -> "GameRecord":
        """The same game, with the sides at these indexes first, second and so on."""
        game = replace(
            self,
            sides=tuple(self.sides[at] for at in order),
            totals=self.totals and tuple(self.totals[at] for at in order),
        )
        if self.partners:
            moved = [[list(map(order.index, side)) for side in sides] for sides in self.partners]
            return replace(game, partners=moved)
        return replace(game, rounds=tuple(tuple(tallies[at] for at in order) for tallies in self.rounds))


def read_sides(sides: Sequence[Sequence[str]]) -> tuple[tuple[str, ...], ...]:
    """Check who sits where. A refusal's path is the side and the seat, counted from 0."""
    if not 1 <= len(sides) <= limits.SIDES:
        raise Refused(f"A game has from 1 to {limits.SIDES} sides, not {len(sides):,}.")
    seated: dict[str, int] = {}
    for side, players in enumerate(sides):
        if not 1 <= len(players) <= limits.PLAYERS_ON_A_SIDE:
            message = f"A side has from 1 to {limits.PLAYERS_ON_A_SIDE} players, not {len(players):,}."
            raise Refused(message, (side,))
        for seat, typed in enumerate(players):
            with within("", side, seat):
                name = tidy_name(typed)
                if (key := name_key(name)) in seated:
                    where = "on one side twice" if seated[key] == side else "on two sides"
                    raise Refused(f"{name} is {where}. If they are two people, add an initial.")
                seated[key] = side
    return tuple(tuple(map(tidy_name, players)) for players in sides)


def read_round(rules: Rules, sides: int, data: object) -> Round:
    """Check one round's tallies. A refusal's path is the side, counted from 0, and then the key."""
    if not isinstance(data, list) or len(data) != sides:
        raise Refused(f"A round is a list of {counted(sides, 'tally', 'tallies')}, one for each side.")
    tallies = []
    for side, tally in enumerate(data):
        with within(f"side {side + 1}", side):
            tallies.append(read_tally(rules, tally))
    if len(out := [side for side, tally in enumerate(tallies) if tally.went_out]) > 1:
        message = f"Sides {out[0] + 1} and {out[1] + 1} both went out. Only one side can."
        raise Refused(message, (out[1], "went_out"))
    return tuple(tallies)
