"""Tells by their figures which rows or columns are a sum, count, average, maximum or minimum of others."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

SURE = 4
"""The weight of evidence that needs no question."""
HINT = 0.001
"""The weight of what partners' equal scores could explain. It is worth a question, and no more."""
_WORK = 400_000
_EXTREMES = ("best", "lowest")
_Measure = Callable[[list[float]], float]
_MEASURES: dict[str, _Measure] = {"total": sum, "games": len, "average": fmean, "best": max, "lowest": min}


class Fit(NamedTuple):
    """How well some figures agree with a measure of their `parts`. `weight` is how unlikely that is by chance."""

    lead: int
    """How many more of the figures agree than disagree."""
    weight: float
    measure: str
    parts: Mapping[Any, list[float]]
    zeros: str = ""
    """What the figures show a 0 to be: "absent", "scores", or "" where they don't."""

    def rank(self) -> tuple[int, float]:
        return self.lead, self.weight


@dataclass(slots=True)
class Line:
    """A row or a column. `kind` is "game", "total" or "other" once its label or its figures have said so."""

    at: int
    label: str
    figures: dict[int, float]
    kind: str = ""
    block: int = 0
    least: float = HINT
    """The least weight that counts. It takes more where a row has all that a game needs."""
    named: bool = False
    """Whether its label stands where the players' names do."""
    fit: Fit | None = None
    weight: float = 0
    """The evidence that it is a summary, from all the lines with its label."""


def best_fit(figures: Mapping[Any, float], parts: Mapping[Any, list[float]], only: str = "") -> Fit:
    played = {at: [part for part in parts.get(at, ()) if part] for at in figures}

    def agreeing(measure: str, its: Mapping[Any, list[float]]) -> list[Any]:
        found = {at: _MEASURES[measure](its[at]) if its.get(at) else 0 for at in figures}
        return [at for at in figures if abs(figures[at] - found[at]) < 1]

    def fit(measure: str) -> Fit:
        agreed = max(with_zeros := agreeing(measure, parts), without := agreeing(measure, played), key=len)
        # A spreadsheet's own average takes in a 0 that stands for an absence, so only a count vouches for one.
        zeros = "absent" if len(without) > len(with_zeros) and measure != "lowest" else ""
        zeros = "scores" if len(without) < len(with_zeros) and measure == "games" else zeros
        # Partners' equal figures are one coincidence, not two.
        apart = agreed if measure == "games" else {figures[at]: at for at in agreed}.values()
        weight = sum(_weight(measure, figures[at], played[at]) for at in apart if played[at])
        return Fit(2 * len(agreed) - len(figures), weight, measure, parts, zeros)

    return max(map(fit, [only] if only else _MEASURES), key=Fit.rank)


def _weight(measure: str, given: float, parts: list[float]) -> float:
    counts = Counter(parts)
    if measure == "games":
        return 2 * (max(parts) > 99) * min(len(parts), 2)
    if measure == "total":
        return min(len(parts), SURE if given > 2 * max(parts) else SURE - 1) if parts[1:] else HINT
    if measure == "average":
        # Scores come in fives, and never with decimals.
        return SURE if given % 1 else min(len(counts) - 1, 2 if given % 5 else 1)
    if len(parts) > 2 and (counts[given] == max(counts.values()) or len(counts) > 0.75 * len(parts)):
        return 2 * (len(counts) > 1)
    # Where the other scores stand in pairs, this one is the missing partner's.
    return 0 if counts[given] == 1 and 2 * len(counts) == len(parts) + 1 > 2 else HINT


def weigh(lines: list[Line]) -> None:
    """Give the lines their `fit` and `weight`, and a `kind` to those that are sure to be summaries."""
    by_label = defaultdict(list)
    for line in lines:
        by_label[line.label].append(line)
    for _ in range(3):
        down, up = _fits(lines), _fits(lines[::-1])
        for line in lines:
            line.fit = max(filter(None, (down.get(line.at), up.get(line.at))), key=Fit.rank, default=None)
        sure = False
        for its in ([line for line in its if not line.kind] for its in by_label.values()):
            # A player has other rows that fit nothing, while "Day total" fits every time.
            fits = [line.fit for line in its if line.fit]
            tried = sum(line.at in down or line.at in up for line in its)
            weight = sum(fit.weight for fit in fits) if 3 * len(fits) >= 2 * tried else 0
            # A player who is always best or lowest ties with a partner, so only the line's place can tell.
            if weight >= SURE and fits[0].measure in _EXTREMES and _may_be_player(its[0], lines):
                weight = SURE - 1
            for line in its:
                line.weight = weight
                if weight >= SURE:
                    line.kind, sure = "total" if fits[0].measure == "total" else "other", True
        if not sure:
            return


def _may_be_player(line: Line, lines: list[Line]) -> bool:
    """Unless it is labeled with a phrase, or a sure summary parts it from all the scores."""
    if not line.named or re.fullmatch(r"[A-Z][a-z]+( [a-z]+)+", line.label):
        return False
    summaries = [other.at for other in lines if other.kind in ("total", "other")]
    scores = [other.at for other in lines if other.kind == "game" or not (other.kind or other.fit)]
    return not (scores and any(line.at < at < scores[0] or scores[-1] < at < line.at for at in summaries))


def _fits(lines: list[Line]) -> dict[int, Fit | None]:
    """Each line against those before it. A long table has time only for its first lines and its last."""
    fits: dict[int, Fit | None] = {}
    misses: Counter[str] = Counter()
    plain: list[Line] = []
    weak: list[Line] = []
    after_summaries, block_start, work = [0], 0, 0
    for left, line in zip(range(len(lines), 0, -1), lines, strict=True):
        fit = None
        if plain and line.kind != "game" and misses[line.label] < 3 and work < _WORK * (2 if left < 9 else 1):
            # It may sum up those since a summary, since a break, or all.
            starts = dict.fromkeys([*reversed(after_summaries[-4:]), block_start, 0])
            groups = [plain[start:] for start in starts if start < len(plain)]
            groups += [group + weak for group in groups if weak]
            work += sum(map(len, groups)) + 3 * len(plain) + 100
            if not (fit := _fit_among(line, groups)) and len(plain) > 3:
                # The first few lines may be summaries that are not known yet.
                fit = _fit_among(line, [plain[start:] + weak for start in range(1, min(4, len(plain) - 2))])
                fit = None if fit and fit.measure in _EXTREMES else fit
            fits[line.at] = fit
            misses[line.label] += fit is None
        enough = 3 if fit and fit.measure == "total" else SURE
        strong = fit and fit.measure not in _EXTREMES and fit.weight >= enough
        if line.kind == "total" or (fit and fit.weight >= 1):
            after_summaries += [len(plain)] if after_summaries[-1] != len(plain) else []
        if strong or line.kind in ("total", "other"):
            weak = []
        elif fit:
            weak.append(line)
        else:
            # Weak evidence counts only at the end of a block, where summaries stand.
            for other in (other for other in weak if other.block == line.block):
                fits[other.at] = None
                plain.append(other)
            block_start = len(plain) if plain and line.block != plain[-1].block else block_start
            plain.append(line)
            weak = []
    return fits


def _fit_among(line: Line, groups: list[list[Line]]) -> Fit | None:
    def fit_to(group: list[Line], figures: Mapping[int, float]) -> Fit:
        parts = {at: [other.figures[at] for other in group if at in other.figures] for at in figures}
        return best_fit(figures, parts, "total" if line.kind == "total" else "")

    few = dict(islice(((at, figure) for at, figure in line.figures.items() if figure), 6))
    fit = fit_to(group := max(groups, key=lambda group: fit_to(group, few).rank()), line.figures)
    extreme = fit.measure in _EXTREMES
    if line.kind == "total" or (fit.lead >= 0 and fit.weight >= SURE and not extreme):
        return fit
    if fit.lead < len(line.figures) or fit.weight < line.least:
        return None
    # The player who is always last has the same figures as "Lowest", and either may be which.
    equals = [one.label for one in group if extreme and len(line.figures) > 1 and one.figures == line.figures]
    gaps = any(figure and at not in line.figures for one in group for at, figure in one.figures.items())
    return None if gaps or line.label in equals else fit._replace(weight=HINT) if equals else fit
