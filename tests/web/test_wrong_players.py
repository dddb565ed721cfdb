import pytest

from scorekeeper.club.meeting.by_hand import put_in_substitute
from scorekeeper.club.meeting.room import get_room, substitutes
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import corrections_to_game, game_history, get_game
from scorekeeper.club.play.games import correct_players
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.standings import leaderboard
from tests.meeting import MEMBERS, games, ids, play_rounds, seated, seats
from tests.table import play, totals


@pytest.fixture
def game(club):
    return play(*[totals(500, 100)] * 4)


def change(keeper, game_id, typed):
    return keeper.open(f"/games/{game_id}").follow("Change the players").press("Save the players", typed)


def test_the_game_counts_for_the_right_player_and_the_sheet_owns_up(keeper, game):
    leaderboard(current_season())
    assert change(keeper, game, {"sides-0-1": "Gus"}).text_of("h1") == ["Ada & Gus win"]
    board = {line.player: line.total for line in leaderboard(current_season()).standings}
    assert board == {"Ada": 2000, "Gus": 2000, "Cleo": 400, "Dev": 400}
    assert "from Ada & Ben against Cleo & Dev to Ada & Gus against" in game_history(game)[0].summary
    assert corrections_to_game(game).game_ids == {game}


def test_sent_twice_it_is_one_change(keeper, game):
    before = len(game_history(game))
    for _ in range(2):
        change(keeper, game, {"sides-0-1": "Cleo", "sides-1-0": "ben"})
    assert get_game(game).side_names == ("Ada & Cleo", "Ben & Dev")
    assert len(game_history(game)) == before + 1


@pytest.mark.parametrize(
    ("typed", "said"),
    [("Dev", "Dev is on two sides"), ("", "a name for every seat"), ("Hazle", "same person as Hazel?")],
)
def test_a_doubtful_name_changes_nothing_and_is_kept(keeper, game, typed, said):
    add_players(["Hazel"])
    change(keeper, game, {"sides-0-0": "Zoe", "sides-0-1": typed})
    assert said in keeper.text
    assert (keeper.value("sides-0-0"), keeper.value("sides-0-1")) == ("Zoe", typed)
    assert (get_game(game).side_names[0], len(all_players())) == ("Ada & Ben", 5)


def test_a_meetings_attendance_follows(keeper):
    meeting = seated(4)
    play_rounds(games(meeting)[1])
    wrong = seats(meeting)[1][0][0]
    change(keeper, games(meeting)[1], {"sides-0-0": MEMBERS[9]})
    assert set(get_room(meeting).present) == {ids()[name] for name in {*MEMBERS[:4], MEMBERS[9]} - {wrong}}


def test_two_names_on_the_wrong_tables_can_change_places_once_the_games_are_over(keeper):
    meeting = seated(8)
    tables, one, other = games(meeting), seats(meeting)[1][0][0], seats(meeting)[2][0][0]
    assert "is playing at table 2" in change(keeper, tables[1], {"sides-0-0": other}).text
    for game_id in tables.values():
        play_rounds(game_id)
    assert f"{other} is also in the game at table 2" in change(keeper, tables[1], {"sides-0-0": other}).text
    assert "is also in" not in change(keeper, tables[2], {"sides-0-0": one}).text
    assert (seats(meeting)[1][0][0], seats(meeting)[2][0][0]) == (other, one)
    assert len(get_room(meeting).present) == 8


def test_a_substitute_takes_no_second_seat(keeper):
    meeting = seated(4)
    play_rounds(games(meeting)[1], 1)
    put_in_substitute(meeting, get_room(meeting).stamp, "1-0-0", ids()[MEMBERS[9]], credit_substitute=False)
    assert "shared a seat in this game" in change(keeper, games(meeting)[1], {"sides-1-0": MEMBERS[9]}).text


@pytest.mark.parametrize("rounds_before", [0, 1])
def test_naming_the_substitute_in_the_shared_seat_gives_them_the_game(keeper, rounds_before):
    meeting = seated(4)
    game_id, member, substitute = games(meeting)[1], seats(meeting)[1][0][0], MEMBERS[9]
    play_rounds(game_id, rounds_before)
    put_in_substitute(meeting, get_room(meeting).stamp, "1-0-0", ids()[substitute], credit_substitute=False)
    change(keeper, game_id, {"sides-0-0": substitute})
    assert get_game(game_id).record.sides[0][0] == seats(meeting)[1][0][0] == substitute
    said = f"{substitute} came in for {member} in hand 2. The game counts for {substitute}."
    assert substitutes(game_id) == (said,) * rounds_before


def test_a_form_opened_earlier_does_not_silently_take_back_a_change(keeper, game):
    keeper.open(f"/games/{game}/players")
    correct_players(game, [["Ada", "Gus"], ["Cleo", "Dev"]])
    keeper.press("Save the players", {"sides-1-1": "Zoe"})
    assert "the players became Ada & Gus against Cleo & Dev" in keeper.text
    assert get_game(game).side_names == ("Ada & Gus", "Cleo & Dev")
    keeper.press("Save the players", {"sides-0-1": "Gus"})
    assert get_game(game).side_names == ("Ada & Gus", "Cleo & Zoe")
