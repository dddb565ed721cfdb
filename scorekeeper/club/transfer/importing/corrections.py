"""Gives a stored game the scores, date and players that a file now has for it, and takes them back."""

import datetime
from dataclasses import replace
from typing import Any

from pydantic import BaseModel
from sqlalchemy.orm import Session

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.game_state import GameState, Place, counting_for, credited_in
from scorekeeper.club.records.games import apply_state, as_stored, game_to_change, record_of, state_of
from scorekeeper.club.records.roster import person
from scorekeeper.club.records.rule_sets import version_of
from scorekeeper.club.transfer.importing.planning import Step
from scorekeeper.game.names import side_name
from scorekeeper.game.partners import LineUp
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Game


class Outline(BaseModel):
    """Enough to tell whether a game has been changed since."""

    date: datetime.date | None
    players: list[list[str]]
    totals: list[int | None]


class Corrected(Outline):
    """What a game was before a file corrected it. Here `totals` are those that were given."""

    rules: str
    rounds: list[list[Any]]
    stop_after: int | None
    identity: dict[str, Any] | None
    replaced_by: Outline
    partners: list[LineUp] | None = None

    def swap(self, session: Session, game: Game, summary: str) -> "Corrected":
        """Put it back, and give what it replaces. A later correction stands."""
        if _outline(game) != self.replaced_by:
            return self
        was = replace(
            _with_players(state_of(game), self.players),
            date=self.date,
            rule_version_id=self.rules,
            rounds=tuple(tuple(map(Tally.from_data, tallies)) for tallies in self.rounds),
            totals=tuple(total for total in self.totals if total is not None) or None,
            stop_after=self.stop_after,
            import_identity=self.identity,
            partners=self.partners,
        )
        return _replace(session, game, was, summary)


def correct_game(session: Session, step: Step, title: str) -> Corrected:
    assert step.duplicate
    order, keeps = step.duplicate.correction()
    game, record = game_to_change(session, step.game_id), step.game.record.reordered(order)
    state = replace(
        state_of(game), import_identity=step.identity, date=game.date if "date" in keeps else record.date
    )
    if "players" not in keeps:
        sides = zip(state.credited, order, strict=True)
        state = _with_players(state, [_reseated(session, now, step.players[at]) for now, at in sides])
    # Where the result is the same, the stored rounds may know more than the file does, such as each card.
    result = [step.game.score.totals[at] for at in order], step.game.score.finished
    if "scores" not in keeps and result != ([side.total for side in game.sides], game.finished):
        state = replace(
            state,
            rule_version_id=game.rule_version_id if record.totals else version_of(session, record.rules),
            totals=record.totals,
            rounds=record.rounds,
            partners=record.partners or (state.partners if record.totals else None),
            stop_after=len(record.rounds) if record.ended_early else None,
        )
    return _replace(session, game, state, f"Corrected from {title}")


def _reseated(session: Session, now: list[str], players: list[str]) -> list[str]:
    """Whoever is still on the side keeps their seat."""
    staying = {person(session, one).id: one for one in now}
    newcomers = (player for player in players if player not in staying)
    return [one if player in players else next(newcomers) for player, one in staying.items()]


def _with_players(state: GameState, players: list[list[str]]) -> GameState:
    def counting(place: Place, player: str) -> Place:
        return place if credited_in(place) == player else counting_for(place, player)

    sides = zip(state.places, players, strict=True)
    return replace(state, places=tuple(tuple(map(counting, *side)) for side in sides))


def _outline(game: Game) -> Outline:
    totals = [side.total for side in game.sides]
    return Outline(date=game.date, players=state_of(game).credited, totals=totals)


def _replace(session: Session, game: Game, state: GameState, summary: str) -> Corrected:
    before, were = state_of(game), listed(f"{side.total or 0:,}" for side in game.sides)
    if before.date != state.date:
        were += f" on {day(game.date)}" if game.date else " and no date"
    if before.places != state.places:
        were += f" for {listed(map(side_name, record_of(session, game).sides))}"
    change = record_change(session, "correction", f"{summary}. It had {were}", game=game)
    apply_state(session, game, state, change)
    return Corrected(
        date=before.date,
        players=before.credited,
        totals=list(before.totals or ()),
        rules=before.rule_version_id,
        rounds=[as_stored(tallies) or [] for tallies in before.rounds],
        stop_after=before.stop_after,
        identity=before.import_identity,
        replaced_by=_outline(game),
        partners=before.partners,
    )
