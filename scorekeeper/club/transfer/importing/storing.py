"""Stores what a plan says, in one transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.changes import logged, record_change, remember
from scorekeeper.club.records.game_state import GameState
from scorekeeper.club.records.games import insert_games
from scorekeeper.club.records.rule_sets import version_of
from scorekeeper.club.records.seasons import season_named
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.importing.corrections import correct_game
from scorekeeper.club.transfer.importing.memory import NAMES, SAME_GAMES, remember_choices
from scorekeeper.club.transfer.importing.plan import Decisions, Plan, Step, Verdict
from scorekeeper.club.transfer.importing.planning import plan_import
from scorekeeper.club.transfer.importing.sources import Source, source_of
from scorekeeper.club.transfer.importing.undoing import Import
from scorekeeper.exchange.progress import tracked
from scorekeeper.game.names import name_key, tidy_text
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import GameScore
from scorekeeper.game.words import listed
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Player, Season

_LONGEST_TITLE = 200


def import_games(files: Sequence[Sequence[GameRecord]], season_name: str) -> Plan:
    """For a script that has its games in hand, each list standing for one file."""
    return store_import([source_of("a script", games) for games in files], season_name)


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
    insert_games(session, _states(session, added, season_id), change.id)
    last_word = {step.game_id: step for step in plan.having(Verdict.CORRECTION) if not step.replaces}
    change.undo = Import(
        title=title,
        season=season_id,
        added=len(added),
        players=[*players, *returned],
        corrected={game_id: correct_game(session, step, title) for game_id, step in last_word.items()},
        replaced=(replaced := sorted({game_id for step in added for game_id in step.replaces})),
        ranking=asdict(plan.ranking) if plan.ranking else None,
    ).model_dump(mode="json")
    for game_id in replaced:
        bin_game(game_id)
    lacking = {match.player_id for match in plan.matches if match.new} - players.keys()
    remember(
        session, change, NAMES, {key: one for key, one in plan.to_remember.items() if one not in lacking}
    )
    remember(session, change, SAME_GAMES, dict.fromkeys(plan.called_the_same, True))
    remember_choices(session, change, source.name, source.reading, source.choices)
    return change.id


def _states(
    session: Session, steps: list[Step], season_id: str
) -> Iterator[tuple[str, GameState, GameScore, int]]:
    rules = {id(step.game.record.rules): step.game.record.rules for step in steps}
    versions = {key: version_of(session, one) for key, one in rules.items()}
    for step in tracked("Storing the games", steps):
        record = step.game.record
        state = GameState.of(record, season_id, versions[id(record.rules)], step.identity["sides"])
        yield (
            step.game_id,
            replace(state, import_identity=step.identity),
            step.game.score,
            step.game.rounds_counted,
        )


def _reactivate(session: Session, seated: set[str]) -> list[str]:
    """Players whom the undoing of an import made inactive come back with their games."""
    retired = {
        player for _, one in logged(session, Import, Change.undone.is_(True)) for player in one.retired
    }
    players = session.scalars(select(Player).where(~Player.active, Player.id.in_(retired & seated))).all()
    for player in players:
        player.active = True
    return [player.id for player in players]
