"""The room display for a TV: today's tables and the standings. What does not fit takes turns."""

import math
from collections.abc import Sequence
from time import time

from flask import make_response, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.club.meeting.meetings import open_meeting
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.records.settings import club_settings
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.league.ranking import MEASURES
from scorekeeper.web.access import device_token, keep_paired
from scorekeeper.web.replies import plain_text

SECONDS_A_TURN = 12
_TABLES_AT_ONCE = 6
_STANDINGS_AT_ONCE = 12


def _showing(items: Sequence[object], most: int, turn: int) -> dict[str, object]:
    """The pages are of even length, so that none holds one line alone."""
    pages = max(1, math.ceil(len(items) / most))
    size, page = math.ceil(len(items) / pages), turn % pages
    return {"shown": items[page * size : (page + 1) * size], "page": page + 1, "pages": pages}


def _turn() -> int:
    return int(time() // SECONDS_A_TURN)


def show() -> ResponseReturnValue:
    turn, settings, meeting = _turn(), club_settings(), open_meeting()
    room = get_room(meeting.id) if meeting else None
    season = room.season if room else current_season()
    board = leaderboard(season, teams=season.as_teams, quick=True)
    html = render_template(
        "pages/display.html",
        revision=f"{settings.revision}:{turn}",
        club_name=settings.club_name,
        seconds=SECONDS_A_TURN,
        room=room,
        board=board,
        ranked_by=MEASURES[board.ranking.rank_by[0]],
        tables=_showing(room.tables if room else (), _TABLES_AT_ONCE, turn),
        standings=_showing(board.standings, _STANDINGS_AT_ONCE, turn),
    )
    return keep_paired(make_response(html), device_token())


def revision() -> ResponseReturnValue:
    return plain_text(f"{club_settings().revision}:{_turn()}")
