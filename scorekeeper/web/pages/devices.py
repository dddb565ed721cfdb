"""What is connected, and the viewer link."""

from collections.abc import Callable
from functools import partial

from flask import request, url_for
from flask_wtf import FlaskForm
from wtforms import StringField

from scorekeeper.club.access import devices
from scorekeeper.club.access.pairing import Role, lasting_link
from scorekeeper.reports.printing import qr_code
from scorekeeper.web.access import visitor
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.forms.fields import refusals_on
from scorekeeper.web.replies import Reply, redirect_to, render, render_form


class _NameForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Its name", description="Something that you will know it by, such as Ada's iPad.")


def _renaming(template: str, name: str, rename: Callable[[str], None], **values: object) -> Reply:
    form = _NameForm(name=name)
    if form.validate_on_submit():
        with refusals_on(form.name):
            rename(form.name.data or "")
            return redirect_to(".index", "The name is saved.")
    return render_form(template, form, **values)


def _revoked(revoke: Callable[[str | None], None], done: str) -> Reply:
    """Being shut out can't be undone from here, so it is the one thing that asks first."""
    device, sure = visitor(), "sure" in request.form
    try:
        revoke(device.device_id if device and not sure else None)
    except devices.LocksOut as warning:
        return render("devices/lock_out.html", message=warning.message)
    return redirect_to("home.home") if sure else redirect_to(".index", done)


def index() -> Reply:
    return render("devices/index.html", passes=devices.all_passes())


def viewer_link() -> Reply:
    links = {}
    if origins := reachable_origins():
        token = lasting_link(Role.VIEWER)
        links = {to: origins[0] + url_for(f"pairing.{to}", token=token) for to in ("pair", "pair_display")}
    code = qr_code(links["pair"], "QR code of the viewer link") if links else None
    return render("devices/viewer_link.html", links=links, code=code)


def device(device_id: str) -> Reply:
    shown = devices.all_passes().device(device_id)
    return _renaming("devices/device.html", shown.name, partial(devices.name_device, device_id), device=shown)


def disconnect(device_id: str) -> Reply:
    return _revoked(lambda me: devices.revoke_device(device_id, sparing=me), "The device is disconnected.")


def link(link_id: str) -> Reply:
    passes = devices.all_passes()
    shown, rename = passes.link(link_id), partial(devices.name_link, link_id)
    return _renaming("devices/link.html", shown.name, rename, link=shown, devices=passes.let_in_by(link_id))


def revoke(link_id: str) -> Reply:
    too = "devices" in request.form
    done = f"The link is switched off{', and its devices are disconnected' if too else ''}."
    return _revoked(lambda me: devices.revoke_link(link_id, with_devices=too, sparing=me), done)
