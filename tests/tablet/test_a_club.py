"""The parts of a club's work that call on files and libraries, which differ most in a browser."""

import datetime
import re
import shutil
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from scorekeeper.club.opening import open_club
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records.seasons import current_season
from scorekeeper.folders import DATABASE_FILE
from tests.meeting import MEMBERS
from tests.store.test_upgrades import assert_whole, fixture
from tests.table import KNOWN_ROUND, play


def press(app, name):
    app.get_by_role("button", name=name).or_(app.get_by_role("link", name=name)).first.tap()


def test_a_meeting_is_seated_under_the_tablets_own_date(tablet, club, tmp_path):
    add_players(MEMBERS[:8])
    hours = 14 if datetime.datetime.now(datetime.UTC).hour >= 11 else -12
    tablet.options = {"timezone_id": f"Etc/GMT{-hours:+}"}
    tablet.install(club)
    tablet.reopen()
    app = tablet.go("/meetings")
    press(app, "Begin today's meeting")
    for name in MEMBERS[:8]:
        app.get_by_label(name).tap()
    press(app, "Seat these 8 people")
    press(app, "Print the table cards")
    expect(app.get_by_role("button", name="Print")).to_be_visible()
    press(app, "Back")
    expect(app.locator(".tile")).to_have_count(2)
    expect(tablet.reopen().locator(".tile")).to_have_count(2)
    there = datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=hours)
    with open_club(tablet.copy_storage(tmp_path / "stored")):
        assert [game.date for game in season_games(current_season().id)] == [there.date()] * 2


def test_a_home_screen_app_can_share_a_printout_as_one_file(tablet):
    tablet.install()
    tablet.tab.add_init_script(
        "navigator.standalone = true; navigator.share = async ({ files }) => (top.shared = files[0])"
    )
    press(tablet.go("/guide/sheet"), "share it")
    name, content = tablet.tab.evaluate("async () => [shared.name, await shared.text()]")
    alone = tablet.context.new_page()
    alone.set_content(content)
    assert name == "How to keep score.html"
    expect(alone.locator(".guide")).not_to_have_css("column-width", "auto")
    expect(alone.locator("button, link, script")).to_have_count(0)


def test_a_printout_that_was_reloaded_still_has_a_way_back(tablet):
    tablet.install()
    tablet.go("/guide/sheet")
    tablet.tab.wait_for_url("**#/guide/sheet")
    tablet.tab.reload()
    press(app := tablet.app(), "Back")
    expect(app.get_by_role("link", name="Just a game")).to_be_visible()


def test_a_paper_sheet_is_typed_in(tablet, club):
    play()
    tablet.install(club)
    app = tablet.go("/paper/sheets")
    expect(app.locator("#g0-s0-p0")).to_be_focused()
    for typed in ("Ada", "Ben", "9150", "Cleo", "Dev", "7420"):
        tablet.tab.keyboard.type(f"{typed}\n")
    expect(app.locator("#tally")).to_contain_text("1 game")
    press(app, "Save the sheets")
    expect(app.locator("h1")).to_have_text("The sheets are saved")
    expect(tablet.go("/leaderboard").locator("tr", has_text="Cleo")).to_contain_text("7,420")


def test_every_kind_of_spreadsheet_is_read_and_a_season_exported(tablet, club, tmp_path):
    play(*[KNOWN_ROUND] * 4)
    tablet.install(club)
    (windows := tmp_path / "old.csv").write_bytes("Name,Score\nJosé,900\nBen,700".encode("cp1252"))
    for file in (windows, *Path(__file__).parents[1].glob("exchange/sheets/made-up.*")):
        app = tablet.go("/imports")
        app.get_by_label("The spreadsheet").set_input_files(file)
        press(app, "Show me the games")
        app.wait_for_url("**/imports/*")
        expect(app.locator("main")).to_contain_text(re.compile("José|#DIV/0!"))
    app = tablet.go("/backups/export")
    with tablet.tab.expect_download() as download:
        press(app, "For Excel")
    download.value.save_as(tmp_path / "season.xlsx")
    assert 12_600 in [
        cell for tab in load_workbook(tmp_path / "season.xlsx") for row in tab.values for cell in row
    ]


def test_a_club_of_the_first_release_is_backed_up_and_upgraded(tablet, tmp_path):
    (old := tmp_path / "old").mkdir()
    shutil.copy(fixture("0001", ".sqlite3"), old / DATABASE_FILE)
    tablet.install(old)
    expect(tablet.go("/backups/restore").get_by_text("Before an upgrade")).to_be_attached()
    with open_club(tablet.copy_storage(tmp_path / "stored")):
        assert_whole("0001")


def test_another_copy_is_merged_and_that_is_undone_after_a_restart(tablet, tmp_path):
    tablet.install()
    app = tablet.go("/backups/merge")
    app.locator("[type=file]").set_input_files(fixture("0001", ".json"))
    press(app, "See what it holds")
    app.get_by_role("button", name="Merge", exact=True).tap()
    expect(app.get_by_role("button", name="Undo the merge")).to_be_visible()
    page = app.url.partition("/app")[2]
    tablet.reopen()
    with open_club(tablet.copy_storage(tmp_path / "merged")):
        assert_whole("0001")
    press(app := tablet.go(page), "Undo the merge")
    expect(app.get_by_role("button", name="Undo the merge")).to_have_count(0)
    with open_club(tablet.copy_storage(tmp_path / "undone")):
        assert season_games(current_season().id) == []
