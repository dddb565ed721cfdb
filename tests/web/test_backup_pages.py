import io
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.club.access.pairing import Role, make_link
from scorekeeper.club.backups import restoring
from scorekeeper.club.backups.automatic import back_up, backup_folder, second_folder
from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.copies import choose_second_folder
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.opening import open_club, release_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.store.files import backups_in
from scorekeeper.web.app import create_app
from tests.plain_browser import PlainBrowser
from tests.stored import game_ids
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play, save, totals


def hand_in(browser, door, content):
    browser.open("/backups").follow(door)
    return browser.press("See what it holds", {"file": (io.BytesIO(content), "any name.bin")})


def test_a_download_restores_after_showing_which_games_would_go_and_can_be_undone(keeper):
    kept = play(KNOWN_ROUND)
    assert "There is none yet" in keeper.open("/backups").text
    content = keeper.press("Download a backup").response.data
    assert "downloaded today. It has every score." in keeper.open("/backups").text
    later = play(totals(30, 40), sides=[["Eve"], ["<b>Gus"]])
    hand_in(keeper, "Restore", content)
    assert "1 game and 4 players" in keeper.text
    assert "1 game would go" in keeper.text
    assert "Eve 30, <b>Gus 40" in keeper.text
    assert len(game_ids()) == 2
    form = keeper.form_with("Restore it")
    assert "The scores are restored" in keeper.post(*form).text
    assert list(game_ids()) == [kept]
    assert "The scores are restored" in keeper.post(*form).text
    keeper.follow("Undo the restore").press("Restore it")
    assert get_game(later).score.totals == (30, 40)


@pytest.mark.parametrize(("door", "button"), [("Restore", "Restore it"), ("Merge another", "Merge")])
def test_a_file_is_checked_once_from_choosing_it_to_using_it(keeper, monkeypatch, door, button):
    empty, game_id = export_club(), play(KNOWN_ROUND)
    content, checked = export_club(), []
    restore_club(read_other_copy(empty))
    monkeypatch.setattr(
        restoring, "read_other_copy", lambda file: checked.append(file) or read_other_copy(file)
    )
    hand_in(keeper, door, content).press(button)
    assert (checked, get_game(game_id).score.totals) == ([content], (3150, 1335))


def test_a_restore_sent_again_takes_away_nothing_saved_since(keeper):
    game_id = play()
    form = hand_in(keeper, "Restore", export_club()).form_with("Restore it")
    keeper.post(*form)
    save(game_id, 1, KNOWN_ROUND)
    keeper.post(*form)
    assert get_game(game_id).score.totals == (3150, 1335)


def test_a_save_during_the_preview_shows_the_preview_again(keeper):
    play()
    back_up("import")
    keeper.open("/backups").follow("Restore").follow("Before an import")
    assert "No game would go" in keeper.text
    play()
    keeper.press("Restore it")
    assert "nothing was restored" in keeper.text
    assert "1 game would go" in keeper.text


def test_a_draft_from_before_a_restore_is_kept_and_asked_about(keeper):
    game_id = play()
    url, fields = keeper.open(f"/games/{game_id}/rounds/1").form_with("Save", KNOWN_ROUND_TYPED)
    fields["leave"] = "scoreboard"
    keeper.post(f"{url}/draft", fields)
    hand_in(keeper, "Restore", export_club()).press("Restore it")
    assert keeper.open(url).value("side0-melded") == "685"
    assert "restored from a backup after this was typed" in keeper.press("Save").text
    assert not get_game(game_id).score.has_score


@pytest.mark.parametrize("door", ["Restore", "Merge another copy"])
def test_a_bad_file_marks_the_field_and_changes_nothing(keeper, door):
    play(KNOWN_ROUND)
    before = export_club()
    assert hand_in(keeper, door, before[:-40]).status == 422
    assert "damaged" in keeper.text_of(".said.error")[0]
    assert "Choose the file first" in keeper.press("See what it holds").text
    assert export_club() == before


def test_a_backup_may_be_larger_than_any_other_upload(keeper, app):
    play()
    app.config["MAX_CONTENT_LENGTH"] = 1000
    assert "1 game and 4 players" in hand_in(keeper, "Restore", export_club()).text


@pytest.mark.parametrize("name", ["secret.key", "..%5Csecret.key", DATABASE_FILE, "0" * 20])
def test_only_a_backup_can_be_picked_by_name(keeper, name):
    assert keeper.open(f"/backups/restore/file/{name}").status == 404


@pytest.mark.parametrize("url", ["/backups", "/backups/export", "/backups/restore", "/backups/merge"])
def test_a_viewer_reaches_no_backup(device, url):
    assert device(Role.VIEWER).open(url).status == 403


def test_a_stick_is_chosen_with_one_touch(keeper, tmp_path, monkeypatch):
    play()
    monkeypatch.setattr("scorekeeper.club.backups.copies.sticks", lambda: {str(tmp_path): "BLUE"})
    keeper.open("/backups/second-folder").press("Use BLUE")
    assert "copied to the second folder today. It has every score." in keeper.text
    play()
    keeper.open("/backups").press("Copy there now")
    assert len(backups_in(second_folder())) == 2
    keeper.follow("Change the folder").press("Use this folder", {"folder": "nowhere"})
    assert (keeper.status, keeper.html.select_one("#folder")["value"]) == (422, "nowhere")
    keeper.press("Stop copying there")
    assert second_folder() is None


def test_the_club_and_a_season_can_be_exported(keeper):
    play(*[totals(100, 200)] * 4)
    assert len(json.loads(keeper.open("/backups/export").press("JSON").response.data)["games"]) == 1
    assert "Ada" in keeper.open("/backups/export").follow("CSV").response.text
    assert keeper.open("/backups/export").follow("Excel").response.data.startswith(b"PK")


def test_a_conflict_is_shown_with_both_versions_and_settled_on_the_page(keeper):
    game_id = play(totals(1, 2))
    handed_over = export_club()
    save(game_id, 1, totals(700, 800))
    play(totals(3, 4), sides=[["Eve"], ["Gus"]])
    handed_back = export_club()
    restore_club(read_other_copy(handed_over))
    save(game_id, 1, totals(500, 600))
    hand_in(keeper, "Merge another copy", handed_back)
    mine, theirs = keeper.text_of(".option")
    assert mine == "Keep mine Ada & Ben 500 Cleo & Dev 600 Not finished Hand 1: 500 and 600"
    assert theirs == "Take theirs Ada & Ben 700 Cleo & Dev 800 Not finished Hand 1: 700 and 800"
    assert "Merged: 1 new game and 1 other change. Still to answer: 1 question." in keeper.press("Merge").text
    form = keeper.form_with("Merge", {f"keep-{game_id}": "theirs"})
    assert "Merged: 1 changed game." in keeper.post(*form).text
    assert "This copy stays as it was" in keeper.post(*form).text
    assert (get_game(game_id).score.totals, len(game_ids())) == ((700, 800), 2)
    form = keeper.form_with("Undo the merge", {})
    assert ["is undone" in keeper.post(*form).text for _ in range(2)] == [True, True]
    assert (get_game(game_id).score.totals, len(game_ids())) == ((500, 600), 1)


@pytest.mark.parametrize("merged_back", [False, True])
def test_undo_after_keeping_mine_brings_back_the_other_figures(keeper, merged_back):
    game_id = play(totals(1, 2))
    handed_over = export_club()
    save(game_id, 1, totals(700, 800))
    theirs = export_club()
    restore_club(read_other_copy(handed_over))
    save(game_id, 1, totals(500, 600))
    hand_in(keeper, "Merge another copy", theirs).press("Merge", {f"keep-{game_id}": "ours"})
    if merged_back:
        mine = export_club()
        restore_club(read_other_copy(theirs))
        hand_in(keeper, "Merge another copy", mine).press("Merge")
    assert get_game(game_id).score.totals == (500, 600)
    keeper.open(f"/games/{game_id}").press("Undo this change")
    assert get_game(game_id).score.totals == (700, 800)


DAMAGE = {
    "overwritten": lambda content: b"not a database" * 500,
    "cut short": lambda content: content[: len(content) // 2],
    "zeros inside": lambda content: content[:8192] + bytes(40960) + content[49152:],
    "emptied": lambda content: b"",
    "one byte": lambda content: b"S",
}


@pytest.fixture
def start(data):
    """Starts the app afresh, and follows the laptop's pairing link."""
    apps = []

    def start_app():
        apps.append(app := create_app(data))
        with app.app_context():
            link = make_link()
        return PlainBrowser(app).open(f"/pair/{link}")

    yield start_app
    for app in apps:
        release_club(app)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_database_is_kept_aside_and_the_latest_good_backup_offered(data, start, damage):
    with open_club(data):
        for _ in range(3):
            play(KNOWN_ROUND)
            back_up("play")
        backups_in(backup_folder())[0].path.write_bytes(b"gone bad too")
    file = data / DATABASE_FILE
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert re.search("[23] games and 4 players", start().text)
    assert [path.read_bytes() for path in data.glob("damaged/*/*")] == [damaged]
    laptop = start()
    assert "The scores need restoring" in laptop.open("/seasons").text
    assert "3,150" in laptop.press("Restore th").text
    assert "need restoring" not in start().text


@pytest.mark.sqlite_only
def test_a_backup_on_the_stick_is_offered_when_the_laptop_has_none(data, start, tmp_path):
    with open_club(data):
        play(KNOWN_ROUND)
        choose_second_folder(str(tmp_path))
        shutil.rmtree(backup_folder())
    (data / DATABASE_FILE).unlink()
    assert "3,150" in start().press("Restore this backup").text


@pytest.mark.sqlite_only
@pytest.mark.parametrize("content", [b"not a database" * 500, b"S"], ids=["overwritten", "one byte"])
def test_with_no_backup_one_can_begin_again(data, start, content):
    (data / DATABASE_FILE).write_bytes(content)
    laptop = start()
    assert "No good backup was found" in laptop.text
    assert laptop.press("Start with no scores").url == "/"


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("page", "says", "kept"),
    [
        ("ix_seats_player_id", "Every score could still be read", [(15, 25), (30, 40)]),
        ("changes", "These scores could be saved", [(15, 25), (30, 40)]),
        ("players", "1 game could not be read", [(15, 25)]),
        ("games", "typing in again A game: Eve, Gus", [(15, 25)]),
        ("round_versions", "2 games could be read only in part", [(0, 0), (10, 20)]),
    ],
)
def test_what_was_saved_since_the_last_backup_is_salvaged_or_named(data, start, page, says, kept):
    with open_club(data):
        game_id = play(totals(10, 20))
        back_up("play")
        save(game_id, 2, totals(5, 5))
        play(totals(30, 40), sides=[["Eve"], ["Gus"]])
    with closing(sqlite3.connect(file := data / DATABASE_FILE)) as connection:
        (number,) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", (page,)
        ).fetchone()
    with file.open("r+b") as spoiled:
        spoiled.seek(4096 * (number - 1))
        spoiled.write(bytes(4096))
    laptop = start()
    assert says in laptop.text
    laptop.press("Restore these scores")
    with open_club(data):
        assert sorted(get_game(each).score.totals for each in game_ids()) == kept
