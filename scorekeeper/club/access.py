"""Pairing: a link lets a device in, and the device's own token keeps it in."""

import datetime
import hashlib
import secrets
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.orm import Session

from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Device, Game, Link, Meeting, now

SCOREKEEPER_LINK_MINUTES = 15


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


def make_link(role: Role = Role.SCOREKEEPER, game_id: str | None = None) -> str:
    """A new link's token. A scorekeeper's link is short-lived, since it opens everything."""
    token = secrets.token_urlsafe(16)
    expires_at = (
        now() + datetime.timedelta(minutes=SCOREKEEPER_LINK_MINUTES) if role is Role.SCOREKEEPER else None
    )
    with writing() as session:
        session.add(Link(token_hash=_hashed(token), role=role, game_id=game_id, expires_at=expires_at))
    return token


def link_grants(token: str) -> tuple[Role, str | None] | None:
    """The role and game that a link gives, or None if it is unknown, run out or revoked."""
    with reading() as session:
        link = _live_link(session, token)
        return (Role(link.role), link.game_id) if link else None


def pair_device(link_token: str, name: str) -> str | None:
    """The new device's token, or None if the link lets nobody in."""
    with writing() as session:
        link = _live_link(session, link_token)
        if link is None:
            return None
        token = secrets.token_urlsafe(32)
        session.add(
            Device(
                token_hash=_hashed(token), role=link.role, game_id=link.game_id, link_id=link.id, name=name
            )
        )
        return token


def visitor_with(token: str) -> Visitor | None:
    with reading() as session:
        device = session.scalar(select(Device).where(Device.token_hash == _hashed(token), ~Device.revoked))
        if device is None:
            return None
        if device.role == Role.TABLE and not _in_play(session, device.game_id):
            return Visitor(device.id, device.name, Role.VIEWER, None)
        return Visitor(device.id, device.name, Role(device.role), device.game_id)


def _live_link(session: Session, token: str) -> Link | None:
    link = session.scalar(select(Link).where(Link.token_hash == _hashed(token), ~Link.revoked))
    if link is None or (link.expires_at and link.expires_at < now()):
        return None
    return link if link.role != Role.TABLE or _in_play(session, link.game_id) else None


def _in_play(session: Session, game_id: str | None) -> bool:
    """A table keeps its game until the meeting closes."""
    query = select(Meeting.closed).select_from(Game).outerjoin(Meeting).where(Game.id == game_id)
    found = session.execute(query).first()
    return found is not None and not found.closed
