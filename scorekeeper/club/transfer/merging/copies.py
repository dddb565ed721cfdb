"""One side of a merge: a copy's records and stamps, under this club's ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.store.rows import Row, Rows, club_tables, read_rows
from scorekeeper.store.stamps import ALL, HISTORY, is_shared, key_of

MERGE = "join"
"""The kind of change that a merge logs."""
TABLES = {table.name: table for table in club_tables() if table.name not in HISTORY}
"""Those of plain records, parents first."""
Records = dict[str, dict[str, Row]]
"""By table, and then by key."""


def read_records(session: Session) -> Records:
    run = session.connection().execute
    return _records({kind: list(map(dict, run(select(table)).mappings())) for kind, table in TABLES.items()})


def _records(rows: Rows) -> Records:
    keyed = {kind: {key_of(table, row): row for row in rows[kind]} for kind, table in TABLES.items()}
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
        self.records = _records({kind: self.translated(self.rows[kind]) for kind in TABLES})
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
        found = set[str]().union(*(stamps.get(field, ()) for field in (*(fields or stamps), ALL)))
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
