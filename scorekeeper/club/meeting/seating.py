"""Seating a meeting, a latecomer, and those whom a leaver left."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.club.meeting.sittings import (
    OUT_OF_DATE,
    Partners,
    SeatPlan,
    Sitting,
    seat_change,
    sitting_to_change,
    spots,
    with_place,
)
from scorekeeper.club.people.players import wishes_of
from scorekeeper.club.records.game_state import Turn, fresh_places
from scorekeeper.club.records.roster import PERSON_ID, every_name, person, seats, who_came
from scorekeeper.club.records.rule_sets import version_of
from scorekeeper.club.records.seasons import view_season
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import Sides
from scorekeeper.game.words import counted, listed
from scorekeeper.league.seating.seats import seat_latecomer, seat_players
from scorekeeper.league.seating.shapes import dislike, is_allowed, shape_of, table_shapes
from scorekeeper.league.seating.wishes import Table, Wishes, keeping_teams
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Season, Seat, Side


class Offer(NamedTuple):
    """One way to seat a latecomer. `tables` gives the names by side at each table that would change."""

    key: str
    table: int
    afresh: bool
    tables: dict[int, list[list[str]]]
    allowed: bool
    plan: SeatPlan


class _Floor:
    """What a search needs, as plain values that outlast the transaction. `tables` are those in play, by number."""

    def __init__(self, sitting: Sitting, sides: Sides) -> None:
        self.sides, self.earlier, self._wishes = sides, _earlier(sitting), wishes_for(sitting)
        playing = {table: sitting.plan[table] for table in sitting.plan if not sitting.games[table].finished}
        self.tables: dict[int, Table] = {
            table: [[sitting.person(place[-1].player_id) for place in side] for side in places]
            for table, places in playing.items()
        }
        self._places = {sitting.person(place[-1].player_id): place for _, place in spots(playing)}

    def table_of(self, player_id: str) -> int | None:
        return next((n for n, table in self.tables.items() if any(player_id in side for side in table)), None)

    def _wishes_at(self, numbers: Sequence[int]) -> Wishes:
        """For a search among these tables alone, which it numbers from 1."""
        stays = {one: numbers.index(at) + 1 for one, at in self._wishes.stays.items() if at in numbers}
        return replace(self._wishes, stays=stays)

    def seat(self, people: Collection[str], numbers: Sequence[int], seed: str) -> dict[int, Table]:
        tables = seat_players(people, self.sides, self.earlier, self._wishes_at(numbers), seed)
        return dict(zip(numbers, tables, strict=False))

    def with_latecomer(
        self, player_id: str, numbers: list[int], free: list[int], *, afresh: bool
    ) -> Iterator[dict[int, Table]]:
        """For each way to add them at one of these tables, the best first, the tables that would change."""
        tables, fixed = [self.tables[n] for n in numbers], () if afresh else range(1, len(numbers) + 1)
        for room in seat_latecomer(
            player_id, tables, self.sides, self.earlier, self._wishes_at(numbers), fixed
        ):
            numbered = zip([*numbers, *free], room, strict=False)
            yield {number: table for number, table in numbered if table != self.tables.get(number)}

    def reseated(self, tables: Mapping[int, Table]) -> SeatPlan:
        """Someone who came to play for an absent member goes on doing so."""
        return {
            number: tuple(tuple(self._places.get(one, (Turn(one),)) for one in side) for side in table)
            for number, table in tables.items()
        }


def _earlier(sitting: Sitting) -> list[list[Table]]:
    """The tables of the season's other sittings, oldest first. A game that was never played is left out."""
    here = Game.meeting_id == sitting.meeting.id
    query = (
        seats(Game.date, Game.sitting, Game.id, Side.position, PERSON_ID)
        .where(Game.season_id == sitting.meeting.season_id, ~Game.binned, Seat.credited)
        .where(Side.total.is_not(None) | here, Game.id.not_in([game.id for game in sitting.games.values()]))
    )
    sittings: dict[tuple[datetime.date, int], dict[str, dict[int, list[str]]]] = defaultdict(dict)
    for date, number, game_id, side, player_id in sitting.session.connection().execute(query):
        games = sittings[date or datetime.date.min, number or 1]
        games.setdefault(game_id, {}).setdefault(side, []).append(player_id)
    return [[list(sides.values()) for sides in sittings[key].values()] for key in sorted(sittings)]


def wishes_for(sitting: Sitting) -> Wishes:
    """The roster's wishes and, in a season that ranks teams, that its teams stay together."""
    wishes, season = wishes_of(sitting.session), sitting.session.get_one(Season, sitting.meeting.season_id)
    return keeping_teams(wishes, _earlier(sitting)) if view_season(season).as_teams else wishes


def seat_meeting(meeting_id: str, number: int, rules: Rules) -> None:
    """Seat those who are ticked for the meeting's game `number`, but for any who are still playing.

    Asked again for the same people, it does nothing. A large room's search is slow, so it holds no transaction.
    """
    with reading() as session:
        sitting, came = sitting_to_change(session, meeting_id, number), who_came(session, meeting_id)
        present = came - sitting.busy_elsewhere()
        if len(present) < 2 <= len(came):
            raise Refused("Those who are checked in are still playing. Finish or end their games first.")
        floor, numbers = _Floor(sitting, rules.sides), sitting.free_tables(present)
    tables = floor.seat(present, numbers, f"{meeting_id}:{number}")
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id, number)
        if sitting.sitters(sitting.games.values()) != present or sitting.rules != rules:
            seat_room(sitting, tables, rules, {})


def seat_room(sitting: Sitting, tables: Mapping[int, Table], rules: Rules, partners: Partners) -> str:
    """Seat a whole sitting, which is the meeting's next, or else its latest before play has begun."""
    if sitting.number not in (sitting.latest, sitting.latest + 1) or sitting.number < 1:
        raise Refused(OUT_OF_DATE)
    sitting.require_not_begun(list(sitting.games))
    plan = {number: fresh_places(table) for number, table in tables.items()}
    summary = f"Seated {len(list(spots(plan)))} people at {counted(len(plan), 'table')}"
    as_now = all(game.partners == partners.get(table) for table, game in sitting.games.items())
    if as_now and plan == sitting.plan and rules == sitting.rules:
        return summary
    return sitting.change_to(plan, summary, version_of(sitting.session, rules), partners)


@seat_change
def seat_new_table(sitting: Sitting, player_ids: Collection[str]) -> str:
    """Give latecomers a table of their own in the latest sitting, or as many as they need. Nobody else moves."""
    if not sitting.games:
        raise Refused("Nobody is seated yet. Check in who came instead.")
    people = {person(sitting.session, player_id).id for player_id in player_ids}
    floor = _Floor(sitting, sitting.rules.sides)
    tables = floor.reseated(
        floor.seat(people, sitting.free_tables(people, besides=sitting.plan), sitting.stamp)
    )
    return sitting.change_to(sitting.plan | tables, f"Seated {len(people)} people at {_in_words(tables)}")


def _in_words(tables: Collection[int]) -> str:
    return f"{'tables' if len(tables) > 1 else 'table'} {listed(tables)}"


def _in_play(latest: Sitting, player_id: str) -> tuple[Sitting, _Floor, str]:
    """The sitting in which the player has a game to play, or else the latest being played, and who the player is."""
    player_id, playing = person(latest.session, player_id).id, latest.in_play()
    if not playing:
        raise Refused("No game is in play. Check in who is here, and seat the next game.")
    own = (s for s in playing if player_id in s.sitters(g for g in s.games.values() if not g.finished))
    sitting = next(own, playing[0])
    return sitting, _Floor(sitting, sitting.rules.sides), player_id


def latecomer_offers(meeting_id: str, player_id: str) -> list[Offer]:
    """The best first: tables that could be seated afresh, and then sides that could be joined as they are."""
    with reading() as session:
        sitting, floor, player_id = _in_play(sitting_to_change(session, meeting_id), player_id)
        names, games = every_name(session), sitting.games
        next_round = {number: games[number].rounds_counted + 1 for number in floor.tables}
        changing = [number for number in floor.tables if games[number].partners]
        free = sitting.free_tables(sitting.sitters(games[n] for n in floor.tables), besides=sitting.plan)
    if at := floor.table_of(player_id):
        raise Refused(f"{names[player_id]} already has a seat, at table {at}.")
    # Someone who has left a game can come back only to the same seat, as its substitute.
    left = {
        spot.table for spot, place in spots(sitting.plan) for turn in place if turn.player_id == player_id
    }
    offers = []
    for afresh, barred in ((True, sitting.under_way), (False, changing)):
        numbers = [number for number in floor.tables if number not in left and number not in barred]
        for changed in floor.with_latecomer(player_id, numbers, free, afresh=afresh):
            reseated = floor.reseated(changed)
            seat = next(spot for spot, place in spots(reseated) if place[-1].player_id == player_id)
            plan = sitting.plan | reseated
            if not afresh:
                plan = with_place(plan, seat, (Turn(player_id, next_round[seat.table]),))
            named = {n: [[names[one] for one in each] for each in table] for n, table in changed.items()}
            allowed = all(is_allowed(shape_of(table), floor.sides) for table in changed.values())
            key = f"{'afresh' if afresh else 'join'}-{next(iter(changed))}"
            offers.append(Offer(key, seat.table, afresh, named, allowed, plan))
    return offers


@seat_change
def take_offer(latest: Sitting, player_id: str, key: str) -> str:
    """Seat a latecomer as the offer `key` said."""
    offers = {offer.key: offer for offer in latecomer_offers(latest.meeting.id, player_id)}
    if not (offer := offers.get(key)):
        raise Refused("That table has moved on since the page was opened. Please choose again.")
    sitting, _, player_id = _in_play(latest, player_id)
    return sitting.change_to(offer.plan, f"Seated {sitting.name(player_id)} at table {offer.table}")


@seat_change
def leave_before_play(latest: Sitting, player_id: str) -> str:
    """Seat the rest of the leaver's table afresh, together with one other if that makes better tables."""
    sitting, floor, player_id = _in_play(latest, player_id)
    numbers = _tables_to_reseat(sitting, floor, player_id)
    staying = [one for n in numbers for side in floor.tables[n] for one in side if one != player_id]
    free = sitting.free_tables(staying, besides=sitting.plan)
    tables = floor.reseated(floor.seat(staying, [*numbers, *free], sitting.stamp))
    plan = {number: places for number, places in sitting.plan.items() if number not in numbers} | tables
    return sitting.change_to(plan, f"{sitting.name(player_id)} left. Reseated {_in_words(tables)}")


def _tables_to_reseat(sitting: Sitting, floor: _Floor, leaver: str) -> list[int]:
    name, own = sitting.name(leaver), floor.table_of(leaver)
    if own is None:
        raise Refused(f"{name} is not at a table that is in play.")
    if own in sitting.under_way:
        raise Refused(
            f"Table {own} has begun to keep score. Put in a substitute for {name}, or end its game."
        )
    shapes = {number: shape_of(table) for number, table in floor.tables.items()}

    def heads(numbers: list[int]) -> int:
        return sum(sum(shapes[number]) for number in numbers) - 1

    def worsening(numbers: list[int]) -> int:
        after = sum(dislike(shape, floor.sides) for shape in table_shapes(heads(numbers), floor.sides))
        return after - sum(dislike(shapes[number], floor.sides) for number in numbers)

    others = [number for number in floor.tables if number != own and number not in sitting.under_way]
    choices = [each for each in ([own], *(sorted([own, n]) for n in reversed(others))) if heads(each) > 1]
    if not choices:
        raise Refused(f"That would leave one person alone at table {own}. Put its game in the bin instead.")
    return min(choices, key=worsening)
