"""A season's leaderboard and its games."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.game_views import season_games
from scorekeeper.club.printouts import leaderboard_printout
from scorekeeper.club.seasons import current_season, get_season
from scorekeeper.club.settings import club_settings
from scorekeeper.club.standings import leaderboard
from scorekeeper.web.access import Audience, open_to
from scorekeeper.web.replies import printed

blueprint = Blueprint("standings", __name__)

GAMES_ON_A_PAGE = 30
LAST_PAGE = 100_000


@blueprint.get("/leaderboard")
@open_to(Audience.VIEWERS)
def current() -> ResponseReturnValue:
    return redirect(url_for(".season", season_id=current_season().id))


@blueprint.get("/seasons/<season_id>")
@open_to(Audience.VIEWERS)
def season(season_id: str) -> ResponseReturnValue:
    revision = club_settings().revision
    return render_template(
        "pages/standings.html", board=leaderboard(get_season(season_id)), revision=revision
    )


@blueprint.get("/seasons/<season_id>/leaderboard")
@open_to(Audience.VIEWERS)
def sheet(season_id: str) -> ResponseReturnValue:
    return printed(leaderboard_printout(leaderboard(get_season(season_id))))


@blueprint.get("/seasons/<season_id>/games")
@open_to(Audience.VIEWERS)
def games(season_id: str) -> ResponseReturnValue:
    page, binned = min(max(request.args.get("page", 1, int), 1), LAST_PAGE), "bin" in request.args
    found = season_games(season_id, GAMES_ON_A_PAGE + 1, (page - 1) * GAMES_ON_A_PAGE, binned=binned)
    return render_template(
        "pages/season_games.html",
        season=get_season(season_id),
        games=found[:GAMES_ON_A_PAGE],
        page=page,
        more=len(found) > GAMES_ON_A_PAGE,
        binned=binned,
    )
