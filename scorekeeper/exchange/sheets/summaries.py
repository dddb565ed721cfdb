"""Keeps a sheet's summaries out of its games, and checks the games against them.

A summary is a row, a column or a whole table. Its label may say so, or else its figures do.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from typing import Any

from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.dates import SERIAL, date_within, written_date
from scorekeeper.exchange.sheets.entries import Claim, Findings
from scorekeeper.exchange.sheets.fitting import HINT, SURE, Fit, Line, best_fit, weigh
from scorekeeper.exchange.sheets.grid import Place, letter
from scorekeeper.exchange.sheets.headings import read_heading, round_number, summary_kind
from scorekeeper.exchange.sheets.numbers import figure_in
from scorekeeper.exchange.sheets.players import keys_in, keys_of, player_heading
from scorekeeper.exchange.sheets.records import make_game
from scorekeeper.exchange.sheets.roles import Role
from scorekeeper.exchange.sheets.table import Table
from scorekeeper.game.refusal import Refused, quoted

_ALSO_NAMES = ("best", "low", "high", "peak", "worst", "mean", "place", "count")
_USED = "{} sums up other scores, so it was only used to check them."
_Cells = Mapping[Any, tuple[str, Place]]
"""Whose each figure is, and where it stands."""
_Scores = dict[frozenset[str], list[float]]


def set_summaries_aside(table: Table, roster: Set[str]) -> None:
    """Fill `summary_rows`, and take their role from the columns that only sum up."""
    place, names, choices = table.grid.place, table.having("name", "partner"), table.choices
    # The players' lines come first, as they can be weighed by the figures of days that are surely days.
    steps = {"players_down": ["rows", "columns"], "players_across": ["columns", "rows"]}
    for step in steps.get(table.layout, ["rows"]):
        lines = list(_rows(table))
        if step == "columns":
            rows = [row for row in lines if row.kind in ("", "game") and row.at not in table.summary_rows]
            lines = list(_columns(table, [row for row in rows if row.kind] or rows))
        if table.layout in steps and step == steps[table.layout][0]:
            _keep_players(lines, roster, choices)
        for line in _settled(lines, table, step):
            if step == "rows":
                table.summary_rows[line.at] = line.kind
                cells = {at: (player_heading(table.headings[at]), place(line.at, at)) for at in line.figures}
            else:
                table.roles[line.at] = Role("total" if line.kind == "total" else "ignore")
                table.unplaced -= {line.at} if line.fit else set()
                who = {at: filter(None, [table.grid.rows[at][name] for name in names]) for at in line.figures}
                cells = {at: (" & ".join(who[at]) or "this row", place(at, line.at)) for at in who}
            if line.fit and table.layout in steps and not choices.running:
                _check(line.figures, line.fit, cells, table.found)


def _keep_players(lines: list[Line], roster: Set[str], choices: Choices) -> None:
    """A known player's only line in a grid holds scores, even if each is the best of its day."""
    times = Counter(line.label for line in lines)
    for line in lines:
        line.named = True
        if times[line.label] == 1 and keys_in(line.label) <= roster and not choices.is_summary(line.label):
            line.kind = line.kind or "game"


def _is_game(label: str) -> bool:
    """A date, "Week 3" or "Round 2" heads a game, whatever its figures happen to add up to."""
    words = read_heading(label)
    numbered = re.fullmatch(r"(\w+ )?\d+", words.words) and (words.kind or words.words.isdigit())
    return bool(numbered or written_date(label) or SERIAL.fullmatch(label))


def _figures(cells: Mapping[int, str]) -> dict[int, float]:
    return {at: figure for at, cell in cells.items() if cell and (figure := figure_in(cell)) is not None}


def _rows(table: Table) -> Iterator[Line]:
    names, rounds, labels = table.having("name", "partner"), table.having("round"), table.labels
    figured = table.scored + table.having("total")
    days = [at for at in table.having("game_score") if _is_game(table.headings[at])]
    listed = table.layout == "sides" and (labels + table.having("team"))[1:]
    # A row with no date or table stands out only where the others have theirs.
    filled = [all(row[column] for column in labels) for row in table.sample()]
    incomplete = HINT if 2 * sum(filled) > len(filled) else 1
    block, kept = 0, table.having("date", "meeting") if names else []
    for at in table.body:
        row = table.grid.rows[at]
        if not (figures := _figures({column: row[column] for column in figured})):
            block += 1
            continue
        figures = {column: figures[column] for column in days or table.scored if column in figures}
        who, said = ([row[column] for column in columns if row[column]] for columns in (names, labels))
        above = table.grid.rows[at - 1]
        block += any(row[c] not in ("", above[c]) for c in kept)
        block += any(round_number(row[column]) == 1 for column in rounds)
        texts = [cell for cell in said if figure_in(cell) is None] or (row if not who else ())
        kind = max((summary_kind(cell) for cell in texts if cell.lower() not in _ALSO_NAMES), default="")
        if who and any(row[column] and summary_kind(row[column]) != "other" for column in rounds):
            kind = "game"
        elif not kind:
            lines = (table.tally_key(s) or round_number(s) or read_heading(s).kind == "part" for s in said)
            kind = "game" * bool(
                who[1:] or (rounds and any(lines)) or (not names and any(map(_is_game, said)))
            )
        least = (2 if len(said) == len(labels) else incomplete) if listed else HINT
        named = bool(who) and not (listed and least == HINT)
        yield Line(at, " ".join(who or said) or f"row {at + 1}", figures, kind, block, least, named)


def _columns(table: Table, rows: list[Line]) -> Iterator[Line]:
    for at, (role, heading) in enumerate(zip(table.roles, table.headings, strict=True)):
        if not role.is_scored:
            kind = {"total": "total", "ignore": "other"}.get(role.kind)
        else:
            chosen = letter(at) in table.choices.columns
            kind = "game" if chosen or _is_game(heading) else summary_kind(heading)
            kind = "" if at in table.dates and read_heading(heading).kind == "score" else kind
        if kind is not None and (figures := _figures({row.at: table.grid.rows[row.at][at] for row in rows})):
            yield Line(at, heading or f"column {letter(at)}", figures, kind)


def _settled(lines: list[Line], table: Table, step: str) -> list[Line]:
    """The summaries. A line in doubt is among them until the person has answered."""
    unnamed = [line for line in lines if not line.kind]
    for line in unnamed:
        line.kind = {True: "other", False: "game", None: ""}[table.choices.is_summary(line.label)]
    weigh(lines)
    names, grid = table.having("name"), table.grid
    # Among players with thousands, one who never passes 50 is rather a count of something.
    highest = {line.at: max(line.figures.values(), default=0) for line in lines}
    large = table.layout.startswith("players") and max(highest.values(), default=0) > 999
    for line in unnamed:
        place = grid.place(line.at) if step == "rows" else grid.place(max(table.header, 0), line.at)
        nameless = step == "rows" and names and not any(grid.rows[line.at][at] for at in names)
        suspect = line.label.lower() in _ALSO_NAMES
        odd = (suspect and len(table.labels) < 2) or (large and 0 < highest[line.at] < 50)
        if line.kind == "game" or not (line.kind or line.weight or odd):
            continue
        if line.kind or (line.weight and nameless) or (line.weight > 1 and suspect):
            said = f"{place}: {quoted(line.label)}"
            table.found.warnings += [] if line.label == f"row {line.at + 1}" else [_USED.format(said)]
        else:
            table.found.doubts.append((line.weight, line.label, f"{place}: {quoted(line.label)}"))
        line.kind = line.kind or "other"
    return [line for line in lines if line.kind in ("total", "other")]


def _check(figures: Mapping[Any, float], fit: Fit, cells: _Cells, found: Findings) -> None:
    found.zeros.add(fit.zeros)
    for at, given in figures.items():
        (who, place), parts = cells[at], fit.parts.get(at, [])
        if fit.measure == "total":
            found.compare(who, round(given), round(sum(parts)), place)
        found.claims += [Claim(key, fit.measure, round(given), sum(map(bool, parts))) for key in keys_in(who)]


def without_summary_tables(tables: list[Table], found: Findings) -> list[Table]:
    """A table is a summary if it has other tables' totals in less detail. In the same detail it may be a copy."""
    scores = {table: _scores(table) for table in tables if tables[1:]}
    size = {table: sum(map(len, its.values())) for table, its in reversed(scores.items())}
    for table in sorted(size, key=lambda table: (table.is_log, size[table]))[:40]:
        others = [its for other, its in scores.items() if other is not table and other in tables and its]
        everything: _Scores = defaultdict(list)
        for key, points in (pair for its in others for pair in its.items()):
            everything[key] += points
        fits = list(_table_fits(table, scores[table], [everything, *others[:40]]))
        detail = [sum(map(len, fit.parts.values())) for *_, fit in fits if fit.weight >= SURE]
        odd = not table.is_log and any(other.is_log for other in tables)
        answer = table.choices.is_summary(label := table.where.removesuffix(": The table").replace('"', ""))
        if answer or (answer is None and detail and (not table.is_log or max(detail) > size[table])):
            found.warnings.append(_USED.format(table.where))
        elif answer is None and table.has_games and (odd or (fits and not date_within(table.grid.name))):
            found.doubts.append((SURE, label, table.where))
        else:
            continue
        tables = [other for other in tables if other is not table]
        for figures, cells, fit in fits:
            _check(figures, fit, cells, found)
    return tables


def _scores(table: Table) -> _Scores:
    """The game totals of each player, and of each team."""
    scores: _Scores = defaultdict(list)
    for sketch in table.found.sketches:
        with suppress(Refused):
            game = make_game(sketch, table.rules, table.choices, Findings())
            for side, total in zip(game.record.sides, game.score.totals, strict=True):
                for key in {keys_of(side), *(keys_of((name,)) for name in side)}:
                    scores[key].append(total)
    return scores


def _table_fits(table: Table, own: _Scores, others: list[_Scores]) -> Iterator[tuple[Any, Any, Fit]]:
    """The figures beside or under players' names that fit other tables, with their cells."""
    lines: dict[str, dict[frozenset[str], tuple[float, str, Place]]] = defaultdict(dict)
    for at in table.body[: 0 if table.is_log else 500]:
        row = table.grid.rows[at]
        name = next((cell for cell in row if cell and keys_in(cell) in others[0]), "")
        for column, figure in _figures(dict(enumerate(row))).items():
            if keys_in(who := name or table.headings[column]) in others[0]:
                cell = figure, who, table.grid.place(at, column)
                lines[letter(column) if name else str(at)][keys_in(who)] = cell
    for line in lines.values():
        figures = {key: cell[0] for key, cell in line.items()}
        fit = max((best_fit(figures, its) for its in others), key=Fit.rank)
        if fit.lead > 0 and fit.weight > 1:
            yield figures, {key: cell[1:] for key, cell in line.items()}, fit
    totals = {key: sum(points) for key, points in own.items() if len(key) == 1}
    for its in others if totals else ():
        if (fit := best_fit(totals, {key: its.get(key, []) for key in totals}, "total")).lead > 0:
            yield {}, {}, fit
