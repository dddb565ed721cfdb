import datetime
import time

import pytest

from scorekeeper.club.access import pairing
from scorekeeper.club.opening import release_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.web.app import create_app
from tests.plain_browser import PlainBrowser
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, play


def test_being_on_the_same_computer_lets_nobody_in(app):
    stranger = PlainBrowser(app).open(f"/games/{play()}")
    assert stranger.status == 403
    assert "Ada" not in stranger.text


@pytest.mark.parametrize(("minutes", "status"), [(14, 200), (16, 403)])
def test_a_scorekeeper_s_link_is_good_for_fifteen_minutes(app, monkeypatch, minutes, status):
    token, later = pairing.make_link(), pairing.now() + datetime.timedelta(minutes=minutes)
    monkeypatch.setattr(pairing, "now", lambda: later)
    assert PlainBrowser(app).open(f"/pair/{token}").status == status


def test_a_device_and_its_open_form_outlive_a_restart_a_lost_session_and_a_week(keeper, club, monkeypatch):
    game_id = play()
    url, fields = keeper.open(f"/games/{game_id}/rounds/1").form_with("Save hand", KNOWN_ROUND_TYPED)
    restarted = create_app(club)
    keeper.client.application = restarted
    keeper.client.delete_cookie(restarted.config["SESSION_COOKIE_NAME"])
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    keeper.post(url, fields)
    release_club(restarted)
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_another_device_s_token_saves_nothing_but_what_was_typed_is_kept(keeper, device):
    game_id = play()
    url, fields = device().open(f"/games/{game_id}/rounds/1").form_with("Save hand", KNOWN_ROUND_TYPED)
    assert keeper.post(url, fields).status == 400
    assert get_game(game_id).record.rounds == ()
    keeper.press("Send it again")
    assert get_game(game_id).record.rounds == (KNOWN_ROUND,)


def test_a_form_from_another_site_is_not_offered_for_sending_again(keeper):
    response = keeper.client.post(
        f"/games/{play()}/bin", data={"x": "1"}, headers={"Origin": "http://other.test"}
    )
    assert response.status_code == 400
    assert "Send it again" not in response.text


def test_pages_allow_nothing_but_the_app_s_own_files(keeper):
    policy = keeper.open("/").response.headers["Content-Security-Policy"]
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'"}


@pytest.mark.parametrize(
    "referrer", ["http://other.test/x", "http://localhost//other.test", "http://localhost/\\x"]
)
def test_going_back_never_leaves_the_app(keeper, referrer):
    url, fields = keeper.open("/more").form_with("Larger text")
    assert keeper.client.post(url, data=fields, headers={"Referer": referrer}).location == "/"


def test_larger_text_is_this_device_s_own_choice(keeper, device):
    assert keeper.open("/more").press("Larger text").html.html["class"] == ["large"]
    assert keeper.url == "/more"
    assert not device().html.html.has_attr("class")
    assert not keeper.press("Smaller text").html.html.has_attr("class")


def test_the_home_screen_icon_opens_the_ordinary_browser(keeper):
    with keeper.client.get(keeper.html.select_one("link[rel=manifest]")["href"]) as manifest:
        assert manifest.json["display"] == "browser"
    with keeper.client.get(keeper.html.select_one("link[rel=apple-touch-icon]")["href"]) as icon:
        assert icon.mimetype == "image/png"
    assert keeper.html.select("meta[name$=web-app-capable]") == []
