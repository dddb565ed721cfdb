"""Brings all that another copy of the club holds into this one, and takes that back."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.copies import fresh_copy
from scorekeeper.club.backups.listing import hand_in, kept_copy
from scorekeeper.club.backups.restoring import MovedOn, restore_club
from scorekeeper.club.records.changes import Logged, as_logged, record_change, remember
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.merging import mending
from scorekeeper.club.transfer.merging.copies import MERGE, Copy, Records, read_records
from scorekeeper.club.transfer.merging.deciding import Choice, Choices, Decisions, Question
from scorekeeper.club.transfer.merging.games import ENTERED_TWICE, GameMerge
from scorekeeper.club.transfer.merging.matching import SAME_RECORD, TWO_RECORDS, Matching
from scorekeeper.club.transfer.merging.records import RecordMerge
from scorekeeper.club.transfer.merging.wording import Wording
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.refusal import Refused
from scorekeeper.game.words import counted, listed
from scorekeeper.league.near_names import similar_names
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Setting, Stamp
from scorekeeper.store.rows import add_rows
from scorekeeper.store.scratch import Scratch
from scorekeeper.store.stamps import stamp

_ANSWERS: dict[str, Choice] = {"skip": "ours", "correction": "theirs", "another": "both"}
_NEAR_NAMES_SOUGHT = 100


@dataclass(frozen=True)
class Merged:
    """`others` are the changes to all but games. `skipped` counts the file's games that changed nothing here."""

    new_games: tuple[str, ...]
    updates: tuple[tuple[str, str], ...]
    others: tuple[str, ...]
    skipped: int
    conflicts: tuple[Question, ...]
    notes: tuple[str, ...]
    unplaced_season: str | None
    """The name in the file of the one season that `season` would place."""
    revision: str

    @property
    def added(self) -> int:
        return len(self.new_games)

    @property
    def updated(self) -> int:
        return len(self.updates)

    @property
    def summary(self) -> str:
        """Blank if nothing changed."""
        counts = {"new game": self.added, "changed game": self.updated, "other change": len(self.others)}
        parts = [counted(count, what) for what, count in counts.items() if count]
        return listed(parts) if parts else ""


def merge_club(
    other: OtherCopy,
    *,
    dry_run: bool = False,
    season: str | None = None,
    choices: Choices | None = None,
    revision: str | None = None,
    every: str | None = None,
) -> Merged:
    """All or nothing, after a backup. What a question with no choice is about stays as it is.

    If the copies share no season and the file has games in just one, they go to the one named `season`.
    With the `revision` of a dry run, it goes ahead only if nothing has been saved since.
    `every` answers for all likely duplicates, as an import's --changed does. If it is blank, one is refused.
    """
    decisions = Decisions(choices or {}, _ANSWERS.get(every or ""))
    with Scratch.of_this_club().session() if dry_run else writing() as session, other.club.session() as there:
        before = ""
        if not dry_run:
            back_up("import")
            before = _keep_as_it_is(session, _revision(there))
        name = tidy_name(season) if season else None
        merged = _merge(Copy(session), Copy(there), decisions, name, before, other)
        if every is not None and (asked := next((one for one in merged.conflicts if one.duplicate), None)):
            raise Undecided(
                f"A game in the file is like one that is here already. {asked.words} "
                "Is it the same game, a correction, or another game?"
            )
        if revision not in (None, merged.revision) and _revision(session) != merged.revision:
            raise MovedOn("Something was saved while you were looking, so nothing was merged. Look again.")
        return merged


def _keep_as_it_is(session: Session, file: str) -> str:
    """Names a file for the undo. The latest backup won't do, since it may lack check marks, which are not logged."""
    earlier = (last := last_merge()) and session.get_one(Change, last.id).undo
    # Answers that follow a file's first merge are undone along with it.
    return str(earlier["before"]) if earlier and earlier["file"] == file else hand_in(fresh_copy()[0])


def _revision(session: Session) -> str:
    return session.scalar(select(Setting.value).where(Setting.key == "revision")) or ""


def _stamps(session: Session) -> int | None:
    return session.scalar(select(func.count()).select_from(Stamp))


def _merge(
    ours: Copy, theirs: Copy, decisions: Decisions, season: str | None, before: str, other: OtherCopy
) -> Merged:
    session, revision = ours.session, _revision(ours.session)
    match = Matching(ours, theirs, season)
    theirs.use_ids(match.ids)
    for key, name in match.renamed.items():
        theirs.records["seasons"][key] |= {"name": name, "name_key": name_key(name)}
        decisions.settle("seasons", key, ["name"])
    records = RecordMerge(ours, theirs, decisions, Wording(theirs.records, ours.records))
    games = GameMerge(ours, theirs, decisions, Wording(records.merged), match.in_doubt)
    closed = records.keep_closed_seasons_final(games.seasons_with_news())
    games.leave_alone(closed)
    records.store()
    mending.flatten_merges(session)
    games.count_each_once(closed)
    new_games, updates = games.store()
    _store_stamps(ours, theirs, decisions)
    notes = [*match.notes, *decisions.notes, *_mend(ours, records, games)]
    session.flush()
    after = read_records(session)
    merged = Merged(
        tuple(new_games),
        tuple(updates),
        tuple(Wording(ours.records, after).differences(ours.records, after)),
        max(0, sum(not game["binned"] for game in theirs.games.values()) - len(new_games) - len(updates)),
        tuple(decisions.open),
        (
            *notes,
            *_near_names(ours.records, after),
            *(
                f"The file's total disagreed with its rounds, which count: {game}."
                for game in other.recounted
            ),
        ),
        match.unplaced,
        revision,
    )
    # A merge that brings nothing is not logged, or each would give the other copy something new to take.
    if (
        merged.summary
        or match.new
        or match.lapsed
        or decisions.settled
        or games.wanted.keys() - ours.games.keys()
        or _revision(session) != revision
    ):
        summary = f"Merged another copy: {merged.summary or 'nothing new'}"
        change = record_change(
            session,
            MERGE,
            summary,
            undo={"before": before, "file": _revision(theirs.session), "stamps": _stamps(session)},
        )
        remember(session, change, SAME_RECORD, match.new)
        remember(session, change, TWO_RECORDS, {f"{one}/{other}": other for one, other in match.lapsed})
        remember(session, change, ENTERED_TWICE, games.memory)
    return merged


def _store_stamps(ours: Copy, theirs: Copy, decisions: Decisions) -> None:
    rows = [
        {"kind": kind, "key": key, "field": field, "id": one}
        for (kind, key), fields in theirs.stamps.items()
        for field, ids in fields.items()
        if (kind, key, field) not in decisions.held
        for one in ids - ours.stamps.get((kind, key), {}).get(field, set())
    ]
    add_rows(ours.session.connection(), {"stamps": rows})
    stamp(ours.session, decisions.settled)


def _mend(ours: Copy, records: RecordMerge, games: GameMerge) -> Iterator[str]:
    session, removed = ours.session, set(records.removed_meetings)
    touched = {
        key for key, row in records.merged["meetings"].items() if row != ours.records["meetings"].get(key)
    }
    for kind, key, holder in records.clashes:
        if kind == "meetings":
            mending.fold_meeting(session, key, holder)
            removed.discard(key)
            touched.add(holder)
        else:
            yield mending.rename(session, kind, key, holder)
    yield from mending.seat_games(session, touched | {one.meeting_id or "" for one in games.wanted.values()})
    for key in removed:
        mending.remove_meeting(session, key)
    yield from mending.part_two_people(session)


def _near_names(before: Records, after: Records) -> Iterator[str]:
    players = {key: row["name"] for key, row in after["players"].items() if not row["merged_into_id"]}
    known = {key: name for key, name in players.items() if key in before["players"]}
    for name in [name for key, name in players.items() if key not in known][:_NEAR_NAMES_SOUGHT]:
        if near := similar_names(name, known):
            yield f"{name} is new here. If that is {known[near[0]]}, merge the two on the players page."


def last_merge() -> Logged | None:
    """The merge that can be undone: one after which nothing has been saved."""
    with reading() as session:
        change = session.get(Change, club_settings().revision)
        untouched = change and change.kind == MERGE and (change.undo or {}).get("stamps") == _stamps(session)
        return as_logged(change) if change and untouched else None


def undo_merge(change_id: str) -> None:
    """Puts the club back as it was, as if it had never seen the file. Asked twice, it does so once."""
    with reading() as session:
        change = session.get(Change, change_id)
    if change is None:
        return
    if not (last := last_merge()) or last.id != change_id:
        raise Refused("Something has been saved since that merge, and would be lost, so nothing was undone.")
    restore_club(kept_copy((change.undo or {})["before"]), revision=change_id)
