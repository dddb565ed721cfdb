"""A season's leaderboard, its players, and the games behind each figure."""

from collections.abc import Sequence

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.meeting.next_step import scores_kept
from scorekeeper.club.play.game_views import finished_games, season_games
from scorekeeper.club.printing import posters
from scorekeeper.club.printing.printouts import club_name_in
from scorekeeper.club.printing.season_sheets import statement
from scorekeeper.club.records.seasons import SeasonView, all_seasons, current_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.honors import honor_won
from scorekeeper.club.season.results import games_by_id, games_together, player_season
from scorekeeper.club.season.standings import ALL_TIME, Leaderboard, leaderboard, season_or_all_time
from scorekeeper.league.results import members_of
from scorekeeper.reports.leaderboard import HEADINGS, USUAL_COLUMNS, Sending
from scorekeeper.web.access import may
from scorekeeper.web.dates import date_in
from scorekeeper.web.replies import go_back, printed

_GAMES_ON_A_PAGE = 30
_LAST_PAGE = 100_000


def _board(season_id: str) -> Leaderboard:
    season = season_or_all_time(season_id)
    teams = season.as_teams and "players" not in request.args
    return leaderboard(season, teams=teams, as_of=date_in(request.args.get("as_of")), quick=True)


def current() -> ResponseReturnValue:
    return redirect(url_for(".season", season_id=current_season().id))


def season(season_id: str) -> ResponseReturnValue:
    settings = club_settings()
    board = _board(season_id)
    return render_template(
        "pages/season/standings.html",
        board=board,
        settings=settings,
        sending=Sending(posters.leaderboard_poster(board, board.ranking.rank_by), club_name_in(board.season)),
        columns={key: HEADINGS[key] for key in USUAL_COLUMNS if key != board.ranking.rank_by[0]},
        longest_line=posters.LONGEST_LINE,
        one_season=season_id != ALL_TIME,
        all_time=ALL_TIME if len(all_seasons()) > 1 and season_id != ALL_TIME else None,
        on_paper=not board.standings and scores_kept() == "paper",
        latest=None if board.standings else next(iter(finished_games(1)), None),
    )


def sheet(season_id: str) -> ResponseReturnValue:
    board = _board(season_id)
    reply = printed(posters.leaderboard_printout(board, large="large" in request.args))
    if may("standings.set_poster") and not board.as_of:
        posters.note_posted(board.season)
    return reply


def set_poster() -> ResponseReturnValue:
    posters.set_poster(request.form.get("line", ""), request.form.getlist("column"))
    flash("Saved.")
    return go_back()


def player(season_id: str, player_id: str) -> ResponseReturnValue:
    found = player_season(season_or_all_time(season_id), player_id)
    return render_template("pages/season/player.html", player=found, season=found.season)


def player_statement(season_id: str, player_id: str) -> ResponseReturnValue:
    return printed(statement(season_or_all_time(season_id), player_id))


def _games_behind(season: SeasonView) -> tuple[str, Sequence[str]] | None:
    """The title and the games, oldest first, of the side or the honor that the address asks for."""
    if key := request.args.get("honor"):
        honor = honor_won(season, key)
        return honor.title, list(dict.fromkeys(game for winner in honor.winners for game in winner.game_ids))
    if side := request.args.get("side"):
        on, as_of = date_in(request.args.get("on")), date_in(request.args.get("as_of"))
        return games_together(season, members_of(side), on=on, as_of=as_of)
    return None


def games(season_id: str) -> ResponseReturnValue:
    season = season_or_all_time(season_id)
    page, binned = min(max(request.args.get("page", 1, int), 1), _LAST_PAGE), "bin" in request.args
    skip = (page - 1) * _GAMES_ON_A_PAGE
    if behind := _games_behind(season):
        title, found = behind[0], games_by_id(behind[1][::-1][skip : skip + _GAMES_ON_A_PAGE + 1])
    else:
        title, found = (
            "The bin" if binned else "Games",
            season_games(season.id, _GAMES_ON_A_PAGE + 1, skip, binned=binned),
        )
    return render_template(
        "pages/season/games.html",
        season=season,
        title=title,
        games=found[:_GAMES_ON_A_PAGE],
        page=page,
        more=len(found) > _GAMES_ON_A_PAGE,
        binned=binned,
        asked={name: request.args.get(name) for name in ("honor", "side", "on", "as_of", "bin")},
    )
