"""Puts sides together into games."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.entries import Entry, Findings, Side, Sketch
from scorekeeper.exchange.sheets.headings import is_side_label, read_heading
from scorekeeper.exchange.sheets.players import keys_of
from scorekeeper.exchange.sheets.runs import Run, gather_runs
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Rules


def group(entries: Iterable[Entry], table: Table, rules: Rules, choices: Choices, found: Findings) -> None:
    """Add a table's games to the findings, in the order of the sheet."""
    runs = gather_runs(entries, rules, by_team=bool(table.having("team")))
    games = [(date, game) for date, its in runs for game in _games(its)]
    stated = table.layout == "games" or bool(table.having("table", "opponents") and not table.dates)
    together = stated or choices.together
    if together is None:
        by_paragraph = [(date, game) for date, its in runs for game in _games(its, by_paragraph=True)]
        if not _one_table_each(games, table) and all(len(game) > 1 for _, game in by_paragraph):
            games = by_paragraph
        together = _one_table_each(games, table)
        _say_how(table, together, games, found)
    if table.layout == "games" and any("opponent" in read_heading(text).marks for text in table.headings):
        games = _without_mirrors(games)
    _check_winners(table, games, found)
    if together and table.layout == "sides" and any(len(sides) > 1 for _, sides in games):
        found.warnings += [
            f"{sides[0].place}: No opponent was found for {sides[0].name}, so nobody wins this game."
            for _, sides in games
            if len(sides) == 1
        ]
    for date, sides in games:
        if together and table.layout != "games" and not table.having("partner", "team"):
            sides = _pair_equals(sides, found)
        if together and len(sides) > limits.SIDES:
            raise sides[0].place.refusal(
                f"{len(sides)} sides seem to be in one game, and the most is {limits.SIDES}. "
                'Add a "Table" column that tells the games apart.'
            )
        found.sketches += [Sketch(sides, date)] if together else [Sketch([side], date) for side in sides]


def _check_winners(table: Table, games: list[tuple[str, list[Side]]], found: Findings) -> None:
    marked = [at for at in table.having("name") if read_heading(table.headings[at]).marks[:1] == ("winner",)]
    for _, sides in games if marked and table.layout == "games" else []:
        if len(sides) == 2 and all(0 in side.scores for side in sides):
            winner, loser = sides if table.roles[marked[0]].side == 1 else reversed(sides)
            if winner.scores[0][0]["points"] < loser.scores[0][0]["points"]:
                found.warnings.append(
                    f"{winner.place}: The sheet says that {winner.name} won, "
                    "but with the lower score. The scores count."
                )


def _games(runs: list[Run], *, by_paragraph: bool = False) -> list[list[Side]]:
    """A new game begins with a player who is already seated, or once sides that took turns have ended."""
    games: list[list[Side]] = []
    seated: set[str] = set()
    last, took_turns, paragraph = -1, False, -1
    for run in runs:
        who = keys_of(run.side.players)
        apart = by_paragraph and run.paragraph != paragraph
        if not games or seated & who or (took_turns and run.first > last) or apart:
            games.append([])
            seated, last, took_turns = set(), -1, False
        took_turns |= run.first < last and len(run.side.scores) > 1 and len(run.told) == 1
        games[-1].append(run.side)
        seated |= who
        last, paragraph = max(last, run.last), run.paragraph
    return games


def _one_table_each(games: list[tuple[str, list[Side]]], table: Table) -> bool:
    """Whether the sides that are listed together can be taken for opponents."""
    sides = [side for _, game in games for side in game]
    numbered = bool(table.having("game")) and table.layout != "players_down"
    in_rounds = any(0 not in side.scores for side in sides)
    teams = any(len(side.players) > 1 or is_side_label(side.players[0]) for side in sides)
    if not (numbered or in_rounds or (teams and table.layout != "players_down")):
        return False
    most = (3 if teams else 6) if numbered else (2 if teams else 4)
    # Games that are numbered through the sheet, not afresh for each player, can be larger.
    most = limits.SIDES if numbered and in_rounds and not teams else most
    return all(len(game) <= most for _, game in games)


def _say_how(table: Table, together: bool, games: list[tuple[str, list[Side]]], found: Findings) -> None:
    where = f'Worksheet "{table.grid.name}"' if table.grid.name else "The sheet"
    if together and not table.having("game") and not any(role.tally_key for role in table.roles):
        if any(len(game) > 1 for _, game in games):
            found.warnings.append(
                f"{where} has no game or table numbers, so sides that are listed together "
                "were taken for opponents."
            )
    elif not together and (table.layout == "sides" or table.having("round")):
        found.warnings.append(
            f"{where} does not show who played against whom, so the scores count but nobody wins. "
            'A "Table" column would show it.'
        )


def _pair_equals(sides: list[Side], found: Findings) -> list[Side]:
    """Lone players at one table whose scores are all equal in twos or threes were partners."""
    if len(sides) < 4 or any(len(side.players) > 1 for side in sides):
        return sides
    by_scores: dict[str, list[Side]] = defaultdict(list)
    for side in sides:
        by_scores[repr(sorted((number, score[0]) for number, score in side.scores.items()))].append(side)
    if len(by_scores) < 2 or any(len(equals) < 2 for equals in by_scores.values()):
        return sides
    warning = "Players in one game who have the same scores were taken for partners."
    found.warnings += [warning]
    for first, *others in by_scores.values():
        first.players += tuple(other.players[0] for other in others)
    return [equals[0] for equals in by_scores.values()]


def _without_mirrors(games: list[tuple[str, list[Side]]]) -> list[tuple[str, list[Side]]]:
    """A sheet with an "Opponent" column may list each game once for each side, or for each player."""
    told: dict[Hashable, int] = defaultdict(int)
    kept_count: dict[Hashable, int] = defaultdict(int)
    kept = []
    for date, sides in games:
        scores = [
            (keys_of(side.players), repr([score[0] for score in side.scores.values()])) for side in sides
        ]
        game = (date, frozenset(scores))
        told[game, name_key(sides[0].players[0])] += 1
        if told[game, name_key(sides[0].players[0])] > kept_count[game]:
            kept_count[game] += 1
            kept.append((date, sides))
    return kept
