"""The rules editor, and the upload of a rule file. Every button keeps the form as a draft."""

import json
from collections.abc import Sequence
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.drafts import discard_draft, get_draft, keep_draft
from scorekeeper.club.rules.rule_sets import (
    ChangedMeanwhile,
    RuleSetView,
    digest_of,
    get_rule_set,
    namesake_of,
    save_rule_set,
)
from scorekeeper.exchange.rule_file import KILOBYTES, read_rule_file
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rules.comparison import ComparisonRow, compare
from scorekeeper.web.forms.fields import mark
from scorekeeper.web.forms.rule_editor.edits import edited, usual_to_add
from scorekeeper.web.forms.rule_editor.fields import faults_of
from scorekeeper.web.forms.rule_editor.form import RulesForm, rules_form
from scorekeeper.web.forms.rule_editor.trial import try_out
from scorekeeper.web.replies import go_to

blueprint = Blueprint("rule_editor", __name__, url_prefix="/rules")

_ADDRESS = "/<key>/<any(change, copy, uploaded):way>"


def _draft_key(key: str, way: str) -> str:
    return f"rules:{key}:{way}"


def _keep(key: str, way: str, typed: dict[str, Any]) -> None:
    keep_draft(_draft_key(key, way), {"form": json.dumps(typed)})


def _page(
    rule_set: RuleSetView,
    way: str,
    form: RulesForm,
    *,
    at: str = "",
    resumed: bool = False,
    meanwhile: Sequence[ComparisonRow] = (),
) -> str:
    faults = form.faults
    return render_template(
        "pages/rules/editor.html",
        rule_set=rule_set,
        way=way,
        form=form,
        faults=faults,
        in_sight=[at, *(field.name for field, _ in faults)],
        resumed=resumed,
        meanwhile=meanwhile,
        trial=try_out(form.data),
        usual_to_add=usual_to_add,
        faults_of=faults_of,
    )


@blueprint.get(_ADDRESS)
def edit(key: str, way: str) -> ResponseReturnValue:
    rule_set = get_rule_set(key)
    if way == "change" and not rule_set.own:
        return redirect(url_for(".edit", key=key, way="copy"))
    if draft := get_draft(_draft_key(key, way)):
        form = RulesForm(typed=json.loads(draft["form"]))
    elif way == "change":
        form = rules_form(rule_set.rules, based_on=digest_of(rule_set.rules))
    else:
        form = rules_form(rule_set.rules, name="")
    at = request.args.get("at", "")
    return _page(rule_set, way, form, at=at, resumed=bool(draft) and not at)


@blueprint.post(_ADDRESS)
def press(key: str, way: str) -> ResponseReturnValue:
    rule_set, form, button = get_rule_set(key), RulesForm(request.form), request.form.get("do", "")
    if button == "discard":
        discard_draft(_draft_key(key, way))
        return go_to(url_for("rule_sets.card", key=key))
    if button != "save":
        typed, at = edited(form, button)
        _keep(key, way, typed)
        if button == "leave":
            return go_to(url_for("rule_sets.index"))
        return redirect(url_for(".edit", key=key, way=way, at=at or "sample", _anchor=at or "sample"), 303)
    if rules := form.as_rules():
        try:
            saved = save_rule_set(
                rules, key if way == "change" else form.new_key.data, based_on=form.based_on.data
            )
        except ChangedMeanwhile:
            _keep(key, way, form.data)
            saved_now = get_rule_set(key).rules
            form.based_on.data = digest_of(saved_now)
            rows = [row for row in compare([saved_now, rules]) if row.differs]
            return _page(rule_set, way, form, at="meanwhile", meanwhile=rows), 422
        except Refused as refusal:
            mark(form.name, refusal.message)
        else:
            discard_draft(_draft_key(key, way))
            flash("These rules are saved.")
            return go_to(url_for("rule_sets.card", key=saved))
    _keep(key, way, form.data)
    return _page(rule_set, way, form), 422


@blueprint.post("/try")
def trial() -> ResponseReturnValue:
    return render_template("pages/rules/trial.html", trial=try_out(RulesForm(request.form).data))


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    """Rules under a name that is taken open in the editor, so that they replace nothing unseen."""
    if not (file := request.files.get("file")):
        raise Refused("Choose a rule file first.")
    with within(quoted(file.filename)):
        rules = read_rule_file(file.read(KILOBYTES * 1_000 + 1))
    if (namesake := namesake_of(rules.name)) is None:
        key = save_rule_set(rules)
        flash("These rules are added.")
    elif namesake.rules == rules:
        key = namesake.key
        flash("You have these rules already.")
    else:
        _keep(namesake.key, "uploaded", rules_form(rules).data)
        flash(
            f"Other rules are already called {quoted(rules.name)}. Give these a new name, and save.",
            "problem",
        )
        return redirect(url_for(".edit", key=namesake.key, way="uploaded", at="name"), 303)
    return redirect(url_for("rule_sets.card", key=key), 303)
