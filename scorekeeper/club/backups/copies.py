"""Copies off this laptop: a download, a file, or a second folder such as a USB stick."""

import datetime
import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select, true

from scorekeeper.club.backups.automatic import (
    COPIED,
    back_up,
    backup_suffix,
    club_mark,
    copy_to_second_folder,
    second_folder,
    write_backup,
)
from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.damage import is_in_doubt
from scorekeeper.club.records.clock import club_now, club_today, on_the_clock
from scorekeeper.folders import ALSO_FOUND
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.words import counted
from scorekeeper.store.database import club_folder, file_faults, reading
from scorekeeper.store.files import backups_in, note_state, read_state, written_whole
from scorekeeper.store.models import Change, Game, Meeting, new_id

_FIRST_FEW_GAMES = 10
_REMIND_AFTER_DAYS = 30
_GAMES_BETWEEN_COPIES = 3
_WRITTEN_KINDS = (".csv", ".xlsx", ".json", ".pdf")
_README = "To restore one of these, open the scorekeeper and choose More, then Backups.\n"
_STICKS_ARE_UNDER = ("/Volumes/", "/media/", "/run/media/", "/mnt/")


@dataclass(frozen=True)
class LastCopy:
    """`how` is a phrase such as "downloaded". `up_to_date` if nothing has changed since."""

    at: datetime.datetime
    how: str
    up_to_date: bool

    @property
    def days_old(self) -> int:
        return max(0, (club_today() - self.at.date()).days)

    @property
    def age(self) -> str:
        return {0: "today", 1: "yesterday"}.get(self.days_old) or f"{counted(self.days_old, 'day')} ago"


@dataclass(frozen=True)
class SecondFolder:
    path: Path
    plugged_in: bool
    on_this_disk: bool


def last_copy() -> LastCopy | None:
    copies = read_state()
    if not copies.at:
        return None
    if copies.to == COPIED and (folder := second_folder()) and folder.parent.is_dir():
        there = (backup for backup in backups_in(folder) if backup.mark == copies.mark)
        if not any(backup.path.is_file() and backup.path.stat().st_size for backup in there):
            return None
    at = datetime.datetime.fromtimestamp(copies.at, datetime.UTC)
    return LastCopy(on_the_clock(at), copies.to, copies.mark == club_mark())


def copy_reminder() -> str | None:
    """A sentence for the home page, when there is much to lose and no recent copy off this laptop."""
    if is_in_doubt():
        return (
            "The file of scores may be damaged. Stop the scorekeeper and start it again, and it will check."
        )
    if (found := club_folder() / ALSO_FOUND).exists():
        return (
            f"Other scores were found on this laptop, and put in {found}. Under Backups, "
            "“Merge another copy” brings them in. Then move that folder away."
        )
    last = last_copy()
    # A copy made while the clock was ahead is of no known age.
    if last and (last.up_to_date or (last.at <= club_now() and last.days_old < _REMIND_AFTER_DAYS)):
        return None
    with reading() as session:
        finished = select(Game.id).where(Game.finished, ~Game.binned)
        if not session.scalar(finished.offset(_FIRST_FEW_GAMES).limit(1)):
            return None
    if last is None:
        return "These scores are kept on this laptop only. A copy somewhere else would keep them safe."
    return (
        f"The last copy of the scores off this laptop was made {last.age}. It is a good time for a new one."
    )


@dataclass(frozen=True)
class CopyToSend:
    last: LastCopy | None
    due: bool


def copy_to_send() -> CopyToSend | None:
    """Due after a meeting, or every few games. None until a game has been finished."""
    last = last_copy()
    since = Change.at > last.at.astimezone(datetime.UTC).replace(tzinfo=None) if last else true()
    games = select(Game.meeting_id).join(Change, Change.id == Game.revision)
    games = games.where(Game.finished, ~Game.binned, since)
    over = games.join(Meeting, Meeting.id == Game.meeting_id).where(Meeting.closed)
    with reading() as session:
        new = len(session.scalars(games.limit(_GAMES_BETWEEN_COPIES)).all())
        due = new == _GAMES_BETWEEN_COPIES or bool(session.scalar(over.limit(1)))
    return CopyToSend(last, due) if last or new else None


def fresh_copy(*, as_json: bool = False) -> tuple[bytes, str]:
    """The club as it is now, and the ending that its file's name should have."""
    if as_json:
        return export_club(), ".json"
    with file_faults("The backup could not be made"), TemporaryDirectory(prefix="scorekeeper-") as folder:
        write_backup(path := Path(folder, "backup"))
        return path.read_bytes(), backup_suffix()


def download_copy(*, as_json: bool = False) -> tuple[bytes, str]:
    """As `fresh_copy`, and it counts as a copy off this laptop."""
    mark, copy = club_mark(), fresh_copy(as_json=as_json)
    _note_copy(mark, "downloaded")
    return copy


def note_copy_sent() -> None:
    _note_copy(club_mark(), "sent")


def save_copy(path: Path, *, as_json: bool = False) -> None:
    """The only file that this replaces is an earlier copy of this club."""
    mark, (content, _) = club_mark(), fresh_copy(as_json=as_json)
    _save(path, content, _is_earlier_copy)
    if not _is_on_this_disk(path):
        _note_copy(mark, "saved to another disk")


def _is_earlier_copy(content: bytes) -> bool:
    """Whether all that was ever done in it was done here too."""
    try:
        other = read_other_copy(content).club
    except Refused:
        return False
    with reading() as session, other.session() as there:
        known = Change.id if there.scalar(select(Change.id).limit(1)) else Game.id
        return set(there.scalars(select(known))) <= set(session.scalars(select(known)))


def save_file(path: Path, content: bytes, what: str) -> None:
    """The only file that this replaces is one that it wrote as the same `what`, and that nobody has edited."""

    def digest(content: bytes) -> str:
        return hashlib.sha256(what.encode(errors="replace") + content).hexdigest()

    written, key = read_state().written, hashlib.sha256(bytes(path.resolve())).hexdigest()
    _save(path, content, lambda old: old == content or digest(old) == written.get(key))
    with suppress(OSError):
        note_state(written=written | {key: digest(content)})


def _save(path: Path, content: bytes, may_replace: Callable[[bytes], bool]) -> None:
    path = path.resolve()
    if path.parent == club_folder() and path.exists() and not path.name.endswith(_WRITTEN_KINDS):
        raise Refused("That is one of the scorekeeper's own files. Choose another name.")
    if path.exists() and not path.is_file():
        raise Refused("That is not a file. Give a file's name, such as scores.json.")
    with file_faults("It can't be written"):
        if path.exists() and path.stat().st_size and not may_replace(path.read_bytes()):
            raise Refused(
                "This file is not an earlier copy of the same scores, so it was left as it is. "
                "Choose another name, or delete it first."
            )
        with written_whole(path) as partial:
            partial.write_bytes(content)


def _is_on_this_disk(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_dev == club_folder().stat().st_dev
    return False


def _note_copy(mark: str | None, how: str) -> None:
    # A full disk is the very time to let a copy go.
    with suppress(OSError):
        note_state(at=time.time(), mark=mark or "", to=how)


def second_folder_now() -> SecondFolder | None:
    if (folder := second_folder()) is None:
        return None
    return SecondFolder(folder, folder.parent.is_dir(), _is_on_this_disk(folder.parent))


def sticks() -> dict[str, str]:
    """The names of the drives that are plugged in, by their path."""
    # It can't be loaded in a browser.
    import psutil

    # On Windows a drive is a letter, and an empty card reader has no file system.
    found = (one.mountpoint for one in psutil.disk_partitions() if one.fstype and "cdrom" not in one.opts)
    return {
        path: f"Drive {path[:2]}" if path[1:2] == ":" else Path(path).name
        for path in found
        if (path[1:2] == ":" or path.startswith(_STICKS_ARE_UNDER))
        and os.access(path, os.W_OK)
        and not _is_on_this_disk(Path(path))
    }


def choose_second_folder(typed: str) -> None:
    """Backups go there from now on, beginning with one at once."""
    # Windows' "Copy as path" adds the quotes.
    text = typed.strip().strip('"')
    if not text:
        raise Refused("Type or paste the folder's whole path.")
    name = read_state().folder_name or f"Hand and Foot backups {new_id()[:4]}"
    with file_faults("Backups can't be written there", "Choose another folder.", RuntimeError):
        chosen = Path(f"{text}\\" if text[1:] == ":" else text).expanduser()
        if not chosen.is_absolute() or not chosen.is_dir():
            raise Refused(f"There is no folder {quoted(text)} on this computer. Give its whole path.")
        if chosen.resolve().is_relative_to(club_folder()):
            raise Refused("That is where the scores are kept already. Choose a folder somewhere else.")
        chosen = chosen.parent if chosen.name == name else chosen
        (chosen / name).mkdir(exist_ok=True)
        with written_whole(chosen / name / "README.txt") as partial:
            partial.write_text(_README)
        note_state(second_folder=str(chosen), folder_name=name)
    copy_now()


def copy_now() -> None:
    """Bring the second folder up to date, or say why not."""
    folder = second_folder()
    if folder is None or not folder.parent.is_dir():
        raise Refused("The second folder can't be found. If it is on a USB stick, plug that in.")
    back_up("request")
    with file_faults(f"The backup could not be copied to {folder}"):
        folder.mkdir(exist_ok=True)
        copy_to_second_folder()


def forget_second_folder() -> None:
    """The backups that are there stay there."""
    with file_faults("That could not be saved"):
        note_state(second_folder="")
