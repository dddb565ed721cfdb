"""Gathers the rows that a join adds or changes, and then stores them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.game_state import NO_MEETING, Turn
from scorekeeper.club.records.games import apply_state, load_game, state_of
from scorekeeper.club.transfer.merging.comparing import State, history_of, our_state
from scorekeeper.club.transfer.merging.matching import JOIN, Matching
from scorekeeper.game.tally import Tally
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Game, Meeting, new_id
from scorekeeper.store.rows import add_rows


class Additions:
    def __init__(self, match: Matching) -> None:
        self._match, self._new = match, match.new
        ours = match.ours
        self._changes = set(ours.changes)
        self._versions = {version["id"] for version in ours.rows["round_versions"]}
        self._saves = {version["save_id"] for version in ours.rows["round_versions"]}
        self._tables: dict[object, set[int]] = defaultdict(set)
        for game in ours.games.values():
            if game["table_number"] and not game["binned"]:
                self._tables[game["meeting_id"], game["sitting"]].add(game["table_number"])
        self._held_on = {meeting["id"]: meeting["date"] for meeting in ours.rows["meetings"]}
        self._meetings: set[str] = set()
        self._states: dict[str, tuple[State, bool]] = {}
        self._to_bin: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._new["games"] or self._states or self._to_bin)

    def add_game(self, game_id: str, *, instead_of: Sequence[str] = ()) -> None:
        """With its whole history. A game that it replaces goes to the bin."""
        theirs = self._match.theirs
        game = self._match.bring(theirs.games[game_id])
        self._to_bin += instead_of
        if (held := self._held_on.get(game["meeting_id"])) and held != game["date"]:
            game |= dict.fromkeys(("meeting_id", "table_number", "sitting"))
            self._match.notes.append(
                f"A game of {day(game['date'])} keeps that date, though its meeting is dated {day(held)} here."
            )
        if game["meeting_id"] and game["table_number"]:
            taken = self._tables[game["meeting_id"], game["sitting"]]
            game["table_number"] = max(taken) + 1 if game["table_number"] in taken else game["table_number"]
            taken.add(game["table_number"])
        self._new["games"].append(game)
        for side in theirs.sides[game_id]:
            self._new["sides"].append(side | {"id": (side_id := new_id())})
            for seat in theirs.seats[side["id"]]:
                self._new["seats"].append(self._match.bring(seat) | {"id": new_id(), "side_id": side_id})
        self._add_history(game_id)

    def change_game(self, game_id: str, state: State, *, settled: bool) -> None:
        """Their saves join its history whichever way it ends up, so the next hand-back has no more to ask."""
        ours, theirs = our_state(self._match, game_id), self._match.theirs
        if state.seats != ours.seats:
            self._match.bring([theirs.seats[side["id"]] for side in theirs.sides[game_id]])
        self._match.bring(theirs.games[game_id]["rule_version_id"])
        self._add_history(game_id)
        self._states[game_id] = state, settled

    def _add_history(self, game_id: str) -> None:
        theirs, earlier = self._match.theirs, self._match.ours.versions[game_id]
        if meeting_id := theirs.games[game_id]["meeting_id"]:
            self._meetings.add(meeting_id)
        for change in history_of(theirs, game_id):
            if change["id"] not in self._changes:
                self._changes.add(change["id"])
                about = game_id if change["game_id"] == game_id else None
                undo = None if change["kind"] == JOIN else self._match.bring(change["undo"])
                self._new["changes"].append(change | {"game_id": about, "undo": undo})
        saves = Counter(version["number"] for version in earlier)
        known = {version["id"] for version in earlier}
        for version in theirs.versions[game_id]:
            if version["id"] not in known:
                saves[version["number"]] += 1
                self._new["round_versions"].append(
                    version
                    | {"version": saves[version["number"]], "serial": saves.total()}
                    | {"id": _unless_taken(version["id"], self._versions)}
                    | {"save_id": _unless_taken(version["save_id"], self._saves)}
                )

    def add_attendance(self) -> None:
        ours, match = self._match.ours, self._match
        came = {(row["meeting_id"], row["player_id"]) for row in ours.rows["attendance"]}
        for row in match.theirs.rows["attendance"]:
            if row["meeting_id"] in self._meetings:
                row = match.bring(row)
                if (key := (row["meeting_id"], row["player_id"])) not in came:
                    came.add(key)
                    self._new["attendance"].append(row)

    def store(self, session: Session) -> None:
        add_rows(session.connection(), self._new)
        for game_id, (state, settled) in self._states.items():
            _set_state(session, game_id, state, settled)
        for game_id in self._to_bin:
            game = load_game(session, game_id)
            game.binned = True
            summary = "Put the game in the bin, for another copy's version of it"
            record_change(session, "game", summary, game=game, undo={"binned": False})
        session.flush()
        for meeting in self._match.theirs.rows["meetings"]:
            if meeting["closed"] and meeting["id"] in self._meetings:
                _close_if_played(session, self._match.ids[meeting["id"]])


def _unless_taken(key: str, taken: set[str]) -> str:
    taken.add(free := new_id() if key in taken else key)
    return free


def _close_if_played(session: Session, meeting_id: str) -> None:
    in_play = select(Game.id).where(Game.meeting_id == meeting_id, ~Game.finished, ~Game.binned).exists()
    session.execute(update(Meeting).where(Meeting.id == meeting_id, ~in_play).values(closed=True))


def _set_state(session: Session, game_id: str, state: State, settled: bool) -> None:
    game, terms = load_game(session, game_id), state.terms
    if settled:
        change = record_change(session, "settled", "Chose between two copies of this game", game=game)
    else:
        change = record_change(session, JOIN, "Brought up to date from another copy", game=game)
    places = []
    for side in state.seats:
        turns = defaultdict(list)
        for position, from_round, player_id, credited in side:
            turns[position].append(Turn(player_id, from_round, credited))
        places.append(tuple(map(tuple, turns.values())))
    wanted = replace(
        state_of(game),
        season_id=state.season_id,
        rule_version_id=terms.rule_version_id,
        places=tuple(places),
        date=state.date,
        rounds=tuple(tuple(map(Tally.from_data, tallies)) for tallies in state.rounds.values()),
        totals=tuple(total for total in terms.given_totals if total is not None) or None,
        stop_after=terms.stop_after,
        binned=terms.binned,
        **({} if (game.season_id, game.date) == (state.season_id, state.date) else NO_MEETING),
    )
    apply_state(session, game, wanted, change)
