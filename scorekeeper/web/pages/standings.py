"""A season's leaderboard, meetings, race and honors, the games behind each figure, and its printed pack."""

import datetime
from collections.abc import Sequence

from flask import abort, flash, request

from scorekeeper.club.meeting.next_step import scores_kept
from scorekeeper.club.play.game_views import GameView, finished_games, games_by_id, season_games
from scorekeeper.club.printing import posters
from scorekeeper.club.printing.printouts import club_name_in
from scorekeeper.club.printing.season_sheets import Pack, statement
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.seasons import SeasonView, all_seasons, current_season, get_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.results import (
    days_played,
    games_together,
    honor_won,
    honors_of,
    pick_honors,
    player_season,
    race_of,
    season_words,
)
from scorekeeper.club.season.standings import ALL_TIME, Leaderboard, leaderboard, season_or_all_time
from scorekeeper.league.ranking import MEASURES
from scorekeeper.league.results import members_of
from scorekeeper.reports.chart import race_chart
from scorekeeper.reports.leaderboard import HEADINGS, USUAL_COLUMNS, Sending
from scorekeeper.web.access import may
from scorekeeper.web.addresses import reachable_origins
from scorekeeper.web.replies import Reply, date_in, go_back, printed, redirect_to, render

_GAMES_ON_A_PAGE = 30
_LAST_PAGE = 100_000
_LEADERS_CHARTED = 4
_MOST_CHARTED = 8


def _board(season_id: str) -> Leaderboard:
    season = season_or_all_time(season_id)
    teams = season.as_teams and "players" not in request.args
    return leaderboard(season, teams=teams, as_of=date_in(request.args.get("as_of")), quick=True)


def current() -> Reply:
    return redirect_to(".season", season_id=current_season().id)


def season(season_id: str) -> Reply:
    settings, board = club_settings(), _board(season_id)
    return render(
        "season/standings.html",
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


def sheet(season_id: str) -> Reply:
    board = _board(season_id)
    reply = printed(posters.leaderboard_printout(board, large="large" in request.args))
    if may("standings.set_poster") and not board.as_of:
        posters.note_posted(board.season)
    return reply


def set_poster() -> Reply:
    posters.set_poster(request.form.get("line", ""), request.form.getlist("column"))
    flash("Saved.")
    return go_back()


def player(season_id: str, player_id: str) -> Reply:
    found = player_season(season_or_all_time(season_id), player_id)
    return render("season/player.html", player=found, season=found.season)


def player_statement(season_id: str, player_id: str) -> Reply:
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


def games(season_id: str) -> Reply:
    season = season_or_all_time(season_id)
    page, binned = min(max(request.args.get("page", 1, int), 1), _LAST_PAGE), "bin" in request.args
    skip = (page - 1) * _GAMES_ON_A_PAGE
    if behind := _games_behind(season):
        title, found = behind[0], games_by_id(behind[1][::-1][skip : skip + _GAMES_ON_A_PAGE + 1])
    else:
        title = "The bin" if binned else "Games"
        found = season_games(season.id, _GAMES_ON_A_PAGE + 1, skip, binned=binned)
    return render(
        "season/games.html",
        season=season,
        title=title,
        games=found[:_GAMES_ON_A_PAGE],
        page=page,
        more=len(found) > _GAMES_ON_A_PAGE,
        binned=binned,
        asked={name: request.args.get(name) for name in ("honor", "side", "on", "as_of", "bin")},
    )


def meeting_to_send(season_id: str, date: datetime.date) -> Sending | None:
    season = get_season(season_id)
    try:
        return Sending(posters.meeting_poster(season, date), club_name_in(season))
    except Missing:
        return None


def game_to_send(game: GameView) -> Sending:
    return Sending(posters.game_poster(game), club_name_in(get_season(game.season_id)))


def days(season_id: str) -> Reply:
    season = get_season(season_id)
    return render("season/days.html", season=season, days=days_played(season))


def results(season_id: str, date: str) -> Reply:
    season = get_season(season_id)
    held = date_in(date) or abort(404)
    sending = Sending(posters.meeting_poster(season, held), club_name_in(season))
    return render("season/results.html", season=season, date=held, sending=sending)


def race(season_id: str) -> Reply:
    season = season_or_all_time(season_id)
    found, asked = race_of(season), set(request.args.getlist("follow"))
    chosen = [runner for runner in found.runners if runner.player_id in asked]
    followed = chosen[:_MOST_CHARTED] or list(found.runners[:_LEADERS_CHARTED])
    return render(
        "season/race.html",
        season=season,
        race=found,
        followed=followed,
        left_out=len(chosen) > _MOST_CHARTED,
        chart=race_chart(found, followed) if found.dates else None,
        measure=season_words(season).say(MEASURES[found.measure]),
        most=_MOST_CHARTED,
    )


def honors(season_id: str) -> Reply:
    season = season_or_all_time(season_id)
    honors, notices = honors_of(season), leaderboard(season, quick=True).notices
    return render("season/honors.html", season=season, honors=honors, notices=notices)


def pick(season_id: str) -> Reply:
    pick_honors(season_id, request.form.getlist("honor"))
    return redirect_to(".honors", "Saved.", season_id=season_id)


def printing(season_id: str) -> Reply:
    season = season_or_all_time(season_id)
    pack = Pack(season, date_in(request.args.get("date")))
    return render("season/printing.html", season=season, pack=pack)


def pack(season_id: str) -> Reply:
    keys, keeper = request.args.getlist("sheet"), may("standings.set_poster")
    origin = next(iter(reachable_origins()), None) if keeper and "cards" in keys else None
    chosen = Pack(season_or_all_time(season_id), date_in(request.args.get("date")))
    reply = printed(chosen.printout(keys, origin))
    if keeper and not chosen.earlier and {"leaderboard", "large"} & set(keys):
        posters.note_posted(chosen.season)
    return reply
