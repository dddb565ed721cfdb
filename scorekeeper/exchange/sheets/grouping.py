"""Puts entries together: rounds and partners into sides, and sides into games."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.entries import Draft, Entry, Findings, Side
from scorekeeper.exchange.sheets.figures import NEXT_ROUND
from scorekeeper.exchange.sheets.headings import is_side_label, read_heading
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Rules


@lru_cache(maxsize=20_000)
def _keys(players: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(name_key, players))


@dataclass(slots=True)
class _Run:
    """One side's entries for one game. `first` and `last` are positions among the entries of its key."""

    side: Side
    first: int
    last: int
    paragraph: int
    told: dict[str, set[int]] = field(default_factory=dict)


def group(entries: Iterable[Entry], table: Table, rules: Rules, choices: Choices, found: Findings) -> None:
    """Add a table's games to the findings, in the order of the sheet."""
    by_key: dict[tuple[str, Hashable], list[Entry]] = defaultdict(list)
    for entry in entries:
        by_key[entry.date, entry.key].append(entry)
    runs = [(date, _runs(_with_teammates(its), rules)) for (date, _), its in by_key.items()]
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
        found.drafts += [Draft(sides, date)] if together else [Draft([side], date) for side in sides]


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


def _with_teammates(entries: list[Entry]) -> list[Entry]:
    """Where each player has a row and a team, put the whole team on each of its rows."""
    teams: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        if entry.team and len(entry.side.players) == 1:
            teams[entry.team].setdefault(entry.told_by, entry.side.players[0])
            if len(teams[entry.team]) > limits.PLAYERS_ON_A_SIDE:
                raise entry.side.place.refusal(
                    f"More than {limits.PLAYERS_ON_A_SIDE} players seem to be on one side. "
                    'Add a "Game" or "Table" column that tells the games apart.'
                )
    whole = {team: tuple(players.values()) for team, players in teams.items()}
    for entry in entries:
        if entry.team and len(entry.side.players) == 1:
            entry.side.players = whole[entry.team]
    return entries


def _runs(entries: list[Entry], rules: Rules) -> list[_Run]:
    runs: list[_Run] = []
    by_side: dict[frozenset[str], list[_Run]] = defaultdict(list)
    reached: dict[tuple[frozenset[str], str], int] = {}
    for position, entry in enumerate(entries):
        side, who = entry.side, _keys(entry.side.players)
        its, index = by_side[who], reached.get((who, entry.told_by), 0)
        told = its[index].told.get(entry.told_by, set()) if its else set()
        if NEXT_ROUND in side.scores:
            number = len(told) % (rules.rounds or limits.ROUNDS) + 1
            side.scores = {number: side.scores[NEXT_ROUND]}
            side.totals = [(number, given, place) for _, given, place in side.totals]
        if told & side.scores.keys():
            index = reached[who, entry.told_by] = index + 1
        if index == len(its):
            its.append(_Run(Side(side.players, side.place), position, position, entry.paragraph))
            runs.append(its[-1])
        _add(its[index], entry, position)
    return runs


def _add(run: _Run, entry: Entry, position: int) -> None:
    for number, (tally, place) in entry.side.scores.items():
        known, where = run.side.scores.setdefault(number, (tally, place))
        if known != tally:
            raise place.refusal(
                f"{entry.side.name} are partners, but their score here is not the one in row "
                f"{where.row}. Partners share one score, so correct one of the two."
            )
    run.side.totals += entry.side.totals
    run.told.setdefault(entry.told_by, set()).update(entry.side.scores)
    run.last = position


def _games(runs: list[_Run], *, by_paragraph: bool = False) -> list[list[Side]]:
    """A new game begins with a player who is already seated, or once sides that took turns have ended."""
    games: list[list[Side]] = []
    seated: set[str] = set()
    last, took_turns, paragraph = -1, False, -1
    for run in runs:
        who = _keys(run.side.players)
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
        scores = [(_keys(side.players), repr([score[0] for score in side.scores.values()])) for side in sides]
        game = (date, frozenset(scores))
        told[game, name_key(sides[0].players[0])] += 1
        if told[game, name_key(sides[0].players[0])] > kept_count[game]:
            kept_count[game] += 1
            kept.append((date, sides))
    return kept
