"""Stores what a plan says, in one transaction."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.importing.corrections import correct_game
from scorekeeper.club.importing.haste import in_haste
from scorekeeper.club.importing.memory import headings_of
from scorekeeper.club.importing.plan import Decisions, Plan, Step, Verdict
from scorekeeper.club.importing.planning import plan_import
from scorekeeper.club.importing.sources import Source, source_of
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.play.stored_games import as_stored, wins_of
from scorekeeper.club.rules.rule_sets import version_of
from scorekeeper.club.safekeeping.backups import back_up
from scorekeeper.club.season.seasons import season_named
from scorekeeper.club.settings import club_settings
from scorekeeper.exchange.progress import tracked
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.record import GameRecord
from scorekeeper.game.words import listed
from scorekeeper.store.database import on_sqlite, writing
from scorekeeper.store.models import Base, Change, Game, Player, RoundVersion, Season, Seat, Side, new_id, now

_ROWS_AT_A_TIME = 5_000
_PAGES_IN_MEMORY = 25_000
_LONGEST_TITLE = 200

_Rows = dict[type[Base], list[dict[str, Any]]]


def import_games(files: Sequence[Sequence[GameRecord]], season_name: str) -> Plan:
    """For a script that has its games in hand, each list standing for one file."""
    return store_import([source_of("a script", games) for games in files], season_name)


@in_haste()
def store_import(sources: Sequence[Source], season_name: str, decisions: Decisions | None = None) -> Plan:
    """All or nothing. The plan is made before the club is locked, and again only if the club has changed."""
    plan = _storable(plan_import(sources, season_name, decisions))
    if _has_work(plan):
        back_up("import")
    with writing() as session:
        if club_settings().revision != plan.revision:
            plan = _storable(plan_import(sources, season_name, decisions))
        season_id = season_named(session, season_name).id
        if _has_work(plan):
            title = tidy_text(listed(source.name for source in sources))[:_LONGEST_TITLE]
            plan.import_id = _store(session, plan, title, season_id, sources[-1])
    return plan


def _storable(plan: Plan) -> Plan:
    if plan.refusal:
        raise plan.refusal
    return plan


def _has_work(plan: Plan) -> bool:
    return bool(plan.to_remember or plan.called_the_same) or any(
        step.verdict is not Verdict.THERE for step in plan.steps
    )


def _store(session: Session, plan: Plan, title: str, season_id: str, source: Source) -> str:
    change = record_change(session, "import", f"Imported from {title}")
    added, players = [s for s in plan.steps if s.verdict is Verdict.NEW or s.replaces], plan.new_players
    session.add_all(
        Player(id=player, name=name, name_key=name_key(name), guest=player in plan.guests)
        for player, name in players.items()
    )
    if plan.ranking:
        session.get_one(Season, season_id).ranking = asdict(plan.ranking)
    returned = _reactivate(session, plan.seated)
    session.flush()
    _insert_games(session, added, season_id, change.id)
    last_word = {step.game_id: step for step in plan.having(Verdict.CORRECTION) if not step.replaces}
    corrected = {game_id: correct_game(session, step, title) for game_id, step in last_word.items()}
    replaced = sorted({game_id for step in added for game_id in step.replaces})
    for game_id in replaced:
        bin_game(game_id)
    lacking = {match.player_id for match in plan.matches if match.new} - players.keys()
    change.undo = {
        "title": title,
        "season": season_id,
        "added": len(added),
        "players": [*players, *returned],
        "names": {key: player for key, player in plan.to_remember.items() if player not in lacking},
        "corrected": corrected,
        "replaced": replaced,
        "same": plan.called_the_same,
        "headings": headings_of(source.reading) if source.reading else {},
        "choices": source.choices.model_dump(mode="json", exclude_defaults=True),
        "ranking": asdict(plan.ranking) if plan.ranking else None,
    }
    return change.id


def _reactivate(session: Session, seated: set[str]) -> list[str]:
    """Players whom the undoing of an import made inactive come back with their games."""
    undone = session.scalars(select(Change.undo).where(Change.kind == "import", Change.undone))
    retired = {player for undo in undone for player in (undo or {}).get("retired", ())}
    players = session.scalars(select(Player).where(~Player.active, Player.id.in_(retired & seated))).all()
    for player in players:
        player.active = True
    return [player.id for player in players]


def _insert_games(session: Session, steps: list[Step], season_id: str, change_id: str) -> None:
    """Plain rows in batches, which is many times quicker than an object for each."""
    if on_sqlite():
        # Once its cache spills to the file, SQLite shuts out every reader, even the one that shows the progress.
        session.connection().exec_driver_sql(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
    rules = {id(step.game.record.rules): step.game.record.rules for step in steps}
    versions = {key: version_of(session, one) for key, one in rules.items()}
    rows: _Rows = {Game: [], Side: [], Seat: [], RoundVersion: []}
    start, ids = now(), _ids_in_order()
    for number, step in enumerate(tracked("Storing the games", steps)):
        record, score = step.game.record, step.game.score
        rows[Game].append(
            {
                "id": step.game_id,
                "season_id": season_id,
                "rule_version_id": versions[id(record.rules)],
                "date": record.date,
                "stop_after": len(record.rounds) if record.ended_early else None,
                "binned": False,
                "import_id": change_id,
                "import_identity": step.identity,
                # Games of one date are listed by this, so it keeps the order of the file.
                "created_at": start + datetime.timedelta(microseconds=number),
                "finished": score.finished,
                "ended_early": score.ended_early,
                "rounds_counted": step.game.rounds_counted,
                "revision": change_id,
            }
        )
        _add_parts(rows, step, change_id, ids)
        if sum(map(len, rows.values())) >= _ROWS_AT_A_TIME or step is steps[-1]:
            for table, batch in rows.items():
                if batch:
                    session.connection().execute(insert(table), batch)
                    batch.clear()


def _ids_in_order() -> Iterator[str]:
    """One random start and a count. An index takes keys in order far sooner than scattered ones."""
    start = int(new_id(), 16) >> 1
    return (f"{number:020x}" for number in count(start))


def _add_parts(rows: _Rows, step: Step, change_id: str, ids: Iterator[str]) -> None:
    record, score = step.game.record, step.game.score
    for position, (players, win) in enumerate(zip(step.identity["sides"], wins_of(score), strict=True)):
        rows[Side].append(
            {
                "id": (side_id := next(ids)),
                "game_id": step.game_id,
                "position": position,
                "given_total": record.totals[position] if record.totals else None,
                "total": score.totals[position] if score.has_score else None,
                "win": win,
            }
        )
        rows[Seat] += (
            {"id": next(ids), "side_id": side_id, "position": seat, "player_id": player}
            | {"from_round": 1, "credited": True}
            for seat, player in enumerate(players)
        )
    rows[RoundVersion] += (
        {
            "id": (version_id := next(ids)),
            "save_id": version_id,
            "game_id": step.game_id,
            "change_id": change_id,
        }
        | {"number": number, "version": 1, "serial": number, "tallies": as_stored(tallies)}
        for number, tallies in enumerate(record.rounds, 1)
    )
