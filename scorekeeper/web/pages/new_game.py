"""Starting a game, and a rematch."""

import datetime
from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.people.players import named_teams, names_to_seat
from scorekeeper.club.play.game_views import game_revision
from scorekeeper.club.play.games import start_game, start_rematch
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.drafts import Typed
from scorekeeper.club.records.rule_sets import our_rules, rule_choices, usual_rules
from scorekeeper.club.records.seasons import current_season, get_season, open_seasons
from scorekeeper.game.partners import rotation
from scorekeeper.game.rule_card.summary import headline
from scorekeeper.web.access import device_id
from scorekeeper.web.drafts import FormDraft, as_formdata, boxes_of
from scorekeeper.web.forms.fields import options
from scorekeeper.web.forms.new_game import BOXES, SHAPES, NewGameForm
from scorekeeper.web.forms.seats import SeatsForm
from scorekeeper.web.replies import to_scoreboard


def _form(typed: Typed) -> NewGameForm:
    return _with_choices(NewGameForm(as_formdata(typed)))


def _with_choices(form: NewGameForm) -> NewGameForm:
    form.rules.choices = options({key: rules.name for key, rules in rule_choices().items()})
    form.season.choices = options(open_seasons())
    return form


def _address(endpoint: str) -> str:
    return url_for(endpoint, season=request.args.get("season"), date=request.args.get("date"))


def _draft() -> FormDraft:
    """Each device has its own, since two tables may be starting their games at once."""
    asked = request.args.get("season")
    season = get_season(asked) if asked else current_season()
    date = request.args.get("date", club_today(), datetime.date.fromisoformat)
    usual = usual_rules(rule_choices(), season.rules_key)
    blank = NewGameForm(formdata=None, sides=[["", ""], ["", ""]], rules=usual, season=season.id, date=date)
    return FormDraft(
        f"new-game:{device_id()}",
        boxes_of(blank, BOXES),
        BOXES,
        _address(".draft"),
        lambda typed: _form(typed).labeled(),
    )


def _page(draft: FormDraft, form: NewGameForm | None = None) -> str:
    form = form or _form(draft.state.typed)
    return render_template(
        "pages/game/new.html",
        address=_address(".new_game"),
        draft=draft,
        form=form,
        names=names_to_seat(),
        questions=form.questions(draft.state.typed),
        headlines={key: headline(rules) for key, rules in rule_choices().items()},
        shapes=SHAPES,
        teams=named_teams(),
        ours=our_rules(draft.start.get("rules")),
    )


def new_game() -> ResponseReturnValue:
    draft = _draft()
    if (rules := request.args.get("rules", "")) in rule_choices():
        # Out of the address, it can't undo a later choice on a reload or on Back.
        draft.change_to(draft.state.typed | {"rules": rules})
        return redirect(_address(".new_game"))
    return _page(draft)


def start() -> ResponseReturnValue:
    draft, form = _draft(), _with_choices(NewGameForm())
    ready = draft.take_post() or bool(game_revision(form.game_id.data or ""))
    if "clear" in request.form:
        draft.clear()
    elif (shape := request.form.get("shape")) or "team" in request.form:
        typed = _form(draft.state.typed)
        data = (
            typed.reshaped(shape) if shape else typed.with_team(named_teams().get(request.form["team"], ()))
        )
        draft.change_to(boxes_of(NewGameForm(formdata=None, data=data), BOXES))
    elif not ready:
        return _page(draft), 409
    elif game_id := form.seat(request.form, partial(_start, form)):
        draft.clear()
        return to_scoreboard(game_id)
    else:
        return _page(draft, form), 422
    return redirect(_address(".new_game"), 303)


def _start(form: NewGameForm, sides: list[list[str]]) -> str:
    return start_game(
        sides,
        rule_choices()[form.rules.data],
        season_id=form.season.data,
        date=form.date.data,
        game_id=form.game_id.data,
        partners=rotation(len(sides)) if form.changing.data else None,
    )


def draft() -> ResponseReturnValue:
    draft = _draft()
    draft.take_edits()
    return draft.reply()


def questions() -> ResponseReturnValue:
    """What saving these seats would ask about their names, for showing as they are typed."""
    return render_template("shared/same_person.html", questions=SeatsForm().questions(request.form))


def rematch(game_id: str) -> ResponseReturnValue:
    return to_scoreboard(start_rematch(game_id, swap_partners="swap" in request.form))
