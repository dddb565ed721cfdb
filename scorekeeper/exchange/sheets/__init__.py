"""Spreadsheets: games from the sheets that clubs keep, and a season saved as one.

`read_sheet` gives a `Reading`. Where its `refusal` is `Unclear`, ask, and read again with
`choices.with_answer(refusal.choice, answer.value)`.

A record has the rules that were passed in, except in a saved season, where each game brings its own rules
and id, and the roles of the columns are fixed. Names are spelled one way throughout a file, and are matched
to no roster. Two equal games stay two.
"""

from scorekeeper.exchange.sheets.choices import (
    EVERY_WORKSHEET,
    LAYOUTS,
    Answer,
    Choices,
    Layout,
    Unclear,
    read_choices,
)
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.exchange.sheets.limits import FILE_BYTES
from scorekeeper.exchange.sheets.reading import Reading, SheetGame, read_sheet
from scorekeeper.exchange.sheets.roles import Column, role_options
from scorekeeper.exchange.sheets.season_settings import SeasonSettings
from scorekeeper.exchange.sheets.writing import write_csv, write_standings_csv, write_workbook

__all__ = [
    "EVERY_WORKSHEET",
    "FILE_BYTES",
    "LAYOUTS",
    "Answer",
    "Choices",
    "Column",
    "Layout",
    "Place",
    "Reading",
    "SeasonSettings",
    "SheetGame",
    "Unclear",
    "read_choices",
    "read_sheet",
    "role_options",
    "write_csv",
    "write_standings_csv",
    "write_workbook",
]
