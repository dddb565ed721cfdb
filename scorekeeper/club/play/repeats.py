"""Notices that a game being typed in, from a sheet or round by round, may have come in already."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.club.records.duplicates import find_duplicates
from scorekeeper.club.records.known_games import arriving, known_games, like_any
from scorekeeper.club.records.roster import Roster, every_name
from scorekeeper.game.names import name_key
from scorekeeper.game.record import GameRecord
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game


class Repeat(NamedTuple):
    """What a game may repeat: saved games, or else an earlier one of those given with it."""

    words: str
    game_ids: Sequence[str] = ()
    same_figures: bool = True


def repeats_among(records: Sequence[GameRecord]) -> list[Repeat | None]:
    with reading() as session:
        roster = Roster(session)
        games = [
            arriving(record, lambda name: player.id if (player := roster.known(name)) else name_key(name))
            for record in records
        ]
        others = Game.id.not_in([game.id for game in games if game.id])
        known = known_games(session, like_any(games), others) if games else []
        found: list[Repeat | None] = []
        for game, duplicate in zip(games, find_duplicates(session, games, known), strict=True):
            if duplicate:
                names = every_name(session)
                saved = "; ".join(old.in_words(names) for old in duplicate.matches)
                ids = [old.id for old in duplicate.matches]
                found.append(
                    Repeat(f"This is like what is here already ({saved}).", ids, duplicate.same_figures)
                )
            elif any(other.now.result == game.now.result for other in games[: len(found)]):
                found.append(Repeat("This is the same as an earlier sheet on this page."))
            else:
                found.append(None)
        return found
