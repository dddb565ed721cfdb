"""People who have found their own seats: their names are touched, table by table, and kept as a draft."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.club.meeting.check_in import tick
from scorekeeper.club.meeting.seating import seat_room
from scorekeeper.club.meeting.sittings import Partners, Sitting, seat_change
from scorekeeper.club.records.drafts import edit_draft, edits_between, get_draft
from scorekeeper.club.records.roster import Roster, person, who_came
from scorekeeper.game.partners import ROTATIONS, rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.league.seating.shapes import shape_in_words, split, ways_to_sit
from scorekeeper.store.database import reading, writing

CHANGING = "changing partners"


@dataclass(frozen=True)
class TouchedTable:
    """`sides` has ids, in the order touched. `way` is one of `ways`, which is empty for too few or too many."""

    number: int
    sides: tuple[tuple[str, ...], ...]
    way: str
    ways: list[str]


def _key(meeting_id: str, game: int) -> str:
    """The draft outlasts the seating, so that Back and Undo lose no touch.

    Its boxes: `at-ID` is a player's table, `came-ID` says that the touch checked them in, and `way-TABLE`.
    """
    return f"by-hand:{meeting_id}:{game}"


def touch(meeting_id: str, game: int, player_id: str, table: int | None) -> None:
    """Put a player at a table and check them in, or with None take that back."""
    with writing() as session:
        player_id, typed = person(session, player_id).id, get_draft(key := _key(meeting_id, game)).typed
        came_before = player_id in who_came(session, meeting_id) and f"came-{player_id}" not in typed
        tick(meeting_id, {player_id: bool(table) or came_before})
        boxes = {
            f"at-{player_id}": str(table or ""),
            f"came-{player_id}": "y" if table and not came_before else "",
        }
        edit_draft(key, {}, edits_between(typed, typed | boxes))


def choose_way(meeting_id: str, game: int, table: int, way: str) -> None:
    with writing():
        typed = get_draft(key := _key(meeting_id, game)).typed
        edit_draft(key, {}, edits_between(typed, typed | {f"way-{table}": way}))


def touched_tables(meeting_id: str, game: int, rules: Rules) -> list[TouchedTable]:
    with reading() as session:
        typed, names = get_draft(_key(meeting_id, game)).typed, Roster(session).names()
    at = {
        player_id: int(table)
        for box, table in typed.items()
        if (player_id := box.removeprefix("at-")) in names
    }
    tables = []
    for number in sorted(set(at.values())):
        people = [player_id for player_id in at if at[player_id] == number]
        shapes = {shape_in_words(shape): shape for shape in ways_to_sit(len(people), rules.sides)}
        if len(people) in ROTATIONS:
            shapes[CHANGING] = (1,) * len(people)
        way = chosen if (chosen := typed.get(f"way-{number}", "")) in shapes else next(iter(shapes), "")
        tables.append(TouchedTable(number, split(people, shapes.get(way, (len(people),))), way, list(shapes)))
    return tables


def as_shown(tables: Sequence[TouchedTable]) -> str:
    return repr([(table.number, table.sides, table.way) for table in tables])


@seat_change
def seat_as_touched(latest: Sitting, number: int, rules: Rules, shown: str) -> str:
    """Seat the meeting's game `number`, if the tables are still as the page had `shown` them."""
    tables = touched_tables(latest.meeting.id, number, rules)
    if shown != as_shown(tables):
        raise Refused("The tables were changed in another place. Check them, and go on.")
    if not tables:
        raise Refused("Touch the names at the first table.")
    sitting, partners = latest.numbered(number), Partners()
    kept = sitting.kept_tables({one for table in tables for side in table.sides for one in side})
    for table in tables:
        if not table.ways:
            raise Refused(
                f"Table {table.number} has too {'many' if table.sides[0][1:] else 'few'} people for a game."
            )
        if table.number in kept:
            raise Refused(
                f"Table {table.number} has not finished its game. Touch these names at another table."
            )
        partners[table.number] = rotation(len(table.sides)) if table.way == CHANGING else None
    return seat_room(sitting, {table.number: table.sides for table in tables}, rules, partners)
