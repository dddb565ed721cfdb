import pytest

from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.play.game_views import corrections_where, get_game
from scorekeeper.club.records.drafts import put_draft, round_draft_key
from scorekeeper.club.records.rule_sets import save_rule_set
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.game.record import GameRecord
from scorekeeper.game.tally import Tally
from tests.made_up_rules import small_rules
from tests.table import PAIRS, play, save, totals

OLD = small_rules(rounds=1)
# 1,000 against 900. With dirty books at 400 it is 1,000 against 1,200.
CLOSE = (Tally({"clean": 2}), Tally({"dirty": 3}))
DEARER = {"books": {"dirty": {"points": 400}}}
NO_DIRTY = {"books": {"dirty": None}}


def game(*rounds):
    return play(*(tuple(map(with_cards, tallies)) for tallies in rounds), rules=OLD)


def with_cards(tally):
    """Card points enough for the books, and as many left, so that no question is asked and no total moves."""
    return Tally(tally.counts, tally.melded or 200, 200)


def open_plan(keeper, **changes):
    key = save_rule_set(small_rules(**{"rounds": 1} | changes))
    return keeper.open(f"/rules/{key}").follow("Re-score games").follow("Played by an earlier version")


def totals_of(game_id):
    return get_game(game_id).score.totals


def leaders():
    return [line.player for line in leaderboard(current_season()).standings if line.rank == 1]


def test_the_preview_shows_totals_winners_and_ranks_and_changes_nothing(keeper):
    game_id = game(CLOSE)
    open_plan(keeper, **DEARER)
    assert "Ada & Ben: stays 1,000 Cleo & Dev: 900 becomes 1,200" in keeper.text
    assert "The win would go to Cleo & Dev, instead of Ada & Ben." in keeper.text
    assert keeper.text_of(".ranks tbody tr") == ["Cleo 3 1", "Dev 3 1", "Ada 1 3", "Ben 1 3"]
    assert (totals_of(game_id), leaders()) == ((1000, 900), ["Ada", "Ben"])


def test_re_scoring_is_backed_up_happens_once_and_can_be_undone(keeper):
    game_id = game(CLOSE)
    url, fields = open_plan(keeper, **DEARER).form_with("Re-score the checked games")
    assert keeper.post(url, fields).status == keeper.post(url, fields).status == 200
    assert (totals_of(game_id), leaders()) == ((1000, 1200), ["Cleo", "Dev"])
    assert any("scoring" in path.name for path in backup_folder().iterdir())
    assert keeper.text_of("button.button") == ["Undo"]
    keeper.press("Undo")
    assert (totals_of(game_id), leaders()) == ((1000, 900), ["Ada", "Ben"])


def test_other_ticks_are_shown_before_they_are_carried_out(keeper):
    ticked, other = game(CLOSE), game(CLOSE)
    open_plan(keeper, **DEARER).press("Re-score the checked games", {"game": ticked})
    assert (keeper.status, totals_of(ticked)) == (422, (1000, 900))
    keeper.press("Re-score the checked games")
    assert (totals_of(ticked), totals_of(other)) == ((1000, 1200), (1000, 900))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        (NO_DIRTY, "Round 1: Cleo & Dev had 3 dirty books, which the new rules don't count."),
        ({"melded": "outside_books"}, "Round 1: Ada & Ben had no figure for “Cards outside books”."),
        ({"cards": {"8-K": None, "9-K": 10, "8": 5}}, "Ada & Ben had the cards 8-K counted together"),
    ],
)
def test_a_tally_that_the_new_rules_cannot_express_is_named_and_its_game_left_alone(keeper, changes, named):
    game_id = game((Tally({"clean": 2}, {"8-K": 20}), CLOSE[1]))
    assert named in open_plan(keeper, **changes).text
    assert not keeper.html.find("input", value=game_id)


def test_an_earlier_version_of_a_round_must_fit_too(keeper):
    game_id = game(CLOSE)
    save(game_id, 1, (with_cards(CLOSE[0]), with_cards(Tally({"clean": 1}))))
    assert "An earlier version of round 1: Cleo & Dev had 3 dirty books" in open_plan(keeper, **NO_DIRTY).text


def test_no_round_that_is_being_entered_loses_a_box(keeper):
    game()
    put_draft(round_draft_key(game((CLOSE[0], Tally())), 1, 2), {"side0-count_dirty": "2"})
    open_plan(keeper, **NO_DIRTY)
    assert "It is still being played" in keeper.text
    assert "A round is half entered" in keeper.text


def test_a_game_that_would_no_longer_be_finished_says_so(keeper):
    game(CLOSE)
    assert "would no longer be finished" in open_plan(keeper, rounds=2).text
    assert "Ada 1 No rank" in keeper.text_of(".ranks tbody tr")


def test_undo_is_refused_once_a_round_uses_what_the_earlier_rules_lack(keeper):
    game_id = game(CLOSE)
    open_plan(keeper, books={"sevens": {"points": 700}}).press("Re-score the checked games")
    save(game_id, 1, (with_cards(Tally({"clean": 2, "sevens": 1})), with_cards(CLOSE[1])))
    assert "Ada & Ben had 1 book of sevens" in keeper.press("Undo").text
    assert totals_of(game_id) == (1700, 900)


def test_older_games_are_reached_when_all_the_newest_must_be_left_alone(keeper, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.rescoring.GAMES_AT_A_TIME", 2)
    oldest, *_ = game((CLOSE[0], Tally())), game(CLOSE), game(CLOSE)
    assert "games 1 to 2 of 3" in open_plan(keeper, books={"dirty": None, "clean": {"points": 700}}).text
    keeper.follow("Show older games").press("Re-score the checked games")
    assert totals_of(oldest) == (1400, 0)


def test_totals_that_cannot_be_counted_again_are_named(keeper):
    play(totals(900, 100), rules=OLD)
    import_games([[GameRecord(OLD, PAIRS, totals=(700, 200))]], current_season().name)
    assert "Only totals were typed for round 1," in open_plan(keeper, **DEARER).text
    assert "1 more game has only game totals" in keeper.text


def test_only_a_game_whose_result_moves_counts_as_corrected(keeper):
    moved, same = game(CLOSE), game((Tally({"clean": 2}), Tally({"clean": 1})))
    open_plan(keeper, **DEARER).press("Re-score")
    assert get_game(same).rules == get_game(moved).rules != OLD
    assert corrections_where().game_ids == {moved}
    keeper.press("Undo")
    assert corrections_where().game_ids == set()


def test_a_card_s_new_value_cannot_move_sums_and_the_page_says_so_first(keeper):
    game(CLOSE)
    play((Tally(melded={"joker": 2}), Tally(left={"joker": 1})), rules=OLD)
    assert "They stay as typed in 1 game." in open_plan(keeper, cards={"joker": 100}).text
    assert "100 becomes 200" in keeper.text
    assert "sums keep their old values in 1 game" in keeper.press("Re-score the checked games").text


def test_play_again_takes_the_rules_as_they_stand(keeper):
    key = save_rule_set(OLD)
    scoreboard = f"/games/{game(CLOSE)}"
    keeper.open(scoreboard).press("Play again")
    save_rule_set(dearer := small_rules(rounds=1, name="Renamed", **DEARER), key)
    first, second = (keeper.open(scoreboard).press("Play again").url for _ in range(2))
    assert (first, get_game(first.rpartition("/")[2]).rules) == (second, dearer)
