"""A season's meetings, race and honors, and its printed pack."""

import datetime

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.play.game_views import GameView
from scorekeeper.club.printing.pack import Pack
from scorekeeper.club.printing.posters import game_poster, meeting_poster, note_posted
from scorekeeper.club.printing.printouts import club_name_in
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import get_season
from scorekeeper.club.season.honors import honors_of, pick_honors
from scorekeeper.club.season.results import days_played, race_of
from scorekeeper.club.season.standings import leaderboard, season_or_all_time
from scorekeeper.league.ranking import MEASURES
from scorekeeper.reports.chart import race_chart
from scorekeeper.reports.leaderboard import Sending
from scorekeeper.web.access import visitor
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.dates import date_in
from scorekeeper.web.replies import printed

_LEADERS_CHARTED = 4
_MOST_CHARTED = 8


def meeting_to_send(season_id: str, date: datetime.date) -> Sending | None:
    season = get_season(season_id)
    try:
        return Sending(meeting_poster(season, date), club_name_in(season))
    except Missing:
        return None


def game_to_send(game: GameView) -> Sending:
    return Sending(game_poster(game), club_name_in(get_season(game.season_id)))


def days(season_id: str) -> ResponseReturnValue:
    season = get_season(season_id)
    return render_template("pages/season/days.html", season=season, days=days_played(season))


def results(season_id: str, date: str) -> ResponseReturnValue:
    season = get_season(season_id)
    held = date_in(date) or abort(404)
    sending = Sending(meeting_poster(season, held), club_name_in(season))
    return render_template("pages/season/results.html", season=season, date=held, sending=sending)


def race(season_id: str) -> ResponseReturnValue:
    season = season_or_all_time(season_id)
    found, asked = race_of(season), set(request.args.getlist("follow"))
    chosen = [runner for runner in found.runners if runner.player_id in asked]
    followed = chosen[:_MOST_CHARTED] or list(found.runners[:_LEADERS_CHARTED])
    return render_template(
        "pages/season/race.html",
        season=season,
        race=found,
        followed=followed,
        left_out=len(chosen) > _MOST_CHARTED,
        chart=race_chart(found, followed) if found.dates else None,
        measure=MEASURES[found.measure],
        most=_MOST_CHARTED,
    )


def honors(season_id: str) -> ResponseReturnValue:
    season = season_or_all_time(season_id)
    return render_template(
        "pages/season/honors.html",
        season=season,
        honors=honors_of(season),
        notices=leaderboard(season, quick=True).notices,
    )


def pick(season_id: str) -> ResponseReturnValue:
    pick_honors(season_id, request.form.getlist("honor"))
    flash("Saved.")
    return redirect(url_for(".honors", season_id=season_id), 303)


def printing(season_id: str) -> ResponseReturnValue:
    season = season_or_all_time(season_id)
    pack = Pack(season, date_in(request.args.get("date")))
    return render_template("pages/season/printing.html", season=season, pack=pack)


def pack(season_id: str) -> ResponseReturnValue:
    keys, device = request.args.getlist("sheet"), visitor()
    keeper = device is not None and device.role is Role.SCOREKEEPER
    origin = next(iter(reachable_origins()), None) if keeper and "cards" in keys else None
    chosen = Pack(season_or_all_time(season_id), date_in(request.args.get("date")))
    reply = printed(chosen.printout(keys, origin))
    if keeper and not chosen.earlier and {"leaderboard", "large"} & set(keys):
        note_posted(chosen.season)
    return reply
