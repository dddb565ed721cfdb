"""A made-up club's meeting."""

from scorekeeper.club.meeting.check_in import tick_only
from scorekeeper.club.meeting.meetings import begin_meeting
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players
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
