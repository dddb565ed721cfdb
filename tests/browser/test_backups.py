from playwright.sync_api import expect

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.backups.copies import choose_second_folder
from scorekeeper.club.records.settings import set_preferences
from tests.browser.screens import assert_easy_to_use
from tests.table import KNOWN_ROUND, play, save, totals


def hand_in(page, file):
    page.get_by_label("The file").set_input_files(file)
    page.get_by_role("button", name="See what it holds").click()


def test_a_download_is_restored_and_a_stand_in_s_games_are_added(page, tmp_path):
    game_id = play(KNOWN_ROUND)
    page.goto("/backups")
    assert_easy_to_use(page, "backups")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    expect(page.get_by_text("The last one was downloaded today.")).to_be_visible()
    save(game_id, 1, totals(700, 800))
    set_preferences("Aces", "a4")
    play(totals(3000, 4000), sides=[["Eve", "Ida"], ["Gus", "Hal"]])
    (handed_back := tmp_path / "theirs.json").write_bytes(export_club())
    back_up("play")

    page.get_by_role("link", name="Restore").click()
    page.get_by_role("button", name="See what it holds").click()
    assert_easy_to_use(page, "restore refused")
    hand_in(page, download.value.path())
    assert_easy_to_use(page, "restore preview")
    page.get_by_role("button", name="Restore it").click()
    expect(page.get_by_text("The scores are restored.")).to_be_visible()

    save(game_id, 1, totals(500, 600))
    set_preferences("Jokers", "a4")
    page.get_by_role("link", name="Merge another copy").click()
    assert_easy_to_use(page, "choose a copy")
    hand_in(page, handed_back)
    page.get_by_label("Take theirs").last.check()
    assert_easy_to_use(page, "merge")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_text("Merged: 1 new game, 1 changed game")).to_be_visible()
    assert_easy_to_use(page, "merge with a question left")
    page.get_by_label("Keep mine").check()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_role("button", name="Undo the merge")).to_be_visible()
    assert_easy_to_use(page, "merged")


def test_the_rarer_backup_pages_are_easy_to_use(page, club, tmp_path):
    play(KNOWN_ROUND)
    choose_second_folder(str(tmp_path))
    page.goto("/backups/export")
    assert_easy_to_use(page, "export")
    page.goto("/backups/second-folder")
    page.get_by_text("Use another folder").click()
    page.get_by_role("button", name="Use this folder").click()
    assert_easy_to_use(page, "second folder refused")
    (club / "needs-restoring.txt").touch()
    page.goto("/")
    expect(page.get_by_role("button", name="Restore this backup")).to_be_visible()
    assert_easy_to_use(page, "damaged")
