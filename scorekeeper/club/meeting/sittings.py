"""A meeting's games as stored, and the one way in which their seats are changed."""

import copy
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import wraps
from itertools import count, islice
from typing import Any, Concatenate, NamedTuple, ParamSpec

from sqlalchemy.orm import Session

from scorekeeper.club.meeting.meetings import last_change, meeting_to_change
from scorekeeper.club.play.one_place import meeting_games, one_place_each, still_playing
from scorekeeper.club.records.changes import Undoable, log_undoable
from scorekeeper.club.records.drafts import drafted_games
from scorekeeper.club.records.game_state import GameState, Place, Places
from scorekeeper.club.records.games import add_game, change_game, places_of
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.roster import Roster, mark_present
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.game.record import LineUp, line_up
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.league.seating.shapes import shape_of
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Game, Meeting, new_id

OUT_OF_DATE = "The seating had changed since that page was opened, so nothing was done. Please look again."

SeatPlan = dict[int, Places]
Partners = dict[int, list[LineUp] | None]
"""Both by table number."""
P = ParamSpec("P")


class Spot(NamedTuple):
    """Where a place is. Sides and positions count from 0."""

    table: int
    side: int
    position: int


def spots(plan: SeatPlan) -> Iterator[tuple[Spot, Place]]:
    for number, table in sorted(plan.items()):
        for side, places in enumerate(table):
            for position, place in enumerate(places):
                yield Spot(number, side, position), place


def with_place(plan: SeatPlan, spot: Spot, place: Place) -> SeatPlan:
    """A position just past a side's last adds a place to it."""
    sides = list(plan[spot.table])
    sides[spot.side] = (*sides[spot.side][: spot.position], place, *sides[spot.side][spot.position + 1 :])
    return plan | {spot.table: tuple(sides)}


def _stamp_of(sitting: int, plan: SeatPlan) -> str:
    """Differs for every other seating of one sitting."""
    return fingerprint(repr((sitting, sorted(plan.items()))), 16)


class SeatChange(Undoable):
    kind = "seating"
    meeting_id: str
    sitting: int | None = None
    asked: str
    before: list[tuple[int, Places]]
    after: str
    rules: str
    tables: list[int]
    saves: list[int]
    partners: Partners = {}
    """As they were, at the tables where the change began or ended a changing of partners."""

    def undo(self, session: Session, change: Change) -> None:
        sitting = sitting_to_change(session, self.meeting_id)
        last = last_change(session, self.meeting_id, SeatChange)
        if not last or last[0] is not change:
            raise Refused(OUT_OF_DATE)
        if sitting.undoable() is None:
            raise Refused("Scores have been saved there since, so nothing was undone.")
        sitting.numbered(self.sitting).store(
            dict(self.before), f"Undone: {change.summary}", self.rules, self.partners, undoing=True
        )


class Sitting:
    """One game at each table: the meeting's latest unless `number` is given. It is 0 before anyone is seated."""

    def __init__(self, session: Session, meeting: Meeting, number: int | None = None) -> None:
        self.session, self.meeting, self.roster = session, meeting, Roster(session)
        self.all_games = meeting_games(session, meeting.id)
        self._drafts = drafted_games()
        self._at_tables = [game for game in self.all_games if game.table_number and game.sitting]
        self.latest = max((game.sitting or 0 for game in self._at_tables), default=0)
        self.still_playing = still_playing(self._at_tables, self._drafts)
        self.stamp = fingerprint(
            repr([(g.sitting, g.table_number, places_of(g), bool(g.partners)) for g in self._at_tables]), 16
        )
        """Differs for every other seating of the meeting, so a form can say which one it was filled in for."""
        self.asked = ""
        """The form that is being carried out, by which it is known if it comes again."""
        self._choose(number or self.latest)

    def _choose(self, number: int) -> None:
        self.number = number
        self.games = {g.table_number or 0: g for g in self._at_tables if g.sitting == number}
        self.other_games = [game for game in self._at_tables if game.sitting != number]
        self.plan: SeatPlan = {table: places_of(game) for table, game in sorted(self.games.items())}
        self.under_way = {
            t for t, g in self.games.items() if g.versions or g.finished or g.id in self._drafts
        }

    def numbered(self, number: int | None) -> "Sitting":
        """Another sitting of the meeting, as it was read with this one. None is the latest."""
        other = copy.copy(self)
        other._choose(number or self.latest)
        return other

    def in_play(self) -> list["Sitting"]:
        """The meeting's sittings that have an unfinished game, the latest first."""
        numbers = {game.sitting or 0 for game in self._at_tables if not game.finished}
        return [self.numbered(number) for number in sorted(numbers, reverse=True)]

    def sitters(self, games: Iterable[Game]) -> set[str]:
        return {self.person(place[-1].player_id) for g in games for side in places_of(g) for place in side}

    def busy_elsewhere(self) -> set[str]:
        """Those who play in, or are credited with, a game of another sitting that is still being played."""
        games = [game for game in self.still_playing if game.sitting != self.number]
        seats = (seat for game in games for side in game.sides for seat in side.seats)
        return self.sitters(games) | {self.person(seat.player_id) for seat in seats if seat.credited}

    def key_of(self, spot: Spot) -> str:
        """How a form names it."""
        return "-".join(map(str, (*spot, self.number) if self.number < self.latest else spot))

    def kept_tables(self, people: Collection[str]) -> set[int | None]:
        """An unfinished game of another sitting keeps its number, unless these people come from it."""
        return {
            g.table_number
            for g in self.other_games
            if not g.finished and self.sitters([g]).isdisjoint(people)
        }

    def free_tables(self, people: Collection[str], *, besides: Collection[int] = ()) -> list[int]:
        """Enough numbers for these people's tables."""
        taken = {*self.kept_tables(people), *besides}
        return list(islice((n for n in count(1) if n not in taken), len(people)))

    def person(self, player_id: str) -> str:
        """The id of the player, or of the one whom they were merged into."""
        return self.roster.by_id(player_id).id

    def name(self, player_id: str) -> str:
        return self.roster.by_id(player_id).name

    @property
    def rules(self) -> Rules:
        return rules_of(self.session, self._rules_in_use())

    def saves(self, tables: Sequence[int]) -> list[int]:
        return [len(self.games[table].versions) if table in self.games else 0 for table in tables]

    def undoable(self) -> Change | None:
        """The last change of seats, until a table that it changed saves a round."""
        if not (found := last_change(self.session, self.meeting.id, SeatChange)):
            return None
        change, was = found
        changed = self.numbered(was.sitting)
        as_left = _stamp_of(changed.number, changed.plan) == was.after
        return change if as_left and changed.saves(was.tables) == was.saves else None

    def require_not_begun(self, tables: Iterable[int]) -> None:
        if begun := sorted(self.under_way.intersection(tables)):
            raise Refused(
                f"Table {begun[0]} has begun to keep score, so it can't be reseated. "
                "Seat a latecomer, swap two people or put in a substitute instead."
            )

    def changed_by(self, plan: SeatPlan) -> list[int]:
        return sorted(table for table in {*plan, *self.plan} if plan.get(table) != self.plan.get(table))

    def change_to(
        self, plan: SeatPlan, summary: str, rule_version_id: str = "", partners: Partners | None = None
    ) -> str:
        """Store `plan` so that it can be undone, and give back `summary`."""
        # An order of partners is for a table of just that shape.
        partners = {
            table: None
            for table, game in self.games.items()
            if game.partners and shape_of(plan.get(table, ())) != shape_of(self.plan[table])
        } | (partners or {})
        tables = sorted({*self.changed_by(plan), *partners})
        was = SeatChange(
            meeting_id=self.meeting.id,
            sitting=self.number,
            asked=self.asked,
            before=list(self.plan.items()),
            after=_stamp_of(self.number, plan),
            rules=self._rules_in_use() if rule_version_id else "",
            tables=tables,
            saves=self.saves(tables),
            partners={table: self.games[table].partners for table in partners if table in self.games},
        )
        self.store(plan, summary, rule_version_id, partners)
        log_undoable(self.session, summary, was)
        return summary

    def store(
        self, plan: SeatPlan, summary: str, rule_version_id: str, partners: Partners, *, undoing: bool = False
    ) -> None:
        """A table keeps its game, and so its scores, its draft and its QR code."""
        tables = [*self.changed_by(plan), *partners]
        other_rules = [
            t for t, game in self.games.items() if rule_version_id not in ("", game.rule_version_id)
        ]
        other_sides = [
            t for t in tables if t in partners or len(plan.get(t, ())) != len(self.plan.get(t, ()))
        ]
        if undoing:
            other_sides = [t for t in other_sides if t not in plan or not self._was_overtaken(t)]
        self.require_not_begun([*other_rules, *other_sides])
        with one_place_each(self.session, self.meeting.id):
            for table in sorted({*tables, *other_rules}):
                game = self.games.get(table)
                seats: dict[str, Any] = {"places": plan[table]} if table in plan else {"binned": True}
                seats["rule_version_id"] = rule_version_id or (
                    game.rule_version_id if game else self._rules_in_use()
                )
                if table in partners:
                    seats["partners"] = partners[table]
                if game:
                    change_game(
                        self.session, game, "correction" if game.finished else "game", summary, **seats
                    )
                else:
                    self._add_game(table, summary, **seats)
        before, after = (
            {self.person(place[-1].player_id) for _, place in spots(each)} for each in (self.plan, plan)
        )
        if undoing:
            before -= self.sitters(self.other_games)
        ticks = dict.fromkeys(before - after, False) if plan else {}
        mark_present(self.session, self.meeting.id, ticks | dict.fromkeys(after - before, True))

    def _was_overtaken(self, table: int) -> bool:
        """Its round was typed, unknown to the laptop, before it was reseated. Undoing that brings the round back."""
        if not ((game := self.games.get(table)) and game.id in self._drafts):
            return False
        return len(line_up(game.partners, len(game.sides), 1)) not in self._drafts[game.id]

    def _rules_in_use(self) -> str:
        return next((game.rule_version_id for game in self.games.values()), "")

    def _add_game(self, table: int, summary: str, **seats: Any) -> None:
        state = GameState(self.meeting.season_id, date=self.meeting.date, meeting_id=self.meeting.id, **seats)
        add_game(self.session, replace(state, sitting=self.number, table_number=table), summary)
        # The table's phone is watching its last game, and has to notice that there is a next.
        for earlier in self.all_games:
            if earlier.table_number == table:
                earlier.revision = new_id()


def sitting_to_change(session: Session, meeting_id: str, number: int | None = None) -> Sitting:
    return Sitting(session, meeting_to_change(session, meeting_id), number)


def seat_change(action: Callable[Concatenate[Sitting, P], str]) -> Callable[Concatenate[str, str, P], str]:
    """Makes an action on the latest sitting one transaction, called with a meeting's id and the form's stamp.

    A form that was made for another seating is refused. One that is sent again says again what it did.
    """

    @wraps(action)
    def once(meeting_id: str, stamp: str, /, *args: P.args, **kwargs: P.kwargs) -> str:
        with writing() as session:
            sitting = sitting_to_change(session, meeting_id)
            sitting.asked = fingerprint(repr((stamp, action.__name__, args, kwargs)))
            if stamp == sitting.stamp:
                return action(sitting, *args, **kwargs)
            found = last_change(session, meeting_id, SeatChange)
            if found and found[1].asked == sitting.asked:
                return found[0].summary
            raise Refused(OUT_OF_DATE)

    return once
