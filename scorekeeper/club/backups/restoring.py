"""Puts a backup or an export in the place of this club's scores, after showing what that would do."""

import datetime
from dataclasses import dataclass, replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.all_games import (
    UNREADABLE,
    batches,
    each_game,
    game_in_words,
    record_today,
    revisions,
)
from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.damage import stop_awaiting_restore
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.settings import club_settings, put_setting
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, Player, RuleVersion, Season, Setting, new_id
from scorekeeper.store.rows import replace_rows
from scorekeeper.store.scratch import Scratch


class MovedOn(Refused):
    """The scores are no longer those that the person was shown."""


@dataclass(frozen=True)
class Holdings:
    club_name: str
    games: int
    players: int
    seasons: tuple[str, ...]
    last_change: datetime.datetime | None


@dataclass(frozen=True)
class Restore:
    """Games are in words, the latest first. Each of `changing` is a game now, and as it would be."""

    holds: Holdings
    recounted: tuple[str, ...]
    revision: str
    coming: int
    going: tuple[str, ...] = ()
    changing: tuple[tuple[str, str], ...] = ()
    compared: bool = False


def holdings(club: Scratch) -> Holdings:
    with club.session() as session:
        last = session.scalar(select(func.max(Change.at)))
        return Holdings(
            session.scalar(select(Setting.value).where(Setting.key == "club_name")) or "",
            session.scalar(select(func.count(Game.id)).where(~Game.binned)) or 0,
            session.scalar(select(func.count(Player.id)).where(Player.merged_into_id.is_(None))) or 0,
            tuple(session.scalars(select(Season.name).order_by(Season.created_at))),
            on_the_clock(last) if last else None,
        )


def preview_restore(other: OtherCopy) -> Restore:
    # Read first, the revision makes a save during the comparing stop the restore.
    revision, holds = club_settings().revision, holdings(other.club)
    restore = Restore(holds, other.recounted, revision, coming=holds.games)
    # Scores that can't be read must not stand in the way of a restore.
    try:
        with other.club.session() as there:
            return _compared(restore, there)
    except UNREADABLE:
        return restore


def _compared(restore: Restore, there: Session) -> Restore:
    with reading() as session:
        ours = revisions(session)
    theirs, going, changing = revisions(there), [], []
    for some in batches([one for one in reversed(ours) if ours[one] != theirs.get(one)]):
        with reading() as session:
            here = {game.id: record_today(session, game) for game in each_game(session, some)}
        then = {game.id: record_today(there, game) for game in each_game(there, some) if not game.binned}
        for game_id, now in here.items():
            if game_id not in then:
                going.append(game_in_words(now))
            elif then[game_id] != now:
                changing.append((game_in_words(now), game_in_words(then[game_id])))
    coming = len(theirs.keys() - ours.keys())
    return replace(restore, going=tuple(going), changing=tuple(changing), coming=coming, compared=True)


def restore_club(other: OtherCopy, *, revision: str | None = None, once: str | None = None) -> None:
    """With the `revision` of a preview, it goes ahead only if nothing has been saved since.

    Sent twice with the same `once`, it restores once.
    """
    rows = other.club.rows()
    with writing() as session:
        if once == club_settings().epoch:
            return
        if revision is not None and revision != club_settings().revision:
            raise MovedOn("Something was saved while you were looking, so nothing was restored. Look again.")
        # A running server remembers rules by their id.
        digests = dict(session.execute(select(RuleVersion.id, RuleVersion.digest)).all())
        if any(digests.get(row["id"], row["digest"]) != row["digest"] for row in rows["rule_versions"]):
            raise Refused("This file is damaged, so try another copy. Its rules were changed by hand.")
        # Taken under the write lock, the backup can't miss a save that the restore then removes.
        back_up("restore")
        replace_rows(session.connection(), rows)
        put_setting(session, "epoch", once or new_id())
        put_setting(session, "revision", new_id())
    stop_awaiting_restore()
