"""Goes through every game of a club, whether this one or another copy, and names a game in words."""

import datetime
from collections.abc import Iterator, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.games import WHOLE_GAME, credited_players, state_of
from scorekeeper.club.records.rule_sets import rules_of
from scorekeeper.game.names import against, side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import score_game
from scorekeeper.reports.figures import day, points
from scorekeeper.store.models import Game
from scorekeeper.store.rows import batches

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)
"""What rows that were never checked can raise as they are read and scored."""


def revisions(session: Session, *, binned_too: bool = False) -> dict[str, str]:
    """Each game's revision by its id, the earliest game first."""
    query = select(Game.date, Game.created_at, Game.id, Game.revision)
    games = session.execute(query if binned_too else query.where(~Game.binned))
    dated = sorted((date or datetime.date.min, made, one, revision) for date, made, one, revision in games)
    return {game_id: revision for _, _, game_id, revision in dated}


def each_game(session: Session, ids: Sequence[str]) -> Iterator[Game]:
    """In the order given. They are read a few at a time, to spare memory."""
    for some in batches(ids):
        games = session.scalars(select(Game).where(Game.id.in_(some)).options(*WHOLE_GAME)).unique()
        found = {game.id: game for game in games}
        yield from (found[game_id] for game_id in some if game_id in found)


def record_today(session: Session, game: Game) -> GameRecord:
    """With its players' present names, even in a closed season."""
    names = ([player.name for player in credited_players(session, side)] for side in game.sides)
    return state_of(game).record(rules_of(session, game.rule_version_id), names, game.id)


def every_record(session: Session) -> Iterator[GameRecord]:
    return (record_today(session, game) for game in each_game(session, list(revisions(session))))


def game_in_words(game: GameRecord) -> str:
    """ "May 5, 2026: Ada & Ben 9,150, Cleo & Dev 7,420"."""
    score = score_game(game)
    if not score.has_score:
        return f"{day(game.date)}: {against(game.sides)}, with no score yet"
    totals = zip(game.sides, score.totals, strict=True)
    result = ", ".join(f"{side_name(side)} {points(total)}" for side, total in totals)
    so_far = "" if score.finished else f" after {game.rules.round_name(len(score.rounds))}"
    return f"{day(game.date)}: {result}{so_far}"
