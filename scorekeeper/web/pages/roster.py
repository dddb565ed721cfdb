"""The roster, a player's details, and merging two records of one person."""

from dataclasses import asdict

from flask import flash, request
from flask_wtf import FlaskForm
from wtforms import BooleanField, StringField

from scorekeeper.club.people.players import all_players, likely_duplicates, player_details, sat_apart
from scorekeeper.club.people.roster_changes import RosterEdit, merge_players, save_player, set_partner_wish
from scorekeeper.club.records import changes
from scorekeeper.game.refusal import Refused
from scorekeeper.web.forms.fields import NumberField, refusals_on
from scorekeeper.web.forms.names import NewPlayersForm
from scorekeeper.web.replies import Reply, redirect_to, render, render_form

_CHANGES_LISTED = 20


class _PlayerForm(FlaskForm):  # type: ignore[misc]
    name = StringField("Name")
    active = BooleanField("Still comes, and is offered for new games")
    guest = BooleanField("A guest, who plays without being ranked")
    stays_at_table = NumberField(
        "Always sits at table number",
        description="For someone who can't move easily. Otherwise leave it blank.",
    )


def index() -> Reply:
    form = NewPlayersForm()
    if form.validate_on_submit() and (added := form.add()):
        return redirect_to(".index", done=added.change_id)
    page = render(
        "roster/index.html",
        form=form,
        questions=form.asked,
        players=all_players(),
        duplicates=likely_duplicates(),
        changes=changes.standing(RosterEdit, most=_CHANGES_LISTED),
    )
    return page, 422 if form.is_submitted() else 200


def questions() -> Reply:
    """What adding these names would ask, for showing as they are typed."""
    form = NewPlayersForm()
    return render("roster/questions.html", questions=form.questions(form.read()), form=form)


def player(player_id: str) -> Reply:
    details = player_details(player_id)
    form = _PlayerForm(data=asdict(details.player))
    if form.validate_on_submit():
        with refusals_on(form):
            change_id = save_player(
                details.player.id,
                form.name.data or "",
                guest=form.guest.data,
                active=form.active.data,
                stays_at_table=form.stays_at_table.data,
            )
            return redirect_to(".index", done=change_id)
    recent = changes.standing(RosterEdit, most=_CHANGES_LISTED)
    return render_form("roster/player.html", form, details=details, changes=recent)


def partners(player_id: str) -> Reply:
    if not (other := request.form.get("other")):
        raise Refused("Choose the other player first.")
    wishes = {"always": request.form.get("team", "").strip() or True, "never": False}
    together = wishes.get(request.form.get("wish", ""))
    change_id = set_partner_wish(player_id, other, together)
    return redirect_to(".player", player_id=player_id, done=change_id)


def merge(player_id: str) -> Reply:
    if not (other := request.values.get("other")):
        flash("Choose the other player first.", "problem")
        return redirect_to(".player", player_id=player_id)
    if request.method == "POST":
        return redirect_to(".index", done=merge_players(duplicate_id=other, kept_id=player_id))
    pair = [player_details(one).player for one in (player_id, other)]
    return render("roster/merge.html", pair=pair, apart=sat_apart(player_id, other))
