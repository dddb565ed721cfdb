"""Re-scoring games by other rules: choose them, see what would move, do it, undo it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.records import changes
from scorekeeper.club.records.rule_sets import get_rule_set
from scorekeeper.club.rules.rescoring import Rescoring, batches_for, plan_rescoring, rescore_games
from scorekeeper.game.refusal import Refused
from scorekeeper.web.replies import go_back


def choose(key: str) -> ResponseReturnValue:
    rule_set = get_rule_set(key)
    batches = batches_for(rule_set.rules)
    return render_template(
        "pages/rules/rescore.html", rule_set=rule_set, batches=batches, done=changes.standing(Rescoring)
    )


def preview(key: str, season_id: str, version_id: str) -> ResponseReturnValue:
    rule_set, problem = get_rule_set(key), ""
    chosen, skip = set(request.form.getlist("game")), request.args.get("skip", 0, int)
    if token := request.form.get("token"):
        try:
            flash(f"{rescore_games(rule_set.rules, season_id, version_id, chosen, token, skip)}.")
            return redirect(url_for(".choose", key=key), 303)
        except Refused as refusal:
            problem = refusal.message
    ticked = None if request.method == "GET" else set() if "none" in request.form else chosen
    plan = plan_rescoring(rule_set.rules, season_id, version_id, ticked, skip)
    page = render_template("pages/rules/rescore_plan.html", rule_set=rule_set, plan=plan, problem=problem)
    return page, 422 if problem else 200


def undo(change_id: str) -> ResponseReturnValue:
    changes.undo(change_id)
    flash("The re-scoring is undone. The games have their earlier scores again.")
    return go_back()
