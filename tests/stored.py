"""What a club holds, for tests that look beneath its pages."""

from scorekeeper.club.backups.all_games import each_game, record_today, revisions
from scorekeeper.store.database import reading
from scorekeeper.store.rows import read_rows


def stored(table):
    with reading() as session:
        return read_rows(session.connection())[table]


def game_ids():
    return [game["id"] for game in stored("games")]


def records():
    """Of the games that are not in the bin."""
    with reading() as session:
        return [record_today(session, game) for game in each_game(session, list(revisions(session)))]
