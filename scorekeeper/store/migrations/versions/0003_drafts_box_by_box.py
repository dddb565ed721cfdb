"""Keeps every form's draft in one shape, box by box, and notes which edits have been applied."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlencode

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_DRAFTS = sa.table("drafts", sa.column("key", sa.String), sa.column("fields", sa.JSON))
_TICKS = ("sides-sizes", "meld-threes", "pile-blocked_by")


def upgrade() -> None:
    op.create_table(
        "draft_senders",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("last_edit", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_draft_senders"),
    )
    database = op.get_bind()
    for key, fields in database.execute(sa.select(_DRAFTS)).all():
        if not key.startswith(("round:", "paper:", "paper-thrown-away:", "rules:")):
            continue
        database.execute(sa.delete(_DRAFTS).where(_DRAFTS.c.key == key))
        for new_key, typed, contexts in _upgraded(key, fields):
            if boxes := {name: [text] for name, text in typed.items() if text}:
                stored = {"boxes": boxes, "contexts": contexts, "whole": True}
                database.execute(sa.insert(_DRAFTS).values(key=new_key, fields=stored))


def _upgraded(key: str, fields: dict[str, str]) -> Iterator[tuple[str, dict[str, str], list[str]]]:
    if key.startswith("paper"):
        yield key, fields, []
    elif key.startswith("rules:"):
        form, (_, rule_set, way) = json.loads(fields["form"]), key.split(":")
        new_key = form.pop("new_key")
        del form["based_on"]
        yield f"{key}:{rule_set if way == 'change' else new_key}", dict(_flattened("", form)), []
    else:
        # What was typed before a reseating was kept in `earlier`.
        earlier = dict(parse_qsl(fields.get("earlier", ""))) or fields
        contexts: dict[int, list[str]] = {}
        sides = {}
        for typed in (earlier, fields):
            count = typed["players"].count("\t") + 1 if typed.get("players") else _sides_of(key.split(":")[1])
            context = urlencode({"players": typed.get("players", ""), "epoch": fields.get("epoch", "")})
            contexts[count], sides[count] = contexts.get(count, [context]), typed
        for count, typed in sides.items():
            yield f"{key}:{count}", dict(filter(_is_a_figure, typed.items())), contexts[count]


def _is_a_figure(field: tuple[str, str]) -> bool:
    name, text = field
    return name.startswith(("side", "out", "by", "why")) and not ("-count_" in name and text == "0")


def _sides_of(game_id: str) -> int:
    query = sa.text("SELECT count(*) FROM sides WHERE game_id = :game")
    return int(op.get_bind().execute(query, {"game": game_id}).scalar_one())


def _flattened(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flattened(f"{name}-{key}".removeprefix("-"), inner)
    elif name in _TICKS:
        yield name, "\n".join(value or ())
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield f"+{name}-{index}", "1"
            yield from _flattened(f"{name}-{index}", inner)
    else:
        yield name, "y" if value is True else str(value or "")
