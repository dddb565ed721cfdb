import datetime

import pytest

from scorekeeper.store.files import backups_in, thin_out, written_whole


def lay_out(folder, moments):
    for serial, at in enumerate(moments, 1):
        (folder / f"scores_{at:%Y-%m-%d_%H%M}_{serial}_play_abc.sqlite3").touch()


def test_backups_are_thinned_to_the_latest_then_days_then_months_then_years(tmp_path):
    start = datetime.datetime(2023, 1, 1, 9)
    lay_out(tmp_path, [start + datetime.timedelta(hours=12 * n) for n in range(2 * 1096)])
    thin_out(tmp_path)
    kept = [f"{backup.at:%Y-%m-%d %H}" for backup in backups_in(tmp_path)]
    ends = ["11-30", "10-31", "09-30", "08-31", "07-31", "06-30", "05-31", "04-30", "03-31", "02-28", "01-31"]
    assert kept == [
        *(f"2025-12-{day} {hour}" for day in range(31, 21, -1) for hour in ("21", "09")),
        *(f"2025-12-{day} 21" for day in range(21, 17, -1)),
        *(f"2025-{end} 21" for end in ends),
        "2024-12-31 21",
        "2023-12-31 21",
    ]


def test_the_latest_backup_is_kept_though_the_clock_has_gone_back(tmp_path):
    lay_out(tmp_path, [datetime.datetime(2026, 5, 1)] * 30 + [datetime.datetime(2001, 1, 1)])
    thin_out(tmp_path)
    assert backups_in(tmp_path)[0].serial == 31


def test_thinning_leaves_other_files_alone(tmp_path):
    lay_out(tmp_path, [datetime.datetime(2026, 5, 1)] * 30)
    for name in ("scores.sqlite3", "recipes.txt", ".1234.partial"):
        (tmp_path / name).touch()
    thin_out(tmp_path)
    assert {path.name for path in tmp_path.iterdir() if "_play_" not in path.name} == {
        "scores.sqlite3",
        "recipes.txt",
    }


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def write_half():
        with written_whole(tmp_path / "copy") as partial:
            partial.write_text("ha")
            raise OSError("full")

    (tmp_path / "copy").write_text("whole")
    with pytest.raises(OSError, match="full"):
        write_half()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]
