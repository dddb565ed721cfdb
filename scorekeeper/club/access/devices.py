"""The links and devices that are let in: listing, naming and revoking them."""

import datetime
from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from scorekeeper.club.access.pairing import LINK_NAME, OPEN_GAMES, Role, has_run_out
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.lookup import Missing, fetch
from scorekeeper.club.records.settings import put_setting
from scorekeeper.game.names import tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.figures import day
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Device, Game, Link, Setting

_LINK_NAMES = {Role.SCOREKEEPER: "Tablet code", Role.TABLE: "Table card", Role.VIEWER: "Viewer link"}


class LocksOut(Refused):
    """The device that is asking would be disconnected too."""


@dataclass(frozen=True)
class PassView:
    """A link or a device. `table` says whose game a table's opens."""

    id: str
    name: str
    role: Role
    table: str
    since: datetime.datetime
    link_id: str
    until: datetime.datetime | None = None


@dataclass(frozen=True)
class Passes:
    """The newest first. What is revoked or has run out is left out."""

    devices: list[PassView]
    links: list[PassView]

    def device(self, device_id: str) -> PassView:
        if device := next((one for one in self.devices if one.id == device_id), None):
            return device
        raise Missing("That device is no longer connected.")

    def link(self, link_id: str) -> PassView:
        if link := next((one for one in self.links if one.id == link_id), None):
            return link
        raise Missing("That link has run out, or was revoked.")

    def let_in_by(self, link_id: str) -> list[PassView]:
        return [device for device in self.devices if device.link_id == link_id]


def all_passes() -> Passes:
    with reading() as session:
        tables = _open_tables(session)
        named = select(Setting.key, Setting.value).where(Setting.key.startswith(LINK_NAME))
        names = dict(session.execute(named).all())
        devices, links, first_card = [], [], _first_cards(session)
        connected = select(Device).where(~Device.revoked)
        for device in session.scalars(connected.order_by(Device.created_at.desc())):
            table = tables.get(device.game_id, "")
            role = Role.VIEWER if device.role == Role.TABLE and not table else Role(device.role)
            since, link_id = on_the_clock(device.created_at), first_card.get(device.link_id, device.link_id)
            devices.append(PassView(device.id, device.name, role, table, since, link_id))
        live = select(Link).where(~Link.revoked, ~has_run_out())
        for link in session.scalars(live.order_by(Link.created_at.desc())):
            role, table = Role(link.role), tables.get(link.game_id, "")
            if (table or role is not Role.TABLE) and first_card.get(link.id, link.id) == link.id:
                name, since = names.get(LINK_NAME + link.id, _LINK_NAMES[role]), on_the_clock(link.created_at)
                until = on_the_clock(link.expires_at) if link.expires_at else None
                links.append(PassView(link.id, name, role, table, since, link.id, until))
        return Passes(devices, links)


def _first_cards(session: Session) -> dict[str, str]:
    """A table has a card for each of its games, and all open the one in play. By link id, its table's first."""
    cards = select(Link.id, Game.meeting_id, Game.table_number).join(Game, Game.id == Link.game_id)
    cards = cards.where(~Link.revoked, Game.table_number.is_not(None)).order_by(Link.created_at, Link.id)
    first: dict[tuple[str | None, int | None], str] = {}
    return {link: first.setdefault((meeting, table), link) for link, meeting, table in session.execute(cards)}


def _open_tables(session: Session) -> dict[str | None, str]:
    """In words, by game id: the tables whose passes still keep score."""
    passed = Game.id.in_(select(Link.game_id)) | Game.id.in_(select(Device.game_id))
    query = OPEN_GAMES.with_only_columns(Game.id, Game.table_number, Game.date).where(passed)
    return {
        game_id: f"table {number} on {day(date)}" if number else f"one game on {day(date)}"
        for game_id, number, date in session.execute(query)
    }


def name_device(device_id: str, name: str) -> None:
    """The name stands beside each change that the device makes from now on."""
    with writing() as session:
        fetch(session, Device, device_id).name = tidy_name(name)


def name_link(link_id: str, name: str) -> None:
    with writing() as session:
        put_setting(session, LINK_NAME + fetch(session, Link, link_id).id, tidy_name(name))


def revoke_device(device_id: str, *, sparing: str | None = None) -> None:
    """`sparing` is the id of the device that asks, until it has said that it means to be shut out."""
    with writing() as session:
        device = fetch(session, Device, device_id)
        if not device.revoked:
            _revoke_devices(session, [device.id], sparing)
            record_change(session, "access", f"Disconnected {device.name}")


def revoke_link(link_id: str, *, with_devices: bool, sparing: str | None = None) -> None:
    """The link lets nobody else in. The devices that it let in stay, unless `with_devices`.

    A table's cards are switched off together.
    """
    with writing() as session:
        link = fetch(session, Link, link_id)
        first = _first_cards(session)
        link_ids = [link_id, *(card for card in first if first[card] == first.get(link_id))]
        if with_devices:
            let_in = select(Device.id).where(Device.link_id.in_(link_ids), ~Device.revoked)
            _revoke_devices(session, list(session.scalars(let_in)), sparing)
        if not link.revoked:
            session.execute(update(Link).where(Link.id.in_(link_ids)).values(revoked=True))
            record_change(session, "access", f"Revoked a {link.role} link")


def _revoke_devices(session: Session, device_ids: list[str], sparing: str | None) -> None:
    if sparing in device_ids:
        others = select(Device.id).where(
            Device.role == Role.SCOREKEEPER, ~Device.revoked, Device.id.not_in(device_ids)
        )
        way_back = (
            "You would need a new code from another of the scorekeeper's devices."
            if session.scalar(others.limit(1))
            else "No other device could then run the club. To get back in, you would have to stop the "
            "scorekeeper program and start it again."
        )
        raise LocksOut(f"That would disconnect the device that you are using now. {way_back}")
    session.execute(update(Device).where(Device.id.in_(device_ids)).values(revoked=True))
