"""Brings all that another copy of the club holds into this one, and takes that back."""

from collections.abc import Mapping

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.copies import fresh_copy
from scorekeeper.club.backups.restoring import MovedOn, hand_in, kept_copy, restore_club
from scorekeeper.club.records.changes import Logged, as_logged, record_change, remember
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.transfer.merging.copies import MERGE, Copy, Merge, read_records
from scorekeeper.club.transfer.merging.games import GameMerge
from scorekeeper.club.transfer.merging.matching import Matching
from scorekeeper.club.transfer.merging.mending import flatten_merges, mend
from scorekeeper.club.transfer.merging.records import RecordMerge
from scorekeeper.club.transfer.merging.wording import Wording, near_names
from scorekeeper.game.names import tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Setting, Stamp
from scorekeeper.store.scratch import Scratch

_ANSWERS = {"skip": "ours", "correction": "theirs", "another": "both"}


def merge_club(
    other: OtherCopy,
    *,
    dry_run: bool = False,
    season: str | None = None,
    choices: Mapping[str, str] | None = None,
    revision: str | None = None,
    every: str | None = None,
) -> Merge:
    """All or nothing, after a backup. What a question with no choice is about stays as it is.

    If the copies share no season and the file has games in just one, they go to the one named `season`.
    With the `revision` of a dry run, it goes ahead only if nothing has been saved since.
    `every` answers for all likely duplicates, as an import's --changed does. If it is blank, one is refused.
    """
    with Scratch.of_this_club().session() if dry_run else writing() as session, other.club.session() as there:
        undo = {"file": _revision(there), "before": ""}
        if not dry_run:
            back_up("import")
            earlier = ((last := last_merge()) and session.get_one(Change, last.id).undo) or {}
            # Answers that follow a file's first merge are undone along with it. The latest backup won't do
            # for the undo, since it may lack check marks, which are not logged.
            again = earlier.get("file") == undo["file"]
            undo["before"] = earlier["before"] if again else hand_in(fresh_copy()[0])
        answer = _ANSWERS.get(every or "")
        merge = Merge(Copy(session), Copy(there), _revision(session), choices or {}, answer)
        _carry_out(merge, tidy_name(season) if season else None)
        for game in other.recounted:
            merge.notes.append(f"The file's total disagreed with its rounds, which count: {game}.")
        # A merge that brings nothing is not logged, or each would give the other copy something new to take.
        if merge.summary or merge.settled or merge.must_log or _revision(session) != merge.revision:
            summary = f"Merged another copy: {merge.summary or 'nothing new'}"
            change = record_change(session, MERGE, summary, undo=undo | {"stamps": _stamps(session)})
            for topic, values in merge.to_remember.items():
                remember(session, change, topic, values)
        if every is not None and (asked := next((one for one in merge.conflicts if one.duplicate), None)):
            like = f"A game in the file is like one that is here already. {asked.words}"
            raise Undecided(f"{like} Is it the same game, a correction, or another game?")
        if revision not in (None, merge.revision) and _revision(session) != merge.revision:
            raise MovedOn("Something was saved while you were looking, so nothing was merged. Look again.")
        return merge


def _carry_out(merge: Merge, season: str | None) -> None:
    session, before = merge.ours.session, merge.ours.records
    in_doubt = Matching(merge, season).in_doubt
    records = RecordMerge(merge)
    games = GameMerge(merge, Wording(records.merged), compare_all=in_doubt)
    closed = records.keep_closed_seasons_final(games.seasons_with_news())
    games.leave_alone(closed)
    records.store()
    flatten_merges(session)
    games.count_each_once(closed)
    games.store()
    merge.store_stamps()
    meetings = {key for key, row in records.merged["meetings"].items() if row != before["meetings"].get(key)}
    merge.notes += mend(session, records, meetings | {one.meeting_id or "" for one in games.wanted.values()})
    session.flush()
    after = read_records(session)
    merge.others += Wording(before, after).differences(before, after)
    merge.notes += near_names(before, after)


def _revision(session: Session) -> str:
    return session.scalar(select(Setting.value).where(Setting.key == "revision")) or ""


def _stamps(session: Session) -> int | None:
    return session.scalar(select(func.count()).select_from(Stamp))


def last_merge() -> Logged | None:
    """The merge that can be undone: one after which nothing has been saved."""
    with reading() as session:
        change = session.get(Change, _revision(session))
        untouched = change and change.kind == MERGE and (change.undo or {}).get("stamps") == _stamps(session)
        return as_logged(change) if change and untouched else None


def undo_merge(change_id: str) -> None:
    """Puts the club back as it was, as if it had never seen the file. Asked twice, it does so once."""
    with reading() as session:
        change = session.get(Change, change_id)
    if change and (last := last_merge()) and last.id == change_id:
        restore_club(kept_copy((change.undo or {})["before"]), revision=change_id)
    elif change:
        raise Refused("Something has been saved since that merge, and would be lost, so nothing was undone.")
