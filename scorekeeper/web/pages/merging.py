"""Adding the games that a stand-in kept on another laptop."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.backups.listing import done_with_copy, kept_copy
from scorekeeper.club.play.game_views import finished_games
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.club.transfer.merging.merge import Choice, Choices, Merged, merge_club
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.web.forms.club_file import ClubFileForm, take_large_files

blueprint = Blueprint("merging", __name__, url_prefix="/backups/add")
take_large_files(blueprint)

_KEEP = "keep-"
_SIDES: dict[str, Choice] = {"ours": "ours", "theirs": "theirs", "both": "both"}


@blueprint.route("", methods=["GET", "POST"])
def choose() -> ResponseReturnValue:
    form = ClubFileForm()
    if name := form.handed_in():
        return redirect(url_for(".look", name=name), 303)
    return render_template("pages/backups/stand_in.html", form=form), 422 if form.errors else 200


@blueprint.route("/<name>", methods=["GET", "POST"])
def look(name: str) -> ResponseReturnValue:
    other, season, problem = kept_copy(name), request.args.get("season"), None
    choices: Choices = {
        field.removeprefix(_KEEP): _SIDES[side]
        for field, side in request.form.items()
        if field.startswith(_KEEP) and side in _SIDES
    }
    if request.method == "POST":
        try:
            done = merge_club(
                other, season=season, choices=choices, revision=request.form.get("revision", "")
            )
        except Refused as refusal:
            problem = refusal.message
        else:
            flash(_in_words(done))
            if done.conflicts:
                return redirect(request.url, 303)
            done_with_copy()
            return redirect(url_for("home.home"), 303)
    page = render_template(
        "pages/backups/join.html",
        joined=merge_club(other, season=season, dry_run=True),
        seasons=list(open_seasons().values()),
        choices=choices,
        no_games_here=not finished_games(1),
        problem=problem,
    )
    return page, 409 if problem else 200


def _in_words(done: Merged) -> str:
    parts = (
        f"Added {counted(done.added, 'game')}." if done.added else "",
        f"Brought {counted(done.updated, 'game')} up to date." if done.updated else "",
        f"Still to choose: {counted(len(done.conflicts), 'game')}." if done.conflicts else "",
    )
    return " ".join(filter(None, parts)) or "Done. There is nothing more to add from that file."
