"""A full disk, a read-only folder and a lock, each brought about inside SQLite so that its own error is met."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event

from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import database_url, db
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play

pytestmark = pytest.mark.sqlite_only

LONG_NOTES = {"side0-note": "𝄞" * 500, "side1-note": "𝄞" * 500}


@contextmanager
def every_connection_runs(app, statement):
    def run(connection, _record):
        connection.execute(statement)

    with app.app_context():
        engine = db.engine
    engine.dispose()
    event.listen(engine, "connect", run, insert=True)
    yield
    event.remove(engine, "connect", run)
    engine.dispose()


@contextmanager
def fault(app, club, kind):
    if kind in ("full", "read-only"):
        with every_connection_runs(
            app, "PRAGMA max_page_count = 1" if kind == "full" else "PRAGMA query_only = ON"
        ):
            yield
    else:
        with (
            every_connection_runs(app, "PRAGMA busy_timeout = 1"),
            closing(sqlite3.connect(club / DATABASE_FILE)) as other,
        ):
            other.execute(f"BEGIN {kind}")
            yield


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("full", "disk is full"),
        ("read-only", "can't be written to"),
        ("immediate", "busy"),
        ("exclusive", "busy"),
    ],
)
def test_a_fault_gives_a_plain_message_keeps_what_was_typed_and_harms_nothing(app, club, keeper, kind, cause):
    game_id = play(KNOWN_ROUND)
    keeper.open(f"/games/{game_id}/rounds/2")
    with fault(app, club, kind):
        keeper.press("Save hand", KNOWN_ROUND_TYPED | LONG_NOTES)
    assert (keeper.status, keeper.text_of("h1")) == (503, ["Not saved yet"])
    assert cause in keeper.text
    assert get_game(game_id).score.totals == (3150, 1335)
    assert keeper.press("Send it again").text_of(".totals .total") == ["6,300", "2,670"]


def test_the_round_form_s_module_is_told_why_its_save_must_wait(app, club, keeper):
    url, fields = keeper.open(f"/games/{play()}/rounds/1").form_with("Save hand", KNOWN_ROUND_TYPED)
    with fault(app, club, "read-only"):
        response = keeper.client.post(url, data=fields, headers={"X-Requested-With": "fetch"})
        assert keeper.open(url).status == 200
    assert "can't be written to" in response.json["message"]


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "a-file").touch()
    with pytest.raises(Refused, match="a-file"), open_club(tmp_path / "a-file" / "club"):
        pass


@pytest.mark.parametrize(
    "given", ["mysql://me:hunter2@host/scores", "hunter2", "postgresql://me:hunter2@host:x/scores"]
)
def test_a_database_url_that_is_not_postgresql_is_refused_without_showing_it(monkeypatch, tmp_path, given):
    monkeypatch.setenv("DATABASE_URL", given)
    with pytest.raises(Refused, match="must look like") as refusal:
        database_url(tmp_path)
    assert "hunter2" not in refusal.value.message


def test_a_database_that_is_not_running_gets_a_plain_message(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", f"postgres:///scores?host={tmp_path}")
    with pytest.raises(Refused, match="can't be reached"), open_club(tmp_path):
        pass
