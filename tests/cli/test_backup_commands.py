import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.opening import open_club
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.store.database import writing
from tests import postgresql
from tests.table import KNOWN_ROUND, play, totals


@pytest.fixture(scope="module")
def _played_once():
    """The database's bytes, once a test has made them."""
    return {}


@pytest.fixture
def played(data, tmp_path, monkeypatch, _played_once):
    """One finished game, of 3,450 to 1,935, in the club that commands use."""
    if _played_once and not postgresql.SERVER:
        (data / DATABASE_FILE).write_bytes(_played_once["file"])
    else:
        with open_club(data):
            play(KNOWN_ROUND, *[totals(100, 200)] * 3)
        _played_once["file"] = (data / DATABASE_FILE).read_bytes()
    monkeypatch.setenv("SCOREKEEPER_DATA", str(data))
    monkeypatch.chdir(tmp_path)
    return data


def run_sql(folder, statement):
    with open_club(folder), writing() as session:
        session.execute(text(statement))


def exported(folder):
    with open_club(folder):
        return export_club()


@pytest.mark.parametrize("words", [("export", "club.json"), ("backup", "club.sqlite3"), ("backup", "copy")])
def test_a_file_restores_to_an_identical_club_elsewhere(scorekeeper, played, tmp_path, words):
    assert scorekeeper(*words).exit_code == 0
    assert "Restored 1 game, 4 players" in scorekeeper("restore", words[1], "--data", "new").stdout
    assert exported(tmp_path / "new") == exported(played)


def test_a_dry_run_names_the_games_that_would_go(scorekeeper, played):
    Path("empty.json").write_bytes(exported(played.with_name("new")))
    before = exported(played)
    assert "Ada & Ben 3,450, Cleo & Dev 1,935" in scorekeeper("restore", "empty.json", "--dry-run").stdout
    assert exported(played) == before


@pytest.mark.parametrize(
    ("name", "holds"), [("spring.csv", b"Ada,Ben,3150"), ("spring.XLSX", b"xl/workbook.xml")]
)
def test_a_season_is_exported_by_the_file_s_extension(scorekeeper, played, tmp_path, name, holds):
    assert scorekeeper("export", name, "--season", "first season").exit_code == 0
    assert holds in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("export", "club.pdf"), "club.pdf: End the name in .json"),
        (("export", "club.csv"), "--season NAME"),
        (("export", "club.json", "--season", "First season"), "Leave out --season"),
        (("export", "club.csv", "--season", "Frist season"), 'Did you mean "First season"'),
        (("backup", "nowhere/club.sqlite3"), "can't be written"),
        (("backup", "."), "not a file"),
        (("restore", "absent.json"), "absent.json: It can't be read"),
        pytest.param(("backup", f"club/{DATABASE_FILE}"), "own files", marks=pytest.mark.sqlite_only),
    ],
)
def test_a_command_that_cannot_work_says_why(scorekeeper, played, words, says):
    assert says in scorekeeper.refusal(*words)


def test_a_bad_file_does_not_even_make_the_club_s_folder(scorekeeper, tmp_path):
    (file := tmp_path / "notes.json").write_text("{}")
    assert "does not hold a club's scores" in scorekeeper.refusal("restore", file, "--data", tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "fault",
    [
        "UPDATE sides SET total = total + 5",
        "UPDATE sides SET win = 420",
        "UPDATE games SET finished = false",
        "UPDATE games SET ended_early = true",
        "UPDATE games SET rounds_counted = 3",
    ],
)
def test_check_finds_each_kind_of_wrong_cached_total_and_fixes_it_when_asked(scorekeeper, played, fault):
    assert scorekeeper.answer("check") == {"games": 1, "faults": []}
    run_sql(played, fault)
    checked = scorekeeper("check")
    assert (checked.exit_code, "Ada & Ben 3,450, Cleo & Dev 1,935" in checked.stdout) == (1, True)
    assert scorekeeper("check", "--fix").exit_code == 0
    assert scorekeeper("check").exit_code == 0


@pytest.mark.parametrize(
    "fault",
    [
        """UPDATE round_versions SET tallies = '[{"points": "x"}, 3]'""",
        "DELETE FROM seats",
        pytest.param("UPDATE round_versions SET tallies = '[{'", marks=pytest.mark.sqlite_only),
        pytest.param("UPDATE games SET date = 'soon'", marks=pytest.mark.sqlite_only),
    ],
)
def test_rows_that_make_no_sense_fail_the_check_and_can_be_restored_over(scorekeeper, played, fault):
    scorekeeper("backup", "good")
    run_sql(played, fault)
    checked = scorekeeper("check", "--json")
    assert (checked.exit_code, len(json.loads(checked.stdout)["faults"])) == (1, 1)
    assert scorekeeper("restore", "good").exit_code == 0
    assert scorekeeper("check").exit_code == 0


def test_an_export_of_rows_that_make_no_sense_points_to_check(scorekeeper, played):
    run_sql(played, "UPDATE round_versions SET tallies = '[1, 2]'")
    assert "Run scorekeeper check" in scorekeeper.refusal("export", "club.json")


def cut_short(file):
    file.write_bytes(file.read_bytes()[:20_000])


def spoil_an_index(file):
    with closing(sqlite3.connect(file)) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'ix_seats_player_id'"
        end = 4096 * connection.execute(query).fetchone()[0]
    content = bytearray(file.read_bytes())
    content[end - 5] = ord("z")
    file.write_bytes(content)


@pytest.mark.sqlite_only
def test_commands_leave_a_damaged_database_as_it_is(scorekeeper, played):
    cut_short(played / DATABASE_FILE)
    before = {path: path.read_bytes() for path in played.rglob("*")}
    for words in (("export", "club.json"), ("backup", "copy"), ("standings", "--season", "First season")):
        assert "damaged" in scorekeeper.refusal(*words)
    assert scorekeeper("check").exit_code == 1
    assert {path: path.read_bytes() for path in played.rglob("*")} == before


@pytest.mark.sqlite_only
@pytest.mark.parametrize("damage", [cut_short, spoil_an_index])
def test_restore_keeps_a_damaged_database_aside(scorekeeper, played, damage):
    scorekeeper("backup", "good")
    damage(played / DATABASE_FILE)
    assert scorekeeper("check").exit_code == 1
    assert scorekeeper("restore", "good").exit_code == 0
    assert scorekeeper.answer("check") == {"games": 1, "faults": []}
    assert len(list(played.glob(f"damaged/*/{DATABASE_FILE}"))) == 1


@pytest.mark.sqlite_only
def test_damage_that_only_a_backup_finds_is_seen_at_the_next_start(scorekeeper, played, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.backups.damage._ALWAYS_THOROUGH_BELOW", 0)
    scorekeeper("backup", "good")
    spoil_an_index(played / DATABASE_FILE)
    assert "start it again" in scorekeeper.refusal("backup", "good")
    assert scorekeeper("restore", "good").exit_code == 0
    assert scorekeeper.answer("check") == {"games": 1, "faults": []}


@pytest.mark.parametrize("words", [("export", "club.json"), ("backup", "club.sqlite3")])
def test_a_mistyped_data_folder_does_not_replace_a_good_copy(scorekeeper, played, tmp_path, words):
    scorekeeper(*words)
    good = (tmp_path / words[1]).read_bytes()
    assert "There are no scores in" in scorekeeper.refusal(*words, "--data", "typo")
    assert (tmp_path / words[1]).read_bytes() == good
    exported(tmp_path / "another club")
    assert "left as it is" in scorekeeper.refusal(*words, "--data", "another club")
    assert (tmp_path / words[1]).read_bytes() == good
    with open_club(played):
        play()
    assert scorekeeper(*words).exit_code == 0
    assert (tmp_path / words[1]).read_bytes() != good


@pytest.mark.sqlite_only
def test_commands_that_only_read_make_no_club(scorekeeper, played, tmp_path):
    for words in (("check",), ("backup", "copy"), ("export", "club.json")):
        assert "There are no scores in" in scorekeeper.refusal(*words, "--data", "typo")
    scorekeeper("backup", "copy")
    assert "Would restore 1 game" in scorekeeper("restore", "copy", "--dry-run", "--data", "typo").stdout
    assert not (tmp_path / "typo").exists()


def test_an_export_replaces_its_own_earlier_file_but_not_one_that_a_person_made_or_edited(
    scorekeeper, played
):
    words, file = ("export", "mine.csv", "--season", "First season"), Path("mine.csv")
    scorekeeper(*words)
    with open_club(played):
        play(totals(777, 1))
    assert scorekeeper(*words).exit_code == 0
    earlier = file.read_bytes()
    assert b"777" in earlier
    for own in (b"Ada,9150", earlier + b"a note"):
        file.write_bytes(own)
        assert "left as it is" in scorekeeper.refusal(*words)
        assert "left as it is" in scorekeeper.refusal("backup", file)
        assert file.read_bytes() == own
