"""What a scorekeeper does, with the host gone and the browser started afresh."""

import html
import io
import re
from urllib.parse import urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect

from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records.seasons import current_season
from scorekeeper.tablet import TABLET
from tests.browser.finger import Finger
from tests.club_of_size import fill_club
from tests.old_sheet import AFTER_TWO, FIRST, HEADINGS, SECOND, bring_in, games_and_totals
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, pdf_pages, play

_FETCH = """async (url) => {
  const reply = await fetch(url);
  return [reply.status, reply.headers.get("Content-Type").startsWith("text/html") ? await reply.text() : ""];
}"""


def offline(tablet, club=None):
    tablet.install(club)
    tablet.host.stop()
    return tablet.reopen()


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


@pytest.mark.parametrize(("rules", "points"), [("Topeka", (3150, 1335)), ("Pachunka", (2950, 1235))])
def test_a_whole_game_and_a_meld_check(tablet, tmp_path, rules, points):
    app = offline(tablet)
    app.get_by_role("link", name="Just a game").tap()
    app.wait_for_url("**/games/new*")
    for seat, name in enumerate(["Ada", "Zoë", "Cleo", "Dev"]):
        app.locator(f"#sides-{seat // 2}-{seat % 2}").fill(name)
    app.locator("label", has_text=rules).first.tap()
    app.get_by_role("button", name="Start the game").tap()
    for number in range(1, 5):
        app.get_by_role("link", name=re.compile(rf"Enter \w+ {number}")).tap()
        app.wait_for_url("**/rounds/*")
        finger = Finger(app)
        finger.fill_in(KNOWN_ROUND_TYPED)
        if number == 2:
            tablet.tab.reload()
            finger.page = app = tablet.app()
            expect(app.locator("[name=side0-melded]")).to_have_value("685")
        finger.press(re.compile(rf"Save \w+ {number}"))
        expect(app.locator(".totals .total")).to_have_text([f"{number * side:,}" for side in points])
        assert finger.touches == 19
        if number == 1:
            app = tablet.reopen()
            app.get_by_role("link", name="May I lay this down?").tap()
            # Round 2 takes 90 on both sheets. Three kings are 30, and three aces 60.
            for card in "KKKAAA":
                app.locator(f".deck [value='{card}']").tap()
            expect(app.locator(".verdict.in-short")).to_contain_text("Yes: 90 points")
            tablet.tab.reload()
            expect(tablet.app().locator(".verdict.in-short")).to_contain_text("Yes: 90 points")
            app = tablet.reopen()
    expect(app.locator("h1")).to_have_text("Ada & Zoë win")
    with open_club(tablet.copy_storage(tmp_path / "stored")):
        assert [game.record.rounds for game in season_games(current_season().id)] == [(KNOWN_ROUND,) * 4]


def test_a_workbook_is_imported_and_its_leaderboard_printed_as_on_a_laptop(tablet, keeper, tmp_path):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (HEADINGS, FIRST, SECOND):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row.split(",")])
    book.save(content)
    offline(tablet)
    app = tablet.go("/imports")
    file = {"name": "Winter.xlsx", "mimeType": "application/octet-stream", "buffer": content.getvalue()}
    app.get_by_label("The spreadsheet").set_input_files(file)
    app.get_by_role("button", name="Show me the games").tap()
    app.get_by_role("button", name=re.compile("Add 2 games|Go ahead")).tap()
    expect(app.get_by_text("Added 2 games to First season.")).to_be_visible()
    with open_club(tablet.copy_storage(tmp_path / "stored")):
        assert games_and_totals("First season") == AFTER_TWO
        app = tablet.go(f"/seasons/{current_season().id}/leaderboard")
    expect(app.get_by_role("button", name="Print")).to_be_visible()
    printed = [" ".join(row.split()) for row in app.locator("tbody tr").all_inner_texts()]

    bring_in(content.getvalue(), "First season", name="Winter.xlsx")
    (on_a_laptop,) = pdf_pages(keeper.client.get(f"/seasons/{current_season().id}/leaderboard").data)
    assert len(printed) >= 1
    assert "".join(printed).replace(" ", "") in on_a_laptop.replace(" ", "")


def test_every_page_that_is_offered_opens_and_speaks_of_no_laptop(tablet, app, club):
    parts = fill_club(1)
    frame, routes = offline(tablet, club), app.url_map.bind("")
    root = urlsplit(tablet.host.address).path + "app"
    waiting, seen, faults = ["/", f"/imports/{parts['draft_id']}"], set(), []
    while waiting:
        path = waiting.pop()
        endpoint, arguments = routes.match(urlsplit(path).path)
        # Two of a kind, since a finished game or meeting shows other things than one in play.
        kind = endpoint, frozenset(value for value in arguments.values() if value in parts.values())
        if kind in seen:
            continue
        seen.add(kind)
        status, page = frame.evaluate(_FETCH, root + path)
        if status != 200 or not TABLET.offers(endpoint):
            faults.append(f"{path}: {status} {words(page)[:200]}")
        faults += [
            f"{path}: {said}" for said in re.findall(r".{0,40}(?:laptop|USB|Wi-Fi).{0,40}", words(page))
        ]
        addresses = re.findall(r'\b(href|src|action|data-[\w-]+)="(/[^"]*)"', page)
        faults += [f"{path} leads out: {to}" for _, to in addresses if not to.startswith(root)]
        waiting += [html.unescape(to).removeprefix(root) for how, to in addresses if how == "href"]
    assert faults == [], "\n".join(faults)
    assert {"paper", "meetings", "imports", "restore", "standings", "answers", "rule_sets"} <= {
        endpoint.partition(".")[0] for endpoint, _ in seen
    }


def test_a_copy_is_offered_sent_and_restored_on_another_tablet(tablet, club, tmp_path):
    for n in range(3):
        play(*[KNOWN_ROUND] * 4, sides=[[f"Ada {n}", "Ben"], ["Cleo", "Dev"]])
    app = tablet.install(club)
    expect(app.get_by_text("No copy has been sent yet.")).to_be_visible()
    with tablet.tab.expect_download() as download:
        app.get_by_role("button", name="Send a copy").tap()
    copy = tmp_path / download.value.suggested_filename
    download.value.save_as(copy)
    assert copy.suffix == ".txt"
    expect(app.get_by_text("The last copy was sent today. It has every score.")).to_be_visible()

    tablet.close()
    tablet.profile = tmp_path / "another"
    tablet.install()
    app = tablet.go("/backups/restore")
    app.locator("[type=file]").set_input_files(copy)
    app.get_by_role("button", name="See what it holds").tap()
    app.get_by_role("button", name="Restore it").tap()
    expect(app.get_by_text("The scores are restored.")).to_be_visible()
    tablet.reopen()
    with open_club(tablet.copy_storage(tmp_path / "stored")):
        assert [game.record.rounds for game in season_games(current_season().id)] == [(KNOWN_ROUND,) * 4] * 3
