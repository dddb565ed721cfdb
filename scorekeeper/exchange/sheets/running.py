"""Scores that include the ones before them."""

from collections import defaultdict
from itertools import pairwise

from scorekeeper.exchange.sheets.choices import Answer, Unclear
from scorekeeper.exchange.sheets.entries import Side, Sketch, TallyData
from scorekeeper.exchange.sheets.headings import read_heading
from scorekeeper.exchange.sheets.players import keys_of
from scorekeeper.exchange.sheets.table import Table

_Series = list[tuple[Side, TallyData]]


def settle_running(table: Table, sketches: list[Sketch], running: bool | None) -> None:
    """Turn running totals into scores. If they only look like running totals, ask."""
    sides = [side for sketch in sketches for side in sketch.sides]
    in_rounds = any(0 not in side.scores for side in sides)
    series = [its for its in (_by_round(sides) if in_rounds else _by_game(sides)) if len(its) > 1]
    if running is None:
        running = _by_heading(table)
    if running is None and series and _look_running(series, in_rounds):
        longest = max(
            series, key=lambda its: sum(b["points"] > a["points"] for (_, a), (_, b) in pairwise(its))
        )
        side, figures = longest[0][0], ", then ".join(f"{tally['points']:,}" for _, tally in longest[:4])
        raise Unclear(
            f"{side.place}: The scores of {side.name} keep rising: {figures}. Are they running totals?",
            "running",
            [
                Answer(True, "Yes, each includes the ones before it"),
                Answer(False, "No, each stands by itself"),
            ],
        )
    for its in series if running else []:
        for (_, before), (side, tally) in reversed(list(pairwise(its))):
            tally["points"] -= before["points"]
            if not in_rounds and not tally["points"]:
                # A season's total that has not moved means that the player was away.
                side.scores.clear()


def _by_round(sides: list[Side]) -> list[_Series]:
    return [
        [(side, tally) for _, (tally, _) in sorted(side.scores.items()) if "points" in tally]
        for side in sides
    ]


def _by_game(sides: list[Side]) -> list[_Series]:
    by_side: dict[frozenset[str], _Series] = defaultdict(list)
    for side in sorted(sides, key=lambda side: (side.place.row, len(side.place.column), side.place.column)):
        by_side[keys_of(side.players)] += [(side, side.scores[0][0])] * (not side.is_zero)
    return list(by_side.values())


def _by_heading(table: Table) -> bool | None:
    headings = [read_heading(table.headings[at]) for at in table.having("score", "round_score")]
    if headings and all(heading.kind == "running" for heading in headings):
        return True
    alone = [
        {"round", "hand"} & set(heading.words.split()) for heading in headings if heading.kind == "score"
    ]
    return False if len(table.having("score", side=1)) > 1 or (alone and all(alone)) else None


def _look_running(series: list[_Series], in_rounds: bool) -> bool:
    figures = [[tally["points"] for _, tally in its] for its in series]
    ends = [
        (its, [given for _, given, _ in whole[0][0].totals])
        for its, whole in zip(figures, series, strict=True)
    ]
    if in_rounds and any(totals for _, totals in ends):
        summed = sum(sum(its) in totals for its, totals in ends)
        last = sum(its[-1] in totals for its, totals in ends)
        if summed != last:
            return last > summed
    steps = [after >= before for its in figures for before, after in pairwise(its)]
    # A running total does not lose over a thousand points, and over half of itself, at one stroke.
    falls = sum(before - after > max(1_000, after) for its in figures for before, after in pairwise(its))
    grown = sum(its[-1] for its in figures) > 1.25 * sum(sum(its) / len(its) for its in figures)
    return (
        grown
        and falls <= len(steps) / 20
        and len(steps) >= (3 if in_rounds else 6)
        and sum(steps) >= len(steps) * (0.8 if in_rounds else 0.95)
    )
