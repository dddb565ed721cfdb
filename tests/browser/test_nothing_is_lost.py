"""Each way of losing a half-entered round is brought about. It is kept, and in the end it is stored once."""

import socket
import time

import pytest
from playwright.sync_api import expect

from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.club.records.drafts import get_draft, round_draft_key
from tests.browser.finger import Finger, fill_at_once
from tests.browser.screens import assert_easy_to_use
from tests.running_app import RunningApp
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play, save, totals

FIRST_HALF = {name: text for name, text in KNOWN_ROUND_TYPED.items() if not name.startswith("side1")}
SECOND_HALF = {name: text for name, text in KNOWN_ROUND_TYPED.items() if name.startswith("side1")}


@pytest.fixture
def game_id(club):
    return play()


def begin(page, game_id, typed=FIRST_HALF):
    page.goto(f"/games/{game_id}/rounds/1")
    fill_at_once(page, typed)


def press_save(page):
    page.get_by_role("button", name="Save hand 1").tap()


def leave_a_waiting_save(page, game_id):
    """Save without Wi-Fi and close the tab. Gives a new tab, with the Wi-Fi back."""
    begin(page, game_id, KNOWN_ROUND_TYPED)
    context = page.context
    context.set_offline(True)
    press_save(page)
    expect(page.locator("#waiting")).to_be_visible()
    # A tab that is closing is back online for a moment, and could send the save itself.
    page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    page.close()
    context.set_offline(False)
    return context.new_page()


def assert_stored_once(page, game_id):
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)
    assert [event.summary for event in game_history(game_id)] == ["Saved hand 1", "Started the game"]
    assert page.evaluate("localStorage.length") == 0


def finish(page, game_id):
    expect(page.locator("#side0-total")).to_have_text("3,150")
    fill_at_once(page, SECOND_HALF)
    press_save(page)
    assert_stored_once(page, game_id)


def wait_until_the_laptop_has_the_draft(page, game_id):
    for _ in range(300):
        if get_draft(round_draft_key(game_id, 1, 2)).typed.items() >= FIRST_HALF.items():
            return
        page.wait_for_timeout(50)
    pytest.fail("The draft never reached the laptop.")


def test_a_reload_the_back_button_a_question_and_a_closed_tab(page, game_id):
    page.context.route("**/draft?*", lambda route: route.abort())
    page.goto(f"/games/{game_id}")
    begin(page, game_id)
    page.reload()
    expect(page.locator("#side0-total")).to_have_text("3,150")
    page.go_back()
    page.go_forward()
    expect(page.locator("#side0-total")).to_have_text("3,150")
    page.get_by_role("link", name="May I").tap()
    page.get_by_role("link", name="Scoreboard").tap()
    context = page.context
    page.close()
    page = context.new_page()
    page.goto(f"/games/{game_id}/rounds/1")
    finish(page, game_id)


def test_two_hours_of_sleep(page, game_id, monkeypatch):
    page.clock.install()
    begin(page, game_id)
    page.clock.fast_forward("02:05:00")
    real_time = time.time
    monkeypatch.setattr(time, "time", lambda: real_time() + 7500)
    page.context.clear_cookies(
        name=next(c["name"] for c in page.context.cookies() if c["name"].startswith("session"))
    )
    finish(page, game_id)


def test_a_server_that_is_killed_and_started_again(unpaired, club, game_id):
    with RunningApp(club) as app:
        page = unpaired(base_url=f"http://scores.test:{app.port}")
        page.goto(f"/pair/{make_link()}")
        begin(page, game_id)
        app.kill()
        fill_at_once(page, SECOND_HALF)
        press_save(page)
        expect(page.get_by_role("heading", name="Only on this device")).to_be_visible()
        app.start()
        assert_stored_once(page, game_id)


def test_a_draft_reopens_when_the_laptop_has_a_new_address(page, site, game_id):
    begin(page, game_id)
    wait_until_the_laptop_has_the_draft(page, game_id)
    page.goto(f"{site.replace('scores.test', 'moved.test')}/pair/{make_link()}")
    page.get_by_role("link", name="Go on with this game").tap()
    page.get_by_role("link", name="Go on with hand 1").tap()
    finish(page, game_id)


def test_a_draft_finished_on_another_device_does_not_haunt_the_first(page, tablet, game_id):
    begin(page, game_id)
    wait_until_the_laptop_has_the_draft(page, game_id)
    page.wait_for_function("() => !localStorage.length")
    other = tablet()
    other.goto(f"/games/{game_id}/rounds/1")
    finish(other, game_id)
    page.reload()
    expect(page.locator(".side .head .figure")).to_have_text(["3,150", "1,335"])
    expect(page.locator("#unsaved")).to_be_hidden()


def test_a_save_without_wifi_waits_and_goes_through_once(page, game_id):
    begin(page, game_id)
    page.context.set_offline(True)
    fill_at_once(page, SECOND_HALF)
    press_save(page)
    expect(page.get_by_role("heading", name="Only on this device")).to_be_visible()
    expect(page.locator("#side1-total")).to_be_hidden()
    assert_easy_to_use(page, "round offline")
    assert get_game(game_id).record.rounds == ()
    page.context.set_offline(False)
    assert_stored_once(page, game_id)


def test_a_waiting_save_outlives_its_tab_and_is_sent_from_any_page(page, game_id):
    page = leave_a_waiting_save(page, game_id)
    page.goto(f"/games/{game_id}")
    expect(page.locator("#outbox")).to_contain_text("Hand 1 is saved.")
    assert_stored_once(page, game_id)


def test_a_waiting_save_meets_the_stale_save_rule(page, game_id):
    page = leave_a_waiting_save(page, game_id)
    save(game_id, 1, totals(10, 20))
    page.goto("/")
    expect(page.locator("#outbox")).to_contain_text("needs a look")
    page.get_by_role("link", name="Look at it").tap()
    expect(page.locator("#notice .strong .figure")).to_have_text(["10", "20", "3,150", "1,335"])
    assert get_game(game_id).score.totals == (10, 20)
    assert_easy_to_use(page, "round conflict")
    page.get_by_role("button", name="Save mine instead").tap()
    expect(page.locator(".totals .total")).to_have_text(["3,150", "1,335"])


def test_a_save_whose_answer_is_lost_is_not_stored_again(app, page, game_id):
    answer, sent = app.wsgi_app, []

    def lose_the_first_answers(environ, start_response):
        response = answer(environ, start_response)
        if environ["REQUEST_METHOD"] == "POST" and environ["PATH_INFO"].endswith("/rounds/1"):
            sent.append(environ)
            if len(sent) == 1:
                environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        return response

    app.wsgi_app = lose_the_first_answers
    begin(page, game_id, KNOWN_ROUND_TYPED)
    press_save(page)
    assert_stored_once(page, game_id)
    assert len(sent) == 2


def test_a_save_without_wifi_says_what_is_still_blank_while_the_cards_are_on_the_table(page, game_id):
    begin(page, game_id)
    page.context.set_offline(True)
    fill_at_once(page, {"side1-melded": "420"})
    press_save(page)
    expect(page.locator("#waiting")).to_contain_text(
        "can't be saved as it is. Still blank: Cards left for Cleo & Dev."
    )


def test_one_who_went_out_alone_is_not_asked_for_cards_left(page):
    begin(page, play(sides=[["Ada"], ["Ben"]]), KNOWN_ROUND_TYPED | {"side0-left": "", "side1-left": ""})
    page.context.set_offline(True)
    press_save(page)
    expect(page.locator("#waiting")).to_contain_text("Still blank: Cards left for Ben.")


def test_a_browser_that_refuses_storage_still_saves(page, game_id):
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
    )
    begin(page, game_id)
    wait_until_the_laptop_has_the_draft(page, game_id)
    page.reload()
    finish(page, game_id)


def test_changes_to_an_earlier_version_survive_a_reload(page, game_id):
    save(game_id, 1, KNOWN_ROUND)
    save(game_id, 1, totals(1, 2))
    page.goto(f"/games/{game_id}/history")
    page.get_by_role("button", name="Bring this version back").tap()
    page.wait_for_url("**/rounds/1")
    Finger(page).count(0, "clean", 4)
    page.reload()
    expect(page.locator("#side0-total")).to_have_text("3,650")
