"""A game's scoreboard and history, and putting right its players, date, season or totals."""

from flask import abort, flash, request
from flask_wtf import FlaskForm
from wtforms import FieldList, SelectField, StringField
from wtforms.validators import InputRequired, Optional

from scorekeeper.club.meeting.room import substitutes
from scorekeeper.club.meeting.time_up import last_round_called, play_on_within_time
from scorekeeper.club.people.players import names_to_seat
from scorekeeper.club.play import game_views, games
from scorekeeper.club.play.game_views import GameView, get_game
from scorekeeper.club.play.rounds import noted_at_the_deal, undo_save
from scorekeeper.club.printing.printouts import season_printout
from scorekeeper.club.records.drafts import drafted_rounds
from scorekeeper.club.records.seasons import get_season
from scorekeeper.game import limits
from scorekeeper.game.names import against
from scorekeeper.game.phrases import condition_in_words, passing_in_words
from scorekeeper.game.questions import ask_about_game_totals
from scorekeeper.game.record import Round
from scorekeeper.game.rules.parts import in_round
from scorekeeper.game.scoring import RoundScore, score_round
from scorekeeper.reports.chart import game_chart
from scorekeeper.reports.score_sheets import score_sheet
from scorekeeper.web.access import may
from scorekeeper.web.forms.fields import DayField, NumberField, refusals_on, season_options
from scorekeeper.web.forms.names import SeatsForm
from scorekeeper.web.replies import Reply, plain_text, printed, render, render_form, to_scoreboard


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


def _may_play_on(game: GameView) -> bool:
    if game.stop_after is None:
        return False
    last = None if may("meetings.time_is_up") else last_round_called(game.id)
    return last is None or last > game.stop_after


def scoreboard(game_id: str) -> Reply:
    game = get_game(game_id)
    return render(
        "game/scoreboard.html",
        game=game,
        substitutes=substitutes(game_id) if game.meeting_id else (),
        may_play_on=_may_play_on(game),
        move=games.last_move(game_id) if "moved" in request.args else None,
        dealt=noted_at_the_deal(game),
        drafted=drafted_rounds(game_id),
        chart=game.score.finished and game.score.rounds and game_chart(game.side_names, game.score.running),
    )


def revision(game_id: str) -> Reply:
    return plain_text(game_views.game_revision(game_id))


def history(game_id: str) -> Reply:
    return render("game/history.html", game=get_game(game_id), events=game_views.game_history(game_id))


def sheet(game_id: str) -> Reply:
    game = get_game(game_id)
    notice = game_views.corrections_to_game(game_id).words
    scores = score_sheet(game.record, game.season_name, game.corrected, notice)
    return printed(season_printout(get_season(game.season_id), scores))


def undo(game_id: str) -> Reply:
    return to_scoreboard(game_id, f"{undo_save(game_id, request.form.get('version', ''))}.")


def change_order(game_id: str) -> Reply:
    games.play_next(game_id, request.form.get("number", 0, int), request.form.get("line_up", ""))
    return to_scoreboard(game_id)


def end_early(game_id: str) -> Reply:
    games.end_game_early(game_id)
    return to_scoreboard(game_id)


def play_on(game_id: str) -> Reply:
    if may("meetings.time_is_up"):
        games.stop_game_after(game_id, None)
    else:
        play_on_within_time(game_id)
    return to_scoreboard(game_id)


def put_in_bin(game_id: str) -> Reply:
    games.bin_game(game_id, binned="out" not in request.form)
    return to_scoreboard(game_id)


def players(game_id: str) -> Reply:
    game = get_game(game_id)
    form, now = SeatsForm(sides=game.record.sides), against(game.record.sides)
    seen = request.form.get("seen", now)
    if (warnings := form.seat(lambda sides: games.correct_players(game_id, sides, seen))) is not None:
        flash("The players are saved.")
        for warning in warnings:
            flash(warning, "problem")
        return to_scoreboard(game_id)
    # Once a refusal has named the players as they are now, saving again goes over those.
    seen, asked = now if form.refused_at == ("seen",) else seen, form.questions(request.form)
    values = {"seen": seen, "names": names_to_seat(), "questions": asked}
    return render("game/players.html", game=game, form=form, **values), 422 if form.is_submitted() else 200


class _TotalsForm(FlaskForm):  # type: ignore[misc]
    totals = FieldList(NumberField("", [InputRequired("Enter this side's total.")]), max_entries=limits.SIDES)
    by = StringField("Who is correcting it?")
    why = StringField("Why?")


def totals(game_id: str) -> Reply:
    game = get_game(game_id)
    if game.record.totals is None:
        abort(404)
    form = _TotalsForm(totals=game.record.totals)
    questions: list[str | None] = []
    if form.validate_on_submit():
        typed, before = tuple(form.totals.data), game.record.totals
        if typed == before:
            return to_scoreboard(game_id, "Those are the totals that it had, so nothing was changed.")
        if request.form.get("anyway") != str(form.totals.data):
            asked = zip(ask_about_game_totals(game.record.rules, typed), typed, before, strict=False)
            questions = [question if total != old else None for question, total, old in asked]
        if not any(questions):
            with refusals_on(form):
                games.correct_totals(game_id, typed, by=form.by.data or "", why=form.why.data or "")
                return to_scoreboard(game_id, "The totals are corrected.")
    return render_form("game/totals.html", form, game=game, questions=questions)


class _MoveForm(FlaskForm):  # type: ignore[misc]
    date = DayField("Date", [Optional()])
    season = SelectField("Season", choices=season_options, validate_choice=False)


def move(game_id: str) -> Reply:
    game = get_game(game_id)
    form = _MoveForm(date=game.date, season=game.season_id)
    if form.validate_on_submit():
        with refusals_on(form):
            games.move_game(game_id, form.season.data or "", form.date.data)
            return to_scoreboard(game_id, moved=1)
    return render_form("game/move.html", form, game=game, move=games.last_move(game_id))
