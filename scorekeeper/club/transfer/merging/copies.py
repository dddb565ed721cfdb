"""The two sides of a merge, each a copy's records and stamps under this club's ids, and what comes of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Table, UniqueConstraint, select
from sqlalchemy.orm import Session

from scorekeeper.game.words import counted, listed
from scorekeeper.store.rows import Row, add_rows, club_tables, read_rows
from scorekeeper.store.stamps import ALL, HISTORY, Field, is_shared, key_of, stamp

MERGE = "join"
"""The kind of change that a merge logs."""
TABLES = {table.name: table for table in club_tables() if table.name not in HISTORY}
"""Those of plain records, parents first."""
_CONSTRAINTS = [one for table in TABLES.values() for one in table.constraints]
UNIQUE = {one.table.name: one.columns.keys() for one in _CONSTRAINTS if isinstance(one, UniqueConstraint)}
"""The columns by which a record that was made in both copies is known."""
Records = dict[str, dict[str, Row]]
"""By table, and then by key."""


def read_records(session: Session) -> Records:
    return _records(lambda table: map(dict, session.connection().execute(select(table)).mappings()))


def _records(rows: Callable[[Table], Iterable[Row]]) -> Records:
    keyed = {kind: {key_of(table, row): row for row in rows(table)} for kind, table in TABLES.items()}
    return {kind: {key: row for key, row in keyed[kind].items() if is_shared(kind, key)} for kind in keyed}


class Copy:
    def __init__(self, session: Session) -> None:
        self.session, self.rows = session, read_rows(session.connection())
        self.games = {row["id"]: row for row in self.rows["games"]}
        self.versions = self.grouped("round_versions", "game_id")
        self._merges = {change["id"] for change in self.rows["changes"] if change["kind"] == MERGE}
        self.use_ids({})

    def use_ids(self, ids: Mapping[str, str]) -> None:
        """From here on, `records` and `stamps` go by these ids in place of the copy's own."""
        self.ids = ids
        self.records = _records(lambda table: self.translated(self.rows[table.name]))
        for key, wish in self.records["partner_wishes"].items():
            wish["player_id"], wish["other_id"] = key.split("/")
        self.stamps: dict[tuple[str, str], dict[str, set[str]]] = {}
        for row in self.rows["stamps"]:
            key = "/".join(sorted(self.translated(row["key"].split("/"))))
            self.stamps.setdefault((row["kind"], key), {}).setdefault(row["field"], set()).add(row["id"])

    def translated(self, value: Any) -> Any:
        """Ids are random, so one is known for what it is wherever it stands."""
        if isinstance(value, str):
            return self.ids.get(value, value)
        if isinstance(value, dict):
            return {self.translated(key): self.translated(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self.translated, value))
        return value

    def seen(self, kind: str, key: str, fields: Iterable[str] | None = None) -> set[str]:
        """The changes to these fields of a record, or to any, that this copy knows of."""
        stamps = self.stamps.get((kind, key), {})
        found = set[str]().union(*(stamps.get(name, ()) for name in (*(fields or stamps), ALL)))
        return found | self.stamps.get((ALL, ALL), {}).get(ALL, set()) if kind in TABLES else found

    def saves(self, game_id: str, number: int) -> set[str]:
        """A round's versions are its stamps, but for those by which a merge only said again which one counts."""
        versions = (one for one in self.versions[game_id] if one["change_id"] not in self._merges)
        return {version["id"] for version in versions if version["number"] == number}

    def grouped(self, table: str, parent: str) -> dict[str, list[Row]]:
        groups = defaultdict(list)
        for row in self.rows[table]:
            groups[row[parent]].append(row)
        return groups


def later(ours: set[str], theirs: set[str]) -> str | None:
    """The one rule: of two values, take the one whose copy has seen every change that the other has, and more."""
    return "ours" if ours > theirs else "theirs" if theirs > ours else None


class Question(NamedTuple):
    """`ours` and `theirs` are what it would be by each copy's word. A `duplicate` may have been entered twice."""

    key: str
    about: str
    ours: Sequence[str]
    theirs: Sequence[str]
    choices: Sequence[str] = ("ours", "theirs")
    duplicate: bool = False

    @property
    def words(self) -> str:
        return f"{self.about}. Here: {', '.join(self.ours)}. In the file: {', '.join(self.theirs)}."


@dataclass
class Merge:
    """`choices` are answers by their question's key, and `every` answers for all likely duplicates."""

    ours: Copy
    theirs: Copy
    revision: str
    choices: Mapping[str, str]
    every: str | None
    new_games: list[str] = field(default_factory=list)
    updates: list[tuple[str, str]] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    """The changes to all but games."""
    conflicts: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unplaced_season: str | None = None
    """The name of their one season with games, if the copies share none."""
    settled: set[Field] = field(default_factory=set)
    """What was decided here. It gets a new stamp, so the other copy takes it without asking again."""
    held: set[Field] = field(default_factory=set)
    """What was left as it is. Their stamps for it stay out, so it comes up again."""
    to_remember: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    must_log: bool = False

    @property
    def summary(self) -> str:
        """Blank if nothing changed."""
        changes = ("new game", self.new_games), ("changed game", self.updates), ("other change", self.others)
        parts = [counted(len(lines), what) for what, lines in changes if lines]
        return listed(parts) if parts else ""

    def later(self, kind: str, key: str, fields: Iterable[str] | None = None) -> str | None:
        return later(self.ours.seen(kind, key, fields), self.theirs.seen(kind, key, fields))

    def ask(self, question: Question) -> str | None:
        choice = self.choices.get(question.key, self.every if question.duplicate else None)
        if choice in question.choices:
            return choice
        self.conflicts.append(question)
        return None

    def settle(self, kind: str, key: str, fields: Iterable[str]) -> None:
        self.settled.update((kind, key, name) for name in fields)

    def hold(self, kind: str, key: str, fields: Iterable[str]) -> None:
        self.held.update((kind, key, name) for name in (*fields, ALL))
        self.settled -= self.held
        if kind != "games":
            self.held.add((ALL, ALL, ALL))

    def store_stamps(self) -> None:
        rows = [
            {"kind": kind, "key": key, "field": name, "id": one}
            for (kind, key), fields in self.theirs.stamps.items()
            for name, ids in fields.items()
            if (kind, key, name) not in self.held
            for one in ids - self.ours.stamps.get((kind, key), {}).get(name, set())
        ]
        add_rows(self.ours.session.connection(), {"stamps": rows})
        stamp(self.ours.session, self.settled)
