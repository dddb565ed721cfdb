"""Puts entries together into sides (a side's rounds, and the rows of its partners), and sides into games."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from scorekeeper.exchange.sheets.entries import Entry, Findings, Side, Sketch
from scorekeeper.exchange.sheets.headings import is_side_label, read_heading
from scorekeeper.exchange.sheets.players import keys_of
from scorekeeper.exchange.sheets.rows import NEXT_ROUND
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Rules

_Games = list[tuple[str, list[Side]]]
"""Each with its date."""


@dataclass(slots=True)
class Run:
    """One side's entries for one game. `first` and `last` are positions among all the entries."""

    side: Side
    first: int
    last: int
    paragraph: int
    told: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The rounds that each player's rows have given."""
    again: "Run | None" = None
    """The same side's next game."""


def _gather_runs(entries: Iterable[Entry], rules: Rules, *, by_team: bool) -> list[tuple[str, list[Run]]]:
    """The runs of each date and key, with the date. An entry is let go once it is read, to spare memory."""
    runs: dict[tuple[str, Hashable], list[Run]] = defaultdict(list)
    reached: dict[Hashable, Run] = {}
    for position, entry in enumerate(_with_teammates(list(entries)) if by_team else entries):
        side, where = entry.side, (entry.date, entry.key)
        who = (*where, keys_of(side.players))
        teller = (who, entry.told_by)
        before = reached.get(teller) or reached.get(who)
        told = before.told.get(entry.told_by, ()) if before else ()
        if NEXT_ROUND in side.scores:
            number = len(told) % (rules.rounds or limits.ROUNDS) + 1
            side.scores = {number: side.scores[NEXT_ROUND]}
            side.totals = [(number, given, place) for _, given, place in side.totals]
        run = before if before is None or side.scores.keys().isdisjoint(told) else before.again
        if run is None:
            runs[where].append(run := Run(side, position, position, entry.paragraph))
            if before:
                before.again = run
            else:
                reached[who] = run
        else:
            _add(run.side, side)
        if before and run is not before:
            reached[teller] = run
        run.told[entry.told_by] = (*run.told.get(entry.told_by, ()), *side.scores)
        run.last = position
        if len(run.side.scores) > limits.ROUNDS:
            raise run.side.place.refusal(f"This game has more than {limits.ROUNDS} rounds.")
    return [(date, its) for (date, _), its in runs.items()]


def _add(whole: Side, part: Side) -> None:
    for number, score in part.scores.items():
        known, where = whole.scores.setdefault(number, score)
        if known != score[0]:
            raise score[1].refusal(
                f"{part.name} are partners, but their score here is not the one in row {where.row}. "
                "Partners share one score, so correct one of the two."
            )
    whole.totals += part.totals


def _with_teammates(entries: list[Entry]) -> list[Entry]:
    """Where each player has a row and a team, put the whole team on each of its rows."""
    teams: dict[Hashable, dict[str, str]] = defaultdict(dict)
    alone = [entry for entry in entries if entry.team and len(entry.side.players) == 1]
    for entry in alone:
        team = teams[entry.date, entry.key, entry.team]
        team.setdefault(entry.told_by, entry.side.players[0])
        if len(team) > limits.PLAYERS_ON_A_SIDE:
            raise entry.side.place.refusal(
                f"More than {limits.PLAYERS_ON_A_SIDE} players seem to be on one side. "
                'Add a "Game" or "Table" column that tells the games apart.'
            )
    whole = {team: tuple(players.values()) for team, players in teams.items()}
    for entry in alone:
        entry.side.players = whole[entry.date, entry.key, entry.team]
    return entries


def group(entries: Iterable[Entry], table: Table) -> None:
    """Add a table's games to its findings, in the order of the sheet."""
    found, runs = table.found, _gather_runs(entries, table.rules, by_team=bool(table.having("team")))
    games = [(date, game) for date, its in runs for game in _games(its)]
    stated = table.layout == "games" or bool(table.having("table", "opponents") and not table.dates)
    together = stated or table.choices.together
    if together is None:
        by_paragraph = [(date, game) for date, its in runs for game in _games(its, by_paragraph=True)]
        if not _one_table_each(games, table) and all(len(game) > 1 for _, game in by_paragraph):
            games = by_paragraph
        together = _one_table_each(games, table)
        _say_how(table, together, games)
    if table.layout == "games" and any("opponent" in read_heading(text).marks for text in table.headings):
        games = _without_mirrors(games)
    _check_winners(table, games)
    has_opponents = together and table.layout == "sides" and any(len(sides) > 1 for _, sides in games)
    for date, sides in games:
        if has_opponents and len(sides) == 1:
            alone = sides[0]
            found.warn(alone.place, f"No opponent was found for {alone.name}, so nobody wins this game.")
        if together and table.layout != "games" and not table.having("partner", "team"):
            sides = _pair_equals(sides, found)
        if together and len(sides) > limits.SIDES:
            raise sides[0].place.refusal(
                f"{len(sides)} sides seem to be in one game, and the most is {limits.SIDES}. "
                'Add a "Table" column that tells the games apart.'
            )
        found.sketches += [Sketch(sides, date)] if together else [Sketch([side], date) for side in sides]


def _check_winners(table: Table, games: _Games) -> None:
    marked = [at for at in table.having("name") if read_heading(table.headings[at]).marks[:1] == ("winner",)]
    for _, sides in games if marked and table.layout == "games" else []:
        if len(sides) == 2 and all(0 in side.scores for side in sides):
            winner, loser = sides if table.roles[marked[0]].side == 1 else reversed(sides)
            if winner.scores[0][0]["points"] < loser.scores[0][0]["points"]:
                said = f"The sheet says that {winner.name} won, but with the lower score. The scores count."
                table.found.warn(winner.place, said)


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


def _one_table_each(games: _Games, table: Table) -> bool:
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


def _say_how(table: Table, together: bool, games: _Games) -> None:
    where = f'Worksheet "{table.grid.name}"' if table.grid.name else "The sheet"
    plain = not table.having("game") and not any(role.tally_key for role in table.roles)
    if together and plain and any(len(game) > 1 for _, game in games):
        table.warn(
            f"{where} has no game or table numbers, so sides that are listed together were taken for opponents."
        )
    elif not together and (table.layout == "sides" or table.having("round")):
        table.warn(
            f"{where} does not show who played against whom, so the scores count but nobody wins. "
            'A "Table" column would show it.'
        )


def _pair_equals(sides: list[Side], found: Findings) -> list[Side]:
    """Lone players at one table whose scores are all equal in twos or threes were partners."""
    if len(sides) < 4 or any(len(side.players) > 1 for side in sides):
        return sides
    by_scores: dict[str, list[Side]] = defaultdict(list)
    for side in sides:
        by_scores[side.figures].append(side)
    if len(by_scores) < 2 or any(len(equals) < 2 for equals in by_scores.values()):
        return sides
    found.warnings.append("Players in one game who have the same scores were taken for partners.")
    for first, *others in by_scores.values():
        first.players += tuple(other.players[0] for other in others)
    return [equals[0] for equals in by_scores.values()]


def _without_mirrors(games: _Games) -> _Games:
    """A sheet with an "Opponent" column may list each game once for each side, or for each player."""
    told: Counter[Hashable] = Counter()
    kept: dict[Hashable, tuple[str, list[Side]]] = {}
    for date, sides in games:
        game = date, frozenset((keys_of(side.players), side.figures) for side in sides)
        told[telling := (game, name_key(sides[0].players[0]))] += 1
        kept.setdefault((game, told[telling]), (date, sides))
    return list(kept.values())
