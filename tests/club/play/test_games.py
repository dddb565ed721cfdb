import datetime
from contextlib import suppress
from fractions import Fraction

import pytest

from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import active_names
from scorekeeper.club.play.game_views import corrections_where, get_game, unfinished_games
from scorekeeper.club.play.games import bin_game, end_game_early, start_game, start_rematch, stop_game_after
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.seasons import close_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing
from tests.table import KNOWN_ROUND, PACHUNKA, PAIRS, TOPEKA, play, save, totals

pytestmark = pytest.mark.usefixtures("club")


def test_a_game_needs_nothing_but_names_and_rules():
    game = get_game(start_game(PAIRS, TOPEKA))
    assert (game.season_id, game.date, game.next_round) == (current_season().id, datetime.date.today(), 1)


def test_a_name_is_one_player_in_any_letter_case_or_spacing():
    start_game([["Mary Ann"], ["Zoë O'Brien"]], TOPEKA)
    game = get_game(start_game([["  MARY  ann"], ["zoe\u0308 o’brien"]], TOPEKA))
    assert game.side_names == ("Mary Ann", "Zoë O'Brien")
    assert active_names() == ["Mary Ann", "Zoë O'Brien"]


def test_a_refused_game_adds_no_player():
    with pytest.raises(Refused, match="on two sides") as refusal:
        start_game([["Ada", "Ben"], ["Cleo", "ada"]], TOPEKA)
    assert (refusal.value.path, active_names()) == ((1, 1), [])


def test_the_same_start_sent_twice_is_one_game_but_other_names_are_another():
    assert [start_game(PAIRS, TOPEKA, game_id="form-one") for _ in range(2)] == ["form-one"] * 2
    for _ in range(2):
        assert start_game([["Gus"], ["Ida"]], TOPEKA, game_id="form-one") != "form-one"
    assert len(unfinished_games(10)) == 2


def test_a_game_ended_early_counts_and_can_be_played_on():
    game_id = play(totals(100, 200))
    end_game_early(game_id)
    assert [line.player for line in leaderboard(current_season()).standings if line.wins] == ["Cleo", "Dev"]
    stop_game_after(game_id, None)
    assert (get_game(game_id).next_round, leaderboard(current_season()).standings) == (2, [])


def test_a_game_with_no_score_never_counts():
    game_id = play()
    end_game_early(game_id)
    assert (get_game(game_id).binned, leaderboard(current_season()).standings) == (True, [])


@pytest.mark.parametrize("sides", [3, 7, 8])
def test_a_shared_win_is_stored_exactly(sides):
    end_game_early(play(totals(*[50] * sides), sides=[[f"Player {n}"] for n in range(sides)]))
    assert [line.wins for line in leaderboard(current_season()).standings] == [Fraction(1, sides)] * sides


def test_a_rematch_pressed_twice_is_one_game_under_the_same_rules():
    game_id = play(*[totals(1, 2)] * 4, rules=PACHUNKA)
    assert start_rematch(game_id) == start_rematch(game_id)
    (rematch,) = unfinished_games(10)
    assert (rematch.side_names, rematch.rules) == (("Ada & Ben", "Cleo & Dev"), PACHUNKA)


def test_swapping_partners_twice_gives_everyone_each_partner():
    games = [play()]
    for _ in range(2):
        games.append(start_rematch(games[-1], swap_partners=True))
    assert [get_game(game_id).side_names[0] for game_id in games] == ["Ada & Ben", "Ada & Cleo", "Ada & Dev"]


def test_a_binned_game_counts_as_corrected_even_after_its_season_is_closed():
    games = [play(*[totals(500, 300)] * 4) for _ in range(2)]
    for game_id in games:
        bin_game(game_id)
    bin_game(games[1], binned=False)
    close_season(current_season().id)
    assert corrections_where().game_ids == {games[0]}


def test_a_game_that_was_looked_at_is_read_afresh_after_another_process_changes_it(club):
    game_id = play(KNOWN_ROUND)
    assert len(get_game(game_id).record.rounds) == 1
    with open_club(club):
        save(game_id, 2, KNOWN_ROUND)
    assert len(get_game(game_id).record.rounds) == 2


def test_a_game_seen_in_a_transaction_that_failed_is_forgotten(club):
    game_id = play(KNOWN_ROUND)
    with suppress(KeyboardInterrupt), writing():
        bin_game(game_id)
        assert get_game(game_id).binned
        raise KeyboardInterrupt
    assert not get_game(game_id).binned
