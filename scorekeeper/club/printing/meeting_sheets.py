"""What is printed once a meeting is seated."""

from itertools import zip_longest

from scorekeeper.club.access.pairing import Role, lasting_links
from scorekeeper.club.meeting.room import get_room
from scorekeeper.reports.blank_sheet import blank_score_sheet
from scorekeeper.reports.figures import day
from scorekeeper.reports.printing import Sheet
from scorekeeper.reports.seating_sheets import SeatedTable, seating_list, table_cards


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
    tables = [
        SeatedTable(
            table.number,
            table.names,
            table.game.rules.title,
            f"{origin}/pair/{token}" if token else None,
        )
        for table, token in zip_longest(shown, tokens)
    ]
    return {
        "seating": [seating_list(when, tables)],
        "cards": [table_cards(when, tables)],
        "score_sheets": [
            blank_score_sheet(
                table.game.rules, table.names, f"Table {table.number} · {when}", table.game.record.partners
            )
            for table in shown
        ],
    }
