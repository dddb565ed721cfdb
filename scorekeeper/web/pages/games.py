"""A game's scoreboard, its history, and the buttons on them."""

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.meeting.room import substitutes
from scorekeeper.club.meeting.time_up import last_round_called, play_on_within_time
from scorekeeper.club.play.corrections import corrections_to_game
from scorekeeper.club.play.fixes import last_move
from scorekeeper.club.play.game_views import GameView, game_history, game_revision, get_game
from scorekeeper.club.play.games import bin_game, end_game_early, play_next, stop_game_after
from scorekeeper.club.play.rounds import noted_at_the_deal, undo_save
from scorekeeper.club.printing.printouts import season_printout
from scorekeeper.club.records.drafts import drafted_rounds
from scorekeeper.club.records.seasons import get_season
from scorekeeper.game.phrases import condition_in_words, passing_in_words
from scorekeeper.game.record import Round
from scorekeeper.game.rules.parts import in_round
from scorekeeper.game.scoring import RoundScore, score_round
from scorekeeper.reports.chart import game_chart
from scorekeeper.reports.score_sheets import score_sheet
from scorekeeper.web.access import may
from scorekeeper.web.replies import plain_text, printed, to_scoreboard


def itemised(game: GameView, number: int, tallies: Round) -> list[RoundScore]:
    return [score_round(game.rules, tally, number) for tally in tallies]


def reminders(game: GameView) -> dict[str, str | None]:
    rules, number = game.rules, len(game.score.rounds) + 1
    needs = condition_in_words(rules, rules.go_out.needs_in(number, sum(game.record.sizes_in(number))))
    return {
        "The deal": passing_in_words(rules, number, game.record.players_in(number)),
        "Going out takes": needs,
        "Each turn": f"Draw {in_round(rules.turn.draw, number)}" if len(set(rules.turn.draw)) > 1 else None,
    }


def _is_bound_by_time() -> bool:
    return not may("meetings.time_is_up")


def _may_play_on(game: GameView) -> bool:
    if game.stop_after is None:
        return False
    last = last_round_called(game.id) if _is_bound_by_time() else None
    return last is None or last > game.stop_after


def scoreboard(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    return render_template(
        "pages/game/scoreboard.html",
        game=game,
        substitutes=substitutes(game_id) if game.meeting_id else (),
        may_play_on=_may_play_on(game),
        move=last_move(game_id) if "moved" in request.args else None,
        dealt=noted_at_the_deal(game),
        drafted=drafted_rounds(game_id),
        chart=game.score.finished and game.score.rounds and game_chart(game.side_names, game.score.running),
    )


def revision(game_id: str) -> ResponseReturnValue:
    return plain_text(game_revision(game_id))


def history(game_id: str) -> ResponseReturnValue:
    return render_template("pages/game/history.html", game=get_game(game_id), events=game_history(game_id))


def sheet(game_id: str) -> ResponseReturnValue:
    game = get_game(game_id)
    notice = corrections_to_game(game_id).words
    scores = score_sheet(game.record, game.season_name, game.corrected, notice)
    return printed(season_printout(get_season(game.season_id), scores))


def undo(game_id: str) -> ResponseReturnValue:
    flash(f"{undo_save(game_id, request.form.get('version', ''))}.")
    return to_scoreboard(game_id)


def change_order(game_id: str) -> ResponseReturnValue:
    play_next(game_id, request.form.get("number", 0, int), request.form.get("line_up", ""))
    return to_scoreboard(game_id)


def end_early(game_id: str) -> ResponseReturnValue:
    end_game_early(game_id)
    return to_scoreboard(game_id)


def play_on(game_id: str) -> ResponseReturnValue:
    if _is_bound_by_time():
        play_on_within_time(game_id)
    else:
        stop_game_after(game_id, None)
    return to_scoreboard(game_id)


def put_in_bin(game_id: str) -> ResponseReturnValue:
    bin_game(game_id, binned="out" not in request.form)
    return to_scoreboard(game_id)
