"""Which of another copy's players, seasons, rules and meetings are which of this club's."""

from collections import defaultdict
from itertools import count
from typing import Any

from scorekeeper.club.records.final import final_with_ids
from scorekeeper.club.records.seasons import FIRST_SEASON
from scorekeeper.club.transfer.merging.whole_club import WholeClub
from scorekeeper.game import limits
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import quoted
from scorekeeper.game.rules import Rules
from scorekeeper.league.near_names import similar_names
from scorekeeper.store.models import new_id
from scorekeeper.store.rows import Row, Rows

JOIN = "join"
"""The kind of change that a join logs."""
_NEAR_NAMES_SOUGHT = 100


class Matching:
    """`ids` gives this club's id for each of theirs. What this club lacks is added only once it is needed."""

    def __init__(
        self, ours: WholeClub, theirs: WholeClub, season_name: str | None, before: dict[str, str]
    ) -> None:
        self.ours, self.theirs = ours, theirs
        self.ids: dict[str, str] = {}
        self.new: Rows = defaultdict(list)
        self.notes: list[str] = []
        self.unplaced: list[str] = []
        """The names of their seasons that only a guess, or the person, can place here."""
        self._lacking: dict[str, tuple[str, Row]] = {}
        self._to_say: dict[str, str] = {}
        self._used: set[str] = set()
        self._before = before
        self._match_players()
        self._match_rules()
        self._match_seasons(season_name)
        self._match_meetings()

    def bring(self, value: Any) -> Any:
        """Any row or value of theirs with this club's ids in it, adding whatever those need."""
        if isinstance(value, dict):
            return {key: self.bring(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.bring(inner) for inner in value]
        if not isinstance(value, str) or value not in self.ids:
            return value
        self._used.add(value)
        if note := self._to_say.pop(value, None):
            self.notes.append(note)
        if lacking := self._lacking.pop(self.ids[value], None):
            table, row = lacking
            self.new[table].append(row)
            self.bring(row.get("season_id"))
        return self.ids[value]

    def memory(self) -> dict[str, str]:
        return {old: self.ids[old] for old in sorted(self._used) if self.ids[old] != old}

    def person(self, their_id: str) -> str:
        player = self.ids[their_id]
        return self.ours.person(player) if player in self.ours.players else player

    def name_of(self, player_id: str) -> str:
        """Of a player here, or of one who would be added."""
        club = self.ours if player_id in self.ours.players else self.theirs
        return str(club.players[club.person(player_id)]["name"])

    def rules_of(self, version_id: str) -> Rules:
        """Of a version here, or of one that would be added."""
        if version_id in self.ours.rules:
            return self.ours.rules[version_id]
        return next(rules for old, rules in self.theirs.rules.items() if self.ids[old] == version_id)

    def near_names(self) -> list[str]:
        names = {p["id"]: p["name"] for p in self.ours.players.values() if not p["merged_into_id"]}
        return [
            f"{player['name']} is new here. If that is {names[near[0]]}, merge the two on the players page."
            for player in self.new["players"][:_NEAR_NAMES_SOUGHT]
            if (near := similar_names(player["name"], names))
        ]

    def _known(self, their_id: str, here: dict[str, Row]) -> str | None:
        return next((ours for ours in (their_id, self._before.get(their_id)) if ours in here), None)

    def _add(self, table: str, row: Row, **changes: Any) -> None:
        ours = row | changes
        self.ids[row["id"]], self._lacking[ours["id"]] = ours["id"], (table, ours)

    def _match_players(self) -> None:
        ours, theirs = self.ours, self.theirs
        for player_id, player in theirs.players.items():
            if known := self._known(player_id, ours.players):
                self.ids[player_id] = known
                if ours.players[known]["name"] in player["former_names"]:
                    old = ours.players[known]["name"]
                    self._to_say[player_id] = (
                        f"The file calls {old} {player['name']}. The name here was kept."
                    )
        for player_id in list(self.ids):
            self.ids.setdefault(theirs.person(player_id), self.ids[player_id])
        self._match_names()
        taken = {player["name_key"] for player in ours.players.values()}
        for player_id, player in theirs.players.items():
            if player_id not in self.ids and not player["merged_into_id"]:
                name = _unused(player["name"], taken)
                self._add("players", player, name=name, name_key=name_key(name))
                if name != player["name"]:
                    self._to_say[player_id] = f"The file has another {player['name']}, who is {name} here."
        for player_id in theirs.players:
            self.ids.setdefault(player_id, self.ids[theirs.person(player_id)])

    def _match_names(self) -> None:
        """Names in use come before former ones, and nobody here is matched to two of theirs."""
        now: dict[str, set[str]] = defaultdict(set)
        ever: dict[str, set[str]] = defaultdict(set)
        for player_id, player in self.ours.players.items():
            now[player["name_key"]].add(self.ours.person(player_id))
            for name in (player["name"], *player["former_names"]):
                ever[name_key(name)].add(self.ours.person(player_id))
        claimed = {self.ours.person(player_id) for player_id in self.ids.values()}
        for holders in (now, ever):
            for player_id, player in self.theirs.players.items():
                names = (player["name"], *(player["former_names"] if holders is ever else ()))
                found = {holder for name in names for holder in holders[name_key(name)]} - claimed
                if len(found) == 1 and (person := self.theirs.person(player_id)) not in self.ids:
                    claimed |= found
                    self.ids[person] = found.pop()

    def _match_rules(self) -> None:
        by_digest = {row["digest"]: row["id"] for row in self.ours.rows["rule_versions"]}
        for row in self.theirs.rows["rule_versions"]:
            if row["digest"] in by_digest:
                self.ids[row["id"]] = by_digest[row["digest"]]
            else:
                self._add("rule_versions", row, id=new_id())

    def _match_seasons(self, season_name: str | None) -> None:
        ours, theirs = self.ours, self.theirs
        by_name = {season["name_key"]: season_id for season_id, season in ours.seasons.items()}
        played = {game["season_id"] for game in theirs.games.values() if not game["binned"]}
        unknown = [
            s for s in theirs.seasons.values() if s["id"] in played and not self._known(s["id"], ours.seasons)
        ]
        self.unplaced = [season["name"] for season in unknown]
        current = next((s["name"] for s in ours.seasons.values() if s["current"] and not s["closed"]), None)
        for season_id, season in theirs.seasons.items():
            name = season["name"]
            if unknown == [season]:
                # An empty install gives its season a name that nobody chose.
                name = season_name or (current if current and name == FIRST_SEASON else name)
            if known := self._known(season_id, ours.seasons) or by_name.get(name_key(name)):
                self.ids[season_id] = known
            else:
                becomes_current = season["current"] and not current
                here = season | {"final": season["final"] and final_with_ids(season["final"], self.ids)}
                self._add("seasons", here, name=name, name_key=name_key(name), current=becomes_current)
                by_name[name_key(name)] = season_id
                current = name if becomes_current else current
                self._to_say[season_id] = f"The season {quoted(name)} is new here."
            if name_key(name) != name_key(season["name"]):
                self._to_say[season_id] = (
                    f"Games of the file's {quoted(season['name'])} go into {quoted(name)}."
                )

    def _match_meetings(self) -> None:
        here = self.ours.by_id("meetings")
        by_day = {(row["season_id"], row["date"]): row["id"] for row in here.values()}
        for row in self.theirs.rows["meetings"]:
            day = self.ids[row["season_id"]], row["date"]
            if known := row["id"] if row["id"] in here else by_day.get(day):
                self.ids[row["id"]] = known
            else:
                self._add("meetings", row, season_id=day[0])
                by_day[day] = row["id"]


def _unused(name: str, taken: set[str]) -> str:
    names = (name if n == 1 else f"{name[: limits.NAME_LENGTH - 8]} ({n})" for n in count(1))
    free = next(candidate for candidate in names if name_key(candidate) not in taken)
    taken.add(name_key(free))
    return free
