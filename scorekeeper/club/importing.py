"""Brings games in from a file, all or nothing, skipping those that came in before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import select

from scorekeeper.club.changes import record_change
from scorekeeper.club.players import Roster
from scorekeeper.club.rule_sets import version_of
from scorekeeper.club.seasons import season_named
from scorekeeper.club.stored_games import add_game, add_scores
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import score_game
from scorekeeper.store.database import writing
from scorekeeper.store.models import Game


@dataclass(frozen=True)
class Imported:
    added: int
    skipped: int


def import_games(
    files: Sequence[Sequence[GameRecord]], season_name: str, *, dry_run: bool = False
) -> Imported:
    """Repeats are counted, so two equal games in one file are both kept."""
    with writing() as session:
        season, roster = season_named(session, season_name), Roster(session)
        change = record_change(session, "import", "Imported from a file")
        earlier = select(Game.import_identity).where(Game.season_id == season.id, Game.import_id.is_not(None))
        known = Counter(_key(identity, roster) for identity in session.scalars(earlier) if identity)
        added = 0
        for records in files:
            seen: Counter[object] = Counter()
            for record in records:
                identity = _identity(record, roster)
                seen[key := _key(identity, roster)] += 1
                if seen[key] > known[key]:
                    game = add_game(
                        session, replace(record, id=None), season, version_of(session, record.rules), roster
                    )
                    game.import_id, game.import_identity = change.id, identity
                    add_scores(game, record, change)
                    known[key] += 1
                    added += 1
        if dry_run:
            session.rollback()
        return Imported(added, sum(map(len, files)) - added)


def _identity(record: GameRecord, roster: Roster) -> dict[str, Any]:
    return {
        "date": record.date.isoformat() if record.date else None,
        "sides": [[roster.find_or_add(name).id for name in side] for side in record.sides],
        "totals": score_game(record).totals,
    }


def _key(identity: dict[str, Any], roster: Roster) -> object:
    sides = (frozenset(roster.by_id(player).id for player in side) for side in identity["sides"])
    return identity["date"], frozenset(zip(sides, identity["totals"], strict=True))
