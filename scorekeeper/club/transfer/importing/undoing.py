"""The list of imports. Each can be undone as a whole, and brought back."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.changes import Undoable, logged, record_change
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.duplicates import CountsTwice, require_not_counted
from scorekeeper.club.records.games import load_game
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import PERSON_ID
from scorekeeper.club.records.seasons import require_open
from scorekeeper.club.transfer.importing.corrections import Corrected
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Player, Season, Seat, Side


class Import(Undoable):
    kind = "import"
    title: str
    season: str
    added: int
    players: list[str]
    corrected: dict[str, Corrected]
    replaced: list[str] = []
    """The games whose place it took."""
    ranking: dict[str, Any] | None = None
    in_bin: list[str] = []
    """Once it is undone, its games that were in the bin already."""
    retired: list[str] = []

    def undo(self, session: Session, change: Change) -> None:
        """Its games go to the bin and its corrections are taken back. Players left with no game become inactive."""
        its_games = Game.import_id == change.id
        self.in_bin = list(session.scalars(select(Game.id).where(its_games, Game.binned)))
        self._swap(
            session,
            its_games,
            f"Undid the import from {self.title}",
            f"Undid the correction from {self.title}",
            binned=True,
        )
        for game_id in self.replaced:
            with suppress(CountsTwice):
                bin_game(game_id, binned=False)
        playing = select(PERSON_ID).select_from(Game).join(Game.sides).join(Side.seats).join(Seat.player)
        idle = set(self.players) - set(session.scalars(playing.where(~Game.binned).distinct()))
        self.retired = _set_active(session, idle, active=False)
        _swap_ranking(session, self.season, self.ranking or {}, {})

    def redo(self, session: Session, change: Change) -> None:
        for game_id in self.replaced:
            bin_game(game_id)
        returning = (Game.import_id == change.id) & Game.id.not_in(self.in_bin)
        require_not_counted(session, returning, Game.import_id.is_distinct_from(change.id))
        self._swap(
            session,
            returning,
            f"Brought back the import from {self.title}",
            f"Corrected from {self.title}",
            binned=False,
        )
        _set_active(session, set(self.retired), active=True)
        _swap_ranking(session, self.season, {}, self.ranking or {})
        self.in_bin, self.retired = [], []

    def _swap(
        self, session: Session, games: ColumnElement[bool], summary: str, of_each: str, *, binned: bool
    ) -> None:
        touched = select(Game.season_id).where(games | Game.id.in_(self.corrected))
        for season in session.scalars(select(Season).where(Season.id.in_(touched))):
            require_open(season)
        self.corrected = {
            one: was.swap(session, load_game(session, one), of_each) for one, was in self.corrected.items()
        }
        step = record_change(session, "import undone", summary)
        session.execute(update(Game).where(games).values(binned=binned, revision=step.id))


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
        names = dict(session.execute(select(Season.id, Season.name)).all())
        return [
            ImportView(
                c.id,
                on_the_clock(c.at),
                one.title,
                one.season,
                names[one.season],
                one.added,
                len(one.corrected),
                c.undone,
            )
            for c, one in logged(session, Import)
            if one.season in names
        ]


def redo_import(import_id: str) -> None:
    """Takes an undo back, unless that would count a game twice."""
    with writing() as session:
        for change, undone in logged(
            session, Import, Change.id == fetch(session, Change, import_id).id, Change.undone.is_(True)
        ):
            change.undone = False
            session.flush()
            undone.redo(session, change)
            change.undo = undone.model_dump(mode="json")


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
