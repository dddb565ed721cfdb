"""Puts sheets on the club's paper, under its name."""

from dataclasses import replace

from sqlalchemy import true

from scorekeeper.club.play.corrections import corrections_where
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.standings import Leaderboard, in_season
from scorekeeper.reports.leaderboard import Posting, leaderboard_sheet, leaderboard_text
from scorekeeper.reports.printing import Printout, Sheet
from scorekeeper.store.models import Game


def printout(*sheets: Sheet, title: str = "") -> Printout:
    settings = club_settings()
    return Printout(title or sheets[0].title, sheets, settings.club_name, settings.paper, as_of=club_today())


def season_printout(season: SeasonView, *sheets: Sheet, title: str = "") -> Printout:
    """A closed season's sheets are the same on whatever day they are printed."""
    made, final = printout(*sheets, title=title), season.final
    return replace(made, club_name=final.club_name, as_of=final.date, final=True) if final else made


def posting_of(board: Leaderboard) -> Posting:
    by_then = (Game.date.is_(None) | (Game.date <= board.as_of)) if board.as_of else true()
    corrected = corrections_where(in_season(board.season), by_then).in_words()
    return Posting(
        board.season.name,
        board.standings,
        board.ranking,
        board.games,
        board.teams,
        board.as_of,
        corrected,
        board.notices,
    )


def leaderboard_printout(board: Leaderboard, *, large: bool = False) -> Printout:
    return season_printout(board.season, leaderboard_sheet(posting_of(board), large=large))


def newsletter_text(board: Leaderboard) -> str:
    return leaderboard_text(posting_of(board), leaderboard_printout(board))
