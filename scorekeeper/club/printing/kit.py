"""What a paper meeting starts from: its date, its rules and the kit to print."""

import datetime

from scorekeeper.club.people.players import all_players
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.seasons import SeasonView
from scorekeeper.game.rules import Rules
from scorekeeper.reports.figures import day
from scorekeeper.reports.paper_kit import MOST_PLAYERS, kit_sheets
from scorekeeper.reports.printing import Printout

_ROOM_FOR_GUESTS = 4
_WITH_NO_ROSTER = 24
_LONGEST_GAP = datetime.timedelta(days=130)
"""No pattern leaves longer between meetings, not even the fifth Tuesday of the month."""


def next_meeting(season: SeasonView) -> datetime.date | None:
    """Today or later, by the season's pattern and within its dates."""
    first = max(club_today(), season.starts_on or datetime.date.min)
    date = season.pattern.next_after(first - datetime.timedelta(days=1)) if season.pattern else None
    return date if date and date <= (season.ends_on or date) else None


def last_meeting(season: SeasonView) -> datetime.date:
    """The latest date of the season's pattern that has come, or else today."""
    today = club_today()
    first = max(today - _LONGEST_GAP, season.starts_on or datetime.date.min)
    held = season.pattern.dates(first, min(today, season.ends_on or today)) if season.pattern else []
    return held[-1] if held else today


def usual_head_count() -> int:
    """Everyone on the roster, and a few guests."""
    members = sum(player.active for player in all_players())
    return min(members + _ROOM_FOR_GUESTS if members else _WITH_NO_ROSTER, MOST_PLAYERS)


def kit_printout(rules: Rules, date: datetime.date | None, most: int, games: int) -> Printout:
    roster = [(player.name, player.stays_at_table) for player in all_players() if player.active]
    title = f"Meeting kit, {day(date)}" if date else "Meeting kit"
    return printout(*kit_sheets(rules, date, roster, most, games), title=title)
