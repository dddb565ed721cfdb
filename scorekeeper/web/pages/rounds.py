"""Entering and correcting a round."""

from dataclasses import asdict

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.drafts import discard_draft, get_draft
from scorekeeper.club.faults import StorageFault
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.history import earlier_tallies
from scorekeeper.club.play.round_drafts import keep_round_draft, round_draft_key
from scorekeeper.club.play.rounds import Asking, Conflict, Saved, save_round
from scorekeeper.club.settings import club_settings
from scorekeeper.game import limits
from scorekeeper.game.refusal import Refused
from scorekeeper.web.access import Audience, open_to
from scorekeeper.web.forms.reseating import Typed, carried_over, is_for_others, with_sides_as_typed
from scorekeeper.web.forms.round import RoundForm, round_as_typed, round_form
from scorekeeper.web.replies import from_script, go_to, to_scoreboard

blueprint = Blueprint(
    "rounds", __name__, url_prefix=f"/games/<game_id>/rounds/<int(min=1,max={limits.ROUNDS}):number>"
)


def _posted(game_id: str, number: int) -> RoundForm:
    return round_form(with_sides_as_typed(get_game(game_id), request.form), number, request.form)


def _page(
    form: RoundForm, *, source: str, asking: Asking | None = None, conflict: Conflict | None = None
) -> str:
    return render_template(
        "pages/round/enter.html",
        form=form,
        game=form.game,
        number=form.number,
        preview=form.preview(),
        source=source,
        asking=asking,
        conflict=conflict,
    )


def _keep(form: RoundForm) -> bool:
    changed = request.form["changed"].split() if "changed" in request.form else None
    return keep_round_draft(form.game.id, form.number, form.replaces.data or None, form.as_typed(), changed)


@blueprint.get("")
@open_to(Audience.ITS_TABLE)
def enter(game_id: str, number: int) -> ResponseReturnValue:
    """The form starts from an earlier version if asked, else from its draft, else from what is saved."""
    game = get_game(game_id)
    saved = game.record.rounds[number - 1 : number]
    # A save that is waiting on a tablet can be looked at even if the game has since ended.
    if not saved and number != game.next_round and "waiting" not in request.args:
        return redirect(url_for("games.scoreboard", game_id=game_id))
    blank = {"replaces": game.version_ids.get(number, ""), "epoch": club_settings().epoch}
    typed: Typed
    if version_id := request.args.get("version"):
        typed, source = blank | round_as_typed(game, earlier_tallies(game_id, number, version_id)), "version"
    elif draft := get_draft(round_draft_key(game_id, number)):
        typed, source = carried_over(game, draft), "draft"
    else:
        typed, source = blank | (round_as_typed(game, saved[0]) if saved else {}), "saved"
    return _page(round_form(game, number, typed), source=source)


@blueprint.post("")
@open_to(Audience.ITS_TABLE)
def save(game_id: str, number: int) -> ResponseReturnValue:
    game = get_game(game_id)
    if is_for_others(game, request.form):
        form = round_form(game, number, carried_over(game, request.form))
        keep_round_draft(game_id, number, form.replaces.data or None, form.as_typed())
        return _page(form, source="reseated"), 409
    form = round_form(game, number, request.form)
    if "overrule" in request.form:
        form.overrule(request.form["overrule"])
    try:
        outcome = (
            save_round(game_id, number, form.as_save(request.form.get("answer", "")))
            if form.is_complete()
            else None
        )
    except StorageFault:
        # A tablet keeps such a save waiting, and sends it again by itself.
        raise
    except Refused as refusal:
        outcome = None
        form.form_errors.append(refusal.message)
    match outcome:
        case Saved():
            # A save that is sent again finds its own round there.
            corrected = form.saved and form.save_id.data not in game.save_ids
            flash(f"Round {number} is {'corrected' if corrected else 'saved'}.")
            return go_to(url_for("games.scoreboard", game_id=game_id))
        case Conflict():
            return _page(form, source="post", conflict=outcome), 409
    _keep(form)
    return _page(form, source="post", asking=outcome), 200 if outcome else 422


@blueprint.post("/preview")
@open_to(Audience.ITS_TABLE)
def preview(game_id: str, number: int) -> ResponseReturnValue:
    return asdict(_posted(game_id, number).preview())


@blueprint.post("/draft")
@open_to(Audience.ITS_TABLE)
def draft(game_id: str, number: int) -> ResponseReturnValue:
    """Without scripts, the form's ways out post here, so that leaving it loses nothing."""
    form = _posted(game_id, number)
    if from_script():
        return {"kept": _keep(form)}
    if form.is_changed():
        _keep(form)
    ways_out = {"scoreboard": "games.scoreboard", "answers": "answers.meld"}
    endpoint = ways_out.get(request.form.get("leave", "")) or abort(400)
    return redirect(url_for(endpoint, game_id=game_id), 303)


@blueprint.post("/discard")
@open_to(Audience.ITS_TABLE)
def discard(game_id: str, number: int) -> ResponseReturnValue:
    discard_draft(round_draft_key(game_id, number))
    return to_scoreboard(game_id)
