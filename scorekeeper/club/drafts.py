"""Half-filled forms, kept so that they open again on any device."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from scorekeeper.club.stored_games import latest_versions, load_game
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft


def round_draft_key(game_id: str, number: int) -> str:
    return f"round:{game_id}:{number}"


def get_draft(key: str) -> dict[str, str] | None:
    with reading() as session:
        draft = session.get(Draft, key)
        return draft.fields if draft else None


def keep_draft(key: str, fields: dict[str, str]) -> None:
    with writing() as session:
        session.merge(Draft(key=key, fields=fields))


def keep_round_draft(game_id: str, number: int, replaces: str | None, fields: dict[str, str]) -> bool:
    """False if the round has moved on, as when a draft arrives just behind its own save."""
    with writing() as session:
        latest = latest_versions(load_game(session, game_id)).get(number)
        if fresh := replaces == (latest.id if latest else None):
            keep_draft(round_draft_key(game_id, number), fields)
        return fresh


def discard_draft(key: str) -> None:
    with writing() as session:
        remove_draft(session, key)


def remove_draft(session: Session, key: str) -> None:
    session.execute(delete(Draft).where(Draft.key == key))
