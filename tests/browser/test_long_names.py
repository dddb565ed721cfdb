"""An ordinary name is never broken, and an absurdly long one never widens a page."""

import datetime

from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import unfinished_games
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.records.seasons import current_season
from tests.browser.screens import NARROWEST, PHONE, TABLETS, resize, word_faults
from tests.table import TOPEKA, play, totals

SIDES = [["Harriet Montgomery", "Wilhelmina"], ["Christopher Abernathy", "Long" + "o" * 70]]


def test_no_page_that_shows_names_breaks_one_or_scrolls_sideways(club, page):
    for day, scores in ((3, totals(10_900, 7000)), (10, totals(200, 16_000))):
        end_game_early(play(scores, sides=SIDES, date=datetime.date(2026, 3, day)))
    meeting, players = begin_meeting(datetime.date.today()), [player.id for player in all_players()]
    tick_only(meeting, players)
    faults = faults_of(page, f"/meetings/{meeting}/check-in")
    seat_meeting(meeting, 1, TOPEKA)
    season, game = f"/seasons/{current_season().id}", f"/games/{unfinished_games(1)[0].id}"
    parts = ("", "/results/2026-03-10", "/race", "/honors", "/settings", "/games", f"/players/{players[1]}")
    others = ("/", "/display", "/roster", "/games/new", game, f"{game}/rounds/1", f"/meetings/{meeting}")
    for path in (*(season + part for part in parts), *others, f"/meetings/{meeting}/swap"):
        faults += faults_of(page, path)
    assert faults == [], "\n".join(faults)


def faults_of(page, path):
    assert page.goto(path).ok, path
    page.evaluate("document.fonts.ready")
    faults = []
    for size in (*TABLETS[2:], PHONE, NARROWEST):
        resize(page, size)
        faults += [f"{path} {size} {fault}" for fault in word_faults(page)]
    return faults
