"""Finds the records that were made in both copies apart, such as a player typed into each."""

from collections.abc import Callable, Hashable, Iterable

from scorekeeper.club.records.seasons import FIRST_SEASON
from scorekeeper.club.transfer.merging.copies import UNIQUE, Copy, Merge
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import quoted
from scorekeeper.store.models import new_id
from scorekeeper.store.rows import Row

SAME_RECORD = "id"
"""The topic under which a match is remembered, so that it outlasts a rename."""
TWO_RECORDS = "ids apart"
"""A match that one copy made lapses for good if the other, going by an older file, came to hold both records."""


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
        for kind in UNIQUE:
            self._match_by(
                kind, lambda kind, row: [tuple(self.ids.get(row[c], row[c]) for c in UNIQUE[kind])]
            )
        self._match_by("players", lambda _, row: map(name_key, (row["name"], *row["former_names"])))
        for key, version in theirs.records["rule_versions"].items():
            if ours.records["rule_versions"].get(key, version)["digest"] != version["digest"]:
                self.ids[key] = new_id()
        self.in_doubt = any(self.ids.get(one) != other and self.ids.get(other) != one for one, other in pairs)
        """Whether a game that came under a match that no longer holds may differ, though nobody changed it."""
        new = {one: other for one, other in self.ids.items() if tuple(sorted((one, other))) not in known}
        merge.to_remember[SAME_RECORD] = new
        merge.to_remember[TWO_RECORDS] = {f"{one}/{other}": other for one, other in lapsed}
        merge.must_log = bool(new or lapsed)
        theirs.use_ids(self.ids)
        for key, name in renamed.items():
            theirs.records["seasons"][key] |= {"name": name, "name_key": name_key(name)}
            merge.settle("seasons", key, ["name"])

    def _match(self, theirs: str, ours: str) -> None:
        only_there, only_here = theirs not in self._here, ours not in self._there
        if only_there and only_here and theirs in self._there and ours in self._here:
            self.ids[theirs] = ours
            self._here.add(theirs)
            self._there.add(ours)

    def _unmatched(self, kind: str) -> tuple[list[Row], list[Row]]:
        ours = [row for key, row in self._ours.records[kind].items() if key not in self._there]
        return ours, [row for key, row in self._theirs.records[kind].items() if key not in self._here]

    def _match_by(self, kind: str, keys: Callable[[str, Row], Iterable[Hashable]]) -> None:
        ours, theirs = self._unmatched(kind)
        holders: dict[Hashable, set[str]] = {}
        for row in ours:
            for key in keys(kind, row):
                holders.setdefault(key, set()).add(row["id"])
        for row in theirs:
            if len(found := {one for key in keys(kind, row) for one in holders.get(key, ())}) == 1:
                self._match(row["id"], found.pop())

    def _place_season(self, name: str | None) -> dict[str, str]:
        """Where the copies share no season. Gives the name that the person chose for theirs, by its id here."""
        (ours, theirs), seasons = self._unmatched("seasons"), self._theirs.records["seasons"]
        if len(theirs) < len(seasons):
            return {}
        played = {game["season_id"] for game in self._theirs.games.values() if not game["binned"]}
        if len(played) == 1:
            self._merge.unplaced_season = (season := seasons[played.pop()])["name"]
            if name and name_key(name) not in {other["name_key"] for other in theirs}:
                home = {one["name_key"]: one for one in ours}.get(name_key(name), season | {"name": name})
                self._put_into(home, season)
                return {home["id"]: home["name"]}
        # An empty install gives its season a name that nobody chose, so that is the other copy's current one.
        here = next((one for one in ours if one["current"] and not one["closed"]), None)
        there = next((one for one in theirs if one["current"] and not one["closed"]), None)
        namesakes = {season["name_key"] for season in ours} & {season["name_key"] for season in theirs}
        if here and there and there["name"] == FIRST_SEASON != here["name"] and len(theirs) == 1:
            self._put_into(here, there)
        elif here and there and here["name"] == FIRST_SEASON and len(ours) == 1 and not namesakes:
            self._match(there["id"], here["id"])
        return {}

    def _put_into(self, here: Row, there: Row) -> None:
        old, new = quoted(there["name"]), quoted(here["name"])
        self._merge.notes.append(f"Games of the file's {old} go into {new}.")
        self._match(there["id"], here["id"])


def _every_id(copy: Copy) -> set[str]:
    """With those of records that were removed."""
    return {key for records in copy.records.values() for key in records} | {key for _, key in copy.stamps}


def _remembered(copy: Copy, topic: str = SAME_RECORD) -> set[tuple[str, str]]:
    rows = (row for row in copy.rows["remembered"] if row["topic"] == topic)
    pairs = ((row["key"].partition("/")[0], str(value)) for row in rows for value in row["value"])
    return {(min(pair), max(pair)) for pair in pairs}
