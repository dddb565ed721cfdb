"""Every database and export that a released scorekeeper wrote must still open, whole."""

import datetime
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from scorekeeper.club.backups.all_games import game_in_words
from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.backups.club_files import read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import named_teams
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.rounds import undo_save
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import final_of, find_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking
from scorekeeper.store import migrations
from scorekeeper.store.database import db, reading
from scorekeeper.store.files import backups_in
from scorekeeper.store.models import Base
from tests.stored import records, stored

FIXTURES = Path(__file__).parent.parent / "fixtures"
REVISIONS = migrations.known_revisions()
RELEASED = sorted(path.stem.removeprefix("club-") for path in FIXTURES.glob("club-*.sqlite3"))
SCORED = [
    "January 13, 2026: Ada & Ben 100, Cleo & Zoë 200 after hand 1",
    "January 13, 2026: Ada & Ben 500, Cleo & Zoë 700",
    "January 13, 2026: Ada & Ben 6,150, Cleo & Zoë 4,335",
    "No date: Ada 9,150, Ben 7,420",
    "No date: Cleo 8,000",
]
SINCE_0006 = [
    "January 13, 2026: Ada 2,750, Ben 3,950, Cleo 2,100, Zoë 1,200, Edna 2,100",
    "May 6, 2025: Zoë 4,000",
]
REBUILDS_PARENTS = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{last}"

def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    for table in ("games", "players", "sides"):
        with op.batch_alter_table(table, recreate=recreate) as batch:
            batch.add_column(sa.Column("passing", sa.Integer))
        with op.batch_alter_table(table) as batch:
            batch.drop_column("passing")
    op.execute("UPDATE settings SET value = 'Upgraded' WHERE key = 'club_name'")
    {more}
"""


def fixture(revision, suffix):
    return FIXTURES / f"club-{revision}{suffix}"


def assert_whole(revision):
    scored = sorted(SCORED + SINCE_0006 * (revision >= "0006"))
    assert sorted(game_in_words(game) for game in records() if game.rounds or game.totals) == scored
    checked = check_club()
    assert (checked.games, checked.faults, checked.miscounted) == (len(scored) + 2, (), {})
    if revision >= "0006":
        assert named_teams() == {"The Aces": ["Ada", "Ben"]}
        assert [meeting["closes_at"] for meeting in stored("meetings")] == [datetime.time(16)]
    for table, rows in json.loads(fixture(revision, ".json").read_bytes())["tables"].items():
        assert len(stored(table)) >= len(rows) > 0, table


def in_place(folder, revision):
    folder.mkdir()
    return shutil.copy(fixture(revision, ".sqlite3"), folder / DATABASE_FILE).parent


@pytest.fixture
def next_migration(tmp_path, monkeypatch):
    """Adds a made-up migration after the real ones."""

    def add(more=""):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        (folder / "versions" / "9000_made_up.py").write_text(
            REBUILDS_PARENTS.format(last=REVISIONS[-1], more=more)
        )
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return add


@pytest.mark.sqlite_only
@pytest.mark.parametrize("revision", RELEASED)
def test_a_database_of_every_schema_opens_whole(tmp_path, revision):
    with open_club(in_place(tmp_path / "old", revision)), reading() as session:
        assert_whole(revision)
        for table in ("links", "devices", "drafts"):
            assert session.scalar(select(func.count()).select_from(Base.metadata.tables[table])) == 1


@pytest.mark.parametrize("suffix", [".json", ".sqlite3"])
@pytest.mark.parametrize("revision", RELEASED)
def test_a_file_of_every_schema_restores_whole(club, revision, suffix):
    other = read_other_copy(fixture(revision, suffix).read_bytes())
    assert other.recounted == ()
    restore_club(other)
    assert_whole(revision)


@pytest.mark.parametrize("suffix", [".json", ".sqlite3"])
@pytest.mark.parametrize("revision", RELEASED)
def test_a_file_of_every_schema_merges_whole_and_once(club, revision, suffix):
    other = read_other_copy(fixture(revision, suffix).read_bytes())
    assert merge_club(other).conflicts == []
    assert_whole(revision)
    again = merge_club(other)
    assert (again.summary, again.conflicts) == ("", [])


def test_the_migrations_give_the_models_schema(club):
    with db.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, Base.metadata) == []


def test_a_migration_that_rebuilds_parents_keeps_their_children_and_is_backed_up_first(data, next_migration):
    with open_club(data):
        restore_club(read_other_copy(fixture(RELEASED[-1], ".json").read_bytes()))
    next_migration()
    with open_club(data):
        assert club_settings().club_name == "Upgraded"
        assert_whole(RELEASED[-1])
        [backup] = backups_in(backup_folder())
        assert backup.reason == "upgrade"
        assert b"A made-up club" in backup.path.read_bytes()
        restore_club(read_other_copy(backup.path.read_bytes()))
        assert_whole(RELEASED[-1])


@pytest.mark.parametrize("suffix", [".json", ".sqlite3"])
def test_a_file_of_an_older_schema_goes_through_the_migrations(data, next_migration, suffix):
    next_migration()
    with open_club(data):
        restore_club(read_other_copy(fixture(RELEASED[-1], suffix).read_bytes()))
        assert club_settings().club_name == "Upgraded"
        assert_whole(RELEASED[-1])


@pytest.mark.sqlite_only
def test_a_migration_that_would_orphan_rows_changes_nothing(tmp_path, next_migration):
    folder = in_place(tmp_path / "old", RELEASED[-1])
    next_migration('op.execute("DELETE FROM games")')
    with pytest.raises(Refused, match="left as they were"), open_club(folder):
        pass
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (9,)


@pytest.mark.sqlite_only
def test_no_migration_runs_without_a_backup(tmp_path, next_migration):
    folder = in_place(tmp_path / "old", RELEASED[-1])
    (folder / "backups").write_text("a file where the folder should be")
    next_migration()
    with pytest.raises(Refused, match="a backup could not be made"), open_club(folder):
        pass
    assert (folder / DATABASE_FILE).read_bytes() == fixture(RELEASED[-1], ".sqlite3").read_bytes()


USUAL = ("average", "wins", "total")
TWICE_A_MONTH = {
    "starts_on": "2026-01-01",
    "ends_on": "2026-12-31",
    "pattern": '{"weekday": 1, "weeks": [2, 4]}',
}


@pytest.mark.parametrize(
    ("stored", "columns", "ranking"),
    [
        ({}, {}, Ranking()),
        ({"rank_by": USUAL, "min_games": 12}, TWICE_A_MONTH, Ranking()),
        ({"rank_by": USUAL, "min_games": 1}, TWICE_A_MONTH, Ranking(min_games=1)),
        ({"rank_by": ["average"], "min_games": 1}, {}, Ranking(("average",))),
        ({}, {"closed": True}, Ranking(USUAL, 1)),
        ({"rank_by": USUAL, "min_games": 12}, TWICE_A_MONTH | {"closed": True}, Ranking(USUAL, 12)),
    ],
)
def test_only_an_open_season_takes_the_new_defaults_and_only_for_what_was_not_typed(
    club, tmp_path, stored, columns, ranking
):
    old = shutil.copy(fixture("0001", ".sqlite3"), tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(old)) as connection, connection:
        for column, value in (columns | {"ranking": json.dumps(stored)}).items():
            connection.execute(f"UPDATE seasons SET {column} = ? WHERE name = 'Spring'", (value,))
    restore_club(read_other_copy(old.read_bytes()))
    season = find_season("Spring")
    assert (season.ranking, bool(season.final)) == (ranking, season.closed)
    if season.final:
        with reading() as session:
            assert replace(final_of(session, season.id), closed_on=season.final.closed_on) == season.final


@pytest.mark.sqlite_only
def test_each_kind_of_change_that_the_first_release_logged_can_be_undone(tmp_path):
    """Since its game of January 6, this club has had one change of each."""
    (old := tmp_path / "old").mkdir()
    shutil.copy(FIXTURES / "changes-0001.sqlite3", old / DATABASE_FILE)
    kinds = {"import", "paper", "roster", "rescoring", "move", "meeting date", "time", "round", "seating"}
    with open_club(old):
        log = sorted(stored("changes"), key=lambda change: change["at"], reverse=True)
        for change in [change for change in log if change["kind"] in kinds][:11]:
            if change["kind"] == "round":
                undo_save(change["game_id"], get_game(change["game_id"]).version_ids[1])
            else:
                undo(change["id"])
        played, seated = sorted(records(), key=lambda game: not game.rounds)
        assert game_in_words(played) == "January 6, 2026: Wes & Xan 3,150, Yul & Zoe 1,335 after hand 1"
        assert (seated.date, seated.rounds) == (played.date, ())
        assert seated.sides == (("Ada Lindqvist", "Cleo Marsh"), ("Ben Okafor", "Dev Patel"))
        assert [game["stop_after"] for game in stored("games") if not game["binned"]] == [None, None]
