"""Seats chosen by hand: names touched table by table, a swap, a substitute, and who is credited."""

from collections import defaultdict
from collections.abc import Sequence

from scorekeeper.club.meeting.meetings import tick
from scorekeeper.club.meeting.seating import seat_room
from scorekeeper.club.meeting.sittings import (
    OUT_OF_DATE,
    Partners,
    Sitting,
    Spot,
    seat_change,
    spots,
    with_place,
)
from scorekeeper.club.records.drafts import edit_draft, edits_between, get_draft
from scorekeeper.club.records.game_state import Place, Turn, credited_in, crediting
from scorekeeper.club.records.roster import Roster, person, who_came
from scorekeeper.game.record import ROTATIONS, rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import ended, listed
from scorekeeper.league.seating.shapes import shape_in_words, shape_of, split, ways_to_sit
from scorekeeper.store.database import reading, writing

CHANGING = "changing partners"


class TouchedTable:
    """`sides` has ids, in the order touched. `way` is one of `ways`, which is empty for too few or too many."""

    def __init__(self, number: int, people: Sequence[str], chosen: str, rules: Rules) -> None:
        shapes = {shape_in_words(shape): shape for shape in ways_to_sit(len(people), rules.sides)}
        if len(people) in ROTATIONS:
            shapes[CHANGING] = (1,) * len(people)
        self.number, self.ways = number, list(shapes)
        self.way = chosen if chosen in shapes else next(iter(shapes), "")
        self.sides = split(people, shapes.get(self.way, (len(people),)))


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
    tables = defaultdict(list)
    for box, table in typed.items():
        if (player_id := box.removeprefix("at-")) in names:
            tables[int(table)].append(player_id)
    return [TouchedTable(n, tables[n], typed.get(f"way-{n}", ""), rules) for n in sorted(tables)]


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


def _place_at(latest: Sitting, key: str) -> tuple[Sitting, Spot, Place]:
    for sitting in (latest, *latest.in_play()):
        for spot, place in spots(sitting.plan):
            if sitting.key_of(spot) == key:
                return sitting, spot, place
    raise Refused("Choose someone who has a seat.", ("seat",))


@seat_change
def swap_seats(latest: Sitting, keys: Sequence[str]) -> str:
    """`keys` are two spots, as text. Any scores stay with the sides."""
    if len(set(keys)) != 2:
        raise Refused(f"Check two people to swap. You checked {len(set(keys)) or 'nobody'}.")
    (sitting, here, one), (theirs, there, other) = [_place_at(latest, key) for key in sorted(set(keys))]
    names = f"{sitting.name(one[-1].player_id)} and {sitting.name(other[-1].player_id)}"
    if sitting.number != theirs.number:
        raise Refused(f"{names} are in games {sitting.number} and {theirs.number}, so they can't swap.")
    if (here.table, here.side) == (there.table, there.side):
        raise Refused(f"{names} are on the same side, so a swap would change nothing.")
    plan, summary = sitting.plan, f"Swapped {names}"
    for spot, place, comer in ((here, one, other[-1].player_id), (there, other, one[-1].player_id)):
        # Whoever had the place before keeps those rounds, and any credit.
        plan = with_place(plan, spot, (*place[:-1], place[-1]._replace(player_id=comer)))
        if not place[-1].credited:
            summary = (
                f"{ended(summary)} {sitting.name(comer)}'s game counts for {sitting.name(credited_in(place))}"
            )
    return sitting.change_to(plan, summary)


@seat_change
def change_partners(sitting: Sitting, table: int, *, changing: bool) -> str:
    """Have a table's people change partners each round, or sit as its rules would seat them."""
    if table not in sitting.plan:
        raise Refused(OUT_OF_DATE)
    people = {number: [place for side in sides for place in side] for number, sides in sitting.plan.items()}
    tables, rules = [table], sitting.rules
    fours = [number for number in people if len(people[number]) == 4 and number not in sitting.under_way]
    if not changing:
        shape = next(iter(ways_to_sit(len(people[table]), rules.sides)), shape_of(sitting.plan[table]))
        plan = sitting.plan | {table: split(people[table], shape)}
        return sitting.change_to(plan, f"Table {table} keeps its sides", partners={table: None})
    summary = f"Table {table} changes"
    if len(people[table]) == 6 and fours:
        tables = [fours[-1], table]
        people[fours[-1]].append(mover := people[table].pop())
        summary = (
            f"{sitting.name(mover[-1].player_id)} moves to table {fours[-1]}. Tables {listed(tables)} change"
        )
    plan = sitting.plan | {number: tuple((place,) for place in people[number]) for number in tables}
    partners: Partners = {number: rotation(len(people[number])) for number in tables}
    return sitting.change_to(plan, f"{summary} partners each {rules.words.round}", partners=partners)


@seat_change
def put_in_substitute(latest: Sitting, key: str, player_id: str, *, credit_substitute: bool) -> str:
    """The player takes the spot `key` from the round in play. The whole game counts for one of the two."""
    (sitting, spot, place), player = _place_at(latest, key), person(latest.session, player_id)
    game = sitting.games[spot.table]
    if game.finished:
        raise Refused(f"The game at table {spot.table} is over, so it needs no substitute.", ("seat",))
    if sitting.person(place[-1].player_id) == player.id:
        raise Refused(f"{player.name} has that seat already.", ("who",))
    number = game.rounds_counted + 1
    # An undone save can bring the round in play back to before an earlier substitute came in.
    turns = [turn._replace(from_round=min(turn.from_round, number)) for turn in place]
    credited = player.id if credit_substitute else credited_in(place)
    plan = with_place(sitting.plan, spot, crediting([*turns, Turn(player.id, number)], credited))
    summary = (
        f"{player.name} plays for {sitting.name(place[-1].player_id)} from {sitting.rules.round_name(number)}"
    )
    return sitting.change_to(plan, f"{summary}. The game counts for {sitting.name(credited)}")


@seat_change
def give_credit(latest: Sitting, key: str, player_id: str) -> str:
    """Count the game for another of those who have had the spot `key`."""
    sitting, spot, place = _place_at(latest, key)
    if player_id not in (turn.player_id for turn in place):
        raise Refused("A game can count only for someone who has had that seat.")
    summary = f"The game at table {spot.table} counts for {sitting.name(player_id)}"
    return sitting.change_to(with_place(sitting.plan, spot, crediting(place, player_id)), summary)
