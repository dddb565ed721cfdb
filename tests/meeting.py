"""A made-up club's meeting."""

import datetime
from types import SimpleNamespace

from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.records.clock import note_time_zone
from scorekeeper.store import models
from tests.table import TOPEKA, save, totals

MEMBERS = [
    *("Ada Lindqvist", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Edna Brandt", "Frank Ruiz", "Gus Thompson"),
    *("Hazel Kim", "Ida Mae Washington", "Jim Novak", "Kay Olson", "Lou Garcia", "Margaret Featherstone"),
    *("Ned Cole", "Opal Diaz", "Pete Young", "Ruth Ann Schneider", "Sal Romano", "Tess Walker", "Vern Hill"),
]


def ids():
    return {player.name: player.id for player in all_players()}


def seated(people, rules=TOPEKA, date=None, members=MEMBERS):
    """The id of a meeting at which the first of the members have been seated."""
    add_players(members)
    meeting_id, known = begin_meeting(date), ids()
    tick_only(meeting_id, [known[name] for name in members[:people]])
    seat_meeting(meeting_id, 1, rules)
    return meeting_id


def seats(meeting_id):
    """The names by side, by table number."""
    return {table.number: table.names for table in get_room(meeting_id).tables}


def games(meeting_id):
    """Game ids by table number."""
    return {table.number: table.game.id for table in get_room(meeting_id).tables}


def play_rounds(game_id, rounds=4, points=(500, 300)):
    for number in range(1, rounds + 1):
        save(game_id, number, totals(*points))


def wall_clock(monkeypatch):
    """Stops the clock at 1 pm in a Chicago hall, six hours behind UTC. Gives a function that sets it."""
    shown = []

    def now(zone):
        # Changes are told apart by their times.
        shown[0] += datetime.timedelta(microseconds=1)
        return shown[0].replace(tzinfo=zone)

    def set_to(time, day=13):
        shown[:] = [datetime.datetime.fromisoformat(f"2026-01-{day} {time}") + datetime.timedelta(hours=6)]

    set_to("13:00")
    note_time_zone("America/Chicago", replace=True)
    monkeypatch.setattr(
        models, "datetime", SimpleNamespace(datetime=SimpleNamespace(now=now), UTC=datetime.UTC)
    )
    return set_to
