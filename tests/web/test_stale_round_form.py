"""A round form that was opened before time was called, or before the seats changed."""

import pytest

from scorekeeper.club.meeting.by_hand import swap_seats
from scorekeeper.club.meeting.meetings import tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.play.rounds import undo_save
from tests.meeting import MEMBERS, games, ids, seated
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, TOPEKA, play, save


@pytest.fixture
def meeting(club):
    return seated(8)


def open_form(keeper, meeting):
    game_id = games(meeting)[1]
    return get_game(game_id), keeper.open(f"/games/{game_id}/rounds/1")


def swap(meeting):
    swap_seats(meeting, get_room(meeting).stamp, ["1-0-0", "2-0-0"])


def test_a_round_typed_before_time_was_called_is_saved_and_ends_the_game(keeper, meeting):
    game, form = open_form(keeper, meeting)
    assert form.text_of("#news p:not([hidden])") == []
    save = form.form_with("Save hand", KNOWN_ROUND_TYPED)
    call_time(meeting)
    assert keeper.open(form.url).text_of("#news p:not([hidden])") == ["Time is up: hand 1 is the last."]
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
    assert asked in form.press("Save hand", KNOWN_ROUND_TYPED).text
    assert (form.status, get_game(before.id).record.rounds) == (409, ())
    assert asked in keeper.open(form.url).text
    keeper.press("Save it for these players")
    assert get_game(before.id).score.totals == (3150, 1335)


def test_a_save_that_is_sent_again_after_a_swap_succeeds_again(keeper, meeting):
    game, form = open_form(keeper, meeting)
    save = form.form_with("Save hand", KNOWN_ROUND_TYPED)
    keeper.post(*save)
    swap(meeting)
    assert keeper.post(*save).text_of(".notice.done") == ["Hand 1 is saved."]
    assert len(get_game(game.id).save_ids) == 1


THREE_SIDES = KNOWN_ROUND_TYPED | {"side2-melded": "250", "side2-left": "15"}


@pytest.fixture
def three_then_four(keeper):
    """The form of a table of three, which has since become two pairs."""
    meeting = seated(3)
    three, form = open_form(keeper, meeting)
    tick_only(meeting, [ids()[name] for name in MEMBERS[:4]])
    seat_meeting(meeting, 1, TOPEKA)
    return meeting, three, form


def listed(three):
    return [
        f"{name} {total}" for name, total in zip(three.side_names, ("3,150", "1,335", "235"), strict=True)
    ]


def test_figures_typed_for_other_sides_stay_listed_and_never_fill_the_new_boxes(keeper, three_then_four):
    _, three, form = three_then_four
    form.press("Save hand", THREE_SIDES)
    for again in (lambda: keeper, lambda: keeper.open(form.url), lambda: keeper.press("Save hand")):
        assert again().text_of(".notice .pair.strong") == listed(three)
        assert (keeper.value("side0-melded"), keeper.value("out")) == ("", None)
    assert get_game(three.id).record.rounds == ()
    keeper.press("Save hand", KNOWN_ROUND_TYPED)
    assert get_game(three.id).score.totals == (3150, 1335)


def test_a_draft_typed_for_other_sides_is_kept_whole(keeper, three_then_four):
    _, three, form = three_then_four
    url, fields = form.form_with("Save hand", THREE_SIDES)
    assert keeper.client.post(f"{url}/preview", data=fields).json["figures"]["side2-total"] == "235"
    form.press("Scoreboard", THREE_SIDES)
    assert keeper.open(url).text_of(".notice .pair.strong") == listed(three)


def test_what_is_typed_for_the_new_sides_is_not_mixed_with_the_old_draft(keeper, three_then_four):
    _, three, form = three_then_four
    url = form.url
    form.press("Scoreboard", THREE_SIDES)
    keeper.open(url).press("Scoreboard", {"side1-melded": "500"})
    assert keeper.open(url).text_of(".notice .pair.strong") == listed(three)
    assert (keeper.value("side0-melded"), keeper.value("side1-melded")) == ("", "500")


@pytest.mark.parametrize("button", ["Save hand", "Scoreboard"])
def test_the_figures_come_back_when_the_change_of_seats_is_undone(device, three_then_four, button):
    meeting, three, form = three_then_four
    url = form.url
    form.press(button, THREE_SIDES).open(url)
    device().open(f"/meetings/{meeting}").press("Undo")
    assert f"will count for {' against '.join(three.side_names)}" in form.press("Save hand").text
    # The one who went out has cards left, which only a side of one is asked about.
    form.press("Save it for these players").press("Save anyway")
    game = get_game(three.id)
    assert (game.side_names, game.score.totals) == (three.side_names, (3150, 1335, 235))


def test_a_change_of_seats_is_not_undone_under_a_round_typed_for_the_new_sides(keeper, three_then_four):
    meeting, three, form = three_then_four
    form.open(form.url).press("Scoreboard", KNOWN_ROUND_TYPED)
    assert "has begun to keep score" in keeper.open(f"/meetings/{meeting}").press("Undo that").text
    assert len(get_game(three.id).side_names) == 2


@pytest.mark.parametrize("junk", ["x", "\t" * 500, "players=%09%09&side9-left=x", "players=a&out=7"])
@pytest.mark.parametrize("field", ["players", "earlier"])
def test_nonsense_about_earlier_players_breaks_nothing(keeper, field, junk):
    game_id = play(KNOWN_ROUND)
    url, fields = keeper.open(f"/games/{game_id}/rounds/2").form_with("Save hand", {"side0-melded": "50"})
    fields[field] = junk
    assert keeper.post(f"{url}/preview", fields).status == 200
    assert keeper.post(url, fields).status in (409, 422)
    assert keeper.open(url).status == 200


def test_an_open_form_is_told_why_its_round_is_no_longer_the_next(keeper):
    game_id = play(KNOWN_ROUND)
    url = f"/games/{game_id}/rounds/2?waiting"
    undo_save(game_id, get_game(game_id).last_save.version_id)
    assert keeper.open(url).text_of("#news p:not([hidden])") == ["Hand 1 has to be saved first."]
    save(game_id, 1, KNOWN_ROUND)
    end_game_early(game_id)
    assert keeper.open(url).text_of("#news p:not([hidden])") == ["This game is over."]
