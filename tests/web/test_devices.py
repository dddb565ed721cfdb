import datetime

import pytest
from sqlalchemy import func, select

from scorekeeper.club.access import pairing
from scorekeeper.club.access.devices import all_passes
from scorekeeper.club.access.pairing import Role, lasting_link, make_link
from scorekeeper.club.meeting.meetings import close_meeting, tick
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.club.play.rounds import undo_save
from scorekeeper.store.database import reading
from scorekeeper.store.models import Link
from scorekeeper.web.pages import pairing as pairing_page
from tests.meeting import MEMBERS, games, ids, play_rounds, seated
from tests.plain_browser import PlainBrowser
from tests.table import KNOWN_ROUND_TYPED, TOPEKA


def keeps(browser, *game_ids):
    """Those of the games whose round form the device may open."""
    return [game for game in game_ids if browser.client.get(f"/games/{game}/rounds/1").status_code != 403]


def scan(app, token):
    return PlainBrowser(app).open(f"/pair/{token}")


def test_a_table_s_phone_keeps_its_own_game_until_the_meeting_closes(app):
    meeting = seated(8)
    one, two = games(meeting).values()
    phone = scan(app, card := lasting_link(Role.TABLE, two))
    assert (phone.url, keeps(phone, one, two)) == (f"/games/{two}", [two])
    close_meeting(meeting)
    assert (keeps(phone, one, two), phone.open("/leaderboard").status, scan(app, card).status) == (
        [],
        200,
        403,
    )
    close_meeting(meeting, closed=False)
    assert keeps(phone, one, two) == [two]


def test_a_phone_moves_to_its_table_s_second_game_only_when_the_first_is_over(app):
    meeting = seated(8)
    first = games(meeting)
    phone = scan(app, card := lasting_link(Role.TABLE, first[1]))
    seat_meeting(meeting, 2, TOPEKA)
    every_game = (*first.values(), *games(meeting).values())
    play_rounds(games(meeting)[1], 1)
    assert keeps(phone, *every_game) == keeps(scan(app, card), *every_game) == [first[1]]
    play_rounds(first[1])
    assert keeps(phone, *every_game) == keeps(scan(app, card), *every_game) == [games(meeting)[1]]
    assert "This game is over" in phone.open(f"/games/{first[1]}/rounds/4").text
    assert "Scan the code on table 2's card" in phone.open(f"/games/{first[2]}/rounds/1").text
    undo_save(first[1], get_game(first[1]).last_save.version_id)
    assert phone.open("/").url == f"/games/{games(meeting)[1]}"


def test_switching_off_a_table_s_card_switches_off_all_its_cards(app, keeper):
    meeting = seated(8)
    cards = [lasting_link(Role.TABLE, game) for game in games(meeting).values()]
    seat_meeting(meeting, 2, TOPEKA)
    phone = scan(app, second := lasting_link(Role.TABLE, games(meeting)[1]))
    (link,) = (link for link in all_passes().links if link.table.startswith("table 1"))
    keeper.open(f"/devices/links/{link.id}").press("Switch off the link")
    assert [scan(app, card).status for card in (*cards, second)] == [403, 200, 403]
    assert phone.open("/").text_of("h1") == ["This device is not connected any more"]
    assert "table's card" in phone.text
    assert "Connect a tablet" not in " ".join(phone.text_of("main > p"))


def test_a_card_still_works_after_its_table_was_taken_away_and_set_up_again(app):
    meeting = seated(8)
    card = lasting_link(Role.TABLE, games(meeting)[2])
    for here in (False, True):
        tick(meeting, {ids()[name]: here for name in MEMBERS[4:8]})
        seat_meeting(meeting, 1, TOPEKA)
    assert keeps(scan(app, card), *games(meeting).values()) == [games(meeting)[2]]


def test_a_named_phone_that_scans_another_card_is_the_same_device_at_that_table(app, keeper):
    one, two = games(seated(8)).values()
    phone = scan(app, lasting_link(Role.TABLE, one))
    keeper.open("/devices").follow("Keeps score for table 1 on")
    keeper.open(f"/devices/{all_passes().devices[0].id}").press("Save the name", {"name": " "})
    assert keeper.status == 422
    keeper.press("Save the name", {"name": "Ada's phone"})
    phone.open(f"/pair/{lasting_link(Role.TABLE, two)}").follow("Enter hand 1").press(
        "Save hand", KNOWN_ROUND_TYPED
    )
    assert (keeps(phone, one, two), len(all_passes().devices)) == ([two], 2)
    assert game_history(two)[0].device == "Ada's phone"


def test_a_disconnected_device_is_shut_out_at_once(keeper, device):
    tablet = device()
    keeper.open(f"/devices/{all_passes().devices[0].id}").press("Disconnect it")
    assert (tablet.open("/").status, keeper.status) == (403, 200)


@pytest.mark.parametrize(("too", "status"), [("1", 403), (None, 200)])
def test_revoking_a_link_offers_its_devices_too(app, keeper, too, status):
    viewer = scan(app, token := lasting_link(Role.VIEWER))
    keeper.open("/devices").follow("Viewer link").press("Save the name", {"name": "Newsletter"})
    keeper.follow("Newsletter").press("Switch off the link", {"devices": too})
    assert (viewer.open("/").status, scan(app, token).status) == (status, 403)
    assert "Newsletter" not in keeper.text
    assert scan(app, lasting_link(Role.VIEWER)).status == 200


@pytest.mark.parametrize(
    ("card", "button"), [("This device", "Disconnect it"), ("Tablet code", "Switch off the link")]
)
def test_the_last_scorekeeper_is_warned_before_being_shut_out(keeper, card, button):
    assert (
        "No other device could then run the club" in keeper.open("/devices").follow(card).press(button).text
    )
    assert (len(all_passes().devices), len(all_passes().links)) == (1, 1)
    assert "not connected" in keeper.press("Yes, disconnect this device").text


def test_the_tv_s_link_pairs_a_viewer_and_opens_the_display(app, keeper):
    app.config["LISTENS_ON"] = "192.168.1.20"
    (link,) = keeper.open("/devices/viewer-link").text_of("#tv-link")
    tv = PlainBrowser(app).open(link.removeprefix("http://192.168.1.20:80"))
    assert (tv.url, tv.status, tv.open("/devices").status) == ("/display", 200, 403)


def test_twenty_wrong_links_stop_one_address_for_five_minutes(app, keeper, monkeypatch):
    def attempt(token, address="192.168.1.30"):
        return app.test_client().get(f"/pair/{token}", environ_base={"REMOTE_ADDR": address})

    good = make_link(Role.VIEWER)
    assert {attempt(good).status_code for _ in range(21)} == {302}
    assert {attempt(f"wrong{n % 19}").status_code for n in range(25)} == {403}
    assert attempt("twentieth").status_code == 403
    refused = attempt(good)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "300")
    assert "Wait 5 minutes" in refused.text
    assert attempt(good, "192.168.1.31").status_code == 302
    later = pairing_page.monotonic() + 301
    monkeypatch.setattr(pairing_page, "monotonic", lambda: later)
    assert attempt(good).status_code == 302


def test_spent_links_do_not_pile_up_and_their_devices_stay(app, keeper, monkeypatch):
    meeting = seated(4)
    lasting_link(Role.TABLE, games(meeting)[1])
    viewers = lasting_link(Role.VIEWER)
    later = pairing.now() + datetime.timedelta(days=8)
    monkeypatch.setattr(pairing, "now", lambda: later)

    def roles_after_a_new_link():
        make_link()
        with reading() as session:
            return dict(session.execute(select(Link.role, func.count()).group_by(Link.role)).all())

    assert roles_after_a_new_link() == {"scorekeeper": 1, "table": 1, "viewer": 1}
    close_meeting(meeting)
    assert roles_after_a_new_link() == {"scorekeeper": 2, "viewer": 1}
    assert (keeper.open("/devices").status, scan(app, viewers).status) == (200, 200)
