"""The list of seasons, a season's settings, and closing it."""

from dataclasses import replace
from typing import Any

from flask import flash, request

from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.rule_sets import all_rule_sets
from scorekeeper.club.records.seasons import SeasonView, all_seasons, current_season, get_season
from scorekeeper.club.season import seasons
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.reports.leaderboard import table_of
from scorekeeper.web.forms.fields import options, refusals_on
from scorekeeper.web.forms.season import CloseForm, SeasonForm, settings_of
from scorekeeper.web.replies import Reply, redirect_to, render, render_form


def index() -> Reply:
    current_season()
    return render("season/index.html", seasons=all_seasons())


def _form(season: SeasonView, **instead: Any) -> SeasonForm:
    form = SeasonForm(data=settings_of(season) | instead)
    offered = (one for one in all_rule_sets() if not one.retired or one.key == season.rules_key)
    kept = {one.key: one.rules.name for one in offered}
    form.rules_key.choices = options({"": "Whichever were played last"} | kept)
    return form


def _tried(form: SeasonForm, season: SeasonView) -> dict[str, Any] | None:
    """What the form's settings come to on this season's games, or None with its faults marked."""
    if not form.is_submitted() or form.validate():
        with refusals_on(form):
            plan, ranking = form.plan(), form.ranking()
            board = leaderboard(season, ranking, teams=ranking.as_teams, quick=True)
            return {"plan": plan, "ranking": ranking, "board": board}
    return None


def settings(season_id: str | None = None) -> Reply:
    """A new season starts from the settings of the one that it comes `after`, or of the current one."""
    source = season_id or request.args.get("after")
    season = get_season(source) if source else current_season()
    fresh = {"name": seasons.next_season_name(season), "starts_on": None, "ends_on": None, "current": True}
    form = _form(season) if season_id else _form(season, **fresh)
    tried = _tried(form, season)
    if tried and form.is_submitted() and "try" not in request.form:
        with refusals_on(form):
            saved = seasons.save_season(
                season_id,
                form.name.data or "",
                tried["ranking"],
                current=form.current.data,
                plan=tried["plan"],
                follows=None if season_id else season.id,
            )
            return redirect_to("standings.season", f"Saved. {tried['ranking'].in_words()}", season_id=saved)
    return render_form(
        "season/settings.html", form, tried=tried, source=season, season=season if season_id else None
    )


def preview(season_id: str) -> Reply:
    season = get_season(season_id)
    form = _form(season)
    return render("season/preview.html", tried=_tried(form, season), form=form)


def within_tables(season_id: str) -> Reply:
    if request.method == "POST":
        seasons.rank_within_tables(season_id)
        flash("The season is ranked within each table. Season settings can change that back.")
        return redirect_to("standings.season", season_id=season_id)
    season = get_season(season_id)
    if season.ranking.rank_by[0] == "above_table":
        return redirect_to("standings.season", season_id=season_id)
    now, then = (
        leaderboard(season, ranking, teams=season.as_teams, quick=True)
        for ranking in (None, season.ranking.within_tables())
    )
    ranks = {line.player_id: line.rank for line in now.standings}
    moved = [
        replace(line, moved=was - line.rank if line.rank and (was := ranks[line.player_id]) else 0)
        for line in then.standings
    ]
    table = table_of(moved, then.ranking, ("games", "average"), then.teams, then.words.say)
    return render("season/within_tables.html", season=season, table=table)


def close(season_id: str) -> Reply:
    season = get_season(season_id)
    form = CloseForm(name=seasons.next_season_name(season))
    if season.closed:
        return redirect_to(".settings", season_id=season_id)
    if form.validate_on_submit():
        with refusals_on(form):
            seasons.close_season(season_id, form.name.data)
            flash(f"{season.name} is closed. New games go to {current_season().name}.")
            return redirect_to("standings.season", season_id=season_id)
    return render_form(
        "season/close.html",
        form,
        season=season,
        checks=seasons.Checklist(season, club_today()),
        successor=seasons.successor_of(season_id),
    )


def reopen(season_id: str) -> Reply:
    seasons.reopen_season(season_id)
    flash(f"{get_season(season_id).name} is open again. New games go to {current_season().name}.")
    return redirect_to(".settings", season_id=season_id)
