"""The list of rule sets, their comparison, and each one's card, blank sheet and file."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records.rule_sets import all_rule_sets, get_rule_set
from scorekeeper.club.rules.editing import retire_rule_set
from scorekeeper.club.rules.rescoring import batches_for
from scorekeeper.exchange.rule_file import write_rule_file
from scorekeeper.game import limits
from scorekeeper.game.partners import rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rule_card.comparison import compare
from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.rule_card.summary import at_a_glance, headline
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.warnings import rule_warnings
from scorekeeper.reports.rule_card_sheet import first_game_sheet, rule_card_sheet
from scorekeeper.reports.score_sheets import blank_score_sheet
from scorekeeper.web.replies import download, printed


def index() -> ResponseReturnValue:
    return render_template("pages/rules/index.html", rule_sets=all_rule_sets(), headline=headline)


def choose() -> ResponseReturnValue:
    rule_sets = [view for view in all_rule_sets() if not view.retired]
    return render_template("pages/rules/choose.html", rule_sets=rule_sets, at_a_glance=at_a_glance)


def comparison() -> ResponseReturnValue:
    rule_sets = all_rule_sets()
    first = get_rule_set(request.args.get("first") or rule_sets[0].key)
    second = get_rule_set(request.args.get("second") or next(v.key for v in rule_sets if v != first))
    rows = compare([first.rules, second.rules])
    return render_template("pages/rules/compare.html", rule_sets=rule_sets, pair=(first, second), rows=rows)


def card(key: str) -> ResponseReturnValue:
    rule_set = get_rule_set(key)
    rules = rule_set.rules
    return render_template(
        "pages/rules/card.html",
        rule_set=rule_set,
        card=rule_card(rules),
        warnings=rule_warnings(rules),
        earlier_games=sum(batch.games for batch in batches_for(rules) if batch.rules.name == rules.name),
        limits=limits,
    )


def card_sheet(key: str) -> ResponseReturnValue:
    return printed(printout(rule_card_sheet(get_rule_set(key).rules, large="large" in request.args)))


def first_game(key: str) -> ResponseReturnValue:
    return first_game_page(get_rule_set(key).rules, url_for(".card", key=key))


def first_game_page(rules: Rules, back: str) -> ResponseReturnValue:
    sheet = first_game_sheet(rules)
    if "print" in request.args:
        return printed(printout(sheet))
    return render_template("pages/rules/first_game.html", back=back, **sheet.values)


def blank_sheet(key: str) -> ResponseReturnValue:
    sides, seats = (request.args.get(name, 2, type=int) for name in ("sides", "seats"))
    if not (1 <= sides <= limits.SIDES and 1 <= seats <= limits.PLAYERS_ON_A_SIDE):
        raise Refused(
            f"A sheet has 1 to {limits.SIDES} sides, of 1 to {limits.PLAYERS_ON_A_SIDE} players each."
        )
    partners = rotation(sides) if "changing" in request.args else None
    return printed(printout(blank_score_sheet(get_rule_set(key).rules, [[""] * seats] * sides, "", partners)))


def file(key: str) -> ResponseReturnValue:
    rules = get_rule_set(key).rules
    return download(write_rule_file(rules).encode(), f"{rules.name}.toml", "application/toml")


def retire(key: str) -> ResponseReturnValue:
    retired = "back" not in request.form
    retire_rule_set(key, retired=retired)
    flash("These rules are retired." if retired else "These rules are offered for new games again.")
    return redirect(url_for(".card", key=key), 303)
