"""Merging another copy of the club into this one."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.backups.restoring import done_with_copy, kept_copy
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.club.transfer.merging.merge import last_merge, merge_club, undo_merge
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.web.forms.club_file import choose_a_file

_KEEP = "keep-"


def choose() -> ResponseReturnValue:
    return choose_a_file("pages/backups/choose_copy.html", last=last_merge())


def look(name: str) -> ResponseReturnValue:
    other, season, problem = kept_copy(name), request.args.get("season"), None
    choices = {key.removeprefix(_KEEP): side for key, side in request.form.items() if key.startswith(_KEEP)}
    if request.method == "POST":
        try:
            revision = request.form.get("revision", "")
            done = merge_club(other, season=season, choices=choices, revision=revision)
        except Refused as refusal:
            problem = refusal.message
        else:
            said = f"Merged: {done.summary}." if done.summary else "Merged. This copy stays as it was."
            if done.conflicts:
                flash(f"{said} Still to answer: {counted(len(done.conflicts), 'question')}.")
                return redirect(request.url, 303)
            flash(said)
            done_with_copy()
            return redirect(url_for(".choose"), 303)
    page = render_template(
        "pages/backups/merge.html",
        merged=merge_club(other, season=season, dry_run=True),
        seasons=list(open_seasons().values()),
        choices=choices,
        problem=problem,
        last=last_merge(),
    )
    return page, 409 if problem else 200


def undo(change_id: str) -> ResponseReturnValue:
    undo_merge(change_id)
    done_with_copy()
    flash("The merge is undone.")
    return redirect(url_for(".choose"), 303)
