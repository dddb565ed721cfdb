"""Gives a stored game the scores, date and players that a file now has for it, and takes them back."""

import datetime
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
    record_of,
    recount_game,
)
from scorekeeper.club.rules.rule_sets import version_of
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.names import side_name
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Game, Player, Seat, Side

Scores = dict[str, Any]
"""All that a correction can change, as plain data."""
_PARTS = {"date": ["date"], "sides": ["players"], "totals": ["rules", "totals", "rounds", "stop_after"]}


def correct_game(session: Session, step: Step, title: str) -> Scores:
    """Gives the scores that the game had."""
    game, record = game_to_change(session, step.game_id), step.game.record
    order = sorted(range(len(step.order)), key=step.order.__getitem__)
    scores = {
        "rules": game.rule_version_id if record.totals else version_of(session, record.rules),
        "totals": [record.totals[side] if record.totals else None for side in order],
        "rounds": [as_stored(tuple(tallies[side] for side in order)) for tallies in record.rounds],
        "stop_after": len(record.rounds) if record.ended_early else None,
        "identity": step.identity,
        "date": step.identity["date"],
        "players": [
            _reseated(session, side, step.identity["sides"][at])
            for side, at in zip(game.sides, order, strict=True)
        ],
    }
    now = _scores_of(game)
    # The stored rounds may know more than a saved season does, such as each card.
    stored = [game.sides[at].total for at in step.order], game.finished
    keeps = (
        step.keeps | {"totals"}
        if stored == (list(step.game.score.totals), step.game.score.finished)
        else step.keeps
    )
    kept = {key: now[key] for part in keeps for key in _PARTS[part]}
    return _replace(session, game, scores | kept, f"Corrected from {title}")


def _reseated(session: Session, side: Side, players: list[str]) -> list[str]:
    """Whoever is still on the side keeps their seat."""
    now = [player.id for player in credited_players(session, side)]
    newcomers = (player for player in players if player not in now)
    return [
        seat.player_id if player in players else next(newcomers)
        for seat, player in zip(_credited(side), now, strict=True)
    ]


def _credited(side: Side) -> list[Seat]:
    return [seat for seat in side.seats if seat.credited]


def _labels(game: Game) -> Scores:
    players = [[seat.player_id for seat in _credited(side)] for side in game.sides]
    return {"date": game.date and game.date.isoformat(), "players": players}


def _outline(game: Game) -> Scores:
    """Enough to tell whether the game has been changed since."""
    return _labels(game) | {"totals": [side.total for side in game.sides]}


def swap_scores(session: Session, game_id: str, scores: Scores, summary: str) -> Scores:
    """Put back scores that a game once had, and give those that they replace. A later correction stands."""
    game = load_game(session, game_id)
    require_open(game.season)
    if _outline(game) != scores["replaced_by"]:
        return scores
    return _replace(session, game, scores, summary)


def _latest_tallies(game: Game) -> dict[int, list[Any] | None]:
    return {number: version.tallies for number, version in sorted(latest_versions(game).items())}


def _scores_of(game: Game) -> Scores:
    return _labels(game) | {
        "rules": game.rule_version_id,
        "totals": [side.given_total for side in game.sides],
        "rounds": [tallies for tallies in _latest_tallies(game).values() if tallies is not None],
        "stop_after": game.stop_after,
        "identity": game.import_identity,
    }


def _replace(session: Session, game: Game, scores: Scores, summary: str) -> Scores:
    latest, before = _latest_tallies(game), _scores_of(game)
    were = listed(f"{side.total or 0:,}" for side in game.sides)
    if before["date"] != scores["date"]:
        were += f" on {day(game.date)}" if game.date else " and no date"
    if before["players"] != scores["players"]:
        were += f" for {listed(map(side_name, record_of(session, game).sides))}"
    change = record_change(session, "correction", f"{summary}. It had {were}", game=game)
    rounds = dict(enumerate(scores["rounds"], 1))
    for number in sorted(latest.keys() | rounds.keys()):
        if (stored := rounds.get(number)) != latest.get(number):
            add_version(game, number, None if stored is None else tuple(map(Tally.from_data, stored)), change)
    for side, total, players in zip(game.sides, scores["totals"], scores["players"], strict=True):
        side.given_total = total
        for seat, player_id in zip(_credited(side), players, strict=True):
            seat.player_id, seat.player = player_id, session.get_one(Player, player_id)
    game.date = scores["date"] and datetime.date.fromisoformat(scores["date"])
    game.rule_version_id, game.stop_after = scores["rules"], scores["stop_after"]
    game.import_identity = scores["identity"]
    recount_game(session, game)
    return before | {"replaced_by": _outline(game)}
