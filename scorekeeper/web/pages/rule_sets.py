"""The rule sets: their comparison, each one's sheets and file, and re-scoring by it. And the guide."""

from flask import flash, request, url_for

from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records import changes
from scorekeeper.club.records.rule_sets import all_rule_sets, get_rule_set, retire_rule_set
from scorekeeper.club.rescoring import Rescoring, batches_for, plan_rescoring, rescore_games
from scorekeeper.exchange.rule_file import write_rule_file
from scorekeeper.game import limits
from scorekeeper.game.record import rotation
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.rule_card.summary import at_a_glance, compare, headline
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.warnings import rule_warnings
from scorekeeper.reports.paper_kit import first_game_sheet, rule_card_sheet
from scorekeeper.reports.printing import Sheet
from scorekeeper.reports.score_sheets import blank_score_sheet
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import Reply, download, printed, redirect_to, render


def index() -> Reply:
    return render("rules/index.html", rule_sets=all_rule_sets(), headline=headline)


def choose() -> Reply:
    rule_sets = [view for view in all_rule_sets() if not view.retired]
    return render("rules/choose.html", rule_sets=rule_sets, at_a_glance=at_a_glance)


def comparison() -> Reply:
    rule_sets = all_rule_sets()
    first = get_rule_set(request.args.get("first") or rule_sets[0].key)
    second = get_rule_set(request.args.get("second") or next(v.key for v in rule_sets if v != first))
    rows = compare([first.rules, second.rules])
    return render("rules/compare.html", rule_sets=rule_sets, pair=(first, second), rows=rows)


def card(key: str) -> Reply:
    rule_set = get_rule_set(key)
    rules = rule_set.rules
    return render(
        "rules/card.html",
        rule_set=rule_set,
        card=rule_card(rules),
        warnings=rule_warnings(rules),
        earlier_games=sum(batch.games for batch in batches_for(rules) if batch.rules.name == rules.name),
        limits=limits,
    )


def card_sheet(key: str) -> Reply:
    return printed(printout(rule_card_sheet(get_rule_set(key).rules, large="large" in request.args)))


def first_game(key: str) -> Reply:
    return first_game_page(get_rule_set(key).rules, url_for(".card", key=key))


def first_game_page(rules: Rules, back: str) -> Reply:
    sheet = first_game_sheet(rules)
    if "print" in request.args:
        return printed(printout(sheet))
    return render("rules/first_game.html", back=back, **sheet.values)


def blank_sheet(key: str) -> Reply:
    sides, seats = (request.args.get(name, 2, type=int) for name in ("sides", "seats"))
    if not (1 <= sides <= limits.SIDES and 1 <= seats <= limits.PLAYERS_ON_A_SIDE):
        raise Refused(
            f"A sheet has 1 to {limits.SIDES} sides, of 1 to {limits.PLAYERS_ON_A_SIDE} players each."
        )
    partners = rotation(sides) if "changing" in request.args else None
    return printed(printout(blank_score_sheet(get_rule_set(key).rules, [[""] * seats] * sides, "", partners)))


def file(key: str) -> Reply:
    rules = get_rule_set(key).rules
    return download(write_rule_file(rules).encode(), f"{rules.name}.toml", "application/toml")


def retire(key: str) -> Reply:
    retired = "back" not in request.form
    retire_rule_set(key, retired=retired)
    flash("These rules are retired." if retired else "These rules are offered for new games again.")
    return redirect_to(".card", key=key)


def guide() -> Reply:
    return render("guide.html")


def guide_sheet() -> Reply:
    sheet = Sheet("How to keep score", "guide.html", {"home": current_home()}, stylesheet="guide")
    return printed(printout(sheet))


def rescore(key: str) -> Reply:
    rule_set = get_rule_set(key)
    batches = batches_for(rule_set.rules)
    return render("rules/rescore.html", rule_set=rule_set, batches=batches, done=changes.standing(Rescoring))


def rescore_plan(key: str, season_id: str, version_id: str) -> Reply:
    rule_set, problem = get_rule_set(key), ""
    chosen, skip = set(request.form.getlist("game")), request.args.get("skip", 0, int)
    if token := request.form.get("token"):
        try:
            done = rescore_games(rule_set.rules, season_id, version_id, chosen, token, skip)
            return redirect_to(".rescore", f"{done}.", key=key)
        except Refused as refusal:
            problem = refusal.message
    ticked = None if request.method == "GET" else set() if "none" in request.form else chosen
    plan = plan_rescoring(rule_set.rules, season_id, version_id, ticked, skip)
    page = render("rules/rescore_plan.html", rule_set=rule_set, plan=plan, problem=problem)
    return page, 422 if problem else 200
