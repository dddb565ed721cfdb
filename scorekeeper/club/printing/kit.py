"""What a paper meeting starts from: its date, its rules and the kit to print."""

import datetime

from scorekeeper.club.people.players import all_players
from scorekeeper.club.printing.printouts import printout
from scorekeeper.game.rules import Rules
from scorekeeper.reports.figures import day
from scorekeeper.reports.paper_kit import MOST_PLAYERS, kit_sheets
from scorekeeper.reports.printing import Printout

_ROOM_FOR_GUESTS = 4
_WITH_NO_ROSTER = 24


def usual_head_count() -> int:
    """Everyone on the roster, and a few guests."""
    members = sum(player.active for player in all_players())
    return min(members + _ROOM_FOR_GUESTS if members else _WITH_NO_ROSTER, MOST_PLAYERS)


def kit_printout(rules: Rules, date: datetime.date | None, most: int, games: int) -> Printout:
    roster = [(player.name, player.stays_at_table) for player in all_players() if player.active]
    title = f"Meeting kit, {day(date)}" if date else "Meeting kit"
    return printout(*kit_sheets(rules, date, roster, most, games), title=title)
