"""Puts entries together into sides: a side's rounds, and the rows of its partners."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from scorekeeper.exchange.sheets.entries import Entry, Side
from scorekeeper.exchange.sheets.figures import NEXT_ROUND
from scorekeeper.exchange.sheets.players import keys_of
from scorekeeper.game import limits
from scorekeeper.game.rules import Rules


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


def gather_runs(entries: Iterable[Entry], rules: Rules, *, by_team: bool) -> list[tuple[str, list[Run]]]:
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
