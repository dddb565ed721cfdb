"""Seating a meeting, a latecomer, and those whom a leaver left. Every search runs outside the transaction."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.meeting.sittings import (
    OUT_OF_DATE,
    SeatPlan,
    Sitting,
    Spot,
    sitting_to_change,
    spots,
    with_place,
)
from scorekeeper.club.people.players import wishes_of
from scorekeeper.club.records.game_state import Places, Turn, fresh_places
from scorekeeper.club.records.roster import PERSON_ID, every_name, person, who_came
from scorekeeper.club.records.rule_sets import rules_of, version_of
from scorekeeper.club.records.seasons import view_season
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import Sides
from scorekeeper.game.words import counted, listed
from scorekeeper.league.seating import seat_latecomer, seat_players
from scorekeeper.league.seating.shapes import dislike, is_allowed, shape_of, table_shapes
from scorekeeper.league.seating.wishes import Table, Wishes, keeping_teams
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Game, Season, Seat, Side


@dataclass(frozen=True)
class Offer:
    """One way to seat a latecomer. `tables` gives the names by side at each table that would change."""

    key: str
    table: int
    afresh: bool
    tables: dict[int, list[list[str]]]
    allowed: bool
    plan: SeatPlan
    sitting: int


@dataclass(frozen=True)
class _Floor:
    """What a search needs, as plain values. `tables` holds those still in play, by number."""

    sitting: int
    plan: SeatPlan
    tables: dict[int, Table]
    under_way: set[int]
    next_round: dict[int, int]
    sides: Sides
    earlier: list[list[Table]]
    wishes: Wishes
    names: dict[str, str]
    free_tables: list[int]

    def numbered(self, numbers: Sequence[int], tables: Sequence[Table]) -> dict[int, Table]:
        """The search's tables under their real numbers. One that it added takes the first free number."""
        return dict(zip([*numbers, *self.free_tables], tables, strict=False))

    def reseated(self, table: Table) -> Places:
        """Someone who came to play for an absent member goes on doing so."""
        places = {
            one: self.plan[number][side][position]
            for number, sides in self.tables.items()
            for side, people in enumerate(sides)
            for position, one in enumerate(people)
        }
        return tuple(tuple(places.get(one, (Turn(one),)) for one in side) for side in table)


def _wishes_at(wishes: Wishes, numbers: Sequence[int]) -> Wishes:
    """For a search among these tables alone, which it numbers from 1."""
    stays = {one: numbers.index(at) + 1 for one, at in wishes.stays.items() if at in numbers}
    return replace(wishes, stays=stays)


def _earlier(session: Session, sitting: Sitting) -> list[list[Table]]:
    """The tables of the season's other sittings, oldest first. A game that was never played is left out."""
    here = Game.meeting_id == sitting.meeting.id
    query = (
        select(Game.date, Game.sitting, Game.id, Side.position, PERSON_ID)
        .select_from(Game)
        .join(Game.sides)
        .join(Side.seats)
        .join(Seat.player)
        .where(Game.season_id == sitting.meeting.season_id, ~Game.binned, Seat.credited)
        .where(Side.total.is_not(None) | here, Game.id.not_in([game.id for game in sitting.games.values()]))
    )
    sittings: dict[tuple[datetime.date, int], dict[str, dict[int, list[str]]]] = defaultdict(dict)
    for date, number, game_id, side, player_id in session.connection().execute(query):
        games = sittings[date or datetime.date.min, number or 1]
        games.setdefault(game_id, {}).setdefault(side, []).append(player_id)
    return [[list(sides.values()) for sides in sittings[key].values()] for key in sorted(sittings)]


def wishes_for(session: Session, sitting: Sitting) -> Wishes:
    """The roster's wishes and, in a season that ranks teams, that its teams stay together."""
    wishes, season = wishes_of(session), view_season(session.get_one(Season, sitting.meeting.season_id))
    return keeping_teams(wishes, _earlier(session, sitting)) if season.as_teams else wishes


def _floor(session: Session, sitting: Sitting) -> _Floor:
    playing = {table: game for table, game in sorted(sitting.games.items()) if not game.finished}
    if not playing:
        raise Refused("No game is in play. Check in who is here, and seat the next game.")
    return _Floor(
        sitting.number,
        sitting.plan,
        {
            t: [[sitting.person(place[-1].player_id) for place in side] for side in sitting.plan[t]]
            for t in playing
        },
        sitting.under_way,
        {table: game.rounds_counted + 1 for table, game in playing.items()},
        rules_of(session, next(iter(playing.values())).rule_version_id).sides,
        _earlier(session, sitting),
        wishes_for(session, sitting),
        every_name(session),
        sitting.free_tables(sitting.sitters(playing.values()), besides=sitting.plan),
    )


def seat_meeting(meeting_id: str, number: int, rules: Rules) -> None:
    """Seat those who are ticked for the meeting's game `number`, but for any who are still playing.

    Asked again for the same people, it does nothing.
    """
    with reading() as session:
        sitting, came = sitting_to_change(session, meeting_id, number), who_came(session, meeting_id)
        present = came - sitting.busy_elsewhere()
        if len(present) < 2 <= len(came):
            raise Refused("Those who are checked in are still playing. Finish or end their games first.")
        if _is_seated(session, sitting, present, rules):
            return
        earlier, wishes = _earlier(session, sitting), wishes_for(session, sitting)
        numbers = sitting.free_tables(present)
    seating = seat_players(
        present, rules.sides, earlier, _wishes_at(wishes, numbers), seed=f"{meeting_id}:{number}"
    )
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id, number)
        if _is_seated(session, sitting, present, rules):
            return
        version_id = version_of(session, rules)
        plan = {table: fresh_places(sides) for table, sides in zip(numbers, seating, strict=False)}
        summary = f"Seated {len(present)} people at {counted(len(plan), 'table')}"
        sitting.change_to(plan, summary, rule_version_id=version_id)


def _is_seated(session: Session, sitting: Sitting, present: set[str], rules: Rules) -> bool:
    """Whether just these people have seats under these rules. Refuses if not, and it is too late to reseat."""
    if sitting.number not in (sitting.latest, sitting.latest + 1) or sitting.number < 1:
        raise Refused(OUT_OF_DATE)
    seated = sitting.sitters(sitting.games.values())
    played_by = [rules_of(session, game.rule_version_id) for game in sitting.games.values()]
    if seated and seated == present and all(each == rules for each in played_by):
        return True
    sitting.require_not_begun(list(sitting.games))
    return False


def seat_new_table(meeting_id: str, player_ids: Collection[str], stamp: str) -> str:
    """Give latecomers a table of their own in the latest sitting, or as many as they need. Nobody else moves."""
    asked = f"table {sorted(set(player_ids))}"
    with reading() as session:
        sitting = sitting_to_change(session, meeting_id)
        if done := sitting.repeated(stamp, asked):
            return done
        if not sitting.games:
            raise Refused("Nobody is seated yet. Check in who came instead.")
        people = {person(session, player_id).id for player_id in player_ids}
        sides = rules_of(session, next(iter(sitting.games.values())).rule_version_id).sides
        numbers = sitting.free_tables(people, besides=sitting.plan)
        earlier, wishes = _earlier(session, sitting), _wishes_at(wishes_for(session, sitting), numbers)
    seating = seat_players(people, sides, earlier, wishes, seed=stamp)
    tables = {number: fresh_places(table) for number, table in zip(numbers, seating, strict=False)}
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        summary = f"Seated {len(people)} people at {_in_words(tables)}"
        return sitting.repeated(stamp, asked) or sitting.change_to(sitting.plan | tables, summary, asked)


def _in_words(tables: Collection[int]) -> str:
    return f"{'tables' if len(tables) > 1 else 'table'} {listed(tables)}"


def _sitting_in_play(session: Session, meeting_id: str, player_id: str) -> Sitting:
    """The one in which this player has a game to play, or else the latest that is being played."""
    latest, player_id = sitting_to_change(session, meeting_id), person(session, player_id).id
    playing = latest.in_play()
    own = (s for s in playing if player_id in s.sitters(g for g in s.games.values() if not g.finished))
    return next(own, playing[0] if playing else latest)


def latecomer_offers(meeting_id: str, player_id: str) -> list[Offer]:
    """The best first: tables that could be seated afresh, and then sides that could be joined as they are."""
    with reading() as session:
        sitting, player_id = _sitting_in_play(session, meeting_id, player_id), person(session, player_id).id
        floor, changing = _floor(session, sitting), [n for n, game in sitting.games.items() if game.partners]
    for number, table in floor.tables.items():
        if any(player_id in side for side in table):
            raise Refused(f"{floor.names[player_id]} already has a seat, at table {number}.")
    # Someone who has left a game can come back only to the same seat, as its substitute.
    left = {
        spot.table for spot, place in spots(floor.plan) if player_id in (turn.player_id for turn in place)
    }
    others = [number for number in floor.tables if number not in left]
    waiting = [number for number in others if number not in floor.under_way]
    joinable = [number for number in others if number not in changing]
    return [*_offers(floor, player_id, waiting, True), *_offers(floor, player_id, joinable, False)]


def _offers(floor: _Floor, player_id: str, numbers: list[int], afresh: bool) -> list[Offer]:
    tables, fixed = [floor.tables[n] for n in numbers], () if afresh else range(1, len(numbers) + 1)
    offers = []
    for seating in seat_latecomer(
        player_id, tables, floor.sides, floor.earlier, _wishes_at(floor.wishes, numbers), fixed
    ):
        changed = {
            number: table
            for number, table in floor.numbered(numbers, seating).items()
            if table != floor.tables.get(number)
        }
        at, side = next((n, s) for n, t in changed.items() for s, each in enumerate(t) if player_id in each)
        if afresh:
            plan = floor.plan | {number: floor.reseated(table) for number, table in changed.items()}
        else:
            spot = Spot(at, side, len(floor.plan[at][side]))
            plan = with_place(floor.plan, spot, (Turn(player_id, floor.next_round[at]),))
        named = {n: [[floor.names[one] for one in each] for each in table] for n, table in changed.items()}
        allowed = all(is_allowed(shape_of(table), floor.sides) for table in changed.values())
        key = f"{'afresh' if afresh else 'join'}-{next(iter(changed))}"
        offers.append(Offer(key, at, afresh, named, allowed, plan, floor.sitting))
    return offers


def take_offer(meeting_id: str, player_id: str, key: str, stamp: str) -> str:
    """Seat a latecomer as the offer `key` said, and say what was done."""
    asked = f"late {player_id} {key}"
    with reading() as session:
        if done := sitting_to_change(session, meeting_id).repeated(stamp, asked):
            return done
    offer = next((offer for offer in latecomer_offers(meeting_id, player_id) if offer.key == key), None)
    if offer is None:
        raise Refused("That table has moved on since the page was opened. Please choose again.")
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id, offer.sitting)
        if done := sitting.repeated(stamp, asked):
            return done
        if offer.afresh:
            sitting.require_not_begun(list(offer.tables))
        return sitting.change_to(
            offer.plan, f"Seated {sitting.name(player_id)} at table {offer.table}", asked
        )


def leave_before_play(meeting_id: str, player_id: str, stamp: str) -> str:
    """Seat the rest of the leaver's table afresh, together with one other if that makes better tables."""
    asked = f"leave {player_id}"
    with reading() as session:
        sitting = _sitting_in_play(session, meeting_id, player_id)
        if done := sitting.repeated(stamp, asked):
            return done
        floor, player_id = _floor(session, sitting), person(session, player_id).id
    numbers = _tables_to_reseat(floor, player_id)
    staying = [one for n in numbers for side in floor.tables[n] for one in side if one != player_id]
    seating = seat_players(staying, floor.sides, floor.earlier, _wishes_at(floor.wishes, numbers), seed=stamp)
    tables = floor.numbered(numbers, seating)
    plan = {number: places for number, places in floor.plan.items() if number not in numbers}
    plan |= {number: floor.reseated(table) for number, table in tables.items()}
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id, floor.sitting)
        if done := sitting.repeated(stamp, asked):
            return done
        sitting.require_not_begun(numbers)
        return sitting.change_to(plan, f"{floor.names[player_id]} left. Reseated {_in_words(tables)}", asked)


def _tables_to_reseat(floor: _Floor, leaver: str) -> list[int]:
    name = floor.names[leaver]
    own = next((n for n, table in floor.tables.items() if any(leaver in side for side in table)), None)
    if own is None:
        raise Refused(f"{name} is not at a table that is in play.")
    if own in floor.under_way:
        raise Refused(
            f"Table {own} has begun to keep score. Put in a substitute for {name}, or end its game."
        )
    shapes = {number: shape_of(table) for number, table in floor.tables.items()}

    def heads(numbers: list[int]) -> int:
        return sum(sum(shapes[number]) for number in numbers) - 1

    def worsening(numbers: list[int]) -> int:
        after = sum(dislike(shape, floor.sides) for shape in table_shapes(heads(numbers), floor.sides))
        return after - sum(dislike(shapes[number], floor.sides) for number in numbers)

    others = [number for number in floor.tables if number != own and number not in floor.under_way]
    choices = [each for each in ([own], *(sorted([own, n]) for n in reversed(others))) if heads(each) > 1]
    if not choices:
        raise Refused(f"That would leave one person alone at table {own}. Put its game in the bin instead.")
    return min(choices, key=worsening)
