"""Puts sheets on the club's paper, under its name."""

from dataclasses import replace

from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.club.records.settings import club_settings
from scorekeeper.reports.printing import Printout, Sheet


def printout(*sheets: Sheet, title: str = "") -> Printout:
    settings = club_settings()
    return Printout(title or sheets[0].title, sheets, settings.club_name, settings.paper, as_of=club_today())


def season_printout(season: SeasonView, *sheets: Sheet, title: str = "") -> Printout:
    """A closed season's sheets are the same on whatever day they are printed."""
    made, final = printout(*sheets, title=title), season.final
    return replace(made, club_name=final.club_name, as_of=final.date, final=True) if final else made


def club_name_in(season: SeasonView) -> str:
    return season.final.club_name if season.final else club_settings().club_name
