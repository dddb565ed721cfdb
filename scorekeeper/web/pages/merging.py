"""Merging another copy of the club into this one."""

from flask import flash, redirect, request

from scorekeeper.club.backups.restoring import done_with_copy, kept_copy
from scorekeeper.club.records.seasons import open_seasons
from scorekeeper.club.transfer.merging.merge import last_merge, merge_club, undo_merge
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted
from scorekeeper.web.pages.restore import choose_a_file
from scorekeeper.web.replies import Reply, redirect_to, render

_KEEP = "keep-"


def choose() -> Reply:
    return choose_a_file("backups/choose_copy.html", last=last_merge())


def look(name: str) -> Reply:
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
            done_with_copy()
            return redirect_to(".choose", said)
    page = render(
        "backups/merge.html",
        merged=merge_club(other, season=season, dry_run=True),
        seasons=list(open_seasons().values()),
        choices=choices,
        problem=problem,
        last=last_merge(),
    )
    return page, 409 if problem else 200


def undo(change_id: str) -> Reply:
    undo_merge(change_id)
    done_with_copy()
    return redirect_to(".choose", "The merge is undone.")
