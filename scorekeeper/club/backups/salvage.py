"""Saves what can still be read in a damaged database, and fills its gaps from the latest good backup."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from scorekeeper.club.backups.all_games import UNREADABLE, every_record, game_in_words
from scorekeeper.club.backups.club_files import OtherCopy, as_json
from scorekeeper.club.backups.damage import kept_aside
from scorekeeper.club.backups.restoring import hand_in_copy, kept_copy
from scorekeeper.club.backups.soundness import check_copy
from scorekeeper.exchange.text import read_json
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.models import now
from scorekeeper.store.rows import Rows, as_plain, club_tables, without_secrets
from scorekeeper.store.scratch import Scratch, checked_table
from scorekeeper.store.sqlite_files import readable_rows

_UNREAD_CHANGE = {"kind": "round", "summary": "Saved a round", "undo": None, "undone": False}
_BY_NOBODY = {"device": "", "by": "", "why": ""}


@dataclass(frozen=True)
class Salvage:
    """`name` is what `kept_copy` takes. `lost` games are left out, and `doubtful` ones may lack a save."""

    name: str
    holds: OtherCopy
    whole: bool
    lost: list[str]
    doubtful: list[str]


def salvage(backup: Scratch | None) -> Salvage | None:
    """None if nothing can be saved that the backup lacks. What is saved passes every check that a backup does."""
    with suppress(sqlite3.Error, OSError, Refused, *UNREADABLE):
        return _salvage(kept_aside(), backup.rows() if backup else defaultdict(list))
    return None


def _salvage(path: Path, backup: Rows) -> Salvage | None:
    rows, torn = _read(path)
    if "settings" not in torn and _epoch(rows) != _epoch(backup):
        # It is from before a restore, and would bring back what that took away.
        backup = defaultdict(list)
    found = _filled(rows, backup, torn)
    unsound = check_copy(Scratch.of(_linked(found))).unsound
    rest = _linked(found | {"games": [game for game in found["games"] if game["id"] not in unsound]})
    spoiled = _all(found, "games") - _all(rest, "games")
    as_before = _linked(backup | {"games": [game for game in backup["games"] if game["id"] in spoiled]})
    rows = _linked(_filled(rest, as_before, {"games", "sides", "seats", "round_versions", "changes"}))
    # A game's stored totals, and the size of its other sides, show that some of it is gone.
    doubtful = {*check_copy(club := Scratch.of(rows)).miscounted, *_all(as_before, "games")}
    with club.session() as session:
        to_check = [
            game_in_words(game)
            for game in every_record(session)
            if game.id in doubtful or (torn & {"seats", "players"} and len(set(map(len, game.sides))) > 1)
        ]
    heard_of = _all(found, "games").union(
        *(_all(found, table, "game_id") for table in ("sides", "round_versions", "changes"))
    )
    lost = sorted(_what_is_known(found, game_id) for game_id in heard_of - _all(rows, "games"))
    if not (lost or doubtful or to_check) and _all(rows, "changes") <= _all(backup, "changes"):
        return None
    name = hand_in_copy(as_json(club))
    return Salvage(name, kept_copy(name), not (torn or lost or to_check), lost, to_check)


def _all(rows: Rows, table: str, column: str = "id") -> set[str]:
    return {row[column] for row in rows[table] if row[column]}


def _epoch(rows: Rows) -> list[str]:
    return [row["value"] for row in rows["settings"] if row["key"] == "epoch"]


def _read(path: Path) -> tuple[Rows, set[str]]:
    revision, plain, torn = readable_rows(path, read_json)
    if revision != known_revisions()[-1]:
        plain = as_plain(Scratch.from_outside(revision, plain).rows())
    rows: Rows = {}
    for table in club_tables():
        rows[table.name] = []
        for row in plain[table.name]:
            try:
                rows[table.name] += checked_table(table, [row])
            except Refused:
                torn.add(table.name)
    return without_secrets(rows), torn


def _filled(rows: Rows, spare: Rows, torn: set[str]) -> Rows:
    """Only a torn table takes spare rows: one that a whole table lacks was deleted on purpose."""
    filled = {}
    for table in club_tables():
        key = itemgetter(*table.primary_key.columns.keys())
        both = [*(spare[table.name] if table.name in torn else ()), *rows[table.name]]
        filled[table.name] = list({key(row): row for row in both}.values())
    # A round is worth keeping without its line in the history.
    unlogged = {version["change_id"]: version["game_id"] for version in filled["round_versions"]}
    for change in filled["changes"]:
        unlogged.pop(change["id"], None)
    filled["changes"] += [
        _UNREAD_CHANGE | _BY_NOBODY | {"id": key, "game_id": game, "at": now()}
        for key, game in unlogged.items()
    ]
    return filled


def _linked(rows: Rows) -> Rows:
    """Without the rows that point to one that is gone."""
    rows = defaultdict(list, rows)
    for table in club_tables():
        for key in table.foreign_keys:
            there = {None, *(row[key.column.name] for row in rows[key.column.table.name])}
            if key.parent.name == "meeting_id" and key.parent.nullable:
                rows[table.name] = [
                    row if row["meeting_id"] in there else row | {"meeting_id": None}
                    for row in rows[table.name]
                ]
            rows[table.name] = [row for row in rows[table.name] if row[key.parent.name] in there]
    return rows


def _what_is_known(rows: Rows, game_id: str) -> str:
    sides = {side["id"] for side in rows["sides"] if side["game_id"] == game_id}
    seated = {seat["player_id"] for seat in rows["seats"] if seat["side_id"] in sides}
    names = ", ".join(sorted(player["name"] for player in rows["players"] if player["id"] in seated))
    date = next((game["date"] for game in rows["games"] if game["id"] == game_id), None)
    return f"{day(date) if date else 'A game'}: {names or 'its players are not known'}"
