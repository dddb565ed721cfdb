"""The list of imports. Each can be undone as a whole, and brought back."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.changes import change_to_undo, record_change
from scorekeeper.club.clock import on_the_clock
from scorekeeper.club.importing.corrections import swap_scores
from scorekeeper.club.missing import Missing
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.duplicates import CountsTwice, require_not_counted
from scorekeeper.club.season.seasons import require_open
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Player, Season, Seat, Side


@dataclass(frozen=True)
class ImportView:
    id: str
    at: datetime.datetime
    title: str
    season_id: str
    season: str
    added: int
    corrected: int
    undone: bool


def all_imports() -> list[ImportView]:
    """The newest first."""
    with reading() as session:
        seasons = dict(session.execute(select(Season.id, Season.name)).all())
        changes = session.scalars(select(Change).where(Change.kind == "import").order_by(Change.at.desc()))
        return [
            ImportView(
                change.id,
                on_the_clock(change.at),
                undo["title"],
                undo["season"],
                seasons[undo["season"]],
                undo["added"],
                len(undo["corrected"]),
                change.undone,
            )
            for change in changes
            if (undo := change.undo) and undo.get("season") in seasons
        ]


def undo_import(import_id: str) -> None:
    """Its games go to the bin and its corrections are taken back. Players left with no game become inactive."""
    with writing() as session:
        change, undo = _open_import(session, import_id)
        if change.undone:
            return
        its_games = Game.import_id == import_id
        in_bin = list(session.scalars(select(Game.id).where(its_games, Game.binned)))
        corrected = _swap_corrections(session, undo, f"Undid the correction from {undo['title']}")
        step = record_change(session, "import undone", f"Undid the import from {undo['title']}")
        session.execute(update(Game).where(its_games).values(binned=True, revision=step.id))
        _set_binned(session, undo, binned=False)
        playing = select(func.coalesce(Player.merged_into_id, Player.id)).select_from(Game)
        playing = playing.join(Game.sides).join(Side.seats).join(Seat.player).where(~Game.binned)
        idle = set(undo["players"]) - set(session.scalars(playing.distinct()))
        retired = _set_active(session, idle, active=False)
        _swap_ranking(session, undo["season"], undo.get("ranking") or {}, {})
        change.undone = True
        change.undo = undo | {"in_bin": in_bin, "retired": retired, "corrected": corrected}


def redo_import(import_id: str) -> None:
    """Takes an undo back, unless that would count a game twice."""
    with writing() as session:
        change, undo = _open_import(session, import_id)
        if not change.undone:
            return
        change.undone = False
        session.flush()
        _set_binned(session, undo, binned=True)
        returning = (Game.import_id == import_id) & Game.id.not_in(undo["in_bin"])
        require_not_counted(session, returning, Game.import_id.is_distinct_from(import_id))
        corrected = _swap_corrections(session, undo, f"Corrected from {undo['title']}")
        step = record_change(session, "import undone", f"Brought back the import from {undo['title']}")
        session.execute(update(Game).where(returning).values(binned=False, revision=step.id))
        _set_active(session, set(undo["retired"]), active=True)
        _swap_ranking(session, undo["season"], {}, undo.get("ranking") or {})
        change.undo = undo | {"in_bin": [], "retired": [], "corrected": corrected}


def _open_import(session: Session, import_id: str) -> tuple[Change, dict[str, Any]]:
    missing = "That import is not in this club's scores."
    change, undo = change_to_undo(session, "import", import_id, missing)
    if "season" not in undo:
        raise Missing(missing)
    for season in session.scalars(
        select(Season).where(Season.id.in_(select(Game.season_id).where(Game.import_id == import_id)))
    ):
        require_open(season)
    return change, undo


def _set_binned(session: Session, undo: dict[str, Any], *, binned: bool) -> None:
    """For the games whose place it took. One stays in the bin if another game has taken its place since."""
    session.flush()
    for game_id in undo.get("replaced", ()):
        with suppress(CountsTwice):
            bin_game(game_id, binned=binned)


def _swap_corrections(session: Session, undo: dict[str, Any], summary: str) -> dict[str, Any]:
    return {game: swap_scores(session, game, scores, summary) for game, scores in undo["corrected"].items()}


def _swap_ranking(session: Session, season_id: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """For the ranking that came with a saved season. One that was chosen since stands."""
    season = session.get_one(Season, season_id)
    if old != new and not season.closed and Ranking(**season.ranking) == Ranking(**old):
        season.ranking = new


def _set_active(session: Session, ids: set[str], *, active: bool) -> list[str]:
    players = session.scalars(select(Player).where(Player.id.in_(ids), Player.active != active)).all()
    for player in players:
        player.active = active
    return [player.id for player in players]
