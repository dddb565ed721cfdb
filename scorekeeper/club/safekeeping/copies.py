"""Copies off this laptop: a download, a file, or a second folder such as a USB stick."""

import datetime
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from scorekeeper.club.safekeeping.backups import (
    back_up,
    backup_suffix,
    club_folder,
    club_mark,
    copy_to_second_folder,
    second_folder,
    write_backup,
)
from scorekeeper.club.safekeeping.club_files import export_club
from scorekeeper.club.safekeeping.damage import is_in_doubt
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.words import counted
from scorekeeper.store.backup_folder import written_whole
from scorekeeper.store.copies import note_copies, read_copies
from scorekeeper.store.database import reading
from scorekeeper.store.drives import is_on_same_disk, removable_drives
from scorekeeper.store.faults import cause_of
from scorekeeper.store.models import Game, new_id

_FIRST_FEW_GAMES = 10
_REMIND_AFTER_DAYS = 30


@dataclass(frozen=True)
class LastCopy:
    """`how` is a phrase such as "downloaded". `up_to_date` if nothing has changed since."""

    at: datetime.datetime
    how: str
    up_to_date: bool

    @property
    def days_old(self) -> int:
        return max(0, (datetime.date.today() - self.at.date()).days)

    @property
    def age(self) -> str:
        return {0: "today", 1: "yesterday"}.get(self.days_old) or f"{counted(self.days_old, 'day')} ago"


@dataclass(frozen=True)
class SecondFolder:
    path: Path
    plugged_in: bool
    on_this_disk: bool


def last_copy() -> LastCopy | None:
    copies = read_copies(club_folder())
    if not copies.at:
        return None
    return LastCopy(datetime.datetime.fromtimestamp(copies.at), copies.to, copies.mark == club_mark())


def copy_reminder() -> str | None:
    """A sentence for the home page, when there is much to lose and no recent copy off this laptop."""
    if is_in_doubt(club_folder()):
        return (
            "The file of scores may be damaged. Stop the scorekeeper and start it again, and it will check."
        )
    last = last_copy()
    if last and (last.up_to_date or last.days_old < _REMIND_AFTER_DAYS):
        return None
    with reading() as session:
        some = select(Game.id).where(Game.finished, ~Game.binned).limit(_FIRST_FEW_GAMES + 1).subquery()
        if session.execute(select(func.count()).select_from(some)).scalar_one() <= _FIRST_FEW_GAMES:
            return None
    if last is None:
        return "These scores are kept on this laptop only. A copy somewhere else would keep them safe."
    return (
        f"The last copy of the scores off this laptop was made {last.age}. It is a good time for a new one."
    )


def fresh_copy(*, as_json: bool = False) -> tuple[bytes, str]:
    """The club as it is now, and the ending that its file's name should have."""
    if as_json:
        return export_club(), ".json"
    try:
        with TemporaryDirectory(prefix="scorekeeper-") as folder:
            write_backup(path := Path(folder, "backup"))
            return path.read_bytes(), backup_suffix()
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"The backup could not be made: {cause_of(error)}.") from None


def download_copy(*, as_json: bool = False) -> tuple[bytes, str]:
    """As `fresh_copy`, and it counts as a copy off this laptop."""
    mark, copy = club_mark(), fresh_copy(as_json=as_json)
    _note_copy(mark, "downloaded")
    return copy


def save_copy(path: Path, *, as_json: bool = False) -> None:
    """A file that is there already is replaced only by a whole one."""
    mark, (content, _) = club_mark(), fresh_copy(as_json=as_json)
    save_file(path, content)
    if not is_on_same_disk(path, club_folder()):
        _note_copy(mark, "saved to another disk")


def save_file(path: Path, content: bytes) -> None:
    path = path.resolve()
    if path.parent == club_folder() and path.exists() and not path.name.endswith((".csv", ".xlsx", ".json")):
        raise Refused("That is one of the scorekeeper's own files. Choose another name.")
    if path.exists() and not path.is_file():
        raise Refused("That is not a file. Give a file's name, such as scores.json.")
    try:
        with written_whole(path) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise Refused(f"It can't be written: {cause_of(error)}.") from None


def _note_copy(mark: str | None, how: str) -> None:
    # A full disk is the very time to let a copy go.
    with suppress(OSError):
        note_copies(club_folder(), at=time.time(), mark=mark or "", to=how)


def second_folder_now() -> SecondFolder | None:
    if (folder := second_folder()) is None:
        return None
    return SecondFolder(folder, folder.is_dir(), is_on_same_disk(folder, club_folder()))


def sticks() -> dict[str, str]:
    """The names of the drives that are plugged in, by their path."""
    return {str(path): name for path, name in removable_drives() if not is_on_same_disk(path, club_folder())}


def choose_second_folder(typed: str) -> None:
    """Backups go there from now on, beginning with one at once."""
    # Windows' "Copy as path" adds the quotes.
    text = typed.strip().strip('"')
    if not text:
        raise Refused("Type or paste the folder's whole path.")
    name = read_copies(club_folder()).folder_name or f"Hand and Foot backups {new_id()[:4]}"
    try:
        chosen = Path(f"{text}\\" if text[1:] == ":" else text).expanduser()
        if not chosen.is_absolute() or not chosen.is_dir():
            raise Refused(f"There is no folder {quoted(text)} on this computer. Give its whole path.")
        if chosen.resolve().is_relative_to(club_folder()):
            raise Refused("That is where the scores are kept already. Choose a folder somewhere else.")
        chosen = chosen.parent if chosen.name == name else chosen
        (chosen / name).mkdir(exist_ok=True)
        with written_whole(chosen / name / "README.txt") as partial:
            partial.write_text(
                "To restore one of these, open the scorekeeper and choose More, then Backups.\n"
            )
        note_copies(club_folder(), second_folder=str(chosen), folder_name=name)
    except (OSError, RuntimeError) as error:
        raise Refused(f"Backups can't be written there: {cause_of(error)}. Choose another folder.") from None
    copy_now()


def copy_now() -> None:
    """Bring the second folder up to date, or say why not."""
    folder = second_folder()
    if folder is None or not folder.is_dir():
        raise Refused("The second folder can't be found. If it is on a USB stick, plug that in.")
    back_up("request")
    try:
        copy_to_second_folder()
    except OSError as error:
        raise Refused(f"The backup could not be copied to {folder}: {cause_of(error)}.") from None


def forget_second_folder() -> None:
    """The backups that are there stay there."""
    try:
        note_copies(club_folder(), second_folder="")
    except OSError as error:
        raise Refused(f"That could not be saved: {cause_of(error)}.") from None
