"""A meeting's games as stored, and the one way in which their seats are changed."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.meeting.check_in import mark_present
from scorekeeper.club.meeting.meetings import last_change, meeting_to_change
from scorekeeper.club.meeting.seat_plan import Places, SeatPlan, places_of, plan_from_data, spots, stamp_of
from scorekeeper.club.people.roster import Roster
from scorekeeper.club.play.round_drafts import is_from_other_seats, round_draft_key
from scorekeeper.club.play.stored_games import WHOLE_GAME, recount_game
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Draft, Game, Meeting, Season, Seat, Side, new_id

OUT_OF_DATE = "The seating had changed since that page was opened, so nothing was done. Please look again."


class Sitting:
    """One game at each table: the meeting's latest unless `number` is given. It is 0 before anyone is seated."""

    def __init__(self, session: Session, meeting: Meeting, number: int | None = None) -> None:
        self._session, self.meeting, self.roster = session, meeting, Roster(session)
        query = select(Game).where(Game.meeting_id == meeting.id, ~Game.binned).options(*WHOLE_GAME)
        self.all_games: Sequence[Game] = session.scalars(query.order_by(Game.created_at)).unique().all()
        self.latest = max((game.sitting or 0 for game in self.all_games if game.table_number), default=0)
        self.number = number or self.latest
        self.games = {
            g.table_number: g for g in self.all_games if g.table_number and g.sitting == self.number
        }
        self.plan: SeatPlan = {table: places_of(game) for table, game in sorted(self.games.items())}
        self.stamp = stamp_of(self.number, self.plan)
        keys = {round_draft_key(game.id, 1): table for table, game in self.games.items()}
        drafts = session.execute(select(Draft.key, Draft.fields).where(Draft.key.in_(keys)))
        self._drafts = {keys[key]: fields for key, fields in drafts}
        self.under_way = set(self._drafts) | {
            table for table, g in self.games.items() if g.versions or g.finished
        }

    def person(self, player_id: str) -> str:
        """The id of the player, or of the one whom they were merged into."""
        return self.roster.by_id(player_id).id

    def name(self, player_id: str) -> str:
        return self.roster.by_id(player_id).name

    def saves(self, tables: Sequence[int]) -> list[int]:
        return [len(self.games[table].versions) if table in self.games else 0 for table in tables]

    def repeated(self, stamp: str, asked: str) -> str | None:
        """None for a form made for this seating. For one that has just been carried out, what it did."""
        if stamp == self.stamp:
            return None
        change = last_change(self._session, self.meeting.id, "seating")
        if change and change.undo and not change.undone and change.undo["asked"] == f"{stamp} {asked}":
            return change.summary
        raise Refused(OUT_OF_DATE)

    def undoable(self) -> Change | None:
        """The last change of seats, until a table that it changed saves a round."""
        change = last_change(self._session, self.meeting.id, "seating")
        if change is None or change.undo is None or change.undone or change.undo["after"] != self.stamp:
            return None
        return change if self.saves(change.undo["tables"]) == change.undo["saves"] else None

    def require_not_begun(self, tables: Sequence[int]) -> None:
        if begun := sorted(self.under_way.intersection(tables)):
            raise Refused(
                f"Table {begun[0]} has begun to keep score, so it can't be reseated. "
                "Seat a latecomer, swap two people or put in a substitute instead."
            )

    def changed_by(self, plan: SeatPlan) -> list[int]:
        return sorted(table for table in {*plan, *self.plan} if plan.get(table) != self.plan.get(table))

    def change_to(self, plan: SeatPlan, summary: str, asked: str = "", rule_version_id: str = "") -> str:
        """Store `plan` so that it can be undone, and give back `summary`."""
        tables = self.changed_by(plan)
        undo = {
            "meeting_id": self.meeting.id,
            "asked": f"{self.stamp} {asked}",
            "before": list(self.plan.items()),
            "after": stamp_of(self.number, plan),
            "rules": self._rules_in_use() if rule_version_id else "",
            "tables": tables,
            "saves": self.saves(tables),
        }
        self.store(plan, summary, rule_version_id)
        record_change(self._session, "seating", summary, undo=undo)
        return summary

    def store(
        self, plan: SeatPlan, summary: str, rule_version_id: str = "", *, undoing: bool = False
    ) -> None:
        """A table keeps its game, and so its scores, its draft and its QR code."""
        tables = self.changed_by(plan)
        other_rules = [
            t for t, game in self.games.items() if rule_version_id not in ("", game.rule_version_id)
        ]
        other_sides = [t for t in tables if len(plan.get(t, ())) != len(self.plan.get(t, ()))]
        if undoing:
            other_sides = [t for t in other_sides if t not in plan or not self._was_overtaken(t)]
        self.require_not_begun([*other_rules, *other_sides])
        for table in sorted({*tables, *other_rules}):
            game = self.games.get(table) or self._add_game(table, rule_version_id or self._rules_in_use())
            game.rule_version_id = rule_version_id or game.rule_version_id
            if table in plan:
                self._require_different(table, plan[table])
                self._seat(game, plan[table])
                recount_game(self._session, game)
            else:
                game.binned = True
            record_change(self._session, "correction" if game.finished else "game", summary, game=game)
        before, after = (
            {self.person(place[-1].player_id) for _, place in spots(each)} for each in (self.plan, plan)
        )
        ticks = dict.fromkeys(before - after, False) if plan else {}
        mark_present(self._session, self.meeting.id, ticks | dict.fromkeys(after - before, True))

    def _was_overtaken(self, table: int) -> bool:
        """Its round was typed, unknown to the laptop, before it was reseated. Undoing that brings the round back."""
        return table in self._drafts and is_from_other_seats(self._drafts[table], len(self.plan[table]))

    def _rules_in_use(self) -> str:
        return next((game.rule_version_id for game in self.games.values()), "")

    def _add_game(self, table: int, rule_version_id: str) -> Game:
        game = Game(
            id=new_id(),
            season=self._session.get_one(Season, self.meeting.season_id),
            rule_version_id=rule_version_id,
            date=self.meeting.date,
            meeting_id=self.meeting.id,
            table_number=table,
            sitting=self.number,
            sides=[],
            versions=[],
        )
        self._session.add(game)
        # The table's phone is watching its last game, and has to notice that there is a next.
        for earlier in self.all_games:
            if earlier.table_number == table:
                earlier.revision = new_id()
        return game

    def _seat(self, game: Game, places: Places) -> None:
        session = self._session
        for row in [*(seat for side in game.sides for seat in side.seats), *game.sides[len(places) :]]:
            session.delete(row)
        session.flush()
        session.expire(game, ["sides"])
        for side in game.sides:
            session.expire(side, ["seats"])
        game.sides.extend(
            Side(id=new_id(), position=n, seats=[]) for n in range(len(game.sides), len(places))
        )
        for side, side_places in zip(game.sides, places, strict=True):
            side.seats = [
                Seat(position=position, **turn._asdict())
                for position, place in enumerate(side_places)
                for turn in place
            ]
        session.flush()

    def _require_different(self, table: int, places: Places) -> None:
        seen: set[str] = set()
        for _, place in spots({table: places}):
            people = {self.person(turn.player_id) for turn in place}
            if twice := seen & people:
                raise Refused(f"{self.name(min(twice))} already has a place in table {table}'s game.")
            seen |= people


def sitting_to_change(session: Session, meeting_id: str, number: int | None = None) -> Sitting:
    return Sitting(session, meeting_to_change(session, meeting_id), number)


def undo_seating(meeting_id: str, change_id: str) -> str:
    """Put everyone back where they were before the last change of seats, and say so."""
    with writing() as session:
        sitting = sitting_to_change(session, meeting_id)
        change = last_change(session, meeting_id, "seating")
        if change is None or change.undo is None or change.id != change_id:
            raise Refused(OUT_OF_DATE)
        summary = f"Undone: {change.summary}"
        if not change.undone:
            if sitting.undoable() is None:
                raise Refused("A round has been saved there since, so nothing was undone.")
            sitting.store(plan_from_data(change.undo["before"]), summary, change.undo["rules"], undoing=True)
            change.undone = True
        return summary
