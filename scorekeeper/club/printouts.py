"""Puts sheets on the club's paper, under its name."""

from scorekeeper.club.settings import club_settings
from scorekeeper.club.standings import Leaderboard
from scorekeeper.reports.leaderboard import leaderboard_sheet
from scorekeeper.reports.printing import Printout, Sheet


def printout(*sheets: Sheet, title: str = "") -> Printout:
    settings = club_settings()
    return Printout(title or sheets[0].title, sheets, settings.club_name, settings.paper)


def leaderboard_printout(board: Leaderboard) -> Printout:
    return printout(leaderboard_sheet(board.season.name, board.standings, board.ranking, board.games))
