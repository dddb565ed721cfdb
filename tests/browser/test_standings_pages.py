from urllib.parse import parse_qs, urlsplit

import pytest

from scorekeeper.club.demo import fill_demo_club
from scorekeeper.club.meeting.meetings import close_meeting
from tests.browser.screens import assert_easy_to_use
from tests.meeting import games, play_rounds, seated
from tests.reports.test_leaderboard import assert_each_fills_a_page, posters
from tests.table import play, totals

NOTE_WHAT_IS_DRAWN = """const pen = CanvasRenderingContext2D.prototype, fill = pen.fillText;
    window.drawn = [];
    pen.fillText = function (text, ...at) { drawn.push(text); fill.call(this, text, ...at) }"""


def test_the_leaderboard_and_every_page_that_it_leads_to_are_easy_to_use(page):
    fill_demo_club()
    ways = {
        "player": ["Zoë O'Brien-Núñez"],
        "honors": ["Best game, best round"],
        "games behind": ["Best game, best round", "Best round"],
        "race": ["The race"],
        "meetings": ["Each meeting"],
        "results": ["Each meeting", "4 games"],
        "printing": ["Large print"],
        "leaderboard": [],
    }
    for name, links in ways.items():
        page.goto("/leaderboard")
        page.locator("#live summary").tap()
        for link in links:
            page.goto(page.get_by_role("link", name=link).first.get_attribute("href"))
        page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
        assert_easy_to_use(page, name)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_browser_prints_each_poster_on_one_full_page(page, paper, monkeypatch):
    monkeypatch.setattr(
        "scorekeeper.club.printing.posters.leaderboard_printout", lambda *_, **__: posters(paper)
    )
    page.goto("/seasons/all/leaderboard?browser")
    page.evaluate("document.fonts.ready")
    assert_each_fills_a_page(page.pdf(format=paper))


def test_the_picture_breaks_a_line_between_partners(page):
    game = play(*[totals(500, 100)] * 4, sides=[["Hazel Stone", "Ida Novak-Ruiz"], ["Cleo", "Dev"]])
    page.add_init_script(NOTE_WHAT_IS_DRAWN)
    page.goto(f"/games/{game}")
    with page.expect_download():
        page.get_by_role("button", name="Send a picture").tap()
    assert {"Hazel Stone &", "Ida Novak-Ruiz"} <= set(page.evaluate("drawn"))


def test_one_touch_sends_a_meeting_a_game_or_the_leaderboard_with_its_names_as_text(page):
    names = ["<b>Zoë</b>", "A&B?cc=x", 'O\'Hara "Bud"', "Dev"]
    meeting = seated(4, members=names)
    play_rounds(game := games(meeting)[1])
    close_meeting(meeting)
    page.add_init_script(NOTE_WHAT_IS_DRAWN)
    for address in (f"/meetings/{meeting}", f"/games/{game}", "/leaderboard"):
        page.goto(address)
        with page.expect_download() as download:
            page.get_by_role("button", name="Send a picture").tap()
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        email = urlsplit(page.get_by_role("link", name="Send an email").get_attribute("href"))
        fields = parse_qs(email.query)
        assert (email.scheme, email.path, fields.keys()) == ("mailto", "", {"subject", "body"})
        for text in (" ".join(page.evaluate("drawn")), fields["body"][0]):
            assert all(words in text for words in (*names, "2,000", "1,200")), address
