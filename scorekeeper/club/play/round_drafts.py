"""Rounds that have been typed in, but not saved."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import select

from scorekeeper.club.drafts import get_draft, keep_draft
from scorekeeper.club.play.stored_games import latest_versions, load_game
from scorekeeper.game import limits
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Draft

_LONGEST_SIDE_NAME = 120


def round_draft_key(game_id: str, number: int) -> str:
    return f"round:{game_id}:{number}"


def keep_round_draft(
    game_id: str,
    number: int,
    replaces: str | None,
    fields: dict[str, str],
    changed: Collection[str] | None = None,
) -> bool:
    """False if the round has moved on, as when a draft arrives just behind its own save.

    With `changed`, only the fields of those names replace an earlier draft's, which another device may have typed.
    A draft that was typed for other `players` is replaced whole.
    """
    with writing() as session:
        latest = latest_versions(load_game(session, game_id)).get(number)
        if replaces != (latest.id if latest else None):
            return False
        key = round_draft_key(game_id, number)
        earlier = get_draft(key)
        if changed is not None and earlier and earlier.get("players") == fields.get("players"):
            fields = {name: text for name, text in earlier.items() if name not in changed} | {
                name: text for name, text in fields.items() if name in changed or name not in earlier
            }
        keep_draft(key, fields)
        return True


def players_field(side_names: Iterable[str]) -> str:
    """A draft's `players`: the names that stood over its boxes."""
    return "\t".join(name[:_LONGEST_SIDE_NAME] for name in side_names)


def names_in(fields: Mapping[str, str]) -> list[str]:
    """The sides that a draft was typed for. Empty if it does not say."""
    names = fields["players"].split("\t")[: limits.SIDES] if fields.get("players") else []
    return [name[:_LONGEST_SIDE_NAME] for name in names]


def is_from_other_seats(fields: dict[str, str], sides: int) -> bool:
    """Whether a draft was carried over from earlier players, or was typed for another number of sides."""
    return "earlier" in fields or len(names_in(fields)) not in (0, sides)


def drafted_rounds(game_id: str) -> list[int]:
    """The numbers of the rounds that have been typed in but not saved."""
    prefix = round_draft_key(game_id, 1).removesuffix("1")
    with reading() as session:
        keys = session.scalars(select(Draft.key).where(Draft.key.startswith(prefix, autoescape=True)))
        return sorted(int(key.removeprefix(prefix)) for key in keys)
