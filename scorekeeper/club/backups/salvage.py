"""Saves what can still be read in a damaged database, and fills its gaps from the latest good backup."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from scorekeeper.club.backups.damage import kept_aside
from scorekeeper.club.backups.listing import hand_in_copy
from scorekeeper.club.backups.restoring import Holdings, holdings
from scorekeeper.club.backups.soundness import is_sound_game
from scorekeeper.club.backups.whole_club import UNREADABLE, WholeClub, game_in_words
from scorekeeper.exchange.json_text import read_json
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.backup_rows import current_rows, readable_rows
from scorekeeper.store.checked_rows import checked_table
from scorekeeper.store.migrations import known_revisions
from scorekeeper.store.models import now
from scorekeeper.store.rows import Rows, as_plain, club_tables, without_secrets

_UNREAD_CHANGE = {
    "kind": "round",
    "summary": "Saved a round",
    "device": "",
    "by": "",
    "why": "",
    "undo": None,
    "undone": False,
}


@dataclass(frozen=True)
class Salvage:
    """`name` is what `kept_copy` takes. `lost` games are left out, and `doubtful` ones may lack a save."""

    name: str
    holds: Holdings
    whole: bool
    lost: list[str]
    doubtful: list[str]


def salvage(backup: WholeClub | None) -> Salvage | None:
    """None if nothing can be saved that the backup lacks. What is saved passes every check that a backup does."""
    with suppress(sqlite3.Error, OSError, Refused, *UNREADABLE):
        if path := kept_aside():
            return _salvage(path, backup or WholeClub(defaultdict(list)))
    return None


def _salvage(path: Path, backup: WholeClub) -> Salvage | None:
    rows, torn = _read(path)
    read = WholeClub(rows)
    if "settings" not in torn and read.setting("epoch") != backup.setting("epoch"):
        # It is from before a restore, and would bring back what that took away.
        backup = WholeClub(defaultdict(list))
    found = WholeClub(_filled(rows, backup.rows, torn))
    club = _linked(found.rows)
    unsound = {game_id for game_id, game in club.games.items() if not is_sound_game(club, game)}
    rest = _linked(club.rows | {"games": [game for game in club.rows["games"] if game["id"] not in unsound]})
    spoiled = found.games.keys() - rest.games.keys()
    as_before = _linked(backup.rows | {"games": [g for g in backup.rows["games"] if g["id"] in spoiled]})
    club = _linked(
        _filled(rest.rows, as_before.rows, {"games", "sides", "seats", "round_versions", "changes"})
    )
    # A game's stored totals, and the size of its other sides, show that some of it is gone.
    doubtful = {*club.recount(), *as_before.games}
    if torn & {"seats", "players"}:
        doubtful |= {game_id for game_id in club.games if len(set(map(len, club.credited(game_id)))) > 1}
    heard_of = {*found.games, *found.sides, *found.versions, *filter(None, found.game_changes)}
    lost = sorted(_what_is_known(found, game_id) for game_id in heard_of - club.games.keys())
    if not (lost or doubtful) and club.changes.keys() <= backup.changes.keys():
        return None
    to_check = [game_in_words(club.record(game_id)) for game_id in club.in_order() if game_id in doubtful]
    return Salvage(
        hand_in_copy(club.as_json()), holdings(club), not (torn or lost or to_check), lost, to_check
    )


def _read(path: Path) -> tuple[Rows, set[str]]:
    revision, plain, torn = readable_rows(path, read_json)
    if revision != known_revisions()[-1]:
        plain = as_plain(current_rows(revision, plain))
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
        _UNREAD_CHANGE | {"id": key, "game_id": game, "at": now()} for key, game in unlogged.items()
    ]
    return filled


def _linked(rows: Rows) -> WholeClub:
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
    return WholeClub(rows)


def _what_is_known(club: WholeClub, game_id: str) -> str:
    seats = (seat for side in club.sides[game_id] for seat in club.seats[side["id"]])
    names = ", ".join(
        club.players[seat["player_id"]]["name"] for seat in seats if seat["player_id"] in club.players
    )
    date = club.games[game_id]["date"] if game_id in club.games else None
    return f"{day(date) if date else 'A game'}: {names or 'its players are not known'}"
