"""Merges the games: those that both copies hold field by field and round by round, and new ones whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import update

from scorekeeper.club.backups.all_games import each_game
from scorekeeper.club.records.changes import record_change, remembered
from scorekeeper.club.records.duplicates import Duplicate, find_duplicates
from scorekeeper.club.records.game_state import GameState
from scorekeeper.club.records.games import apply_state, change_game, state_of
from scorekeeper.club.records.known_games import arriving, known_games
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.transfer.merging.copies import MERGE, Copy, Merge, Question, later
from scorekeeper.club.transfer.merging.matching import SAME_RECORD, TWO_RECORDS
from scorekeeper.club.transfer.merging.wording import Wording
from scorekeeper.game.refusal import quoted
from scorekeeper.game.words import counted
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Change, Game, new_id
from scorekeeper.store.rows import Rows, add_rows
from scorekeeper.store.stamps import unstamped

_ENTERED_TWICE = "entered twice"
"""The topic under which a game that went to the bin as a duplicate remembers those that count in its place."""
_FIELDS = [field.name for field in fields(GameState) if field.name != "rounds"]
_DECIDED_AS_ONE = ("season_id", "date", "meeting_id", "sitting", "table_number")


def _terms(state: GameState) -> object:
    """What decides how a game's rounds count."""
    return state.rule_version_id, state.stop_after, state.binned, state.totals, state.partners, _sides(state)


def _sides(state: GameState) -> object:
    return len(state.places), {len(sides) for sides in state.partners or ()}


def _states(copy: Copy, keys: Sequence[str]) -> dict[str, GameState]:
    games = each_game(copy.session, keys)
    return {game.id: GameState(**copy.translated(vars(state_of(game)))) for game in games}


class GameMerge:
    def __init__(self, merge: Merge, words: Wording, *, compare_all: bool) -> None:
        ours, theirs = merge.ours, merge.theirs
        self._merge, self._ours, self._theirs, self._words = merge, ours, theirs, words
        differing = [
            key
            for key, row in sorted(theirs.games.items(), key=lambda game: game[1]["created_at"])
            if compare_all
            or row["revision"] != ours.games.get(key, {}).get("revision")
            or ours.stamps.get(("games", key)) != theirs.stamps.get(("games", key))
        ]
        self._here, self._there = _states(ours, differing), _states(theirs, differing)
        self._answered: set[str] = set()
        self._replacing: dict[str, GameState] = {}
        self._giving_way = merge.to_remember[_ENTERED_TWICE]
        self.wanted = {key: state for key, state in self._there.items() if key not in self._here}
        in_place_of = remembered(ours.session, _ENTERED_TWICE)
        for key in self._here:
            self._compare(key, in_place_of.get(key) or [])

    def _hold(self, key: str) -> None:
        self.wanted.pop(key, None)
        self._giving_way.pop(key, None)
        self._merge.hold("games", key, Game.__table__.columns.keys() + _FIELDS)

    def _ask(self, key: str, ours: GameState, theirs: GameState, **more: Any) -> str | None:
        about = f"A game of {day(ours.date)}" if ours.date else "A game with no date"
        lines = self._words.game(ours, theirs), self._words.game(theirs, ours)
        return self._merge.ask(Question(key, about, *lines, **more))

    def _compare(self, key: str, in_its_place: list[str]) -> None:
        here, there = self._here[key], self._there[key]
        by_us, by_them = self._combined(key, in_doubt=here), self._combined(key, in_doubt=there)
        # It went to the bin for a game that has since gone there too, so now neither would count.
        gone_too = any(self._ours.games.get(other, {}).get("binned") for other in in_its_place)
        if lapsed := gone_too and here.binned and not there.binned:
            self._giving_way[key] = []
        if lapsed or not (by_us and by_them):
            by_us, by_them = here, there
        choice = "ours" if by_us == by_them else self._ask(key, by_us, by_them, duplicate=lapsed)
        self.wanted[key] = state = by_them if choice == "theirs" else by_us
        if choice is None:
            self._hold(key)
        elif _sides(state) != _sides(here) and self._ours.versions[key]:
            words = self._words.result(there)
            self._merge.notes.append(f"Left out, as this game has another number of sides here: {words}.")
            self._hold(key)
        elif by_us != by_them:
            self._answered.add(key)
            self._merge.settle("games", key, (one for one in _FIELDS if vars(here)[one] != vars(there)[one]))

    def _combined(self, key: str, in_doubt: GameState) -> GameState | None:
        """Each field and round from the copy that changed it last. None if those don't make one game."""
        here, there = self._here[key], self._there[key]
        source, values, rounds = {"ours": here, "theirs": there, None: in_doubt}, {}, []
        for name in _FIELDS:
            choice = self._merge.later("games", key, _DECIDED_AS_ONE if name in _DECIDED_AS_ONE else [name])
            values[name] = getattr(source[choice], name)
        for at in range(max(len(here.rounds), len(there.rounds))):
            choice = later(self._ours.saves(key, at + 1), self._theirs.saves(key, at + 1))
            rounds.append(source[choice].rounds[at : at + 1])
        state = GameState(**values, rounds=sum(rounds, ()))
        # Rounds that were played on one copy's terms can't be counted on the other's without asking.
        as_played = any((_terms(state), state.rounds) == (_terms(one), one.rounds) for one in (here, there))
        has_gap = not all(rounds[: len(state.rounds)])
        return None if has_gap or (_terms(here) != _terms(there) and not as_played) else state

    def seasons_with_news(self) -> set[str]:
        """Those whose games, once merged, are not as the other copy has them."""
        only_here = (row for key, row in self._ours.games.items() if key not in self._theirs.games)
        seasons = {row["season_id"] for row in only_here if not row["binned"]}
        for key, here in self._here.items():
            if (state := self.wanted.get(key, here)) != self._there[key]:
                seasons |= {state.season_id, self._there[key].season_id}
        return seasons

    def leave_alone(self, closed: set[str]) -> None:
        left_out = Counter[str]()
        for key, state in list(self.wanted.items()):
            here = self._here.get(key)
            seasons = closed & {one.season_id for one in (here, state) if one and not one.binned}
            if seasons and state != here:
                left_out[min(seasons)] += 1
                self._hold(key)
        for season, games in left_out.items():
            said = f"The season {quoted(self._words.name(season))} is closed, so {counted(games, 'game')}"
            self._merge.notes.append(f"{said} of it stayed out. Reopen it, and merge again.")

    def count_each_once(self, closed: Collection[str]) -> None:
        """The games that come to count here are compared with those that count only here."""
        session, roster, games = self._ours.session, Roster(self._ours.session), []
        for key, state in self.wanted.items():
            if not state.binned and (key not in self._here or self._here[key].binned):
                record = state.record(self._words.rules(state.rule_version_id), state.credited, key)
                games.append(arriving(record, lambda one: roster.by_id(one).id))
        others = {key for key, row in self._theirs.games.items() if not row["binned"]}
        others |= {key for key, state in self.wanted.items() if state.binned}
        only_here = [old for old in known_games(session, ~Game.binned) if old.id not in others]
        duplicates = list(filter(None, find_duplicates(session, games, only_here)))
        rivals = _states(self._ours, [one.matches[0].id for one in duplicates])
        if once := sum(self._settle(one, rivals[one.matches[0].id], closed) for one in duplicates):
            self._merge.notes.append(f"Entered in both copies, and counted once: {counted(once, 'game')}.")

    def _settle(self, duplicate: Duplicate, ours: GameState, closed: Collection[str]) -> bool:
        """Both games are kept, and one goes to the bin. Says whether that was done."""
        key, rivals = duplicate.game.id, [old.id for old in duplicate.matches]
        theirs = self.wanted[key]
        can_go = duplicate.can_correct and not any(old.season_id in closed for old in duplicate.matches)
        if duplicate.certain:
            # Either copy must pick the same one: the fuller, and then the first.
            pair = (theirs, self._theirs.games[key]), (ours, self._ours.games[rivals[0]])
            ranks = [(not s.meeting_id, -len(s.rounds), row["created_at"], row["id"]) for s, row in pair]
            alike = duplicate.same_shape and duplicate.game.finished >= duplicate.matches[0].finished
            choice: str | None = "theirs" if ranks[0] < ranks[1] and alike and can_go else "ours"
        else:
            choices = ("ours", "theirs", "both") if can_go else ("ours", "both")
            question = f"{key}/twice" if key in self._here else key
            choice = self._ask(question, ours, theirs, choices=choices, duplicate=True)
        if choice is None:
            self._hold(key)
            return False
        # The one that stays is stamped too. If the other copy chose the other way, that is then asked about.
        for one in (key, *rivals):
            self._merge.settle("games", one, ["binned"])
        if choice == "ours":
            self._giving_way[key] = rivals
        elif choice == "theirs":
            self._replacing[key] = theirs if duplicate.certain else ours
            self._giving_way |= {rival: [key] for rival in rivals}
        return choice != "both"

    def store(self) -> None:
        session, to_bin = self._ours.session, {key for key, others in self._giving_way.items() if others}
        add_rows(session.connection(), self._with_log(self._new_rows()))
        session.expire_all()
        with unstamped(session):
            for game in each_game(session, [key for key in self._here if key in self.wanted]):
                if game.id in self._answered:
                    kind, summary = "settled", "Chose between two copies of this game"
                # A save that has just joined its history may not be the one that counts.
                elif not state_of(game) == self._here[game.id] == self.wanted[game.id]:
                    kind, summary = MERGE, "Brought up to date from another copy"
                else:
                    continue
                change = record_change(session, kind, summary, game=game)
                apply_state(session, game, self.wanted[game.id], change)
        for game in each_game(session, sorted(to_bin)):
            # With its identity, it would keep its file's row out even when no game counts for that row.
            summary = "Put the game in the bin, since it was entered in both copies"
            change_game(session, game, MERGE, summary, binned=True, import_identity=None)
        result = self._words.result
        for key, state in self.wanted.items():
            before = self._replacing.get(key) or self._here.get(key)
            if before is None and not (state.binned or key in to_bin):
                self._merge.new_games.append(result(state))
            elif before and before != state and key not in to_bin:
                self._merge.updates.append((result(before, state), result(state, before)))
        self._merge.must_log |= not self.wanted.keys() <= self._ours.games.keys()

    def _new_rows(self) -> Rows:
        """New games as the other copy has them, and for every game the saves that this one lacks."""
        ours, theirs = self._ours, self._theirs
        rows: Rows = defaultdict(list)
        sides, seats = theirs.grouped("sides", "game_id"), theirs.grouped("seats", "side_id")
        taken = {name: {one[name] for one in ours.rows["round_versions"]} for name in ("id", "save_id")}
        for key, state in self.wanted.items():
            if key not in self._here:
                rows["games"].append(theirs.translated(theirs.games[key]))
                for side in sides[key]:
                    rows["sides"].append(side | {"id": (side_id := new_id())})
                    for seat in seats[side["id"]]:
                        rows["seats"].append(theirs.translated(seat) | {"id": new_id(), "side_id": side_id})
            known = {version["id"]: version["number"] for version in ours.versions[key]}
            saves = Counter(known.values())
            for version in sorted(theirs.versions[key], key=lambda version: version["serial"]):
                if version["id"] not in known and len(state.places) == len(sides[key]):
                    saves[version["number"]] += 1
                    own = {name: new_id() for name in taken if version[name] in taken[name]}
                    place = {"version": saves[version["number"]], "serial": saves.total()}
                    rows["round_versions"].append(version | own | place)
        return rows

    def _with_log(self, rows: Rows) -> Rows:
        """Adds the changes that this copy lacks, and what they remember."""
        theirs, needed = self._theirs, {version["change_id"] for version in rows["round_versions"]}
        known, changes = {change["id"] for change in self._ours.rows["changes"]}, {}
        for change in theirs.rows["changes"]:
            key, held = change["id"], ("games", change["game_id"], "id") in self._merge.held
            if key not in known and (key in needed or not held):
                undo = None if change["kind"] == MERGE else theirs.translated(change["undo"])
                changes[key] = change | {"undo": undo, "game_id": None if held else change["game_id"]}
            elif key in known and self._merge.later("changes", key) == "theirs":
                values = {"undone": change["undone"], "undo": theirs.translated(change["undo"])}
                self._ours.session.connection().execute(update(Change).where(Change.id == key).values(values))
        for row in (row for row in theirs.rows["remembered"] if row["change_id"] in changes):
            own_ids = row["topic"] in (SAME_RECORD, TWO_RECORDS)
            rows["remembered"].append(row if own_ids else row | {"value": theirs.translated(row["value"])})
        return rows | {"changes": list(changes.values())}
