"""Which table of its meeting a paper sheet belongs to."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.drafts import drafted_rounds
from scorekeeper.club.records.games import WHOLE_GAME, credited_players
from scorekeeper.store.models import Game, Meeting


def people_in(session: Session, game: Game) -> set[str]:
    return {player.id for side in game.sides for player in credited_players(session, side)}


def give_tables(
    session: Session, meeting: Meeting, games: Sequence[Game], corrected: Sequence[Game]
) -> list[str]:
    """A sheet takes the place of an empty game that most of its players were seated for, or that it corrects.

    Gives the ids of those games, which go to the bin. Other tables are numbered as they were typed. A player's second
    game belongs to the second sitting.
    """
    at_meeting = select(Game).where(Game.meeting_id == meeting.id, ~Game.binned).options(*WHOLE_GAME)
    earlier = session.scalars(at_meeting.order_by(Game.sitting, Game.table_number)).unique().all()
    empty = {game: people_in(session, game) for game in earlier if _is_empty(game) or game in corrected}
    played = Counter(one for game in earlier if game not in empty for one in people_in(session, game))
    tables: Counter[int] = Counter()
    for game in earlier:
        tables[game.sitting or 1] = max(tables[game.sitting or 1], game.table_number or 0)
    replaced = dict.fromkeys(game.id for game in corrected)
    for game in games:
        played.update(players := people_in(session, game))
        game.meeting_id = meeting.id
        shared = {table: len(theirs & players) for table, theirs in empty.items()}
        seated = max(shared, key=shared.__getitem__, default=None)
        if seated and 2 * shared[seated] > len(empty[seated]):
            del empty[seated]
            game.sitting, game.table_number = seated.sitting, seated.table_number
            replaced[seated.id] = None
        else:
            sitting = max(played[player] for player in players)
            tables[sitting] += 1
            game.sitting, game.table_number = sitting, tables[sitting]
    for game_id in replaced:
        bin_game(game_id)
    return list(replaced)


def _is_empty(game: Game) -> bool:
    return not (game.finished or game.rounds_counted or drafted_rounds(game.id))
