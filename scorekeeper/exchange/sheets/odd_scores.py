"""Scores that may be none: a 0 for an absence or an unplayed game, and one with a digit too many."""

from collections import defaultdict
from statistics import median

from scorekeeper.exchange.sheets.choices import Answer, Choices, Unclear
from scorekeeper.exchange.sheets.entries import Findings, Side, Sketch
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.table import Table


def without_unplayed(table: Table, sketches: list[Sketch]) -> list[Sketch]:
    """A game or a day on which everyone has 0 has not been played."""
    days: dict[object, list[Side]] = defaultdict(list)
    for sketch in sketches:
        place = sketch.place
        line = {"players_down": place.column, "players_across": place.row}.get(table.layout)
        days[id(sketch) if sketch.sides[1:] else (sketch.date, line)] += sketch.sides
    unplayed = [
        side for sides in days.values() if sides[1:] and all(s.is_zero for s in sides) for side in sides
    ]
    for side in unplayed:
        side.scores.clear()
    # A grid that has blanks for those who were away has no need of a 0 for them.
    played = [sides for sides in days.values() if sides[0].scores]
    blanks = len({side.players for sides in played for side in sides}) * len(played) - sum(map(len, played))
    zeros = sum(side.is_zero for sides in played for side in sides)
    if table.layout in ("players_down", "players_across") and zeros and blanks > 2 * zeros:
        table.found.zeros.add("scores")
    if unplayed:
        table.found.zeros.add("unplayed")
        table.found.warnings.append(
            f"{unplayed[0].place}: Games in which everyone has 0 were left out, as not played."
        )
    return [sketch for sketch in sketches if sketch.sides[0].scores]


def settle_zeros(found: Findings, choices: Choices) -> None:
    """A lone 0 is a score. Several are what the sheet's own counts show, or else are asked about."""
    zeros = [side for sketch in found.sketches for side in sketch.sides if side.is_zero]
    said = {choices.zeros} if choices.zeros else found.zeros & {"absent", "scores"}
    if zeros and len(said) != 1 and (zeros[1:] or "unplayed" in found.zeros):
        raise Unclear(
            f"{zeros[0].place}: {zeros[0].name} has 0 for a whole game, and there are other zeros. What does 0 mean?",
            "zeros",
            [Answer("absent", "They did not play"), Answer("scores", "They scored 0")],
        )
    if zeros and said == {"absent"}:
        found.warnings.append(f"{zeros[0].place}: A score of 0 was read as an absence.")
        for sketch in found.sketches:
            sketch.sides = [side for side in sketch.sides if not side.is_zero]
        found.sketches = [sketch for sketch in found.sketches if sketch.sides]


def question_outliers(found: Findings) -> None:
    scores: dict[bool, list[tuple[int, Side, Place]]] = defaultdict(list)
    for side in (side for sketch in found.sketches for side in sketch.sides):
        for number, (tally, place) in side.scores.items():
            scores[bool(number)] += [(abs(tally["points"]), side, place)] if tally.get("points") else []
    for its in (its for its in scores.values() if its[2:]):
        usual = round(median(points for points, _, _ in its))
        found.warnings += [
            f"{place}: Is {points:,} right for {side.name}? Most scores here are near {usual:,}."
            for points, side, place in its
            if points > max(5 * usual, 10_000)
        ]
