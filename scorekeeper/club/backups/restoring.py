"""Puts a backup or an export in the place of this club's scores, after showing what that would do."""

import datetime
from dataclasses import dataclass, replace

from sqlalchemy import select

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import OtherCopy
from scorekeeper.club.backups.damage import stop_awaiting_restore
from scorekeeper.club.backups.whole_club import UNREADABLE, WholeClub, game_in_words, our_games
from scorekeeper.club.records.clock import on_the_clock
from scorekeeper.club.records.settings import club_settings, put_setting
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing
from scorekeeper.store.models import RuleVersion, new_id
from scorekeeper.store.rows import replace_rows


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


def holdings(club: WholeClub) -> Holdings:
    last = max((change["at"] for change in club.changes.values()), default=None)
    return Holdings(
        club.setting("club_name"),
        len(club.in_order()),
        sum(not player["merged_into_id"] for player in club.players.values()),
        tuple(season["name"] for season in sorted(club.seasons.values(), key=lambda s: s["created_at"])),
        last and on_the_clock(last),
    )


def preview_restore(other: OtherCopy) -> Restore:
    # Read first, the revision makes a save during the comparing stop the restore.
    there, revision = other.club, club_settings().revision
    restore = Restore(holdings(there), other.recounted, revision, coming=len(there.in_order()))
    # Scores that can't be read must not stand in the way of a restore.
    try:
        return _compared(restore, there)
    except UNREADABLE:
        return restore


def _compared(restore: Restore, there: WholeClub) -> Restore:
    coming, going, changing = set(there.in_order()), [], []
    for now in our_games():
        if (game_id := now.id or "") not in coming:
            going.append(game_in_words(now))
        elif (then := there.record(game_id)) != now:
            changing.append((game_in_words(now), game_in_words(then)))
        coming.discard(game_id)
    return replace(restore, going=tuple(going), changing=tuple(changing), coming=len(coming), compared=True)


def restore_club(other: OtherCopy, *, revision: str | None = None, once: str | None = None) -> None:
    """With the `revision` of a preview, it goes ahead only if nothing has been saved since.

    Sent twice with the same `once`, it restores once.
    """
    club = other.club
    with writing() as session:
        if once == club_settings().epoch:
            return
        if revision is not None and revision != club_settings().revision:
            raise MovedOn("Something was saved while you were looking, so nothing was restored. Look again.")
        # A running server remembers rules by their id.
        digests = dict(session.execute(select(RuleVersion.id, RuleVersion.digest)).all())
        if any(digests.get(row["id"], row["digest"]) != row["digest"] for row in club.rows["rule_versions"]):
            raise Refused("This file is damaged, so try another copy. Its rules were changed by hand.")
        # Taken under the write lock, the backup can't miss a save that the restore then removes.
        back_up("restore")
        replace_rows(session.connection(), club.rows)
        put_setting(session, "epoch", once or new_id())
        put_setting(session, "revision", new_id())
    stop_awaiting_restore()
