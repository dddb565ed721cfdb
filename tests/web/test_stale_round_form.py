"""A round form that was opened before time was called, or before the seats changed."""

import pytest

from scorekeeper.club.meeting.check_in import tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seat_changes import swap_seats
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.play.game_views import get_game
from tests.meeting import MEMBERS, games, ids, seated
from tests.table import KNOWN_ROUND_TYPED, TOPEKA


@pytest.fixture
def meeting(club):
    return seated(8)


def open_form(keeper, meeting):
    game_id = games(meeting)[1]
    return get_game(game_id), keeper.open(f"/games/{game_id}/rounds/1")


def swap(meeting):
    swap_seats(meeting, ["1-0-0", "2-0-0"], get_room(meeting).stamp)


def test_a_round_typed_before_time_was_called_is_saved_and_ends_the_game(keeper, meeting):
    game, form = open_form(keeper, meeting)
    assert form.text_of("#news p:not([hidden])") == []
    save = form.form_with("Save round", KNOWN_ROUND_TYPED)
    call_time(meeting)
    assert keeper.open(form.url).text_of("#news p:not([hidden])") == ["Time is up: round 1 is the last."]
    keeper.post(*save)
    score = get_game(game.id).score
    assert (score.totals, score.ended_early) == ((3150, 1335), True)


def test_a_round_typed_for_other_players_is_kept_and_shown_under_the_new_names_before_it_counts(
    keeper, meeting
):
    before, form = open_form(keeper, meeting)
    swap(meeting)
    was, now = (" against ".join(game.side_names) for game in (before, get_game(before.id)))
    asked = f"typed for {was}. It will count for {now}"
    assert asked in form.press("Save round", KNOWN_ROUND_TYPED).text
    assert (form.status, get_game(before.id).record.rounds) == (409, ())
    assert asked in keeper.open(form.url).text
    keeper.press("Save round")
    assert get_game(before.id).score.totals == (3150, 1335)


def test_a_save_that_is_sent_again_after_a_swap_succeeds_again(keeper, meeting):
    game, form = open_form(keeper, meeting)
    save = form.form_with("Save round", KNOWN_ROUND_TYPED)
    keeper.post(*save)
    swap(meeting)
    assert "Round 1 is" in keeper.post(*save).text_of(".notice.done")[0]
    assert len(get_game(game.id).save_ids) == 1


def test_the_figures_of_a_side_that_has_gone_are_shown_and_nothing_is_saved_without_them(keeper):
    meeting = seated(3)
    three, form = open_form(keeper, meeting)
    tick_only(meeting, [ids()[name] for name in MEMBERS[:4]])
    seat_meeting(meeting, 1, TOPEKA)
    form.press("Save round", KNOWN_ROUND_TYPED | {"side2-melded": "250", "side2-left": "15"})
    assert form.text_of("#notice .pair.strong")[2] == f"{three.side_names[2]} 235"
    assert get_game(three.id).record.rounds == ()
