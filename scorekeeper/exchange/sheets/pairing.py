"""Works out which names go with which scores, where a row holds several sides."""

import re
from itertools import groupby

from scorekeeper.exchange.sheets.headings import Heading
from scorekeeper.exchange.sheets.roles import IGNORE, Role
from scorekeeper.game import limits

SCORE_PAIR = re.compile(r"(-?[\d,]+) ?(?:[-–:/]|to) ?(-?[\d,]+)")

_LISTS_PLAYERS = re.compile(r"\b(players|names|members)\b")
_PLAIN_WORDS = re.compile(r"\b(team|side|players?|names?|score|points|pts|total)\b| ")
NAMES = ("player", "team", "partner", "surname", "marked")
_OF_ALL_SIDES = ("both_scores", "game_score", "player_score")
_AS_THEY_ARE = ("date", "year", "meeting", "game", "table", "round", *_OF_ALL_SIDES)

_Sides = list[tuple[list[int], list[int]]]
"""For each side, its columns of names and its columns of figures."""


def pair_up(kinds: list[str], headings: list[Heading], *, several: bool) -> list[Role]:
    """The role of each column, given what kind of thing it holds."""
    roles = [Role(kind) if kind in _AS_THEY_ARE else IGNORE for kind in kinds]
    marks = [heading.marks[0] if heading.marks else "" for heading in headings]
    names = [at for at, kind in enumerate(kinds) if kind in NAMES]
    scored = [at for at, kind in enumerate(kinds) if kind == "total" or Role(kind).is_scored]
    figures = [at for at in scored if kinds[at] not in _OF_ALL_SIDES]
    if not any(marks[at] == "loser" for at in names):
        # Beside the sides' own columns, "Winner" only repeats what the scores say.
        names = [at for at in names if marks[at] != "winner"] or names
        figures = [at for at in figures if marks[at] not in ("winner", "loser")] or figures
    sides: _Sides = []
    if "both_scores" in kinds:
        sides = [([at], []) for at in names]
    elif several:
        sides = (
            _alternating(names, figures, kinds)
            or _by_marks(names, figures, marks)
            or _by_marks(names, figures, [_PLAIN_WORDS.sub("", heading.words) for heading in headings])
            or _in_order(names, figures, kinds, headings)
        )
    if not 1 < len(sides) <= limits.SIDES:
        sides = _one_side(names, figures, kinds, marks, roles)
    return _with_sides(roles, sides, kinds, headings)


def _with_sides(roles: list[Role], sides: _Sides, kinds: list[str], headings: list[Heading]) -> list[Role]:
    for side, (its_names, its_figures) in enumerate(sides, 1):
        lists = [at for at in its_names if _LISTS_PLAYERS.search(headings[at].words)]
        people = lists + [at for at in its_names if kinds[at] == "player"]
        for at in its_names:
            if kinds[at] in ("partner", "surname"):
                roles[at] = Role(kinds[at] if len(its_names) > 1 else "name", side)
            elif at in people or not people:
                roles[at] = Role("name", side)
            elif len(sides) == 1:
                roles[at] = Role("team")
        for at in its_figures:
            roles[at] = Role(kinds[at], side)
    return roles


def _one_side(
    names: list[int], figures: list[int], kinds: list[str], marks: list[str], roles: list[Role]
) -> _Sides:
    for at, kind in enumerate(kinds):
        if at in names and marks[at] == "opponent":
            roles[at] = Role("opponents")
        elif kind == "label":
            roles[at] = Role("team")
    names, figures = ([at for at in columns if marks[at] != "opponent"] for columns in (names, figures))
    teams = [at for at in names if kinds[at] in ("team", "marked")]
    if len(teams) > 1 and len({marks[at] for at in teams}) > 1:
        # Two teams and one score: the second is left without, which the check of the columns reports.
        return [([at], figures if at == teams[0] else []) for at in teams[: limits.SIDES]]
    return [(names, figures)]


def _alternating(names: list[int], figures: list[int], kinds: list[str]) -> _Sides:
    """Team 1, Score 1, Team 2, Score 2."""
    runs = [(is_name, list(run)) for is_name, run in groupby(sorted(names + figures), names.__contains__)]
    name_runs = [run for is_name, run in runs if is_name]
    figure_runs = [run for is_name, run in runs if not is_name]
    if len(name_runs) < 2 or len(name_runs) != len(figure_runs):
        return []
    alike = len({frozenset(kinds[at] for at in run) for run in figure_runs}) == 1
    led = all(any(kinds[at] != "partner" for at in run) for run in name_runs[1:])
    return list(zip(name_runs, figure_runs, strict=True)) if alike and led else []


def _by_marks(names: list[int], figures: list[int], marks: list[str]) -> _Sides:
    """Winners, Losers, Losing score, Winning score."""
    found = list(dict.fromkeys(marks[at] for at in names))
    if len(found) == 1 and found[0].isdigit():
        found = list(dict.fromkeys([*found, *filter(None, (marks[at] for at in figures))]))
    if len(found) < 2 or not set(found) <= {marks[at] for at in figures} <= {*found, ""}:
        return []
    return [
        ([at for at in names if marks[at] == mark], [at for at in figures if marks[at] == mark])
        for mark in found
    ]


def _in_order(names: list[int], figures: list[int], kinds: list[str], headings: list[Heading]) -> _Sides:
    """Player 1, Player 2, Player 3, Player 4, We, They."""
    scores = [at for at in figures if kinds[at] == "score"]
    if len(scores) < 2 or not names or len(names) % len(scores):
        return []
    size = len(names) // len(scores)
    teams = [names[start : start + size] for start in range(0, len(names), size)]
    if any(all(kinds[at] in ("partner", "surname") for at in team) for team in teams):
        return []
    marks = [headings[at].marks[:1] for at in scores]
    numbered = all(marks) and len(set(marks)) == len(marks) and ("winner",) not in marks
    if not numbered and len({headings[at].words for at in scores}) > 1:
        return []
    return [(team, [score]) for team, score in zip(teams, scores, strict=True)]
