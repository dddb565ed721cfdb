"""Pairing: a link lets a device in, and the device's own token keeps it in."""

import base64
import datetime
import hashlib
import hmac
import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from sqlalchemy import ColumnElement, bindparam, delete, select
from sqlalchemy.orm import Session

from scorekeeper.club.records.lookup import fetch
from scorekeeper.store.database import club_folder, on_sqlite, reading, writing
from scorekeeper.store.files import note_state, read_state
from scorekeeper.store.models import Device, Game, Link, Meeting, Season, Setting, new_id, now

_LENGTH = 64
SCOREKEEPER_LINK_MINUTES = 15
_TABLE_LINK_KEPT = datetime.timedelta(days=7)
"""How long the link of a closed meeting's table is kept after it was made, in case the meeting is reopened."""
_WITH_MEETING_AND_SEASON = select(Game).outerjoin(Meeting).join(Game.season)
OPEN_GAMES = _WITH_MEETING_AND_SEASON.where(Meeting.closed.is_not(True), ~Season.closed)
LINK_NAME = "link-name:"
"""With a link's id, the key of the setting that holds its name."""


def secret_key() -> str:
    path = club_folder() / "secret.key"
    if on_sqlite() and (key := _read(path)):
        return key
    # The database's lock keeps two first starts from making two keys.
    with writing() as session:
        if not on_sqlite():
            # The processes of a hosted club may share nothing else. Exports leave this setting out.
            if (setting := session.get(Setting, "secret_key")) is None:
                session.add(setting := Setting(key="secret_key", value=secrets.token_hex(_LENGTH // 2)))
            return setting.value
        if not _read(path):
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_hex(_LENGTH // 2))
    return _read(path)


def _read(path: Path) -> str:
    key = path.read_text(encoding="ascii", errors="ignore") if path.exists() else ""
    return key if len(key) >= _LENGTH else ""


class Role(StrEnum):
    SCOREKEEPER = "scorekeeper"
    TABLE = "table"
    VIEWER = "viewer"


@dataclass(frozen=True)
class Visitor:
    """A paired device. A table's may change only the game `game_id`."""

    device_id: str
    name: str
    role: Role
    game_id: str | None


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _token(key: str, link_id: str) -> str:
    """Made from the club's key, so a link can be shown again though it is not stored. Short, to type on a TV."""
    digest = hmac.digest(key.encode(), f"link:{link_id}".encode(), "sha256")
    return base64.b32encode(digest[:10]).decode().lower()


def _token_of(link: Link, key: str) -> str | None:
    """None for a link that was made under another key. It still works, but can't be shown again."""
    token = _token(key, link.id)
    return token if _hashed(token) == link.token_hash else None


def has_run_out() -> ColumnElement[bool]:
    """True too of a link that was made while the clock was ahead, which would last that much longer."""
    latest = now() + datetime.timedelta(minutes=SCOREKEEPER_LINK_MINUTES + 1)
    return Link.expires_at.is_not(None) & ~Link.expires_at.between(now(), latest)


def short_code(token: str) -> str:
    """Eight digits that stand for a scorekeeper's link, for a device that can't follow it."""
    return f"{int(_hashed(f'code:{token}'), 16) % 10**8:08}"


def token_for(code: str) -> str | None:
    """Only a link that soon runs out has a code, since a code is far easier to guess."""
    key = secret_key()
    with reading() as session:
        links = session.scalars(select(Link).where(Link.expires_at.is_not(None), ~has_run_out()))
        tokens = (_token_of(link, key) for link in links)
        return next((token for token in tokens if token and short_code(token) == code), None)


def make_link(role: Role = Role.SCOREKEEPER, game_id: str | None = None) -> str:
    """A new link's token. A scorekeeper's link is short-lived, since it opens everything."""
    key = secret_key()
    with writing() as session:
        _clear_spent_links(session)
        return _add_link(session, key, role, game_id)


def _add_link(session: Session, key: str, role: Role, game_id: str | None) -> str:
    token = _token(key, link_id := new_id())
    session.add(link := Link(id=link_id, token_hash=_hashed(token), role=role, game_id=game_id))
    if role is Role.SCOREKEEPER:
        link.expires_at = now() + datetime.timedelta(minutes=SCOREKEEPER_LINK_MINUTES)
    return token


def lasting_link(role: Role, game_id: str | None = None) -> str:
    """The token of a table's or the viewers' link: the same one each time, until it is revoked."""
    return lasting_links(role, [game_id])[0]


def lasting_links(role: Role, game_ids: Sequence[str | None]) -> list[str]:
    """As `lasting_link`, for each of these games."""
    key = secret_key()
    query = select(Link).where(Link.role == role, Link.game_id.in_(game_ids) | Link.game_id.is_(None))
    with writing() as session:
        # The oldest comes last, and so is the one that stays.
        links = session.scalars(query.where(~Link.revoked).order_by(Link.created_at.desc()))
        tokens = {link.game_id: token for link in links if (token := _token_of(link, key))}
        if lacking := set(game_ids) - tokens.keys():
            _clear_spent_links(session)
            tokens |= {game_id: _add_link(session, key, role, game_id) for game_id in lacking}
        return [tokens[game_id] for game_id in game_ids]


def _clear_spent_links(session: Session) -> None:
    in_play = OPEN_GAMES.where(Game.id == Link.game_id)
    over = (Link.role == Role.TABLE) & (Link.created_at < now() - _TABLE_LINK_KEPT) & ~in_play.exists()
    if spent := session.scalars(select(Link.id).where(has_run_out() | over)).all():
        session.execute(delete(Link).where(Link.id.in_(spent)))
        session.execute(delete(Setting).where(Setting.key.in_([LINK_NAME + link_id for link_id in spent])))


def link_grants(token: str) -> tuple[Role, str | None] | None:
    """The role and game that a link gives, or None if it is unknown, run out or revoked."""
    with reading() as session:
        link = _live_link(session, token)
        return (Role(link.role), _table_s_game(session, link.game_id)) if link else None


def pair_device(link_token: str, name: str, device_id: str | None = None) -> str | None:
    """The device's new token, or None if the link lets nobody in. One already paired keeps its name."""
    with writing() as session:
        link = _live_link(session, link_token)
        if link is None:
            return None
        token = secrets.token_urlsafe(32)
        device = (session.get(Device, device_id) if device_id else None) or Device(name=name)
        device.token_hash, device.created_at = _hashed(token), now()
        device.role, device.game_id, device.link_id = link.role, _table_s_game(session, link.game_id), link.id
        session.add(device)
        return token


_DEVICE = select(Device.id, Device.name, Device.role, Device.game_id).where(
    Device.token_hash == bindparam("hash"), ~Device.revoked
)


def visitor_with(token: str) -> Visitor | None:
    with reading() as session:
        device = session.execute(_DEVICE, {"hash": _hashed(token)}).first()
        if device is None:
            return None
        game_id = _table_s_game(session, device.game_id)
        role = Role.VIEWER if device.role == Role.TABLE and game_id is None else Role(device.role)
        moved = game_id and game_id != device.game_id and session.get_one(Game, game_id).rounds_counted
    if moved:
        # Otherwise reopening the earlier game would take the phone away from the one that it is scoring.
        with writing() as session:
            session.get_one(Device, device.id).game_id = game_id
    return Visitor(device.id, device.name, role, game_id)


def why_not_its_game(device: Visitor, game_id: str) -> str:
    """Why a device that is not the scorekeeper's can't score this game, and what to do."""
    with reading() as session:
        game = fetch(session, Game, game_id)
        if game.season.closed:
            return "This game's season is closed."
        if game.meeting_id and session.get_one(Meeting, game.meeting_id).closed:
            return "Its meeting is closed. The scorekeeper can reopen the meeting, or enter the score."
        if game.binned:
            return "This game is in the bin. The scorekeeper can take it out."
        if _table_s_game(session, game_id) != game_id:
            return "This game is over, and its table has gone on to the next. The scorekeeper can still change it."
        now = "keeps score for another game" if device.game_id else "can only look"
        scan = game.table_number and f"Scan the code on table {game.table_number}'s card"
        return f"This device {now}. {scan or 'Ask the scorekeeper'} to score this one."


def _live_link(session: Session, token: str) -> Link | None:
    live = select(Link).where(~Link.revoked, ~has_run_out())
    link = session.scalar(live.where(Link.token_hash == _hashed(token)))
    return link if link and (link.role != Role.TABLE or _table_s_game(session, link.game_id)) else None


def _table_s_game(session: Session, game_id: str | None) -> str | None:
    """The one game that a pass made for `game_id` opens now. None once its meeting or season is closed.

    It moves on to the table's next game only when this one is over or in the bin.
    """
    if game_id is None or (game := session.scalar(OPEN_GAMES.where(Game.id == game_id))) is None:
        return None
    if game.meeting_id and game.table_number and game.sitting:
        at_table = select(Game).filter_by(meeting_id=game.meeting_id, table_number=game.table_number)
        later = at_table.where(Game.sitting >= game.sitting, Game.id != game_id, ~Game.binned)
        for following in session.scalars(later.order_by(Game.sitting, Game.created_at)).all():
            if game.binned or (game.finished and following.sitting != game.sitting):
                game = following
    return game.id


def known_address() -> str:
    """The one that the tablets, and the cards that were printed, have for this laptop."""
    return read_state().address


def note_address(address: str) -> None:
    with suppress(OSError):
        note_state(address=address)
