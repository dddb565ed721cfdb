import shutil
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorekeeper.club.access.devices import revoke_device
from scorekeeper.club.access.pairing import make_link, pair_device, visitor_with
from scorekeeper.club.backups import copies
from scorekeeper.club.backups.automatic import (
    _Play,
    back_up,
    back_up_if_possible,
    backing_up,
    backup_folder,
    second_folder,
)
from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.store.files import backups_in, note_state
from tests.table import TOPEKA, play, totals

MINUTE = 60


def games_in_each(folder):
    return [
        len(read_other_copy(backup.path.read_bytes()).club.rows()["games"]) for backup in backups_in(folder)
    ]


@pytest.fixture
def stick(club, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    play(totals(1, 2))
    copies.choose_second_folder(f' "{stick}" ')
    return stick


def test_a_backup_is_made_only_when_there_is_something_new(club):
    back_up("start")
    play()
    back_up("import")
    back_up("merge")
    play()
    back_up("re-score")
    assert games_in_each(backup_folder()) == [2, 1]


def test_a_backup_that_has_gone_bad_does_not_stand_for_a_new_one(club):
    play()
    back_up("start")
    first = backups_in(backup_folder())[0].path
    first.write_bytes(first.read_bytes()[:2000])
    back_up("import")
    assert len(read_other_copy(backups_in(backup_folder())[0].path.read_bytes()).club.rows()["games"]) == 1


def test_a_failed_backup_stops_a_risky_step_but_not_play(club, caplog):
    play()
    backup_folder().write_text("a file where the folder should be")
    with pytest.raises(Refused, match="Nothing was changed, because a backup could not be made"):
        back_up("import")
    back_up_if_possible("play")
    assert "could not be made" in caplog.text


def test_the_server_backs_up_as_it_starts_and_as_it_stops(app):
    play()
    with backing_up(app):
        while not backups_in(backup_folder()):
            time.sleep(0.01)
        play()
    assert games_in_each(backup_folder()) == [2, 1]


def test_a_server_that_never_stops_backs_up_after_play(app, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.backups.automatic._LOOK_EVERY_SECONDS", 0.01)
    monkeypatch.setattr("scorekeeper.club.backups.automatic._PAUSE_SECONDS", 0.02)

    def wait_for(count):
        give_up = time.monotonic() + 30
        while len(backups_in(backup_folder())) < count and time.monotonic() < give_up:
            time.sleep(0.01)

    play()
    with backing_up(app):
        wait_for(1)
        play()
        wait_for(2)
        assert [backup.reason for backup in backups_in(backup_folder())] == ["play", "start"]


def test_a_backup_is_due_once_play_has_paused_for_ten_minutes():
    table = _Play("a")
    looks = [("a", 30), ("b", 31), ("c", 39), ("c", 48), ("c", 49), ("c", 200)]
    assert [minute for mark, minute in looks if table.is_due(mark, minute * MINUTE)] == [49]


def test_play_that_never_pauses_is_backed_up_every_hour():
    table = _Play(0)
    assert [minute for minute in range(1, 150) if table.is_due(minute, minute * MINUTE)] == [61, 122]


def test_every_backup_reaches_the_second_folder(stick):
    play()
    back_up("import")
    assert second_folder().parent == stick
    assert games_in_each(second_folder()) == [2, 1]
    assert copies.last_copy().up_to_date


def test_a_stick_that_is_out_stops_nothing_and_catches_up_later(stick):
    away = stick.rename(stick.with_name("drawer"))
    play()
    back_up("import")
    assert not stick.exists()
    assert not copies.last_copy().up_to_date
    with pytest.raises(Refused, match="plug that in"):
        copies.copy_now()
    away.rename(stick)
    back_up("start")
    assert games_in_each(second_folder()) == [2, 1]


def test_new_backups_follow_the_stick_s_when_the_laptop_s_are_gone(stick):
    play()
    back_up("play")
    shutil.rmtree(backup_folder())
    play()
    back_up("play")
    assert games_in_each(second_folder()) == [3, 2, 1]


@pytest.mark.parametrize(
    "typed", ["", "stick", "{club}", "{club}/nowhere", "/a\0b", "~nobody-at-all/x", "/" + "x" * 5000]
)
def test_a_second_folder_must_be_a_real_folder_somewhere_else(club, typed):
    with pytest.raises(Refused):
        copies.choose_second_folder(typed.format(club=club))
    assert second_folder() is None


def test_the_reminder_comes_only_with_much_to_lose_and_no_recent_copy(club):
    def finish(*scores):
        import_games([[GameRecord(TOPEKA, (("Ada",),), totals=(score,)) for score in scores]], "Old")

    finish(*range(10))
    assert copies.copy_reminder() is None
    finish(10)
    assert "on this laptop only" in copies.copy_reminder()
    copies.download_copy()
    note_state(at=time.time() - 40 * 24 * 60 * MINUTE)
    assert copies.copy_reminder() is None
    finish(11)
    assert "days ago" in copies.copy_reminder()
    copies.download_copy()
    finish(12)
    assert copies.copy_reminder() is None


def test_the_backup_made_before_a_restore_outlasts_a_busy_day(club):
    empty, only_here = read_other_copy(export_club()), play()
    back_up("play")
    restore_club(empty)
    for _ in range(21):
        play()
        back_up("play")
    [game] = read_other_copy(backups_in(backup_folder())[-1].path.read_bytes()).club.rows()["games"]
    assert game["id"] == only_here


@pytest.mark.parametrize("empty", [shutil.rmtree, lambda folder: backups_in(folder)[0].path.unlink()])
def test_a_second_folder_that_was_emptied_is_no_copy_until_it_is_filled_again(stick, keeper, empty):
    empty(second_folder())
    assert "does not have the scores" in keeper.open("/backups").text
    assert "It has every score" in keeper.press("Copy there now").text
    assert games_in_each(second_folder()) == [1]


def test_a_file_that_a_virus_scanner_holds_is_waited_for_and_then_named(club, monkeypatch):
    holds, replace = iter([True] * 2 + [False] + [True] * 99), Path.replace

    def held(path, target):
        if next(holds):
            error = PermissionError(13, "It is being used by another process")
            error.winerror = 32
            raise error
        replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    play()
    back_up("import")
    assert games_in_each(backup_folder()) == [1]
    play()
    with pytest.raises(Refused, match="virus scanner"):
        back_up("import")


def test_sticks_are_the_drives_that_can_take_a_backup(club, monkeypatch):
    drives = [("/Volumes/BLUE", "msdos", "rw"), ("/media/ada/RED", "vfat", "rw"), ("/boot", "ext4", "rw")]
    drives += [("E:\\", "FAT32", "rw,removable"), ("F:\\", "", "removable"), ("G:\\", "CDFS", "cdrom")]
    found = [SimpleNamespace(mountpoint=path, fstype=kind, opts=options) for path, kind, options in drives]
    monkeypatch.setattr("psutil.disk_partitions", lambda: found)
    monkeypatch.setattr("os.access", lambda *_: True)
    assert list(copies.sticks().values()) == ["BLUE", "RED", "Drive E:"]


@pytest.mark.sqlite_only
def test_the_club_that_stands_in_for_a_damaged_one_is_never_backed_up(data):
    (data / DATABASE_FILE).write_bytes(b"S")
    with open_club(data, recover=True):
        revoke_device(visitor_with(pair_device(make_link(), "A tablet")).device_id)
        back_up("play")
        assert backups_in(backup_folder()) == []
