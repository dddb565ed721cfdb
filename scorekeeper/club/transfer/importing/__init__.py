"""Brings games in from files: all or nothing, only what is new, and undoable as a whole.

sources = [read_source(name, content, rules)]
plan = plan_import(sources, season_name, decisions)     # what would happen, and what must be asked
plan = store_import(sources, season_name, decisions)    # the same, stored
"""

from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.transfer.importing.plan import Decisions, Plan, Verdict
from scorekeeper.club.transfer.importing.planning import plan_import
from scorekeeper.club.transfer.importing.sources import Source, read_source, rules_for_season
from scorekeeper.club.transfer.importing.storing import import_games, store_import
from scorekeeper.club.transfer.importing.undoing import all_imports, redo_import

__all__ = [
    "Decisions",
    "Plan",
    "Source",
    "Undecided",
    "Verdict",
    "all_imports",
    "import_games",
    "plan_import",
    "read_source",
    "redo_import",
    "rules_for_season",
    "store_import",
]
