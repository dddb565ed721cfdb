"""What is connected, and the viewer link."""

from collections.abc import Callable

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField

from scorekeeper.club.access.devices import (
    LocksOut,
    all_passes,
    name_device,
    name_link,
    revoke_device,
    revoke_link,
)
from scorekeeper.club.access.pairing import Role, lasting_link
from scorekeeper.game.refusal import Refused
from scorekeeper.reports.printing import qr_code
from scorekeeper.web.access import visitor
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.forms.fields import mark


class _NameForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Its name", description="Something that you will know it by, such as Ada's iPad.")


def _to_index() -> ResponseReturnValue:
    return redirect(url_for(".index"), 303)


def _named(form: _NameForm, rename: Callable[[str, str], None], pass_id: str) -> bool:
    if not form.validate_on_submit():
        return False
    try:
        rename(pass_id, form.name.data or "")
    except Refused as refusal:
        mark(form.name, refusal.message)
        return False
    flash("The name is saved.")
    return True


def _revoked(revoke: Callable[[str | None], None], done: str) -> ResponseReturnValue:
    """Being shut out can't be undone from here, so it is the one thing that asks first."""
    device, sure = visitor(), "sure" in request.form
    try:
        revoke(device.device_id if device and not sure else None)
    except LocksOut as warning:
        return render_template("pages/devices/lock_out.html", message=warning.message)
    if sure:
        return redirect(url_for("home.home"), 303)
    flash(done)
    return _to_index()


def index() -> ResponseReturnValue:
    return render_template("pages/devices/index.html", passes=all_passes())


def viewer_link() -> ResponseReturnValue:
    links = {}
    if origins := reachable_origins():
        token = lasting_link(Role.VIEWER)
        links = {to: origins[0] + url_for(f"pairing.{to}", token=token) for to in ("pair", "pair_display")}
    code = qr_code(links["pair"], "QR code of the viewer link") if links else None
    return render_template("pages/devices/viewer_link.html", links=links, code=code)


def device(device_id: str) -> ResponseReturnValue:
    shown = all_passes().device(device_id)
    if _named(form := _NameForm(name=shown.name), name_device, device_id):
        return _to_index()
    return render_template("pages/devices/device.html", device=shown, form=form), 422 if form.errors else 200


def disconnect(device_id: str) -> ResponseReturnValue:
    return _revoked(lambda me: revoke_device(device_id, sparing=me), "The device is disconnected.")


def link(link_id: str) -> ResponseReturnValue:
    passes = all_passes()
    shown = passes.link(link_id)
    if _named(form := _NameForm(name=shown.name), name_link, link_id):
        return _to_index()
    page = render_template(
        "pages/devices/link.html", link=shown, devices=passes.let_in_by(link_id), form=form
    )
    return page, 422 if form.errors else 200


def revoke(link_id: str) -> ResponseReturnValue:
    too = "devices" in request.form
    done = (
        "The link is switched off, and its devices are disconnected." if too else "The link is switched off."
    )
    return _revoked(lambda me: revoke_link(link_id, with_devices=too, sparing=me), done)
