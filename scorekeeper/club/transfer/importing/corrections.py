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
from scorekeeper.game.record import LineUp
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day
from scorekeeper.store.models import Game


class Corrected(BaseModel):
    """What a game was before a file corrected it. Its `totals` are those that were given."""

    date: datetime.date | None
    players: list[list[str]]
    totals: list[int | None]
    rules: str
    rounds: list[list[Any]]
    stop_after: int | None
    identity: dict[str, Any] | None
    replaced_by: dict[str, Any]
    partners: list[LineUp] | None = None

    def swap(self, session: Session, game: Game, summary: str) -> "Corrected":
        """Put it back, and give what it replaces. A later correction stands."""
        if _outline(game) != self.replaced_by:
            return self
        was = replace(
            _with_players(session, state_of(game), self.players),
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
    state = replace(state_of(game), import_identity=step.identity)
    if "date" not in keeps:
        state = replace(state, date=record.date)
    if "players" not in keeps:
        state = _with_players(session, state, [step.players[at] for at in order])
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


def _with_players(session: Session, state: GameState, players: list[list[str]]) -> GameState:
    def reseated(places: tuple[Place, ...], ids: list[str]) -> tuple[Place, ...]:
        """Whoever is still on the side keeps their seat."""
        seated = {person(session, credited_in(place)).id: place for place in places}
        wanted = {person(session, one).id: one for one in ids}
        newcomers = (wanted[one] for one in wanted if one not in seated)
        return tuple(
            place if one in wanted else counting_for(place, next(newcomers, one))
            for one, place in seated.items()
        )

    return replace(state, places=tuple(map(reseated, state.places, players)))


def _outline(game: Game) -> dict[str, Any]:
    """Enough to tell whether a game has been changed since."""
    date, totals = game.date and game.date.isoformat(), [side.total for side in game.sides]
    return {"date": date, "players": state_of(game).credited, "totals": totals}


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
