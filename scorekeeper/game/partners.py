"""Partners that change each round. Each of the game's sides is then one person."""

from collections.abc import Sequence
from string import ascii_uppercase

from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused, quoted, within

LineUp = list[list[int]]
"""The sides that play one round, each as indexes into the game's own sides."""

ROTATIONS: dict[int, list[LineUp]] = {
    4: [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]],
    5: [[[0, 1], [2, 3]], [[0, 2], [1, 4]], [[0, 4], [1, 3]], [[0, 3], [2, 4]], [[1, 2], [3, 4]]],
}
"""By the number of people. Everybody partners everybody once, and five sit out from the last to the first."""


def rotation(people: int) -> list[LineUp]:
    if people not in ROTATIONS:
        raise Refused(f"Changing partners takes four or five people, not {people}.")
    return ROTATIONS[people]


def line_up(partners: Sequence[LineUp] | None, sides: int, number: int) -> LineUp:
    """Who plays a round. Unless partners change, each side plays as itself."""
    return partners[min(number, len(partners)) - 1] if partners else [[side] for side in range(sides)]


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
