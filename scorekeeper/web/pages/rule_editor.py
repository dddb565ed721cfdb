"""The rules editor, and the upload of a rule file. Every button keeps the form as a draft."""

import re

from flask import flash, redirect, request, session, url_for

from scorekeeper.club.records.drafts import drafts_under, put_draft
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.rule_sets import (
    digest_of,
    get_rule_set,
    namesake_of,
    rule_choices,
    save_rule_set,
)
from scorekeeper.exchange.rule_file import KILOBYTES, read_rule_file
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rule_card.summary import by_section
from scorekeeper.game.rules import Rules
from scorekeeper.web.drafts import FormDraft, as_formdata, boxes_of
from scorekeeper.web.forms.fields import once_id, refusals_on
from scorekeeper.web.forms.rule_editor.edits import edited, try_out, usual_to_add
from scorekeeper.web.forms.rule_editor.fields import faults_of
from scorekeeper.web.forms.rule_editor.form import BOXES, RulesForm, rules_form
from scorekeeper.web.replies import Reply, go_to, redirect_to, render


class _Editing:
    """The rules being changed, or being made from those of `key`. New rules are saved under their draft's `id`."""

    def __init__(self, key: str, way: str) -> None:
        self.rule_set, self.way = get_rule_set(key), way
        self.id = key if way == "change" else _asked_for()
        self.id = self.id or next(iter(drafts_under(_draft_key(key, way, ""))), once_id())
        self.saved = _saved_as(self.id)
        start = rules_form(self.saved) if self.saved else rules_form(self.rule_set.rules, name="")
        self.draft = FormDraft(
            _draft_key(key, way, self.id),
            boxes_of(start, BOXES),
            BOXES,
            self.address(".draft"),
            lambda typed: RulesForm(as_formdata(typed)).labeled(),
        )

    def address(self, endpoint: str, at: str | None = None) -> str:
        draft_id = None if self.way == "change" else self.id
        return url_for(endpoint, key=self.rule_set.key, way=self.way, draft=draft_id, at=at, _anchor=at)

    def latest(self) -> RulesForm:
        return RulesForm(as_formdata(self.draft.state.typed))

    def key_for(self, rules: Rules) -> str:
        """A copy that was saved in another tab is left as it is by a copy under another name."""
        if self.way == "change" or not self.saved or name_key(self.saved.name) == name_key(rules.name):
            return self.id
        return fingerprint(f"{self.id} {name_key(rules.name)}")

    def has_saved(self, rules: Rules | None) -> bool:
        return rules is not None and rules == _saved_as(self.key_for(rules))

    def page(self, form: RulesForm, *, at: str = "", resumed: bool = False) -> str:
        at_fault = [field.name for field, _ in form.faults]
        return render(
            "rules/editor.html",
            editing=self,
            draft=self.draft,
            form=form,
            in_sight=[at, *at_fault, *self.draft.state.conflicts, *self.draft.missed],
            at_first=by_section(self.saved or self.rule_set.rules),
            resumed=resumed,
            trial=try_out(form.data),
            usual_to_add=usual_to_add,
            faults_of=faults_of,
        )


def _saved_as(key: str) -> Rules | None:
    return rule_choices(retired=True).get(key)


def _draft_key(key: str, way: str, draft_id: str) -> str:
    return f"rules:{key}:{way}:{draft_id}"


def _asked_for() -> str:
    draft_id = request.args.get("draft", "")
    return draft_id if re.fullmatch("[0-9a-f]{20}", draft_id) else ""


def edit(key: str, way: str) -> Reply:
    if way == "change" and not get_rule_set(key).own:
        return redirect_to(".edit", key=key, way="copy")
    editing, at = _Editing(key, way), request.args.get("at", "")
    if way != "change" and not _asked_for():
        return redirect(editing.address(".edit"))
    return editing.page(editing.latest(), at=at, resumed=bool(editing.draft.state.changed) and not at)


def draft(key: str, way: str) -> Reply:
    return _Editing(key, way).draft.reply()


def press(key: str, way: str) -> Reply:
    editing, button = _Editing(key, way), request.form.get("do", "")
    draft = editing.draft
    if button == "save":
        return _save(editing, RulesForm(request.form))
    if button == "discard":
        draft.take_edits()
        draft.clear()
        return go_to(url_for("rule_sets.card", key=key))
    draft.take_post()
    if button == "leave":
        return go_to(url_for("rule_sets.index"))
    typed, at = edited(editing.latest(), button)
    if at:
        draft.change_to(boxes_of(RulesForm(typed=typed), BOXES))
    return redirect(editing.address(".edit", at or "sample"), 303)


def _save(editing: _Editing, form: RulesForm) -> Reply:
    draft, rules = editing.draft, form.as_rules()
    if editing.has_saved(rules):
        # Sent twice, perhaps. The form that is posted is no longer a change to anything.
        draft.take_edits()
    # The first of two quick presses may have been saved, and emptied the draft, since that look.
    elif not draft.take_post() and not editing.has_saved(rules):
        return editing.page(editing.latest()), 409
    if rules is None:
        return editing.page(form), 422
    based_on = digest_of(editing.saved) if editing.saved else None
    with refusals_on(form.name):
        saved = save_rule_set(rules, editing.key_for(rules), based_on=based_on)
        draft.clear()
        flash("These rules are saved.")
        onward = url_for("setup.rules") if session.get("setting_up") else url_for("rule_sets.card", key=saved)
        return go_to(onward)
    return editing.page(form), 422


def trial() -> Reply:
    return render("rules/trial.html", trial=try_out(RulesForm(request.form).data))


def upload() -> Reply:
    """Rules under a name that is taken open in the editor, so that they replace nothing unseen."""
    if not (file := request.files.get("file")):
        raise Refused("Choose a rule file first.")
    with within(quoted(file.filename)):
        rules = read_rule_file(file.read(KILOBYTES * 1_000 + 1))
    if (namesake := namesake_of(rules.name)) is None:
        return redirect_to("rule_sets.card", "These rules are added.", key=save_rule_set(rules))
    if namesake.rules == rules:
        return redirect_to("rule_sets.card", "You have these rules already.", key=namesake.key)
    draft_id = once_id()
    put_draft(_draft_key(namesake.key, "uploaded", draft_id), boxes_of(rules_form(rules), BOXES))
    flash(f"Other rules are already called {quoted(rules.name)}. Give these a new name, and save.", "problem")
    return redirect_to(".edit", key=namesake.key, way="uploaded", draft=draft_id, at="name")
