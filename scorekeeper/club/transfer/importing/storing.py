"""Stores what a plan says, in one transaction. Each import can be undone as a whole, and brought back."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.changes import Undoable, logged, record_change, remember
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.duplicates import CountsTwice, require_not_counted
from scorekeeper.club.records.game_state import GameState
from scorekeeper.club.records.games import insert_games, load_game
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import PERSON_ID
from scorekeeper.club.records.rule_sets import version_of
from scorekeeper.club.records.seasons import require_open, season_named
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.importing.corrections import Corrected, correct_game
from scorekeeper.club.transfer.importing.names import NAMES
from scorekeeper.club.transfer.importing.planning import SAME_GAMES, Decisions, Plan, Step, plan_import
from scorekeeper.club.transfer.importing.sources import CHOICES, Source, source_of
from scorekeeper.exchange.progress import tracked
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import GameScore
from scorekeeper.game.words import listed
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, PartnerWish, Player, Season, Seat, Side

_LONGEST_TITLE = 200


def import_games(files: Sequence[Sequence[GameRecord]], season_name: str) -> Plan:
    """For a script that has its games in hand, each list standing for one file."""
    return store_import([source_of("a script", games) for games in files], season_name)


def store_import(sources: Sequence[Source], season_name: str, decisions: Decisions | None = None) -> Plan:
    """All or nothing. The plan is made before the club is locked, and again only if the club has changed."""
    if _has_work(plan := plan_import(sources, season_name, decisions)):
        back_up("import")
    with writing() as session:
        if club_settings().revision != plan.revision:
            plan = plan_import(sources, season_name, decisions)
        season = season_named(session, season_name)
        if _has_work(plan):
            plan.import_id = _store(session, plan, season, sources)
    return plan


def _has_work(plan: Plan) -> bool:
    if plan.refusal:
        raise plan.refusal
    return bool(_chosen_names(plan) or plan.changed or plan.having("new"))


def _chosen_names(plan: Plan) -> dict[str, str]:
    """The choices that the roster alone would not give next time, and that are not yet remembered."""
    new, known = plan.new_players, plan.book.remembered
    real = (one for one in plan.matches if one.player_id in new or not one.new)
    return {m.key: m.player_id for m in real if m.chosen and m.renamed and known.get(m.key) != m.player_id}


def _store(session: Session, plan: Plan, season: Season, sources: Sequence[Source]) -> str:
    title, players = tidy_text(listed(source.name for source in sources))[:_LONGEST_TITLE], plan.new_players
    change = record_change(session, Import.kind, f"Imported from {title}")
    for player, name in players.items():
        session.add(Player(id=player, name=name, name_key=name_key(name), guest=player in plan.guests))
    if ranking := asdict(plan.ranking) if plan.ranking else None:
        season.ranking = ranking
    # Players whom the undoing of an import made inactive come back with their games.
    retired = {one for _, did in logged(session, Import, Change.undone.is_(True)) for one in did.retired}
    returned = _set_active(session, retired & plan.seated, active=True)
    session.flush()
    for name, (one, other) in plan.teams.items():
        session.merge(PartnerWish(player_id=one, other_id=other, together=True, team_name=name))
    added = [step for step in plan.steps if step.verdict == "new" or step.replaces]
    insert_games(session, _states(session, added, season.id), change.id)
    last_word = {step.game_id: step for step in plan.having("correction") if not step.replaces}
    change.undo = Import(
        title=title,
        season=season.id,
        added=len(added),
        players=[*players, *returned],
        corrected={game_id: correct_game(session, step, title) for game_id, step in last_word.items()},
        replaced=(replaced := sorted({game_id for step in added for game_id in step.replaces})),
        ranking=ranking,
    ).model_dump(mode="json")
    for game_id in replaced:
        bin_game(game_id)
    remember(session, change, NAMES, _chosen_names(plan))
    the_same = [step.question for step in plan.changed if step.verdict == "there"]
    remember(session, change, SAME_GAMES, dict.fromkeys(the_same, True))
    if (last := sources[-1]).reading:
        remember(session, change, CHOICES, {change.id: [last.name, last.headings, last.choices.chosen]})
    return change.id


def _states(
    session: Session, steps: list[Step], season_id: str
) -> Iterator[tuple[str, GameState, GameScore, int]]:
    rules = {id(step.game.record.rules): step.game.record.rules for step in steps}
    versions = {key: version_of(session, one) for key, one in rules.items()}
    for step in tracked("Storing the games", steps):
        game = step.game
        state = GameState.of(game.record, season_id, versions[id(game.record.rules)], step.players)
        yield step.game_id, replace(state, import_identity=step.identity), game.score, game.rounds_counted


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
        self._swap(session, its_games, undoing=True)
        for game_id in self.replaced:
            with suppress(CountsTwice):
                bin_game(game_id, binned=False)
        playing = select(PERSON_ID).select_from(Game).join(Game.sides).join(Side.seats).join(Seat.player)
        idle = set(self.players) - set(session.scalars(playing.where(~Game.binned).distinct()))
        self.retired = _set_active(session, idle, active=False)

    def redo(self, session: Session, change: Change) -> None:
        for game_id in self.replaced:
            bin_game(game_id)
        returning = (Game.import_id == change.id) & Game.id.not_in(self.in_bin)
        require_not_counted(session, returning, Game.import_id.is_distinct_from(change.id))
        self._swap(session, returning, undoing=False)
        _set_active(session, set(self.retired), active=True)
        self.in_bin, self.retired = [], []

    def _swap(self, session: Session, games: ColumnElement[bool], *, undoing: bool) -> None:
        touched = select(Game.season_id).where(games | Game.id.in_(self.corrected))
        for season in session.scalars(select(Season).where(Season.id.in_(touched))):
            require_open(season)
        summary = f"{'Undid the correction' if undoing else 'Corrected'} from {self.title}"
        for game_id, was in self.corrected.items():
            self.corrected[game_id] = was.swap(session, load_game(session, game_id), summary)
        summary = f"{'Undid' if undoing else 'Brought back'} the import from {self.title}"
        step = record_change(session, "import undone", summary)
        session.execute(update(Game).where(games).values(binned=undoing, revision=step.id))
        # The ranking that came with a saved season goes and comes with it. One that was chosen since stands.
        season, ranking = session.get_one(Season, self.season), self.ranking or {}
        old, new = (ranking, {}) if undoing else ({}, ranking)
        if ranking and not season.closed and Ranking(**season.ranking) == Ranking(**old):
            season.ranking = new


def _set_active(session: Session, ids: set[str], *, active: bool) -> list[str]:
    players = session.scalars(select(Player).where(Player.id.in_(ids), Player.active != active)).all()
    for player in players:
        player.active = active
    return [player.id for player in players]


def redo_import(import_id: str) -> None:
    """Takes an undo back, unless that would count a game twice."""
    with writing() as session:
        if (change := fetch(session, Change, import_id)).undone:
            for _, undone in logged(session, Import, Change.id == import_id):
                change.undone = False
                session.flush()
                undone.redo(session, change)
                change.undo = undone.model_dump(mode="json")


class ListedImport(NamedTuple):
    id: str
    at: datetime.datetime
    undone: bool
    season_name: str
    did: Import


def all_imports() -> list[ListedImport]:
    """The newest first."""
    with reading() as session:
        names = dict(session.execute(select(Season.id, Season.name)).all())
        imports = logged(session, Import, Change.undo["season"].as_string().in_(names))
        return [ListedImport(c.id, on_the_clock(c.at), c.undone, names[i.season], i) for c, i in imports]
