"""A made-up season of two meetings, small enough to rank by hand.

March 3:  Ada & Ben 900, Cleo & Dev 700.
March 17: Ada & Cleo 200, Ben & Dev 600; then Ada & Ben 400, Cleo & Dev 1,100.
Averages: Dev 800, Cleo 667, Ben 633, Ada 500.
"""

import datetime

from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.standings import in_season, results_where
from scorekeeper.club.transfer.importing.planning import Decisions
from scorekeeper.club.transfer.importing.sources import source_of
from scorekeeper.club.transfer.importing.storing import store_import
from scorekeeper.game.record import GameRecord
from scorekeeper.league.results import oldest_first
from scorekeeper.store.database import reading
from tests.table import PAIRS, TOPEKA

FIRST, SECOND = datetime.date(2026, 3, 3), datetime.date(2026, 3, 17)


def result(date, *totals, sides=PAIRS):
    return GameRecord(TOPEKA, sides, totals=totals, date=date)


def short_season(name="Spring"):
    swapped = [["Ada", "Cleo"], ["Ben", "Dev"]]
    games = [result(FIRST, 900, 700), result(SECOND, 200, 600, sides=swapped), result(SECOND, 400, 1100)]
    store_import([source_of("made up", games)], name, Decisions(every_changed="another"))
    return find_season(name)


def game_ids(season):
    """By date."""
    with reading() as session:
        return [one.game_id for one in oldest_first(results_where(session, season, in_season(season)))]
