"""Merges every table of plain records, column by column, from what the models say of it."""

import datetime
from collections.abc import Collection, Iterator
from itertools import count

from sqlalchemy import ColumnElement, and_, delete, update

from scorekeeper.club.records.seasons import FIRST_SEASON
from scorekeeper.club.transfer.merging.copies import TABLES, UNIQUE, Copy, Merge, Question, Records
from scorekeeper.club.transfer.merging.wording import Wording, fields_of
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import quoted
from scorekeeper.store.models import new_id
from scorekeeper.store.rows import Row, add_rows
from scorekeeper.store.stamps import ALL, default_of

_CLOSING = ("closed", "final")


class RecordMerge:
    def __init__(self, merge: Merge) -> None:
        ours, theirs = merge.ours, merge.theirs
        self._merge, self._ours, self._theirs = merge, ours, theirs
        self._words = Wording(theirs.records, ours.records)
        self._made_apart = set(theirs.ids.values())
        self.merged: Records = {kind: {} for kind in TABLES}
        self.clashes: list[tuple[str, str, str]] = []
        """A table, a record that needs another name or date, and the record that has it."""
        self.removed_meetings: set[str] = set()
        """They are kept until it is known whether a game or a check mark still needs them."""
        for kind in TABLES:
            here, there = ours.records[kind], theirs.records[kind]
            for key in here | there:
                if key in here and key in there:
                    self.merged[kind][key] = self._both(kind, key, here[key], there[key])
                elif (stays := self._stays(kind, key, here.get(key), there.get(key))) or kind == "meetings":
                    self.merged[kind][key] = dict(here.get(key) or there[key])
                    self.removed_meetings |= set() if stays else {key}

    def _stays(self, kind: str, key: str, here: Row | None, there: Row | None) -> bool:
        """Of a record that one copy lacks: it is new, unless that copy has a stamp for it, and so removed it."""
        if (kind, key) not in (self._theirs if here else self._ours).stamps:
            return True
        field, group = [*fields_of(kind)][-1], [ALL, *TABLES[kind].columns.keys()]
        choice = self._merge.later(kind, key) or self._ask(kind, key, field, group)
        return bool(there if choice == "theirs" else here)

    def _both(self, kind: str, key: str, here: Row, there: Row) -> Row:
        row = dict(here)
        for field, group in fields_of(kind).items():
            if all(here[name] == there[name] for name in group):
                continue
            choice = self._merge.later(kind, key, group)
            if not choice and (choice := self._obvious(kind, key, field, here, there)):
                self._merge.settle(kind, key, group[1:])
            choice = choice or self._ask(kind, key, field, group)
            winner, loser = (there, here) if choice == "theirs" else (here, there)
            row |= {name: winner[name] for name in group}
            for name in group[1:]:
                if choice and (kind, key, name) in self._merge.settled and isinstance(row[name], list):
                    # What gave way is still known, as a former name or an earlier version.
                    known = dict.fromkeys([*winner[name], *loser[name], loser[field]])
                    row[name] = [one for one in known if name_key(one) != name_key(row[field])]
        return row

    def _obvious(self, kind: str, key: str, field: str, here: Row, there: Row) -> str | None:
        """Differences that are not worth a question. Each comes out the same from either side."""

        def weight(copy: Copy, row: Row, other: Row) -> object:
            value = row[field]
            if isinstance(value, datetime.datetime):
                return value < other[field]
            if field == "name" and name_key(value) == name_key(other[field]):
                return not (value.isupper() or value.islower()), value, row.get("former_names")
            if field == "name":
                former = map(name_key, row.get("former_names", ()))
                return value != FIRST_SEASON, name_key(other[field]) in former
            if field == "version_id":
                return value == other[field] and row["former_version_ids"]
            chosen = field in copy.stamps.get((kind, key), ()) or value != default_of(TABLES[kind].c[field])
            return chosen or key not in self._made_apart

        ours, theirs = str(weight(self._ours, here, there)), str(weight(self._theirs, there, here))
        return None if ours == theirs else "ours" if ours > theirs else "theirs"

    def _ask(self, kind: str, key: str, field: str, group: list[str]) -> str | None:
        here, there = (copy.records[kind].get(key) for copy in (self._ours, self._theirs))
        lines = self._words.lines(field, here, there), self._words.lines(field, there, here)
        about = self._words.about(kind, key, field)
        choice = self._merge.ask(Question(f"{kind}/{key}/{field}", about, *lines))
        (self._merge.settle if choice else self._merge.hold)(kind, key, group)
        return choice

    def keep_closed_seasons_final(self, with_news: Collection[str]) -> set[str]:
        """A season closes only on what its closer saw. Gives those whose games must not change."""
        locked = set()
        for key, here in self._ours.records["seasons"].items():
            row, there = self.merged["seasons"][key], self._theirs.records["seasons"].get(key, here)
            settings = [name for name in row if name not in (*_CLOSING, "current", "created_at")]
            seen = self._merge.later("seasons", key, _CLOSING)
            closed_there = row["closed"] and (seen == "theirs" or not here["closed"])
            name = quoted(here["name"])
            if closed_there and (key in with_news or any(row[one] != there[one] for one in settings)):
                self._keep(key, _CLOSING)
                self._merge.notes.append(
                    f"The other copy closed {name} without some of what is here, so that closing stayed out. "
                    "Reopen it there, and merge this copy into that one."
                )
            elif closed_there:
                continue
            if row["closed"]:
                locked.add(key)
                if any(row[one] != here[one] for one in settings):
                    self._keep(key, settings)
                    self._merge.notes.append(
                        f"The season {name} is closed, so its settings stayed as they are. Reopen it, and merge again."
                    )
        self._one_current_season()
        return locked

    def _keep(self, season_id: str, fields: Collection[str]) -> None:
        here = self._ours.records["seasons"][season_id]
        self.merged["seasons"][season_id] |= {one: here[one] for one in fields}
        self._merge.hold("seasons", season_id, fields)

    def _one_current_season(self) -> None:
        seasons = sorted(self.merged["seasons"].values(), key=lambda row: (row["created_at"], row["id"]))
        current = [row for row in seasons if row["current"] and not row["closed"]]
        choice: str | None = "ours"
        if len(current) > 1:
            current.sort(key=lambda row: not self._ours.records["seasons"].get(row["id"], {}).get("current"))
            ours, theirs = (current[0]["name"],), (current[1]["name"],)
            choice = self._merge.ask(Question("current season", "The season for new games", ours, theirs))
        wanted = current[choice == "theirs" :][:1] or [row for row in seasons if not row["closed"]][-1:]
        for row in seasons if wanted else ():
            if row["current"] != (row in wanted) or (choice and len(current) > 1 and row in wanted):
                row["current"] = row in wanted
                (self._merge.settle if choice else self._merge.hold)("seasons", row["id"], ["current"])

    def store(self) -> None:
        connection, spare_days = self._ours.session.connection(), count(1)

        def set_aside(row: Row, name: str) -> Row:
            """Out of the way of a unique key, for now."""
            is_date = isinstance(row[name], datetime.date)
            return {name: datetime.date.fromordinal(next(spare_days)) if is_date else new_id()}

        for kind, table in TABLES.items():
            before, after = self._ours.records[kind], self.merged[kind]
            if unique := UNIQUE.get(kind):
                for key in self._find_clashes(kind, unique):
                    after[key] |= set_aside(after[key], unique[-1])
                # Two records may have swapped names.
                for key, row in before.items():
                    if key in after and any(after[key][name] != row[name] for name in unique):
                        aside = update(table).values(set_aside(row, unique[-1]))
                        connection.execute(aside.where(_is(kind, row)))
            add_rows(connection, {kind: [after[key] for key in after if key not in before]})
            for key, row in before.items():
                if after.get(key) != row:
                    statement = update(table).values(after[key]) if key in after else delete(table)
                    connection.execute(statement.where(_is(kind, row)))

    def _find_clashes(self, kind: str, unique: list[str]) -> Iterator[str]:
        """A name stays with whoever has it here. Of two meetings on a date, either copy keeps the same one."""
        before, after = self._ours.records[kind], self.merged[kind]

        def claim(key: str) -> tuple[bool, str]:
            is_new = any(before.get(key, {}).get(name) != after[key][name] for name in unique)
            return (key in self.removed_meetings if kind == "meetings" else is_new), key

        holders: dict[object, str] = {}
        for key in sorted(after, key=claim):
            if (holder := holders.setdefault(tuple(after[key][name] for name in unique), key)) != key:
                self.clashes.append((kind, key, holder))
                yield key


def _is(kind: str, row: Row) -> ColumnElement[bool]:
    return and_(*(column == row[column.name] for column in TABLES[kind].primary_key))
