"""What a paper meeting starts from: its date, its rules and the kit to print."""

import datetime
from collections.abc import Sequence

from scorekeeper.club.people.players import all_players
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.settings import club_settings, put_setting
from scorekeeper.game.rules import Rules
from scorekeeper.reports.figures import day
from scorekeeper.reports.paper_kit import KIT_PARTS, MOST_PLAYERS, kit_sheets
from scorekeeper.reports.printing import Printout
from scorekeeper.store.database import writing

_ROOM_FOR_GUESTS = 4
_WITH_NO_ROSTER = 24


def usual_head_count() -> int:
    """Everyone on the roster, and a few guests."""
    members = sum(player.active for player in all_players())
    return min(members + _ROOM_FOR_GUESTS if members else _WITH_NO_ROSTER, MOST_PLAYERS)


def kit_parts() -> list[str]:
    """As they were last checked."""
    return [part for part in KIT_PARTS if part in club_settings().kit_parts.split()] or list(KIT_PARTS)


def set_kit_parts(parts: Sequence[str]) -> None:
    if set(parts) != set(kit_parts()):
        with writing() as session:
            put_setting(session, "kit_parts", " ".join(parts))
            record_change(session, "settings", "Chose the parts of the paper kit")


def kit_printout(rules: Rules, date: datetime.date | None, most: int, games: int) -> Printout:
    roster = [(player.name, player.stays_at_table) for player in all_players() if player.active]
    title = f"Meeting kit, {day(date)}" if date else "Meeting kit"
    return printout(*kit_sheets(rules, date, roster, most, games, kit_parts()), title=title)
