"""Entering and correcting a round."""

from flask import abort, flash, redirect, request, url_for

from scorekeeper.club.play.game_views import GameView, game_history, get_game
from scorekeeper.club.play.rounds import Asking, Conflict, Saved, note_at_the_deal, save_round
from scorekeeper.club.records import drafts
from scorekeeper.club.records.drafts import FormState, edits_between, round_draft_key
from scorekeeper.club.records.lookup import Missing, fingerprint
from scorekeeper.club.records.settings import club_settings
from scorekeeper.game.refusal import Refused, StorageFault
from scorekeeper.web.drafts import FormDraft
from scorekeeper.web.forms.round import BOXES, RoundForm, TypedFor, players_field, round_as_typed, round_form
from scorekeeper.web.replies import Reply, from_script, go_to, redirect_to, render, to_scoreboard


def way_back(game: GameView) -> str:
    """The table's tile in the room, if the form was opened from there."""
    if game.meeting_id and request.values.get("back") == "room":
        return url_for("meetings.room", meeting_id=game.meeting_id, _anchor=f"game-{game.id}")
    return url_for("games.scoreboard", game_id=game.id)


def _draft(game: GameView, number: int, *, as_posted: bool = False) -> FormDraft:
    """For today's players, or for those whom the posted form was drawn for."""
    players = players_field(game.names_in(number))
    typed_for = TypedFor.of(request.values) if as_posted else TypedFor(players, club_settings().epoch)
    then = typed_for.game_then(game, number)
    saved = game.record.rounds[number - 1 : number] if then is game else ()
    return FormDraft(
        round_draft_key(game.id, number, len(then.names_in(number))),
        round_as_typed(game, saved[0]) if saved else {},
        BOXES,
        url_for(".draft", game_id=game.id, number=number, **typed_for._asdict()),
        lambda typed: round_form(then, number, typed).labeled(),
        typed_for.context,
    )


def _for_other_sides(game: GameView, number: int) -> dict[int, FormState]:
    typed = drafts.round_drafts(game.id, number)
    return {sides: draft for sides, draft in typed.items() if sides != len(game.names_in(number))}


def _stamp(others: dict[int, FormState]) -> str:
    """The form's `earlier`, which tells whether it showed all that was typed for other sides."""
    return fingerprint(repr(others)) if others else ""


def _page(form: RoundForm, draft: FormDraft, *, source: str, outcome: Asking | Conflict | None = None) -> str:
    game, number = form.game, form.number
    others = _for_other_sides(game, number)
    contexts = map(TypedFor.read, draft.state.contexts)
    other_sides = []
    for other in others.values():
        then = TypedFor.read(other.contexts[0])
        other_sides.append((then.names, round_form(then.game_then(game, number), number, other.typed)))
    return render(
        "round/enter.html",
        form=form,
        draft=draft,
        game=game,
        number=number,
        preview=form.preview(),
        source=source,
        asking=outcome if isinstance(outcome, Asking) else None,
        conflict=outcome if isinstance(outcome, Conflict) else None,
        typed_for=next((each.names for each in contexts if each.players not in ("", form.players_now)), None),
        other_sides=other_sides,
        earlier=_stamp(others),
    )


def _latest(game: GameView, number: int, draft: FormDraft, *, source: str = "opened") -> str:
    """The form with the latest of every box. If any was typed before a restore, saving it asks."""
    now = club_settings().epoch
    epochs = (TypedFor.read(context).epoch for context in draft.state.contexts)
    epoch = next((epoch for epoch in epochs if epoch != now), now)
    hidden = {"replaces": game.version_ids.get(number, ""), "epoch": epoch}
    return _page(round_form(game, number, draft.state.typed | hidden), draft, source=source)


def enter(game_id: str, number: int) -> Reply:
    game = get_game(game_id)
    # A save that is waiting on a tablet can be looked at even if the game has since ended.
    if number > len(game.record.rounds) and number != game.next_round and "waiting" not in request.args:
        return redirect_to("games.scoreboard", game_id=game_id)
    return _latest(game, number, _draft(game, number))


def save(game_id: str, number: int) -> Reply:
    game = get_game(game_id)
    draft, form = _draft(game, number, as_posted=True), round_form(game, number, request.form)
    if "overrule" in request.form:
        form.overrule(request.form["overrule"])
    others = _for_other_sides(game, number)
    if not form.is_repeat and (form.is_for_others or request.form.get("earlier", "") != _stamp(others)):
        draft.take_post()
        return _latest(game, number, _draft(game, number), source="reseated"), 409
    # A whole round that was saved meanwhile is set beside this one, and not mixed with it box by box.
    if form.is_overtaken and form.is_complete() and "choose" not in request.form:
        draft.take_edits()
    elif not draft.take_post() or form.is_overtaken:
        # A second tab may have sent this very save, and emptied the draft, since the game was read.
        if get_game(game_id).revision != game.revision:
            return save(game_id, number)
        return _latest(game, number, draft), 409
    outcome = _save(form, draft)
    if isinstance(outcome, Saved):
        if not form.is_repeat:
            _clear_other_sides(game, number, others)
        if "outbox" in request.form:
            return {"next": way_back(game), "said": outcome.message}
        flash(outcome.message)
        return go_to(way_back(game))
    if form.is_overtaken or isinstance(outcome, Conflict):
        draft.insist()
    status = 409 if isinstance(outcome, Conflict) else 200 if outcome else 422
    return _page(form, draft, source="post", outcome=outcome), status


def _save(form: RoundForm, draft: FormDraft) -> Saved | Conflict | Asking | None:
    if not form.is_complete():
        return None
    try:
        save = form.as_save(request.form.get("answer", ""), seen=draft.dealt_with)
        return save_round(form.game.id, form.number, save)
    except StorageFault:
        # A tablet keeps such a save waiting, and sends it again by itself.
        raise
    except Refused as refusal:
        form.form_errors.append(refusal.message)
        return None


def _clear_other_sides(game: GameView, number: int, others: dict[int, FormState]) -> None:
    for sides, other in others.items():
        drafts.clear_draft(round_draft_key(game.id, number, sides), other.boxes)


def preview(game_id: str, number: int) -> Reply:
    game = TypedFor.of(request.form).game_then(get_game(game_id), number)
    return round_form(game, number, request.form).preview()


def draft(game_id: str, number: int) -> Reply:
    """Without scripts, the form's ways out post here, so that leaving it loses nothing."""
    game = get_game(game_id)
    draft = _draft(game, number, as_posted=True)
    if from_script():
        return draft.reply(revision=game.revision)
    draft.take_post()
    ways_out = {"scoreboard": way_back(game), "answers": url_for("answers.meld", game_id=game_id)}
    return redirect(ways_out.get(request.form.get("leave", "")) or abort(400), 303)


def discard(game_id: str, number: int) -> Reply:
    game = get_game(game_id)
    draft, others = _draft(game, number, as_posted=True), _for_other_sides(game, number)
    draft.take_edits()
    draft.clear()
    if request.form.get("earlier") == _stamp(others):
        _clear_other_sides(game, number, others)
    return go_to(way_back(game))


def bring_back(game_id: str, number: int) -> Reply:
    """An earlier version is typed into the form, beside anything unsaved that is there already."""
    game = get_game(game_id)
    draft = _draft(game, number)
    versions = {one.id: one for event in game_history(game_id) for one in event.versions}
    if not (earlier := versions.get(request.form.get("version", ""))) or earlier.number != number:
        raise Missing("There is no such version.")
    draft.edit(edits_between(draft.start, round_as_typed(game, earlier.tallies)))
    flash("This is the earlier version. Save it to bring it back.")
    return redirect_to(".enter", game_id=game_id, number=number)


def dealt(game_id: str, number: int) -> Reply:
    name, key = request.form.get("side", ""), request.form.get("key", "")
    was, now = (request.form.get(count, 0, int) for count in ("was", "now"))
    note_at_the_deal(game_id, number, name, key, was, now, _draft(get_game(game_id), number).context)
    return to_scoreboard(game_id)
