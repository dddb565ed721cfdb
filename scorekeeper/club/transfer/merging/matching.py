"""Finds the records that were made in both copies apart, such as a player typed into each."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial

from sqlalchemy import Table, UniqueConstraint

from scorekeeper.club.records.seasons import FIRST_SEASON
from scorekeeper.club.transfer.merging.copies import TABLES, Copy, Merge
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import quoted
from scorekeeper.store.models import new_id
from scorekeeper.store.rows import Row

SAME_RECORD = "id"
"""The topic under which a match is remembered, so that it outlasts a rename."""
TWO_RECORDS = "ids apart"
"""A match that one copy made lapses for good if the other, going by an older file, came to hold both records."""


def unique_columns(table: Table) -> list[str]:
    return next((one.columns.keys() for one in table.constraints if isinstance(one, UniqueConstraint)), [])


class Matching:
    """Puts their copy under this club's ids. No two of their records get the same."""

    def __init__(self, merge: Merge, season_name: str | None) -> None:
        ours, theirs = merge.ours, merge.theirs
        self._merge, self._ours, self._theirs = merge, ours, theirs
        self.ids: dict[str, str] = {}
        self._here, self._there = _every_id(ours), _every_id(theirs)
        known = _remembered(ours)
        pairs, apart = known | _remembered(theirs), _remembered(ours, TWO_RECORDS)
        lapsed = {pair for pair in pairs - apart if {*pair} <= self._here or {*pair} <= self._there}
        for one, other in sorted(pairs - apart - lapsed - _remembered(theirs, TWO_RECORDS)):
            self._match(one, other)
            self._match(other, one)
        renamed = self._place_season(season_name)
        for kind, table in TABLES.items():
            if columns := unique_columns(table):
                self._match_by(kind, partial(self._natural_key, columns))
        self._match_by("players", lambda row: map(name_key, (row["name"], *row["former_names"])))
        for key, version in theirs.records["rule_versions"].items():
            if ours.records["rule_versions"].get(key, version)["digest"] != version["digest"]:
                self.ids[key] = new_id()
        self.in_doubt = any(self.ids.get(one) != other and self.ids.get(other) != one for one, other in pairs)
        """Whether a game that came under a match that no longer holds may differ, though nobody changed it."""
        new = {
            one: other for one, other in self.ids.items() if (min(one, other), max(one, other)) not in known
        }
        merge.to_remember |= {
            SAME_RECORD: new,
            TWO_RECORDS: {f"{one}/{other}": other for one, other in lapsed},
        }
        merge.must_log = bool(new or lapsed)
        theirs.use_ids(self.ids)
        for key, name in renamed.items():
            theirs.records["seasons"][key] |= {"name": name, "name_key": name_key(name)}
            merge.settle("seasons", key, ["name"])

    def _natural_key(self, columns: list[str], row: Row) -> list[Hashable]:
        return [tuple(self.ids.get(row[name], row[name]) for name in columns)]

    def _match(self, theirs: str, ours: str) -> None:
        only_there, only_here = theirs not in self._here, ours not in self._there
        if only_there and only_here and theirs in self._there and ours in self._here:
            self.ids[theirs] = ours
            self._here.add(theirs)
            self._there.add(ours)

    def _unmatched(self, kind: str) -> tuple[list[Row], list[Row]]:
        ours = [row for key, row in self._ours.records[kind].items() if key not in self._there]
        return ours, [row for key, row in self._theirs.records[kind].items() if key not in self._here]

    def _match_by(self, kind: str, keys: Callable[[Row], Iterable[Hashable]]) -> None:
        ours, theirs = self._unmatched(kind)
        holders: dict[Hashable, set[str]] = {}
        for row in ours:
            for key in keys(row):
                holders.setdefault(key, set()).add(row["id"])
        for row in theirs:
            if len(found := set[str]().union(*(holders.get(key, ()) for key in keys(row)))) == 1:
                self._match(row["id"], found.pop())

    def _place_season(self, name: str | None) -> dict[str, str]:
        """Where the copies share no season. Gives the name that the person chose for theirs, by its id here."""
        (ours, theirs), seasons = self._unmatched("seasons"), self._theirs.records["seasons"]
        if len(theirs) < len(seasons):
            return {}
        played = {game["season_id"] for game in self._theirs.games.values() if not game["binned"]}
        here: Row | None
        if len(played) == 1:
            self._merge.unplaced_season = (season := seasons[played.pop()])["name"]
            if name and name_key(name) not in {other["name_key"] for other in theirs}:
                here = next(
                    (one for one in ours if one["name_key"] == name_key(name)), season | {"name": name}
                )
                self._put_into(here, season)
                return {here["id"]: here["name"]}
        # An empty install gives its season a name that nobody chose, so that is the other copy's current one.
        here, there = (
            next((s for s in rows if s["current"] and not s["closed"]), None) for rows in (ours, theirs)
        )
        namesakes = {season["name_key"] for season in ours} & {season["name_key"] for season in theirs}
        if here and there and there["name"] == FIRST_SEASON != here["name"] and len(theirs) == 1:
            self._put_into(here, there)
        elif here and there and here["name"] == FIRST_SEASON and len(ours) == 1 and not namesakes:
            self._match(there["id"], here["id"])
        return {}

    def _put_into(self, here: Row, there: Row) -> None:
        self._merge.notes.append(
            f"Games of the file's {quoted(there['name'])} go into {quoted(here['name'])}."
        )
        self._match(there["id"], here["id"])


def _every_id(copy: Copy) -> set[str]:
    """With those of records that were removed."""
    return {key for records in copy.records.values() for key in records} | {key for _, key in copy.stamps}


def _remembered(copy: Copy, topic: str = SAME_RECORD) -> set[tuple[str, str]]:
    rows = (row for row in copy.rows["remembered"] if row["topic"] == topic)
    pairs = ((row["key"].partition("/")[0], str(value)) for row in rows for value in row["value"])
    return {(min(pair), max(pair)) for pair in pairs}
