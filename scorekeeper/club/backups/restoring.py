"""Restoring: the backups to pick from or a file handed in, what each would do, and putting it in the club's place."""

import hashlib
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache, cached
from sqlalchemy import select

from scorekeeper.club.backups.all_games import UNREADABLE, each_game, game_in_words, record_today, revisions
from scorekeeper.club.backups.automatic import back_up, every_backup
from scorekeeper.club.backups.club_files import OtherCopy, read_other_copy
from scorekeeper.club.backups.damage import stop_awaiting_restore
from scorekeeper.club.records.lookup import Missing
from scorekeeper.club.records.settings import club_settings, put_setting
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import club_folder, file_faults, reading, writing
from scorekeeper.store.files import Backup, written_whole
from scorekeeper.store.models import RuleVersion, new_id
from scorekeeper.store.rows import batches, replace_rows

_HANDED_IN = "handed-in"
_HANDED_IN_KEPT_SECONDS = 24 * 60 * 60


class MovedOn(Refused):
    """The scores are no longer those that the person was shown."""


@dataclass(frozen=True)
class Restore:
    """Games are in words, the latest first. Each of `changing` is a game now, and as it would be."""

    holds: OtherCopy
    revision: str
    coming: int
    going: tuple[str, ...] = ()
    changing: tuple[tuple[str, str], ...] = ()
    compared: bool = False


def preview_restore(other: OtherCopy) -> Restore:
    # Read first, the revision makes a save during the comparing stop the restore.
    revision = club_settings().revision
    # Scores that can't be read must not stand in the way of a restore.
    with suppress(*UNREADABLE), other.club.session() as there:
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
        return Restore(other, revision, coming, tuple(going), tuple(changing), compared=True)
    return Restore(other, revision, coming=other.games)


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


@cached(LRUCache(1), lambda content: hashlib.sha256(content).digest(), threading.Lock())
def _read_copy(content: bytes) -> OtherCopy:
    """Checking a large club takes seconds, and choosing, looking and restoring are three requests."""
    return read_other_copy(content)


def listed_backups() -> list[Backup]:
    """The backups here and in the second folder, each once and the latest first."""
    return list({backup.path.name: backup for backup in every_backup()}.values())


def latest_good_backup() -> tuple[Backup, str, OtherCopy] | None:
    """The latest that passes every check, and its name as handed in, since a namesake in the other folder may not."""
    for backup in every_backup():
        with suppress(Refused, OSError):
            name = hand_in_copy(backup.path.read_bytes())
            return backup, name, kept_copy(name)
    return None


def hand_in_copy(content: bytes) -> str:
    """As `hand_in`, for a backup or an export. One that is not sound is refused."""
    _read_copy(content)
    return hand_in(content)


def hand_in(content: bytes) -> str:
    """Keep a file while the person looks at what it holds, and give its name."""
    folder = club_folder() / _HANDED_IN
    with file_faults(f"The file can't be kept in {folder}"):
        folder.mkdir(exist_ok=True)
        for path in folder.iterdir():
            if time.time() - path.stat().st_mtime > _HANDED_IN_KEPT_SECONDS:
                path.unlink(missing_ok=True)
        with written_whole(folder / (name := hashlib.sha256(content).hexdigest()[:20])) as partial:
            partial.write_bytes(content)
    return name


def kept_copy(name: str) -> OtherCopy:
    return _read_copy(kept_file(name))


def done_with_copy() -> None:
    """Frees the memory that the last file takes."""
    _read_copy.cache_clear()


def kept_file(name: str) -> bytes:
    paths = [club_folder() / _HANDED_IN / name] if re.fullmatch("[0-9a-f]{20}", name) else []
    for path in paths or (backup.path for backup in every_backup() if backup.path.name == name):
        with suppress(OSError):
            return path.read_bytes()
    raise Missing("That file is no longer here. Go to Backups, and choose it again.")
