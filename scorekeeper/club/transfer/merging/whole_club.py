"""A whole club held as rows, whether this one or another copy, and its games as the scorer reads them."""

import datetime
from collections import defaultdict
from functools import cached_property

from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.tally import Tally
from scorekeeper.store.database import reading
from scorekeeper.store.rows import Row, Rows, read_rows


class WholeClub:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.games, self.players = self.by_id("games"), self.by_id("players")
        self.seasons, self.changes = self.by_id("seasons"), self.by_id("changes")
        self.sides = self._grouped("sides", "game_id", "position")
        self.seats = self._grouped("seats", "side_id", "position", "from_round")
        self.versions = self._grouped("round_versions", "game_id", "serial")

    def by_id(self, table: str) -> dict[str, Row]:
        return {row["id"]: row for row in self.rows[table]}

    def _grouped(self, table: str, parent: str, *order: str) -> dict[str, list[Row]]:
        groups = defaultdict(list)
        for row in sorted(self.rows[table], key=lambda row: [row[name] for name in order]):
            groups[row[parent]].append(row)
        return groups

    @cached_property
    def game_changes(self) -> dict[str, list[Row]]:
        return self._grouped("changes", "game_id")

    @cached_property
    def rules(self) -> dict[str, Rules]:
        return {row["id"]: read_rules(row["content"]) for row in self.rows["rule_versions"]}

    def setting(self, key: str) -> str:
        return next((row["value"] for row in self.rows["settings"] if row["key"] == key), "")

    def person(self, player_id: str) -> str:
        """The player's id, or that of the one whom they were merged into."""
        merged_into: str | None = self.players[player_id]["merged_into_id"]
        return merged_into or player_id

    def credited(self, game_id: str) -> list[list[str]]:
        """The ids of each side's players."""
        return [
            [self.person(seat["player_id"]) for seat in self.seats[side["id"]] if seat["credited"]]
            for side in self.sides[game_id]
        ]

    def latest(self, game_id: str) -> dict[int, Row]:
        """Each round's latest version, in the order of the rounds."""
        return dict(sorted({version["number"]: version for version in self.versions[game_id]}.items()))

    def record(self, game_id: str) -> GameRecord:
        game = self.games[game_id]
        saved = (version["tallies"] for version in self.latest(game_id).values())
        rounds = tuple(tuple(map(Tally.from_data, tallies)) for tallies in saved if tallies)
        given = tuple(side["given_total"] for side in self.sides[game_id] if side["given_total"] is not None)
        return GameRecord(
            rules=self.rules[game["rule_version_id"]],
            sides=tuple(tuple(self.players[p]["name"] for p in side) for side in self.credited(game_id)),
            rounds=rounds,
            totals=given or None,
            ended_early=game["stop_after"] is not None and len(rounds) >= game["stop_after"],
            date=game["date"],
            id=game_id,
        )

    def in_order(self) -> list[str]:
        """The games that are not in the bin, the earliest first."""
        games = (game for game in self.games.values() if not game["binned"])
        dated = sorted((game["date"] or datetime.date.min, game["created_at"], game["id"]) for game in games)
        return [game_id for _, _, game_id in dated]


def this_club() -> WholeClub:
    with reading() as session:
        rows = read_rows(session.connection())
    return WholeClub(rows)
