"""A clock that was wrong, and a server whose day is not the club's."""

import datetime

from scorekeeper.club.access import pairing
from scorekeeper.club.meeting.meetings import begin_meeting, open_meeting
from scorekeeper.club.meeting.next_step import next_step
from scorekeeper.club.opening import release_club
from scorekeeper.club.records import clock
from scorekeeper.web.app import create_app
from tests.plain_browser import PlainBrowser

YEAR = datetime.timedelta(days=365)


def test_a_link_made_while_the_clock_was_ahead_is_dead_once_it_is_right(club, monkeypatch):
    ahead = pairing.now() + YEAR
    with monkeypatch.context() as wrong:
        wrong.setattr(pairing, "now", lambda: ahead)
        token = pairing.make_link()
        assert pairing.link_grants(token)
    assert (pairing.link_grants(token), pairing.token_for(pairing.short_code(token))) == (None, None)


def test_a_meeting_dated_next_year_leaves_today_s_to_begin(club):
    begin_meeting(clock.club_today() + YEAR)
    assert next_step().do == "begin"
    begin_meeting()
    assert next_step().do == "wait"


def test_a_hosted_club_s_evening_is_dated_by_the_scorekeeper_s_browser(club, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_URL", "http://localhost")
    monkeypatch.setattr(clock, "now", lambda: datetime.datetime(2026, 1, 14, 2))
    app = create_app(club)

    def browser(zone, role=pairing.Role.SCOREKEEPER):
        device = PlainBrowser(app)
        device.client.set_cookie("time-zone", zone)
        return device.open(f"/pair/{pairing.make_link(role)}")

    browser("Asia/Tokyo", pairing.Role.VIEWER)
    for nonsense in ("undefined", "../x", "America"):
        assert browser(nonsense).status == 200
    keeper = browser("America/Chicago")
    traveling = browser("Europe/Rome")
    assert clock.club_now().hour == 20
    keeper.open("/meetings").press("Begin")
    assert open_meeting().date == datetime.date(2026, 1, 13)
    traveling.open("/meetings").post(
        "/meetings", {"csrf_token": traveling.html.select_one("[name=csrf-token]")["content"]}
    )
    assert clock.club_now().hour == 3
    release_club(app)
