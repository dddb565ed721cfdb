"""Scores that may not be what they seem: a 0 for an absence, a running total, a digit too many, a copy."""

from collections import defaultdict
from itertools import chain, pairwise
from statistics import median

from scorekeeper.exchange.sheets.choices import Answer, Choices, Unclear
from scorekeeper.exchange.sheets.entries import Findings, Side, TallyData
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.players import keys_of
from scorekeeper.exchange.sheets.table import Table

_Series = list[tuple[Side, TallyData]]


def settle_scores(table: Table) -> None:
    _take_totals(table.found)
    _clear_unplayed(table)
    _settle_running(table)


def _take_totals(found: Findings) -> None:
    """A side that has only a total has that as its result."""
    for sketch in found.sketches:
        only_totals = not any(side.scores for side in sketch.sides)
        for side in sketch.sides:
            taken = side.totals[0][1] if only_totals and side.totals else 0
            unused = [] if side.scores else [total for total in side.totals if total[1] not in (0, taken)]
            if taken:
                side.scores[0] = ({"points": taken}, side.totals[0][2])
            for _, given, place in unused[:1]:
                outcome = f"Only their first total, {taken:,}, counts" if taken else "They are left out"
                lack = f"{side.name} has a total of {given:,} here, but no scores that make it up."
                found.warn(place, f"{lack} {outcome}.")
    found.drop_absent()


def _clear_unplayed(table: Table) -> None:
    """A game or a day on which everyone has 0 has not been played."""
    days: dict[object, list[Side]] = defaultdict(list)
    for sketch in table.found.sketches:
        place = sketch.place
        line = {"players_down": place.column, "players_across": place.row}.get(table.layout)
        days[id(sketch) if sketch.sides[1:] else (sketch.date, line)] += sketch.sides
    unplayed = [sides for sides in days.values() if sides[1:] and all(side.is_zero for side in sides)]
    for side in chain(*unplayed):
        side.scores.clear()
    if unplayed:
        table.found.zeros.add("unplayed")
        table.warn(f"{unplayed[0][0].place}: Games in which everyone has 0 were left out, as not played.")
    # A grid that has blanks for those who were away has no need of a 0 for them.
    played = [sides for sides in days.values() if sides[0].scores]
    blanks = len({side.players for sides in played for side in sides}) * len(played) - sum(map(len, played))
    zeros = sum(side.is_zero for sides in played for side in sides)
    if table.layout in ("players_down", "players_across") and zeros and blanks > 2 * zeros:
        table.found.zeros.add("scores")
    table.found.drop_absent()


def question_scores(found: Findings, choices: Choices) -> None:
    """A lone 0 is a score. Several are what the sheet's own counts show, or else are asked about."""
    zeros = [side for side in found.sides if side.is_zero]
    said = {choices.zeros} if choices.zeros else found.zeros & {"absent", "scores"}
    if zeros and len(said) != 1 and (zeros[1:] or "unplayed" in found.zeros):
        has = f"{zeros[0].place}: {zeros[0].name} has 0 for a whole game, and there are other zeros."
        answers = [Answer("absent", "They did not play"), Answer("scores", "They scored 0")]
        raise Unclear(f"{has} What does 0 mean?", "zeros", answers)
    if zeros and said == {"absent"}:
        found.warn(zeros[0].place, "A score of 0 was read as an absence.")
        for side in zeros:
            side.scores.clear()
        found.drop_absent()
    _question_outliers(found)


def _question_outliers(found: Findings) -> None:
    scores: dict[bool, list[tuple[int, Side, Place]]] = defaultdict(list)
    for side in found.sides:
        for number, (tally, place) in side.scores.items():
            scores[bool(number)] += [(abs(tally["points"]), side, place)] if tally.get("points") else []
    for its in (its for its in scores.values() if its[2:]):
        usual = round(median(points for points, _, _ in its))
        for points, side, place in its:
            if points > max(5 * usual, 10_000):
                asked = f"Is {points:,} right for {side.name}?"
                found.warn(place, f"{asked} Most scores here are near {usual:,}.")


def report_repeats(found: Findings) -> None:
    """Warn where a game of one worksheet stands in another too."""
    first_in: dict[object, str] = {}
    for sketch in found.sketches if len({sketch.place.worksheet for sketch in found.sketches}) > 1 else []:
        sides, here = frozenset((side.players, side.figures) for side in sketch.sides), sketch.place.worksheet
        if (there := first_in.setdefault((found.dates.get(sketch.date), sides), here)) != here:
            repeat = f'Worksheet "{here}" repeats games of "{there}", and both are counted.'
            found.warnings.append(f"{repeat} If it is a copy, choose one worksheet.")


def _settle_running(table: Table) -> None:
    """Turn running totals into scores. If they only look like running totals, ask."""
    sides = table.found.sides
    in_rounds = any(0 not in side.scores for side in sides)
    series = [its for its in (map(_by_round, sides) if in_rounds else _by_game(sides)) if len(its) > 1]
    running = _by_heading(table) if table.choices.running is None else table.choices.running
    if running is None and series and _look_running(series, in_rounds):
        longest = max(series, key=lambda its: sum(b > a for a, b in pairwise(_points(its))))
        side, figures = longest[0][0], ", then ".join(f"{points:,}" for points in _points(longest)[:4])
        question = f"{side.place}: The scores of {side.name} keep rising: {figures}. Are they running totals?"
        yes = Answer(True, "Yes, each includes the ones before it")
        no = Answer(False, "No, each stands by itself")
        raise Unclear(question, "running", [yes, no])
    for its in series if running else []:
        for (_, before), (side, tally) in reversed(list(pairwise(its))):
            tally["points"] -= before["points"]
            if not in_rounds and not tally["points"]:
                # A season's total that has not moved means that the player was away.
                side.scores.clear()
    table.found.drop_absent()


def _points(series: _Series) -> list[int]:
    return [tally["points"] for _, tally in series]


def _by_round(side: Side) -> _Series:
    return [(side, tally) for _, (tally, _) in sorted(side.scores.items()) if "points" in tally]


def _by_game(sides: list[Side]) -> list[_Series]:
    by_side: dict[frozenset[str], _Series] = defaultdict(list)
    for side in sorted(sides, key=lambda side: (side.place.row, len(side.place.column), side.place.column)):
        by_side[keys_of(side.players)] += [(side, side.scores[0][0])] * (not side.is_zero)
    return list(by_side.values())


def _by_heading(table: Table) -> bool | None:
    headings = [read_heading(table.headings[at]) for at in table.having("score", "round_score")]
    if headings and all(heading.kind == "running" for heading in headings):
        return True
    alone = [{"round", "hand"} & set(one.words.split()) for one in headings if one.kind == "score"]
    return False if len(table.having("score", side=1)) > 1 or (alone and all(alone)) else None


def _look_running(series: list[_Series], in_rounds: bool) -> bool:
    figures = list(map(_points, series))
    ends = [(_points(its), [given for _, given, _ in its[0][0].totals]) for its in series]
    if in_rounds and any(totals for _, totals in ends):
        summed = sum(sum(its) in totals for its, totals in ends)
        last = sum(its[-1] in totals for its, totals in ends)
        if summed != last:
            return last > summed
    steps = [after >= before for its in figures for before, after in pairwise(its)]
    # A running total does not lose over a thousand points, and over half of itself, at one stroke.
    falls = sum(before - after > max(1_000, after) for its in figures for before, after in pairwise(its))
    grown = sum(its[-1] for its in figures) > 1.25 * sum(sum(its) / len(its) for its in figures)
    rising = len(steps) >= (3 if in_rounds else 6) and sum(steps) >= len(steps) * (0.8 if in_rounds else 0.95)
    return grown and rising and falls <= len(steps) / 20
