"""A made-up spreadsheet of results, and the standings that a season then has."""

from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.importing.planning import Decisions
from scorekeeper.club.transfer.importing.sources import read_source
from scorekeeper.club.transfer.importing.storing import store_import
from tests.table import TOPEKA

HEADINGS = "Date,Team 1,Score 1,Team 2,Score 2"
FIRST = "1/13/2026,Ada & Ben,9000,Cleo & Dev,7000"
SECOND = "1/20/2026,Ada & Cleo,5000,Ben & Dev,6000"
THIRD = "1/27/2026,Ada & Dev,1000,Ben & Cleo,2000"
AFTER_TWO = {"Ada": (2, 14000), "Ben": (2, 15000), "Cleo": (2, 12000), "Dev": (2, 13000)}


def sheet(*rows, headings=HEADINGS):
    return "\n".join((headings, *rows)).encode()


def bring_in(content, season="Winter", name="old.csv", **decisions):
    return store_import([read_source(name, content, TOPEKA)], season, Decisions(**decisions))


def games_and_totals(season="Winter"):
    return {line.player: (line.games, line.total) for line in leaderboard(find_season(season)).standings}
