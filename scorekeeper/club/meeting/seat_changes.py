"""Changes of seat made by hand: a swap, a substitute, and who is credited. Each says what it did."""

from collections.abc import Sequence

from scorekeeper.club.meeting.seat_plan import Place, Spot, Turn, credited_in, crediting, spots, with_place
from scorekeeper.club.meeting.sittings import Sitting, sitting_to_change
from scorekeeper.club.people.roster import person
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing


def _place_at(sitting: Sitting, key: str) -> tuple[Spot, Place]:
    found = next(((spot, place) for spot, place in spots(sitting.plan) if str(spot) == key), None)
    if found is None:
        raise Refused("Choose someone who has a seat.", ("seat",))
    return found


def swap_seats(meeting_id: str, keys: Sequence[str], stamp: str) -> str:
    """`keys` are two spots, as text. Any scores stay with the sides."""
    if len(set(keys)) != 2:
        raise Refused(f"Check two people to swap. You checked {len(set(keys)) or 'nobody'}.")
    asked = f"swap {sorted(set(keys))}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        (here, one), (there, other) = (_place_at(sitting, key) for key in sorted(set(keys)))
        names = f"{sitting.name(one[-1].player_id)} and {sitting.name(other[-1].player_id)}"
        if (here.table, here.side) == (there.table, there.side):
            raise Refused(f"{names} are on the same side, so a swap would change nothing.")
        plan = with_place(with_place(sitting.plan, here, other), there, one)
        return sitting.change_to(plan, f"Swapped {names}", asked)


def put_in_substitute(
    meeting_id: str, key: str, player_id: str, stamp: str, *, credit_substitute: bool
) -> str:
    """The player takes the spot `key` from the round in play. The whole game counts for one of the two."""
    asked = f"substitute {key} {player_id} {credit_substitute}"
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        (spot, place), player_id = _place_at(sitting, key), person(session, player_id).id
        game, name = sitting.games[spot.table], sitting.name(player_id)
        if game.finished:
            raise Refused(f"The game at table {spot.table} is over, so it needs no substitute.", ("seat",))
        for other, taken in spots(sitting.plan):
            if sitting.person(taken[-1].player_id) == player_id and not sitting.games[other.table].finished:
                raise Refused(f"{name} is playing at table {other.table}. Swap the two instead.", ("who",))
        number = game.rounds_counted + 1
        # An undone save can bring the round in play back to before an earlier substitute came in.
        turns = [turn._replace(from_round=min(turn.from_round, number)) for turn in place]
        credited = player_id if credit_substitute else credited_in(place)
        plan = with_place(sitting.plan, spot, crediting([*turns, Turn(player_id, number)], credited))
        summary = (
            f"{name} plays for {sitting.name(place[-1].player_id)} from round {number}. "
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
        spot, place = _place_at(sitting, key)
        if player_id not in (turn.player_id for turn in place):
            raise Refused("A game can count only for someone who has had that seat.")
        summary = f"The game at table {spot.table} counts for {sitting.name(player_id)}"
        return sitting.change_to(with_place(sitting.plan, spot, crediting(place, player_id)), summary, asked)
