import pytest

from scorekeeper.club.meeting.meetings import begin_meeting, tick
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.people.roster_changes import add_players
from tests.meeting import MEMBERS, games, ids, play_rounds, seated, seats
from tests.table import PACHUNKA

A, B, C, D, E, F, G, H, *_ = MEMBERS


@pytest.fixture
def meeting(keeper):
    add_players(MEMBERS)
    keeper.open(f"/meetings/{begin_meeting()}/check-in").press("We're already seated", {"rules": "topeka"})
    return begin_meeting()


def touch(page, *labels):
    for label in labels:
        page.press(label)
    return page


@pytest.mark.parametrize(
    ("touches", "sides"),
    [
        ((C, A, B), [[C], [A], [B]]),
        ((D, A, C, B), [[D, A], [C, B]]),
        ((A, B, C, D, E), [[A], [B], [C], [D], [E]]),
        ((A, B, C, D, E, "Two against three"), [[A, B], [C, D, E]]),
        ((A, B, C, D, E, F), [[A, B], [C, D], [E, F]]),
        ((A, B, C, D, E, F, "Two sides of three"), [[A, B, C], [D, E, F]]),
        ((A, B, C, D, "Changing partners", E, F), [[A, B], [C, D], [E, F]]),
    ],
)
def test_a_table_sits_in_the_order_touched(keeper, meeting, touches, sides):
    touch(keeper, *touches, "Start")
    assert (seats(meeting), get_room(meeting).tables[0].game.record.partners) == ({1: sides}, None)


def test_a_touch_checks_in_and_taking_it_back_leaves_things_as_they_were(keeper, meeting):
    tick(meeting, {ids()[A]: True})
    twice = touch(keeper, A, B).form_with(C)
    keeper.post(*twice).post(*twice)
    assert get_room(meeting).present == {ids()[name] for name in (A, B, C)}
    touch(keeper, A, C)
    assert get_room(meeting).present == {ids()[name] for name in (A, B)}
    assert "Table 1 has too few" in keeper.press("Start").text
    keeper.press("Add to the table", {"name": "Hazel"})
    assert "Is this Hazel Kim?" in keeper.text
    keeper.press(H).press("Add to the table", {"name": "Zoe <b>"}).press("Start")
    assert (seats(meeting), "Hazel" in ids()) == ({1: [[B], [H], ["Zoe <b>"]]}, False)


def test_a_second_send_seats_once_and_a_second_tab_or_an_undo_loses_nothing(keeper, meeting):
    address = touch(keeper, A, B, "Next table", C, D).url
    early = keeper.form_with("Start")
    start = keeper.open(address).press(E).form_with("Start")
    assert "changed in another place" in keeper.post(*early).text
    assert "Seated 5 people at 2 tables." in keeper.post(*start).post(*start).text
    keeper.open(address).press("Start").press("Undo that")
    assert seats(meeting) == {}
    keeper.open(address).press("Start")
    assert seats(meeting) == {1: [[A], [B]], 2: [[C], [D], [E]]}
    play_rounds(games(meeting)[1], 1)
    assert keeper.open(address).url == f"/meetings/{meeting}"


def test_the_rules_are_those_chosen_at_check_in(keeper, meeting):
    keeper.follow("Back to check-in").press("We're already seated", {"rules": "pachunka"})
    touch(keeper, A, B, C, D, "Start")
    assert get_room(meeting).tables[0].game.rules == PACHUNKA


def test_a_second_game_leaves_a_slow_table_its_number(keeper):
    meeting = seated(8)
    slow, (one, other) = seats(meeting).values()
    play_rounds(games(meeting)[1], 1)
    play_rounds(games(meeting)[2])
    keeper.open(f"/meetings/{meeting}").follow("Seat another game").press("We're already seated")
    assert "Table 1 has not finished" in touch(keeper, *one, "Start").text
    touch(keeper, *one, "Skip this table", one[0], other[0], one[1], other[1], "Start")
    assert seats(meeting) == {1: slow, 2: [[one[0], other[0]], [one[1], other[1]]]}
