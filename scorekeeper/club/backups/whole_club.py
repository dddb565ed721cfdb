"""A whole club held as rows, whether this one or another copy, and its games as the scorer reads them."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from sqlalchemy import select, true

from scorekeeper.club.records.games import wins_of
from scorekeeper.exchange.club_file import write_club_file
from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules, read_rules
from scorekeeper.game.scoring import score_game
from scorekeeper.game.tally import Tally
from scorekeeper.reports.figures import day, points
from scorekeeper.store.database import reading
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.models import Game, Player, RoundVersion, RuleVersion, Seat, Side
from scorekeeper.store.rows import Row, Rows, as_plain, read_rows

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)
"""What rows that were never checked can raise as they are read and scored."""
_GAMES_AT_A_TIME = 500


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

    def recount(self) -> Iterator[str]:
        """Work every cached total out again in these rows, and give the games whose cache was wrong."""
        for game_id, game in self.games.items():
            score, sides = score_game(self.record(game_id)), self.sides[game_id]
            state = {"finished": score.finished, "ended_early": score.ended_early}
            right: list[tuple[Row, Row]] = [(game, state | {"rounds_counted": len(score.rounds)})]
            for side, total, win in zip(sides, score.totals, wins_of(score), strict=True):
                right.append((side, {"total": total if score.has_score else None, "win": win}))
            if any(not values.items() <= row.items() for row, values in right):
                for row, values in right:
                    row.update(values)
                yield game_id

    def as_json(self) -> bytes:
        # A restore sets these two afresh, so without them a restored club exports the same bytes.
        settings = [row for row in self.rows["settings"] if row["key"] not in ("epoch", "revision")]
        tables = as_plain(self.rows | {"settings": settings})
        return write_club_file(known_revisions()[-1], tables, map(self.record, self.in_order()))


def this_club() -> WholeClub:
    with reading() as session:
        rows = read_rows(session.connection())
    return WholeClub(rows)


def our_games() -> Iterator[GameRecord]:
    """Those not in the bin, the latest first. They are read a few at a time, to spare memory and the lock."""
    with reading() as session:
        games = session.execute(select(Game.date, Game.created_at, Game.id).where(~Game.binned))
        dated = sorted((date or datetime.date.min, created, game_id) for date, created, game_id in games)
    ids = [game_id for _, _, game_id in reversed(dated)]
    for at in range(0, len(ids), _GAMES_AT_A_TIME):
        some = ids[at : at + _GAMES_AT_A_TIME]
        club = _club_of(some)
        yield from (club.record(game_id) for game_id in some if game_id in club.games)


def _club_of(game_ids: list[str]) -> WholeClub:
    """Just enough of this club for these games' records."""
    its_sides = Side.game_id.in_(game_ids)
    wanted = {
        Player: true(),
        RuleVersion: RuleVersion.id.in_(select(Game.rule_version_id).where(Game.id.in_(game_ids))),
        Game: Game.id.in_(game_ids),
        Side: its_sides,
        Seat: Seat.side_id.in_(select(Side.id).where(its_sides)),
        RoundVersion: RoundVersion.game_id.in_(game_ids),
    }
    rows: Rows = defaultdict(list)
    with reading() as session:
        for model, condition in wanted.items():
            found = session.connection().execute(select(model).where(condition))
            rows[model.__tablename__] = [dict(row) for row in found.mappings()]
    return WholeClub(rows)


def game_in_words(game: GameRecord) -> str:
    """ "May 5, 2026: Ada & Ben 9,150, Cleo & Dev 7,420"."""
    return f"{day(game.date)}: {result_in_words(game)}"


def result_in_words(game: GameRecord) -> str:
    score = score_game(game)
    if not score.has_score:
        return f"{' against '.join(map(side_name, game.sides))}, with no score yet"
    sides = (
        f"{side_name(side)} {points(total)}" for side, total in zip(game.sides, score.totals, strict=True)
    )
    return ", ".join(sides) + ("" if score.finished else f" after round {len(score.rounds)}")
