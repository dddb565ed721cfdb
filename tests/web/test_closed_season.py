"""A closed season is locked against every kind of change."""

from dataclasses import replace
from datetime import date
from functools import partial
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
from sqlalchemy import select

from scorekeeper.club.meeting import by_hand, meetings, seating, time_up
from scorekeeper.club.meeting.meetings import begin_meeting, close_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import get_game, season_games
from scorekeeper.club.play.games import (
    bin_game,
    correct_players,
    correct_totals,
    end_game_early,
    move_game,
    start_game,
    stop_game_after,
)
from scorekeeper.club.play.rounds import undo_save
from scorekeeper.club.season.seasons import close_season, reopen_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading
from scorekeeper.store.models import Attendance, Game, Meeting, RoundVersion, Season, Seat, Side
from tests.table import PAIRS, TOPEKA, play, save, totals

DAY = date(2026, 1, 13)


def old_result(*names):
    return GameRecord(TOPEKA, tuple((name,) for name in names), totals=(900, 100), date=DAY)


def id_of(name):
    return next(player.id for player in all_players() if player.name == name)


def stored():
    with reading() as session:
        tables = (Season, Meeting, Attendance, Game, Side, Seat, RoundVersion)
        return [sorted(map(repr, session.execute(select(table.__table__)))) for table in tables]


@pytest.fixture
def winter(club):
    season = save_season(None, "Winter", Ranking(), current=True)
    spring = save_season(None, "Spring", Ranking(), current=False)
    import_games([[old_result("Jon", "Ben"), old_result("John", "Ben")]], "Winter")
    result, binned = season_games(season)[0].id, play()
    bin_game(binned)
    return SimpleNamespace(
        id=season,
        spring=spring,
        result=result,
        binned=binned,
        playing=play(totals(500, 100), date=DAY),
        elsewhere=play(season_id=spring),
    )


def actions(winter):
    playing = winter.playing
    return {
        "start a game": lambda: start_game(PAIRS, TOPEKA, season_id=winter.id),
        "save a round": lambda: save(playing, 2, totals(100, 200)),
        "correct a round": lambda: save(playing, 1, totals(600, 100)),
        "undo a save": lambda: undo_save(playing, get_game(playing).last_save.version_id),
        "call time": lambda: stop_game_after(playing, 3),
        "end early": lambda: end_game_early(playing),
        "correct totals": lambda: correct_totals(winter.result, (100, 900)),
        "correct players": lambda: correct_players(playing, PAIRS[::-1]),
        "bin": lambda: bin_game(winter.result),
        "take out of the bin": lambda: bin_game(winter.binned, binned=False),
        "import": lambda: import_games([[replace(old_result("Ada", "Dev"), totals=(950, 50))]], "Winter"),
        "rank another way": lambda: save_season(winter.id, "Winter", Ranking(("wins",)), current=False),
        "change a date": lambda: move_game(playing, winter.id, date(2026, 2, 10)),
        "move out": lambda: move_game(playing, winter.spring, DAY),
        "move in": lambda: move_game(winter.elsewhere, winter.id, DAY),
    }


def test_a_closed_season_refuses_every_action_until_it_is_reopened(winter):
    close_season(winter.id)
    before = stored()
    for name, action in actions(winter).items():
        with pytest.raises(Refused, match="is closed"):
            action()
        assert stored() == before, name
    reopen_season(winter.id)
    for action in actions(winter).values():
        action()


def test_a_closed_season_refuses_every_action_of_a_meeting(winter):
    meeting, ada = begin_meeting(DAY), id_of("Ada")
    meetings.tick_only(meeting, [id_of(name) for name in ("Ada", "Ben", "Cleo", "Dev")])
    seating.seat_meeting(meeting, 1, TOPEKA)
    close_season(winter.id)
    before = stored()
    for action, *arguments in (
        (close_meeting,),
        (meetings.tick, {ada: False}),
        (meetings.arrival, "Gus"),
        (seating.seat_meeting, 2, TOPEKA),
        (seating.take_offer, ada, "offer", "stamp"),
        (seating.leave_before_play, ada, "stamp"),
        (by_hand.swap_seats, ["one", "other"], "stamp"),
        (partial(by_hand.put_in_substitute, credit_substitute=True), "seat", ada, "stamp"),
        (by_hand.give_credit, "seat", ada, "stamp"),
        (meetings.redate_meeting, date(2026, 2, 10)),
        (time_up.call_time,),
        (time_up.take_back_time,),
    ):
        with pytest.raises(Refused, match='"Winter" is closed'):
            action(meeting, *arguments)
    assert stored() == before


def buttons_about(keeper, ids, urls):
    """What each button would post, on every page that can be reached by addresses with one of these ids."""
    seen, posts = set(urls), {}
    while urls:
        page = keeper.open(f"{urls.pop()}?browser")
        for link in page.html.select("a[href]"):
            path = urlsplit(urljoin(page.url, link["href"])).path
            if path not in seen and any(one in path for one in ids):
                seen.add(path)
                urls.append(path)
        for form in page.html.select("main form[method=post]"):
            boxes = form.select("input[name]:not([type=radio], [type=checkbox]), input[checked]")
            fields = {box["name"]: box.get("value", "") for box in boxes}
            for button in form.select("button:not([type=button])"):
                url = urljoin(page.url, button.get("formaction") or form.get("action", ""))
                pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
                if any(one in url for one in ids):
                    posts[url, button.text] = fields | pressed
    return [(url, fields) for (url, _), fields in posts.items()]


def test_no_button_on_a_page_left_open_changes_a_season_that_has_since_closed(winter, keeper):
    games = [winter.playing, winter.result, winter.binned]
    meeting = begin_meeting(DAY)
    starts = [f"/seasons/{winter.id}/settings", f"/meetings/{meeting}", *(f"/games/{game}" for game in games)]
    posts = buttons_about(keeper, [winter.id, meeting, *games], starts)
    close_season(winter.id)
    before, refused = stored(), 0
    for url, fields in posts:
        # These two start a game in the current season, and answer questions about one.
        if "/rematch" not in url and "/ask/" not in url:
            refused += "is closed" in keeper.post(url, fields).text
            assert stored() == before, url
    assert refused >= 5
