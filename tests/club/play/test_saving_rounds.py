from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import game_history, get_game, unfinished_games
from scorekeeper.club.play.games import bin_game, end_game_early, stop_game_after
from scorekeeper.club.play.rounds import RESTORED, Asking, Conflict, Save, Saved, save_round, undo_save
from scorekeeper.club.records.drafts import get_draft, put_draft, round_draft_key
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.game.tally import Tally
from tests.table import KNOWN_ROUND, TOPEKA, play, save, totals

pytestmark = pytest.mark.usefixtures("club")

RACE = presets()["race-to-10000"]


def saves(game_id):
    return [event.summary for event in reversed(game_history(game_id))][1:]


def standings():
    return {line.player: (line.total, line.wins) for line in leaderboard(current_season()).standings}


def confirm(game_id, number, tallies, **more):
    asking = save(game_id, number, tallies)
    assert isinstance(asking, Asking)
    assert save(game_id, number, tallies, confirmed=asking.token, **more) == Saved()
    return asking


def undo(game_id):
    return undo_save(game_id, get_game(game_id).last_save.version_id)


def test_saving_a_round_twice_stores_it_once():
    game_id = play()
    for _ in range(2):
        assert save_round(game_id, 1, Save("one-save", KNOWN_ROUND)) == Saved()
    assert saves(game_id) == ["Saved hand 1"]
    assert get_game(game_id).score.totals == (3150, 1335)


def test_a_save_that_arrives_again_after_a_correction_does_not_undo_it():
    game_id = play()
    save_round(game_id, 1, Save("one-save", totals(100, 200)))
    save(game_id, 1, totals(150, 200))
    assert save_round(game_id, 1, Save("one-save", totals(100, 200))) == Saved()
    assert get_game(game_id).score.totals == (150, 200)


@pytest.mark.parametrize("second_id", ["one-save", "another-save"])
def test_other_content_for_a_saved_round_is_shown_what_is_there(second_id):
    game_id = play()
    save_round(game_id, 1, Save("one-save", KNOWN_ROUND))
    outcome = save_round(game_id, 1, Save(second_id, totals(1, 2)))
    assert outcome == Conflict(get_game(game_id).version_ids[1], KNOWN_ROUND)
    assert saves(game_id) == ["Saved hand 1"]


def test_of_many_racing_saves_one_wins_and_the_rest_see_it(club):
    game_id = play()

    def race(n):
        with open_club(club):
            return save_round(game_id, 1, Save(f"save-{n}", totals(n, 0)))

    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(race, range(6)))
    winner = outcomes.index(Saved())
    assert outcomes.count(Conflict(get_game(game_id).version_ids[1], totals(winner, 0))) == 5


def test_a_correction_keeps_the_version_before_it_and_moves_the_standings():
    game_id = play(*[totals(1000, 500)] * 4)
    assert save(game_id, 2, totals(900, 500), by="Ada", why="Miscounted") == Saved()
    newest, *older = game_history(game_id)
    assert (newest.summary, newest.by, newest.why) == ("Corrected hand 2", "Ada", "Miscounted")
    assert [(v.tallies, v.latest) for event in older for v in event.versions if v.number == 2] == [
        (totals(1000, 500), False)
    ]
    assert standings()["Ada"] == (3900, 1)


def test_a_correction_that_changes_nothing_stores_nothing():
    game_id = play(KNOWN_ROUND)
    assert save(game_id, 1, KNOWN_ROUND) == Saved()
    assert saves(game_id) == ["Saved hand 1"]


def test_a_change_of_winner_is_shown_before_it_is_saved():
    game_id = play(*[totals(1000, 900)] * 4)
    asking = save(game_id, 1, totals(0, 900))
    assert asking.notices == ("The win goes to Cleo & Dev, instead of Ada & Ben.",)
    assert standings()["Ada"] == (4000, 1)
    confirm(game_id, 1, totals(0, 900))
    assert (standings()["Ada"], standings()["Dev"]) == ((3000, 0), (3600, 1))


def test_agreeing_to_one_question_does_not_answer_another():
    game_id = play()
    first = save(game_id, 1, (replace(KNOWN_ROUND[0], melded=683), KNOWN_ROUND[1]))
    second = save(game_id, 1, (replace(KNOWN_ROUND[0], melded=85), KNOWN_ROUND[1]), confirmed=first.token)
    assert isinstance(second, Asking)


def test_a_correction_that_ends_a_race_sooner_keeps_the_later_rounds_uncounted():
    game_id = play(totals(4000, 1000), totals(4000, 1000), totals(4000, 9000), rules=RACE)
    asking = confirm(game_id, 1, totals(6000, 1000))
    assert asking.notices == ("The game now ends after round 2.", "Round 3 is kept, but not counted.")
    game = get_game(game_id)
    assert (game.score.totals, len(game.record.rounds)) == ((10000, 2000), 3)
    undo(game_id)
    assert get_game(game_id).score.totals == (12000, 11000)


@pytest.mark.parametrize(("ending", "counted"), [("play_on", {}), ("end", {"Ada": (9000, 1)})])
def test_a_race_that_nobody_has_won_any_more_is_played_on_or_ended(ending, counted):
    game_id = play(totals(5000, 1000), totals(5000, 1000), rules=RACE)
    asking = save(game_id, 1, totals(4000, 1000))
    assert (asking.reopens, asking.notices) == (True, ("Nobody has reached 10,000 any more.",))
    assert save(game_id, 1, totals(4000, 1000), confirmed=asking.token) == asking
    confirm(game_id, 1, totals(4000, 1000), ending=ending)
    assert {name: line for name, line in standings().items() if name == "Ada"} == counted
    undo(game_id)
    game = get_game(game_id)
    assert (game.score.totals, game.stop_after, standings()["Ada"]) == ((10000, 2000), None, (10000, 1))


def test_undoing_the_last_round_reopens_the_game_and_can_be_undone():
    game_id = play(*[totals(1000, 500)] * 4)
    assert undo(game_id) == "Took back hand 4"
    assert (get_game(game_id).next_round, standings()) == (4, {})
    assert undo(game_id) == "Put back hand 4"
    assert standings()["Ada"] == (4000, 1)


def test_undo_pressed_twice_undoes_once():
    game_id = play(totals(1, 2), totals(3, 4))
    version_id = get_game(game_id).last_save.version_id
    for _ in range(2):
        undo_save(game_id, version_id)
    assert get_game(game_id).score.totals == (1, 2)


def test_undo_leaves_alone_what_someone_else_has_saved_since():
    game_id = play(totals(1, 2))
    version_id = get_game(game_id).last_save.version_id
    save(game_id, 2, totals(3, 4))
    with pytest.raises(Refused, match="nothing was undone"):
        undo_save(game_id, version_id)


def test_a_round_that_was_taken_back_can_be_entered_afresh():
    game_id = play(totals(1, 2))
    undo(game_id)
    assert save(game_id, 1, totals(5, 6)) == Saved()
    assert get_game(game_id).score.totals == (5, 6)


def test_a_round_taken_back_is_not_put_back_into_a_game_that_has_since_ended():
    game_id = play(totals(1, 2), totals(3, 4))
    undo(game_id)
    end_game_early(game_id)
    with pytest.raises(Refused, match="game is over"):
        undo(game_id)


@pytest.mark.parametrize(
    ("played", "number", "tallies", "cause"),
    [
        (4, 5, totals(1, 2), "game is over"),
        (1, 3, totals(1, 2), "Hand 2 has to be saved before hand 3"),
        (0, 1, totals(1, 2, 3), "2 tallies"),
        (0, 1, (Tally(went_out=True), Tally(went_out=True)), "both went out"),
        (0, 1, (Tally({"sevens": 1}), Tally()), "sevens"),
    ],
)
def test_a_round_that_cannot_be_is_refused(played, number, tallies, cause):
    game_id = play(*[totals(1, 2)] * played)
    with pytest.raises(Refused, match=cause):
        save(game_id, number, tallies)
    assert len(get_game(game_id).record.rounds) == played


def test_a_game_in_the_bin_counts_for_nothing_and_takes_no_save():
    game_id = play(*[totals(1000, 500)] * 4)
    bin_game(game_id)
    assert standings() == {}
    with pytest.raises(Refused, match="bin"):
        save(game_id, 1, totals(1, 2))
    bin_game(game_id, binned=False)
    assert standings()["Ada"] == (4000, 1)


def test_when_time_is_up_the_round_in_play_is_the_last():
    game_id = play(totals(100, 200))
    stop_game_after(game_id, 2)
    assert standings() == {}
    save(game_id, 2, totals(300, 0))
    assert get_game(game_id).score.ended_early
    assert standings()["Ada"] == (400, 1)


def test_a_save_typed_before_a_restore_is_asked_about():
    assert save(play(), 1, totals(1, 2), epoch="an-earlier-one").notices == (RESTORED,)


def test_a_save_removes_from_its_draft_only_what_its_form_showed():
    key = round_draft_key(game_id := play(), 1, 2)
    put_draft(key, {"side0-melded": "685", "side0-left": "40"})
    save(game_id, 1, KNOWN_ROUND, seen={"side0-melded": ["685"], "side0-left": ["35"]})
    assert get_draft(key).typed == {"side0-left": "40"}


def test_a_save_says_only_what_came_of_it():
    game_id, first = play(), Save("first-save", KNOWN_ROUND)
    assert [save_round(game_id, 1, first).message for _ in range(2)] == ["Hand 1 is saved."] * 2
    assert save(game_id, 1, KNOWN_ROUND, why="Counted again").message.startswith("Nothing was changed")
    assert game_history(game_id)[0].why == "Counted again"
    assert save(game_id, 1, totals(2, 1)).message == "Hand 1 is corrected."
    assert "has been changed since" in save_round(game_id, 1, first).message
    second = Save("second-save", KNOWN_ROUND)
    save_round(game_id, 2, second)
    undo_save(game_id, get_game(game_id).version_ids[2])
    assert "has been taken back since" in save_round(game_id, 2, second).message
    assert len(get_game(game_id).record.rounds) == 1


def test_an_imported_round_is_not_undone_by_itself():
    import_games([[GameRecord(TOPEKA, (("Ada",), ("Ben",)), (totals(500, 300),))]], "Old")
    (game,) = unfinished_games(1)
    with pytest.raises(Refused, match="came with an import"):
        undo_save(game.id, game.version_ids[1])
