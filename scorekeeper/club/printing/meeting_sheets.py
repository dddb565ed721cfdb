"""What is printed for a meeting: the kit before it, and its tables once it is seated."""

import datetime
from collections.abc import Sequence
from itertools import zip_longest

from scorekeeper.club.access.pairing import Role, lasting_links
from scorekeeper.club.meeting.room import TableView, get_room
from scorekeeper.club.people.players import all_players
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.settings import change_settings, club_settings
from scorekeeper.game.names import alphabetical
from scorekeeper.game.record import ROTATIONS
from scorekeeper.game.rules import Rules
from scorekeeper.reports.figures import day
from scorekeeper.reports.paper_kit import KIT_PARTS, MOST_PLAYERS, kit_sheets
from scorekeeper.reports.printing import Printout, Sheet, qr_code
from scorekeeper.reports.score_sheets import blank_score_sheet

_ROOM_FOR_GUESTS = 4
_WITH_NO_ROSTER = 24
_ROWS_IN_LARGE_TYPE = 22
_LETTERS_IN_LARGE_TYPE = 130
_SIDES_IN_LARGE_TYPE = 3


def usual_head_count() -> int:
    """Everyone on the roster, and a few guests."""
    members = sum(player.active for player in all_players())
    return min(members + _ROOM_FOR_GUESTS if members else _WITH_NO_ROSTER, MOST_PLAYERS)


def kit_parts() -> list[str]:
    """As they were last checked."""
    return [part for part in KIT_PARTS if part in club_settings().kit_parts.split()] or list(KIT_PARTS)


def set_kit_parts(parts: Sequence[str]) -> None:
    if set(parts) != set(kit_parts()):
        change_settings("Chose the parts of the paper kit", kit_parts=" ".join(parts))


def kit_printout(rules: Rules, date: datetime.date | None, most: int, games: int) -> Printout:
    roster = [(player.name, player.stays_at_table) for player in all_players() if player.active]
    title = f"Meeting kit, {day(date)}" if date else "Meeting kit"
    return printout(*kit_sheets(rules, date, roster, most, games, kit_parts()), title=title)


def meeting_sheets(meeting_id: str, origin: str | None) -> dict[str, list[Sheet]]:
    """The "seating" list, table "cards" and "score_sheets" of the room's tables, each empty if there is none.

    With `origin`, the address at which phones reach the app, the cards of an open meeting carry QR codes.
    Those let a phone change scores, so give an origin only for the scorekeeper.
    """
    room = get_room(meeting_id)
    latest = {s.player_id for table in room.tables if table.sitting == room.sitting for s in table.sitters}
    # An earlier table whose people have new seats would put them on the list twice.
    shown = [
        t
        for t in room.tables
        if t.sitting == room.sitting or latest.isdisjoint(s.player_id for s in t.sitters)
    ]
    if not shown:
        return {"seating": [], "cards": [], "score_sheets": []}
    when = day(room.meeting.date) + (f" · Game {room.sitting}" if min(t.sitting for t in shown) > 1 else "")
    game_ids = [table.game.id for table in shown]
    tokens = lasting_links(Role.TABLE, game_ids) if origin and not room.locked else []
    cards = [_Card(table, token and f"{origin}/pair/{token}") for table, token in zip_longest(shown, tokens)]
    rows = [
        {"name": name, "table": table.number, "partners": [other for other in side if other != name]}
        for table in shown
        for side in table.names
        for name in side
    ]
    rows.sort(key=lambda row: alphabetical(str(row["name"])))
    values = {"when": when, "cards": cards, "rows": rows, "large": len(rows) <= _ROWS_IN_LARGE_TYPE}
    return {
        "seating": [Sheet("Seating list", "seating_list.html", values, stylesheet="seating-sheets")],
        "cards": [Sheet("Table cards", "table_cards.html", values, stylesheet="seating-sheets")],
        # Sheets are typed in by the usual order of partners, whatever order the app was given.
        "score_sheets": [
            blank_score_sheet(
                table.game.rules,
                table.names,
                f"Table {table.number} · {when}",
                table.game.record.partners and ROTATIONS.get(len(table.names)),
            )
            for table in shown
        ],
    }


class _Card:
    """`link` pairs a phone to the table's game."""

    def __init__(self, table: TableView, link: str | None) -> None:
        self.table, self.link = table, link
        self.code = link and qr_code(link, f"QR code for table {table.number}")
        letters = sum(len(sitter.name) for sitter in table.sitters)
        self.crowded = letters > _LETTERS_IN_LARGE_TYPE or len(table.sides) > _SIDES_IN_LARGE_TYPE
