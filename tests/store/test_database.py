import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import IntegrityError

from scorekeeper.club.opening import open_club
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import RoundVersion, Setting
from tests.table import play, totals


@pytest.mark.parametrize(
    ("pragma", "value"), [("synchronous", 3), ("foreign_keys", 1), ("journal_mode", "delete")]
)
@pytest.mark.sqlite_only
def test_sqlite_syncs_fully_checks_keys_and_stays_one_file(tmp_path, pragma, value):
    with open_club(tmp_path), writing() as session:
        assert session.scalar(text(f"PRAGMA {pragma}")) == value


@pytest.mark.sqlite_only
def test_a_writer_holds_sqlite_s_lock_before_its_first_read(tmp_path):
    with open_club(tmp_path), closing(sqlite3.connect(tmp_path / DATABASE_FILE, timeout=0)) as other:
        with writing(), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        with reading():
            other.execute("BEGIN IMMEDIATE")


def test_an_action_inside_another_falls_with_it(club):
    def nested():
        with writing():
            with writing() as session:
                session.add(Setting(key="inner", value=""))
            raise Refused("No.")

    with pytest.raises(Refused):
        nested()
    with reading() as session:
        assert session.get(Setting, "inner") is None


def test_a_reader_cannot_go_on_to_write(club):
    with reading(), pytest.raises(RuntimeError), writing():
        pass


@pytest.mark.parametrize("clash", ["version", "save_id"])
def test_the_database_itself_refuses_a_round_stored_twice(club, clash):
    play(totals(1, 2))

    def store_again():
        with writing() as session:
            first = session.scalars(select(RoundVersion)).one()
            same = {"version": 2, "save_id": "another"} | {clash: getattr(first, clash)}
            session.add(
                RoundVersion(game_id=first.game_id, number=1, serial=2, change_id=first.change_id, **same)
            )

    with pytest.raises(IntegrityError):
        store_again()
