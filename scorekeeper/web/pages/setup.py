"""Setting up a club: five short steps, each of which may be skipped or come back to."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from flask import redirect, request, session, url_for
from flask_wtf import FlaskForm
from wtforms import RadioField, StringField

from scorekeeper.club.meeting.next_step import scores_kept
from scorekeeper.club.people.players import active_names
from scorekeeper.club.records.rule_sets import all_rule_sets, get_rule_set
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import SCORES_KEPT, club_settings, set_preferences, set_scores_kept
from scorekeeper.club.season.seasons import save_season
from scorekeeper.game.refusal import within
from scorekeeper.game.rule_card.summary import headline
from scorekeeper.reports.printing import PAPERS
from scorekeeper.web.drafts import FormDraft, as_formdata, boxes_of
from scorekeeper.web.forms.fields import options, refusals_on
from scorekeeper.web.forms.names import NewPlayersForm
from scorekeeper.web.forms.season import MeetingDaysForm, settings_of
from scorekeeper.web.replies import Reply, redirect_to, render


class NameForm(FlaskForm):  # type: ignore[misc]
    club_name = StringField("The club's name", description="It heads every printed sheet.")
    paper = RadioField("Paper size", choices=options(PAPERS))


_STEPS = {"name": "Name", "rules": "Rules", "players": "Players", "days": "Days", "scores": "Scores"}
_FORMS: dict[str, type[FlaskForm]] = {"name": NameForm, "players": NewPlayersForm, "days": MeetingDaysForm}
_BOXES = r"(?!(csrf_token|to|seen|edits|choose)$).+"


def _step() -> str:
    return str(request.endpoint).removeprefix("setup.")


def _following() -> str:
    if (touched := request.form.get("to")) in _STEPS:
        return url_for(f".{touched}")
    addresses = [*(f".{step}" for step in _STEPS), "home.home"]
    return url_for(addresses[addresses.index(f".{_step()}") + 1])


def _page(**values: object) -> str:
    return render("setup.html", step=_step(), steps=_STEPS, following=_following(), **values)


def _draft(step: str) -> FormDraft:
    kind = _FORMS[step]
    saved = settings_of(current_season()) if step == "days" else asdict(club_settings())
    return FormDraft(
        f"setup:{step}",
        boxes_of(kind(formdata=None, data=saved), _BOXES),
        _BOXES,
        url_for(".draft", step=step),
        lambda typed: ((field, field.label.text) for field in kind(as_formdata(typed))),
    )


def _typed_step(save: Callable[[Any], object], **values: object) -> Reply:
    """`save` is given the valid form, and gives False if the step is not done yet."""
    kind, draft = _FORMS[_step()], _draft(_step())
    if request.method == "GET" or not draft.take_post():
        form = kind(as_formdata(draft.state.typed))
        return _page(form=form, draft=draft, **values), 200 if request.method == "GET" else 409
    form = kind()
    with refusals_on(form):
        if form.validate() and save(form) is not False:
            draft.clear()
            return redirect(_following(), 303)
    return _page(form=form, draft=draft, **values), 422


def _change_plan(**changes: Any) -> None:
    season = current_season()
    if (plan := replace(season.plan, **changes)) != season.plan:
        save_season(season.id, season.name, season.ranking, current=True, plan=plan)


def draft(step: str) -> Reply:
    return _draft(step).reply()


def name() -> Reply:
    def save(form: NameForm) -> None:
        with within("", "club_name"):
            set_preferences(form.club_name.data or "", form.paper.data)

    return _typed_step(save)


def rules() -> Reply:
    # The rules editor comes back here, if it is saved from on the way.
    session["setting_up"] = "own" in request.form
    if session["setting_up"]:
        return redirect_to("rule_sets.choose")
    if request.method == "POST":
        _change_plan(rules_key=get_rule_set(request.form.get("rules", "")).key)
        return redirect(_following(), 303)
    offered = [view for view in all_rule_sets() if not view.retired]
    return _page(offered=offered, headline=headline, chosen=current_season().rules_key)


def players() -> Reply:
    return _typed_step(
        lambda form: not (form.names.data or "").strip() or bool(form.add()), names=active_names()
    )


def days() -> Reply:
    return _typed_step(lambda form: _change_plan(pattern=form.pattern()))


def scores() -> Reply:
    chosen = scores_kept()
    if request.method == "GET":
        return _page(ways=SCORES_KEPT, chosen=chosen)
    set_scores_kept(request.form.get("kept") or chosen or "tables")
    return redirect(_following(), 303)
