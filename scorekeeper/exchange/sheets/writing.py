"""Saves a season as a workbook or a CSV file. Names are always text, never formulas."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from scorekeeper.exchange.sheets.delimited import FORMULA
from scorekeeper.exchange.sheets.grid import letter
from scorekeeper.exchange.sheets.saved_season import Cell, SeasonSettings, season_rows
from scorekeeper.game.record import GameRecord
from scorekeeper.league.standings import Standing

_NOT_PLAIN_XML = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x1f\ufffe\uffff]")


def write_csv(games: Sequence[GameRecord], settings: SeasonSettings | None = None) -> bytes:
    """A season's games. The byte-order mark tells Excel that the file is UTF-8."""
    return _as_csv(season_rows(games, settings or SeasonSettings()))


def write_standings_csv(standings: Sequence[Standing]) -> bytes:
    """A leaderboard by itself. It is for reading, and holds no games."""
    return _as_csv(_standings_rows(standings))


def write_workbook(
    games: Sequence[GameRecord],
    standings: Sequence[Standing],
    settings: SeasonSettings | None = None,
    ranked_by: Sequence[str] = (),
) -> bytes:
    """An XLSX workbook with the worksheets "Standings" and "Games"."""
    # Imported late: it takes a while, and most commands write no workbook.
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    _fill(workbook.create_sheet("Standings"), list(_standings_rows(standings, ranked_by)))
    _fill(workbook.create_sheet("Games"), list(season_rows(games, settings or SeasonSettings())))
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _standings_rows(standings: Sequence[Standing], ranked_by: Sequence[str] = ()) -> Iterator[list[Cell]]:
    measures = dict.fromkeys(["games", "wins", "total", "average", "best", *ranked_by])
    yield ["Rank", "Player", *(key.capitalize().replace("_", " ") for key in measures)]
    for line in standings:
        yield [line.rank, line.player, *(_rounded(line.measure(key)) for key in measures)]


def _rounded(figure: int | Fraction | None) -> Cell:
    if figure is None:
        return None
    return int(figure) if figure == int(figure) else round(float(figure), 2)


def _as_csv(rows: Iterable[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _fill(sheet: Any, rows: list[list[Cell]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    def as_text(text: str, font: Font | None = None) -> Any:
        escaped = _NOT_PLAIN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if not font and text[:1] not in "=#+-@":
            return escaped
        cell = WriteOnlyCell(sheet, escaped)
        cell.data_type, cell.quotePrefix = "s", not font
        if font:
            cell.font = font
        return cell

    for at in range(len(rows[0])):
        longest = max(10 if isinstance(row[at], datetime.date) else len(str(row[at] or "")) for row in rows)
        sheet.column_dimensions[letter(at)].width = min(longest + 3, 30)
    sheet.freeze_panes = "A2"
    sheet.append([as_text(str(heading), Font(bold=True)) for heading in rows[0]])
    for row in rows[1:]:
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
