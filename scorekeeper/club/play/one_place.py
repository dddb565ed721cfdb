"""The rule that every change of a meeting's seats is held to: nobody plays, or is credited, in two games at once."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, combinations
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.records.drafts import drafted_games
from scorekeeper.club.records.games import WHOLE_GAME, places_of
from scorekeeper.game.refusal import Refused
from scorekeeper.store.models import Game, Player


class InTwoPlaces(Refused):
    def __init__(self, message: str, player_id: str) -> None:
        super().__init__(message)
        self.player_id = player_id


class _Claim(NamedTuple):
    """One person's part in one place of a game."""

    game: Game
    place: int
    credited: bool
    sitting_there: bool


def meeting_games(session: Session, meeting_id: str) -> Sequence[Game]:
    query = select(Game).where(Game.meeting_id == meeting_id, ~Game.binned).options(*WHOLE_GAME)
    return session.scalars(query.order_by(Game.created_at)).unique().all()


def still_playing(games: Sequence[Game], drafted: Container[str]) -> list[Game]:
    """The unfinished games of each sitting in which one is being scored.

    Where none is, the scores may be on paper, and nobody can tell whether the games are over.
    """
    unfinished = [game for game in games if game.table_number and not game.finished]
    scored = {game.sitting for game in unfinished if game.versions or game.id in drafted}
    return [game for game in unfinished if game.sitting in scored]


@contextmanager
def one_place_each(session: Session, meeting_id: str | None) -> Iterator[None]:
    """Refuse the change that is made inside if it adds a clash. One that was there before can still be mended."""
    if meeting_id is None:
        yield
        return
    games = meeting_games(session, meeting_id)
    before = Counter(key for key, _ in _clashes(session, games))
    held = {(claim.game, player_id) for player_id, claim in _claims(games)}
    yield
    session.flush()
    now = meeting_games(session, meeting_id)
    _number_returning_games(now, games)
    for key, pair in _clashes(session, now):
        before[key] -= 1
        if before[key] < 0:
            player_id, why, *_ = key
            table = max(pair, key=lambda game: (game, player_id) in held).table_number
            name = session.get_one(Player, player_id).name
            raise InTwoPlaces(why.format(name=name, table=table), player_id)


def _number_returning_games(games: Sequence[Game], earlier: Sequence[Game]) -> None:
    """A game that comes back from the bin may find that its table has been given away."""
    for game in set(games).difference(earlier):
        taken = [other.table_number for other in earlier if other.sitting == game.sitting]
        if game.table_number and game.table_number in taken:
            game.table_number = 1 + max(other.table_number or 0 for other in games)


def _claims(games: Sequence[Game]) -> Iterator[tuple[str, _Claim]]:
    for game in (game for game in games if game.table_number):
        players = (seat.player for side in game.sides for seat in side.seats)
        people = {player.id: player.merged_into_id or player.id for player in players}
        for at, place in enumerate(chain(*places_of(game))):
            for turn in place:
                claim = _Claim(game, at, turn.credited, turn is place[-1] and not game.finished)
                yield people[turn.player_id], claim


def _clashes(
    session: Session, games: Sequence[Game]
) -> Iterator[tuple[tuple[str, str, int | None, int | None], tuple[Game, Game]]]:
    """Who clashes, why and in which sittings, and then the two games."""
    playing = still_playing(games, drafted_games())
    claims = defaultdict(list)
    for player_id, claim in _claims(sorted(games, key=lambda game: game.sitting or 0)):
        claims[player_id].append(claim)
    for player_id, theirs in claims.items():
        for one, other in combinations(theirs, 2):
            first, second = one.game, other.game
            at_once = first.sitting == second.sitting or (first in playing and not second.finished)
            if first is second and one.place == other.place:
                continue
            if first is second:
                why = "{name} already has a place in table {table}'s game."
            elif at_once and one.sitting_there and other.sitting_there:
                why = "{name} is playing at table {table}, and can't be at two tables at once."
            elif at_once and one.credited and other.credited:
                why = "The game at table {table} counts for {name}, so another at the same time can't."
            else:
                continue
            yield (player_id, why, first.sitting, second.sitting), (first, second)
