"""Small made-up sheets in, and their games out as short lines."""

import io

from openpyxl import Workbook

from scorekeeper.exchange.rule_file import presets
from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.reading import read_sheet
from scorekeeper.game.scoring import score_game

TOPEKA = presets()["topeka"]


def read(sheet, rules=TOPEKA, **choices):
    """In text, " | " ends a row."""
    content = sheet.replace(" | ", "\n").encode() if isinstance(sheet, str) else sheet
    return read_sheet(content, rules, Choices(**choices))


def games(sheet, rules=TOPEKA, **choices):
    """Each game as "03-17 Al+Bo 900 v Cy+Di 700"."""
    reading = read(sheet, rules, **choices)
    assert reading.refusal is None
    lines = []
    for game in reading.games:
        sides = zip(game.record.sides, score_game(game.record).totals, strict=True)
        date = f"{game.record.date:%m-%d} " if game.record.date else ""
        lines.append(date + " v ".join(f"{'+'.join(players)} {total}" for players, total in sides))
    return lines


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
