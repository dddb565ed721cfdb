"""Merges the games: those that both copies hold field by field and round by round, and new ones whole."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import fields, replace
from typing import Any

from sqlalchemy import update

from scorekeeper.club.backups.all_games import each_game, game_in_words
from scorekeeper.club.records.changes import record_change, remembered
from scorekeeper.club.records.duplicates import Duplicate, find_duplicates
from scorekeeper.club.records.game_state import GameState
from scorekeeper.club.records.games import apply_state, change_game, state_of
from scorekeeper.club.records.known_games import KnownGame, known_games, mark_of
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.transfer.merging.copies import MERGE, Copy
from scorekeeper.club.transfer.merging.deciding import Choice, Decisions, Question, later
from scorekeeper.club.transfer.merging.matching import SAME_RECORD, TWO_RECORDS
from scorekeeper.club.transfer.merging.wording import Wording
from scorekeeper.game.refusal import quoted
from scorekeeper.game.scoring import score_game
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Change, Game, new_id
from scorekeeper.store.rows import Row, Rows, add_rows
from scorekeeper.store.stamps import unstamped

ENTERED_TWICE = "entered twice"
"""The topic under which a game that went to the bin as a duplicate remembers those that count in its place."""

_FIELDS = [field.name for field in fields(GameState) if field.name != "rounds"]
_WHERE = ("season_id", "date", "meeting_id", "sitting", "table_number")
_GROUPS = [_WHERE, *((name,) for name in _FIELDS if name not in _WHERE)]


def _terms(state: GameState) -> object:
    """What decides how a game's rounds count."""
    return (
        state.rule_version_id,
        state.stop_after,
        state.binned,
        state.totals,
        len(state.places),
        state.partners,
    )


def _sides_in_play(state: GameState) -> object:
    return len(state.places), {len(sides) for sides in state.partners or ()}


class GameMerge:
    def __init__(
        self, ours: Copy, theirs: Copy, decisions: Decisions, words: Wording, compare_all: bool
    ) -> None:
        self._ours, self._theirs, self._decisions, self._words = ours, theirs, decisions, words
        differing = [
            key
            for key, row in sorted(theirs.games.items(), key=lambda game: game[1]["created_at"])
            if compare_all
            or row["revision"] != ours.games.get(key, {}).get("revision")
            or ours.stamps.get(("games", key)) != theirs.stamps.get(("games", key))
        ]
        self._here = {game.id: state_of(game) for game in each_game(ours.session, differing)}
        self._there = {
            game.id: self._translated(state_of(game)) for game in each_game(theirs.session, differing)
        }
        self._in_place_of = remembered(ours.session, ENTERED_TWICE)
        self.memory: dict[str, list[str]] = {}
        self._held: set[str] = set()
        self._answered: set[str] = set()
        self._replacing: dict[str, GameState] = {}
        self._to_bin: set[str] = set()
        self.wanted = {key: state for key, state in self._there.items() if key not in self._here}
        for key in self._here:
            self._compare(key)

    def _translated(self, state: GameState) -> GameState:
        return replace(state, **{name: self._theirs.translated(getattr(state, name)) for name in _FIELDS})

    def _hold(self, key: str) -> None:
        self.wanted.pop(key, None)
        self.memory.pop(key, None)
        self._held.add(key)
        self._decisions.hold("games", key, Game.__table__.columns.keys() + _FIELDS)

    def _ask(self, key: str, ours: GameState, theirs: GameState, **more: Any) -> Choice | None:
        about = f"A game of {day(ours.date)}" if ours.date else "A game with no date"
        return self._decisions.ask(
            Question(key, about, self._words.game(ours, theirs), self._words.game(theirs, ours), **more)
        )

    def _compare(self, key: str) -> None:
        here, there = self._here[key], self._there[key]
        by_us, by_them = self._outcomes(key, here, there)
        # It went to the bin for a game that has since gone there too, so now neither would count.
        lapsed = (
            here.binned
            and not there.binned
            and any(
                self._ours.games.get(other, {}).get("binned") for other in self._in_place_of.get(key) or ()
            )
        )
        if lapsed:
            by_us, by_them = here, there
            self.memory[key] = []
        choice = "ours" if by_us == by_them else self._ask(key, by_us, by_them, duplicate=lapsed)
        self.wanted[key] = state = by_them if choice == "theirs" else by_us
        if choice is None:
            self._hold(key)
        elif _sides_in_play(state) != _sides_in_play(here) and self._ours.versions[key]:
            words = game_in_words(self._words.record(there))
            self._decisions.notes.append(f"Left out, as this game has another number of sides here: {words}.")
            self._hold(key)
        elif by_us != by_them:
            self._answered.add(key)
            self._decisions.settle(
                "games", key, (name for name in _FIELDS if getattr(here, name) != getattr(there, name))
            )

    def _outcomes(self, key: str, here: GameState, there: GameState) -> tuple[GameState, GameState]:
        """The game if this copy's word holds where both changed it, and if theirs does."""
        outcomes: list[dict[str, Any]] = [{"rounds": []}, {"rounds": []}]

        def sources(choice: Choice | None) -> Any:
            return zip(
                outcomes,
                {"ours": (here, here), "theirs": (there, there), None: (here, there)}[choice],
                strict=True,
            )

        for group in _GROUPS:
            for values, source in sources(
                later(*(one.seen("games", key, group) for one in (self._ours, self._theirs)))
            ):
                values |= {name: getattr(source, name) for name in group}
        for at in range(max(len(here.rounds), len(there.rounds))):
            saves = (one.saves(key, at + 1) for one in (self._ours, self._theirs))
            for values, source in sources(later(*saves)):
                values["rounds"] += source.rounds[at : at + 1] or [None]
        states = []
        for values in outcomes:
            rounds = tuple(filter(None, values["rounds"]))
            state = replace(GameState(**values), rounds=rounds)
            # Rounds that were played on one copy's terms can't be counted on the other's without asking.
            mixed = _terms(here) != _terms(there) and all(
                (_terms(state), rounds) != (_terms(one), one.rounds) for one in (here, there)
            )
            if mixed or None in values["rounds"][: len(rounds)]:
                return here, there
            states.append(state)
        return states[0], states[1]

    def seasons_with_news(self) -> set[str]:
        """Those whose games, once merged, are not as the other copy has them."""
        seasons = {
            row["season_id"]
            for key, row in self._ours.games.items()
            if key not in self._theirs.games and not row["binned"]
        }
        for key, here in self._here.items():
            if (state := self.wanted.get(key, here)) != self._there[key]:
                seasons |= {state.season_id, self._there[key].season_id}
        return seasons

    def leave_alone(self, closed: Collection[str]) -> None:
        left_out = Counter[str]()
        for key, state in list(self.wanted.items()):
            here = self._here.get(key)
            seasons = {
                one.season_id for one in (here, state) if one and not one.binned and one.season_id in closed
            }
            if seasons and state != here:
                left_out[min(seasons)] += 1
                self._hold(key)
        self._decisions.notes += [
            f"The season {quoted(self._words.name(season))} is closed, so {counted(games, 'game')} of it stayed out. "
            "Reopen it, and merge again."
            for season, games in left_out.items()
        ]

    def _arrives(self, key: str) -> bool:
        return not self.wanted[key].binned and (key not in self._here or self._here[key].binned)

    def count_each_once(self, closed: Collection[str]) -> None:
        """The games that come to count here are compared with those that count only here."""
        session, arriving = self._ours.session, []
        roster = Roster(session)
        for key in filter(self._arrives, self.wanted):
            score = score_game(self._words.record(state := self.wanted[key]))
            sides = ((roster.by_id(one).id for one in side) for side in state.credited)
            mark = mark_of(state.date, sides, score.totals)
            arriving.append(
                KnownGame(
                    key, mark, score.finished, score.has_score, rounds=state.rounds, partners=state.partners
                )
            )
        only_here = [
            game
            for game in (known_games(session, ~Game.binned) if arriving else ())
            if self._theirs.games.get(game.id, {"binned": True})["binned"]
            and not (game.id in self.wanted and self.wanted[game.id].binned)
        ]
        duplicates = list(filter(None, find_duplicates(session, arriving, only_here)))
        rivals = {
            game.id: state_of(game)
            for game in each_game(session, [str(one.matches[0].id) for one in duplicates])
        }
        kept_once = sum(self._settle(one, rivals[str(one.matches[0].id)], closed) for one in duplicates)
        if kept_once:
            self._decisions.notes.append(
                f"Entered in both copies, and counted once: {counted(kept_once, 'game')}."
            )

    def _settle(self, duplicate: Duplicate, ours: GameState, closed: Collection[str]) -> bool:
        """Both games are kept, and one goes to the bin. Says whether that was done."""
        key, rivals = str(duplicate.game.id), [str(old.id) for old in duplicate.matches]
        theirs = self.wanted[key]
        can_go = duplicate.can_correct and not any(old.season_id in closed for old in duplicate.matches)
        choice: Choice | None
        if duplicate.certain:
            # Either copy must pick the same one: the fuller, and then the first.
            def rank(state: GameState, row: Row) -> Any:
                return not state.meeting_id, -len(state.rounds), row["created_at"], row["id"]

            first = rank(theirs, self._theirs.games[key]) < rank(ours, self._ours.games[rivals[0]])
            alike = duplicate.same_shape and duplicate.game.finished >= duplicate.matches[0].finished
            choice = "theirs" if first and alike and can_go else "ours"
        else:
            choices = ("ours", "theirs", "both") if can_go else ("ours", "both")
            choice = self._ask(
                f"{key}/twice" if key in self._here else key, ours, theirs, choices=choices, duplicate=True
            )
        if choice is None:
            self._hold(key)
            return False
        # The one that stays is stamped too. If the other copy chose the other way, that is then asked about.
        for one in (key, *rivals):
            self._decisions.settle("games", one, ["binned"])
        if choice == "ours":
            self._to_bin.add(key)
            self.memory[key] = rivals
        elif choice == "theirs":
            self._to_bin.update(rivals)
            self._replacing[key] = theirs if duplicate.certain else ours
            self.memory |= {rival: [key] for rival in rivals}
        return choice != "both"

    def store(self) -> tuple[list[str], list[tuple[str, str]]]:
        """Gives the new games in words, and each changed one as it was and as it is."""
        session = self._ours.session
        add_rows(session.connection(), self._new_rows())
        session.expire_all()
        with unstamped(session):
            for game in each_game(session, [key for key in self._here if key in self.wanted]):
                # A save that has just joined its history may not be the one that counts.
                if (
                    state_of(game) == self._here[game.id] == self.wanted[game.id]
                    and game.id not in self._answered
                ):
                    continue
                if game.id in self._answered:
                    change = record_change(
                        session, "settled", "Chose between two copies of this game", game=game
                    )
                else:
                    change = record_change(session, MERGE, "Brought up to date from another copy", game=game)
                apply_state(session, game, self.wanted[game.id], change)
        for game in each_game(session, sorted(self._to_bin)):
            # With its identity, it would keep its file's row out even when no game counts for that row.
            summary = "Put the game in the bin, since it was entered in both copies"
            change_game(session, game, MERGE, summary, binned=True, import_identity=None)
        new, updates = [], []
        for key, state in self.wanted.items():
            before = self._replacing.get(key) or self._here.get(key)
            if before is None and not (state.binned or key in self._to_bin):
                new.append(game_in_words(self._words.record(state)))
            elif before and before != state and key not in self._to_bin:
                updates.append((self._in_words(before, state), self._in_words(state, before)))
        return new, updates

    def _in_words(self, state: GameState, other: GameState) -> str:
        words, details = (
            game_in_words(self._words.record(state)),
            self._words.game(state, other)[len(state.places) :],
        )
        alike = words == game_in_words(self._words.record(other))
        return f"{words} ({', '.join(details)})" if alike else words + ", in the bin" * state.binned

    def _new_rows(self) -> Rows:
        """New games as the other copy has them, and for every game the saves and the log that this one lacks."""
        ours, theirs = self._ours, self._theirs
        rows: Rows = defaultdict(list)
        sides, seats = theirs.grouped("sides", "game_id"), theirs.grouped("seats", "side_id")
        taken = {
            name: {version[name] for version in ours.rows["round_versions"]} for name in ("id", "save_id")
        }
        for key, state in self.wanted.items():
            if key not in self._here:
                rows["games"].append(theirs.translated(theirs.games[key]))
                for side in sides[key]:
                    rows["sides"].append(side | (own := {"id": new_id()}))
                    for seat in seats[side["id"]]:
                        rows["seats"].append(theirs.translated(seat) | {"id": new_id(), "side_id": own["id"]})
            saves, known = (
                Counter(v["number"] for v in ours.versions[key]),
                {v["id"] for v in ours.versions[key]},
            )
            for version in sorted(theirs.versions[key], key=lambda version: version["serial"]):
                if version["id"] not in known and len(state.places) == len(sides[key]):
                    saves[version["number"]] += 1
                    place = {"version": saves[version["number"]], "serial": saves.total()}
                    rows["round_versions"].append(
                        version | place | {name: new_id() for name in taken if version[name] in taken[name]}
                    )
        return rows | self._new_log({version["change_id"] for version in rows["round_versions"]})

    def _new_log(self, needed: set[str]) -> Rows:
        ours, theirs = self._ours, self._theirs
        known, changes = {change["id"]: change for change in ours.rows["changes"]}, {}
        for change in theirs.rows["changes"]:
            key, held = change["id"], change["game_id"] in self._held
            if key not in known and (key in needed or not held):
                undo = None if change["kind"] == MERGE else theirs.translated(change["undo"])
                changes[key] = change | {"undo": undo, "game_id": None if held else change["game_id"]}
            elif key in known and later(ours.seen("changes", key), theirs.seen("changes", key)) == "theirs":
                values = {"undone": change["undone"], "undo": theirs.translated(change["undo"])}
                ours.session.connection().execute(update(Change).where(Change.id == key).values(values))
        answers = (row for row in theirs.rows["remembered"] if row["change_id"] in changes)
        return {
            "changes": list(changes.values()),
            "remembered": [
                row
                if row["topic"] in (SAME_RECORD, TWO_RECORDS)
                else row | {"value": theirs.translated(row["value"])}
                for row in answers
            ],
        }
