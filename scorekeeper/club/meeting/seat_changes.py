"""Changes of seat made by hand: a swap, a substitute, and who is credited. Each says what it did."""

from collections.abc import Sequence
from itertools import islice

from scorekeeper.club.meeting.sittings import OUT_OF_DATE, Sitting, Spot, sitting_to_change, spots, with_place
from scorekeeper.club.records.game_state import Place, Turn, credited_in, crediting
from scorekeeper.club.records.roster import person
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.game.partners import rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import ended
from scorekeeper.league.seating.shapes import table_shapes
from scorekeeper.store.database import writing


def _place_at(latest: Sitting, key: str) -> tuple[Sitting, Spot, Place]:
    for sitting in (latest, *latest.in_play()):
        for spot, place in spots(sitting.plan):
            if spot.key(None if sitting is latest else sitting.number) == key:
                return sitting, spot, place
    raise Refused("Choose someone who has a seat.", ("seat",))


def _taken_by(place: Place, player_id: str) -> Place:
    """Only the sitter changes. Whoever had the place before keeps those rounds, and any credit."""
    return (*place[:-1], place[-1]._replace(player_id=player_id))


def swap_seats(meeting_id: str, keys: Sequence[str], stamp: str) -> str:
    """`keys` are two spots, as text. Any scores stay with the sides."""
    if len(set(keys)) != 2:
        raise Refused(f"Check two people to swap. You checked {len(set(keys)) or 'nobody'}.")
    asked = f"swap {sorted(set(keys))}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        (sitting, here, one), (theirs, there, other) = [_place_at(sitting, key) for key in sorted(set(keys))]
        names = f"{sitting.name(one[-1].player_id)} and {sitting.name(other[-1].player_id)}"
        if sitting.number != theirs.number:
            raise Refused(f"{names} are in games {sitting.number} and {theirs.number}, so they can't swap.")
        if (here.table, here.side) == (there.table, there.side):
            raise Refused(f"{names} are on the same side, so a swap would change nothing.")
        plan, summary = sitting.plan, f"Swapped {names}"
        for spot, place, comer in ((here, one, other[-1].player_id), (there, other, one[-1].player_id)):
            plan = with_place(plan, spot, _taken_by(place, comer))
            if not place[-1].credited:
                summary = f"{ended(summary)} {sitting.name(comer)}'s game counts for {sitting.name(credited_in(place))}"
        return sitting.change_to(plan, summary, asked)


def change_partners(meeting_id: str, table: int, stamp: str, *, changing: bool) -> str:
    """Have a table's people change partners each round, or sit as its rules would seat them."""
    asked = f"partners {table} {changing}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        if table not in sitting.plan:
            raise Refused(OUT_OF_DATE)
        places = [place for side in sitting.plan[table] for place in side]
        rules = rules_of(session, sitting.games[table].rule_version_id)
        shape, *more = table_shapes(len(places), rules.sides)
        seats = iter(places)
        sides = tuple(
            tuple(islice(seats, size)) for size in ([1] * len(places) if changing or more else shape)
        )
        summary = f"Table {table} {rules.words.say('changes partners each round') if changing else 'keeps its sides'}"
        partners = {table: rotation(len(places)) if changing else None}
        return sitting.change_to(sitting.plan | {table: sides}, summary, asked, partners=partners)


def put_in_substitute(
    meeting_id: str, key: str, player_id: str, stamp: str, *, credit_substitute: bool
) -> str:
    """The player takes the spot `key` from the round in play. The whole game counts for one of the two."""
    asked = f"substitute {key} {player_id} {credit_substitute}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        (sitting, spot, place), player_id = _place_at(sitting, key), person(session, player_id).id
        game, name = sitting.games[spot.table], sitting.name(player_id)
        if game.finished:
            raise Refused(f"The game at table {spot.table} is over, so it needs no substitute.", ("seat",))
        if sitting.person(place[-1].player_id) == player_id:
            raise Refused(f"{name} has that seat already.", ("who",))
        number = game.rounds_counted + 1
        # An undone save can bring the round in play back to before an earlier substitute came in.
        turns = [turn._replace(from_round=min(turn.from_round, number)) for turn in place]
        credited = player_id if credit_substitute else credited_in(place)
        plan = with_place(sitting.plan, spot, crediting([*turns, Turn(player_id, number)], credited))
        since = rules_of(session, game.rule_version_id).round_name(number)
        summary = (
            f"{name} plays for {sitting.name(place[-1].player_id)} from {since}. "
            f"The game counts for {sitting.name(credited)}"
        )
        return sitting.change_to(plan, summary, asked)


def give_credit(meeting_id: str, key: str, player_id: str, stamp: str) -> str:
    """Count the game for another of those who have had the spot `key`."""
    asked = f"credit {key} {player_id}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        sitting, spot, place = _place_at(sitting, key)
        if player_id not in (turn.player_id for turn in place):
            raise Refused("A game can count only for someone who has had that seat.")
        summary = f"The game at table {spot.table} counts for {sitting.name(player_id)}"
        return sitting.change_to(with_place(sitting.plan, spot, crediting(place, player_id)), summary, asked)
