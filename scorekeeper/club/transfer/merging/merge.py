"""Adds another copy's games to this club, as when a stand-in hands the scores back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy.orm import Session

from scorekeeper.club.backups.all_games import game_in_words
from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.restoring import MovedOn
from scorekeeper.club.records.changes import record_change, remember, remembered
from scorekeeper.club.records.duplicates import Duplicate, Undecided, find_duplicates
from scorekeeper.club.records.known_games import KnownGame, known_games, mark_of
from scorekeeper.club.transfer.merging.additions import Additions
from scorekeeper.club.transfer.merging.comparing import State, our_state, outcomes
from scorekeeper.club.transfer.merging.matching import JOIN, Matching
from scorekeeper.club.transfer.merging.whole_club import WholeClub, this_club
from scorekeeper.game.names import tidy_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import quoted
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted
from scorekeeper.store.database import reading, writing

Choice = Literal["ours", "theirs", "both"]
Choices = Mapping[str, Choice]
"""Whose word holds in a conflict, by its `game_id`."""
_ANSWERS: dict[str, Choice] = {"skip": "ours", "correction": "theirs", "another": "both"}


@dataclass(frozen=True)
class Version:
    record: GameRecord
    binned: bool

    @property
    def score(self) -> GameScore:
        return score_game(self.record)

    @property
    def words(self) -> str:
        return game_in_words(self.record) + (", in the bin" if self.binned else "")


@dataclass(frozen=True)
class Conflict:
    """A game that was changed or entered in both copies, and what it would be by each one's word."""

    game_id: str
    ours: Version
    theirs: Version
    choices: tuple[Choice, ...] = ("ours", "theirs")

    @property
    def words(self) -> str:
        return (
            f"Conflict: a game was changed in both copies, and was left as it is. Here: {self.ours.words}. "
            f"In the file: {self.theirs.words}. Choose between them under More, then Backups."
        )


@dataclass(frozen=True)
class Merged:
    """`skipped` counts the file's games that changed nothing here, conflicts among them."""

    new_games: tuple[str, ...]
    updates: tuple[tuple[str, str], ...]
    skipped: int
    conflicts: tuple[Conflict, ...]
    notes: tuple[str, ...]
    unplaced_season: str | None
    """The name in the file of the one season that `season` would place."""
    revision: str

    @property
    def added(self) -> int:
        return len(self.new_games)

    @property
    def updated(self) -> int:
        return len(self.updates)

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that a person should read: conflicts, notes, and each game that was brought up to date."""
        updates = (f"Brought up to date: {before}. Now: {after}." for before, after in self.updates)
        return (*(conflict.words for conflict in self.conflicts), *self.notes, *updates)


def merge_club(
    other: OtherCopy,
    *,
    dry_run: bool = False,
    season: str | None = None,
    choices: Choices | None = None,
    revision: str | None = None,
    every: str | None = None,
) -> Merged:
    """All or nothing, after a backup. A conflict with no choice leaves its game as it is.

    If the file has games in exactly one season that this club lacks, they go to the one named `season`.
    With the `revision` of a dry run, it goes ahead only if nothing has been saved since.
    `every` answers for all likely duplicates, as an import's --changed does. If it is blank, one is refused.
    """
    with reading() if dry_run else writing() as session:
        join = _Merge(
            session, other, tidy_name(season) if season else None, choices or {}, _ANSWERS.get(every or "")
        )
        joined = join.outcome()
        if every is not None and (asked := [one for one in joined.conflicts if "both" in one.choices]):
            raise Undecided(
                f"The file's game ({asked[0].theirs.words}) is like one that is here already ({asked[0].ours.words}). "
                "Is it the same game, a correction, or another game?"
            )
        if not dry_run and (join.additions or any(join.memory.values())):
            if revision is not None and revision != joined.revision:
                raise MovedOn("Something was saved while you were looking, so nothing was added. Look again.")
            back_up("import")
            join.additions.store(session)
            summary = (
                f"Added {counted(joined.added, 'game')} from another copy, and updated {joined.updated:,}"
            )
            change = record_change(session, JOIN, summary)
            for topic, values in (join.memory | {"id": join.match.memory()}).items():
                remember(session, change, topic, values)
        return joined


class _Merge:
    def __init__(
        self, session: Session, other: OtherCopy, season: str | None, choices: Choices, every: Choice | None
    ) -> None:
        self.ours, self.theirs, self._choices = this_club(), WholeClub(other.club.rows()), choices
        self.match = Matching(self.ours, self.theirs, season, remembered(session, "id"))
        self.additions, self._every, self._kept_once = Additions(self.match), every, 0
        self._duplicates = self._find_duplicates(session)
        self.memory: dict[str, dict[str, str]] = {"duplicate": {}, "duplicate seen": {}}
        self._seen = remembered(session, "duplicate seen")
        self._new: list[str] = []
        self._updates: list[tuple[str, str]] = []
        self._conflicts: list[Conflict] = []
        self._closed: Counter[str] = Counter()
        self._notes = [
            f"The file's total disagreed with its rounds, which count: {g}." for g in other.recounted
        ]

    def _find_duplicates(self, session: Session) -> dict[str | None, Duplicate]:
        """Among the games that only one copy has. Those that were matched before are matched again."""
        theirs, earlier = self.theirs, remembered(session, "duplicate")
        known = {game.id: game for game in known_games(session) if game.id not in theirs.games}
        found: dict[str | None, Duplicate] = {}
        games = []
        for game_id in (game_id for game_id in theirs.in_order() if game_id not in self.ours.games):
            row, totals = theirs.games[game_id], [side["total"] for side in theirs.sides[game_id]]
            sides = (map(self.match.person, side) for side in theirs.credited(game_id))
            mark = mark_of(row["date"], sides, (total or 0 for total in totals))
            game = KnownGame(
                game_id, mark, row["finished"], None not in totals, rounds=theirs.record(game_id).rounds
            )
            if (twin := known.get(earlier.get(game_id))) and twin.now.sizes == mark.sizes:
                found[game_id] = Duplicate(game, [known.pop(twin.id)], twin.now.result == mark.result)
            else:
                games.append(game)
        duplicates = find_duplicates(session, games, list(known.values()))
        return found | {one.game.id: one for one in duplicates if one}

    def outcome(self) -> Merged:
        binned = [g for g, game in self.theirs.games.items() if game["binned"] and g in self.ours.games]
        games = [*self.theirs.in_order(), *binned]
        for game_id in games:
            if game_id in self.ours.games:
                self._compare(game_id)
            elif duplicate := self._duplicates.get(game_id):
                self._settle(game_id, duplicate)
            else:
                self._add(game_id)
        self.additions.add_attendance()
        return Merged(
            tuple(self._new),
            tuple(self._updates),
            len(games) - len(self._new) - len(self._updates),
            tuple(self._conflicts),
            (*self._general_notes(), *self._notes),
            self.match.unplaced[0] if len(self.match.unplaced) == 1 else None,
            self.ours.setting("revision"),
        )

    def _general_notes(self) -> list[str]:
        notes = [
            f"The season {quoted(name)} is closed, so {counted(games, 'game')} of it stayed out. "
            "Reopen it, and bring the file in again."
            for name, games in self._closed.items()
        ]
        if self._kept_once:
            notes.append(f"Entered in both copies, and kept once: {counted(self._kept_once, 'game')}.")
        return [*notes, *self.match.notes, *self.match.near_names()]

    def _is_closed(self, season_id: str) -> bool:
        season = self.ours.seasons.get(season_id)
        if season and season["closed"]:
            self._closed[season["name"]] += 1
        return bool(season and season["closed"])

    def _can_seat(self, game_id: str) -> bool:
        players = [self.match.person(player) for side in self.theirs.credited(game_id) for player in side]
        if len(set(players)) < len(players):
            words = game_in_words(self.theirs.record(game_id))
            self._notes.append(f"Left out, as two of its players are one person here: {words}.")
        return len(set(players)) == len(players)

    def _can_add(self, game_id: str) -> bool:
        return not self._is_closed(
            self.match.ids[self.theirs.games[game_id]["season_id"]]
        ) and self._can_seat(game_id)

    def _add(self, game_id: str) -> None:
        if not self._can_add(game_id):
            return
        self.additions.add_game(game_id)
        self._new.append(game_in_words(self.theirs.record(game_id)))

    def _compare(self, game_id: str) -> None:
        now = our_state(self.match, game_id)
        by_us, by_them = outcomes(self.match, game_id)
        if now == by_us == by_them or self._is_closed(self.ours.games[game_id]["season_id"]):
            return
        if by_them.seats != now.seats and not self._can_seat(game_id):
            return
        if len(self.ours.sides[game_id]) != len(self.theirs.sides[game_id]) and not self._can_reshape(
            game_id
        ):
            return
        choice = self._choices.get(game_id)
        if by_us != by_them and choice is None:
            self._conflicts.append(Conflict(game_id, self._version(by_us), self._version(by_them)))
            return
        state = by_them if choice == "theirs" else by_us
        self.additions.change_game(game_id, state, settled=by_us != by_them)
        if state != now:
            self._updates.append((self._version(now).words, self._version(state).words))

    def _can_reshape(self, game_id: str) -> bool:
        """One game's history can't hold rounds for two numbers of sides."""
        if saved := self.ours.versions[game_id]:
            words = game_in_words(self.theirs.record(game_id))
            self._notes.append(f"Left out, as this game has another number of sides here: {words}.")
        return not saved

    def _settle(self, game_id: str, duplicate: Duplicate) -> None:
        """What was settled holds until their game changes, or ours goes into the bin."""
        ids, binned = [old.id or "" for old in duplicate.matches], duplicate.matches[0].binned
        seen = self.theirs.games[game_id]["revision"] + " binned" * binned
        if self._seen.get(game_id) == seen:
            return
        choice = "ours" if duplicate.certain and not binned else self._choices.get(game_id, self._every)
        ours, theirs = Version(self.ours.record(ids[0]), binned), Version(self.theirs.record(game_id), False)
        if choice is None or (choice == "theirs" and not duplicate.can_correct):
            choices: tuple[Choice, ...] = (
                ("ours", "theirs", "both") if duplicate.can_correct else ("ours", "both")
            )
            self._conflicts.append(Conflict(game_id, ours, theirs, choices))
        elif choice == "both":
            self._add(game_id)
        elif choice == "ours":
            self._kept_once += 1
            self.memory["duplicate"][game_id], self.memory["duplicate seen"][game_id] = ids[0], seen
        elif not any(self._is_closed(old.season_id) for old in duplicate.matches) and self._can_add(game_id):
            self.additions.add_game(game_id, instead_of=ids)
            self._updates.append((ours.words, theirs.words))

    def _version(self, state: State) -> Version:
        rounds = tuple(tuple(map(Tally.from_data, tallies)) for tallies in state.rounds.values())
        sides = (
            tuple(self.match.name_of(player) for _, _, player, credited in side if credited)
            for side in state.seats
        )
        terms = state.terms
        record = GameRecord(self.match.rules_of(terms.rule_version_id), tuple(sides), rounds, date=state.date)
        given = tuple(total for total in terms.given_totals if total is not None)
        early = terms.stop_after is not None and len(rounds) >= terms.stop_after
        return Version(replace(record, totals=given or None, ended_early=early), terms.binned)
