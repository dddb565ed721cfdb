"""Gives a stored game the scores that a file now has for it, and takes them back."""

from typing import Any

from sqlalchemy.orm import Session

from scorekeeper.club.changes import record_change
from scorekeeper.club.importing.plan import Step
from scorekeeper.club.play.stored_games import (
    add_version,
    as_stored,
    credited_players,
    game_to_change,
    latest_versions,
    load_game,
    recount_game,
)
from scorekeeper.club.rules.rule_sets import version_of
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import listed
from scorekeeper.store.models import Game

Scores = dict[str, Any]
"""All that a correction can change, as plain data."""


def correct_game(session: Session, step: Step, title: str) -> Scores:
    """Gives the scores that the game had."""
    game, record = game_to_change(session, step.game_id), step.game.record
    in_file = [set(side) for side in step.identity["sides"]]
    order = [in_file.index({player.id for player in credited_players(session, side)}) for side in game.sides]
    scores = {
        "rules": game.rule_version_id if record.totals else version_of(session, record.rules),
        "totals": [record.totals[side] if record.totals else None for side in order],
        "rounds": [as_stored(tuple(tallies[side] for side in order)) for tallies in record.rounds],
        "stop_after": len(record.rounds) if record.ended_early else None,
        "identity": step.identity,
    }
    return _replace(session, game, scores, f"Corrected from {title}")


def swap_scores(session: Session, game_id: str, scores: Scores, summary: str) -> Scores:
    """Put back scores that a game once had, and give those that they replace. A later correction stands."""
    game = load_game(session, game_id)
    require_open(game.season)
    if [side.total for side in game.sides] != scores["replaced_by"]:
        return scores
    return _replace(session, game, scores, summary)


def _replace(session: Session, game: Game, scores: Scores, summary: str) -> Scores:
    latest = {number: version.tallies for number, version in sorted(latest_versions(game).items())}
    before = {
        "rules": game.rule_version_id,
        "totals": [side.given_total for side in game.sides],
        "rounds": [tallies for tallies in latest.values() if tallies is not None],
        "stop_after": game.stop_after,
        "identity": game.import_identity,
    }
    were = listed(f"{side.total or 0:,}" for side in game.sides)
    change = record_change(session, "correction", f"{summary}. It had {were}", game=game)
    rounds = dict(enumerate(scores["rounds"], 1))
    for number in sorted(latest.keys() | rounds.keys()):
        if (stored := rounds.get(number)) != latest.get(number):
            add_version(game, number, None if stored is None else tuple(map(Tally.from_data, stored)), change)
    for side, total in zip(game.sides, scores["totals"], strict=True):
        side.given_total = total
    game.rule_version_id, game.stop_after = scores["rules"], scores["stop_after"]
    game.import_identity = scores["identity"]
    recount_game(session, game)
    return before | {"replaced_by": [side.total for side in game.sides]}
