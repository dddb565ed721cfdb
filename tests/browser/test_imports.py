from playwright.sync_api import expect

from tests.browser.screens import assert_easy_to_use
from tests.old_sheet import FIRST, SECOND, bring_in, games_and_totals, sheet


def choose(page, content):
    page.get_by_label("The spreadsheet").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Show me the games").tap()


def test_a_sheet_is_fixed_looked_over_and_stored(page):
    bring_in(sheet(FIRST, SECOND))
    rows = (FIRST.replace("9000", "9500"), SECOND, "1/27/2026,Ada & Dev,1000,Ben & Cloe,2000")
    page.goto("/imports")
    assert_easy_to_use(page, "import start")
    choose(page, sheet(*rows).replace(b"1000", b"1o00"))
    expect(page.get_by_role("alert")).to_contain_text('"1o00"')
    assert_easy_to_use(page, "import typo")

    page.get_by_role("link", name="Choose the fixed file").tap()
    choose(page, sheet(*rows))
    page.get_by_label("A correction").check()
    page.get_by_label("The same as Cleo").check()
    page.get_by_text("How each column was read").tap()
    assert_easy_to_use(page, "import review")
    page.get_by_role("button", name="Go ahead").tap()
    expect(page.get_by_text("Added 1 game to Winter. Corrected 1 game.")).to_be_visible()
    assert_easy_to_use(page, "import list")
    assert games_and_totals() == {"Ada": (3, 15500), "Ben": (3, 17500), "Cleo": (3, 14000), "Dev": (3, 14000)}


def test_progress_is_shown_while_the_answer_is_awaited(page):
    page.goto("/imports")
    progress = {"words": "Reading the games: 500 of 2,000", "done": 500, "total": 2000}
    page.route("**/progress", lambda route: route.fulfill(json=progress))
    page.route("**/imports", lambda route: None)
    choose(page, sheet(FIRST))
    expect(page.get_by_text(progress["words"])).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_js_property("position", 0.25)
