import pytest

from scorekeeper.club.people.roster_changes import merge_players
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.records.cache import until_a_change
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season import results
from scorekeeper.club.season.results import honor_won, honors_of, race_of
from scorekeeper.league.honors import round_details
from scorekeeper.store.database import db, writing
from tests.meeting import ids
from tests.table import play, totals

pytestmark = pytest.mark.usefixtures("club")


def beats(winner, loser, points):
    return play(*[totals(points, 0)] * 4, sides=[[winner], [loser]])


def leaders():
    season = current_season()
    return honor_won(season, "best_round").winners[0].name, race_of(season).runners[0].player


def test_the_race_and_the_honors_are_worked_out_again_only_after_a_change():
    beats("Ada", "Ben", 500)
    season = current_season()
    assert race_of(season) is race_of(season)
    assert honors_of(season) is honors_of(season)
    assert leaders() == ("Ada", "Ada")
    beats("Cleo", "Dev", 2000)
    assert leaders() == ("Cleo", "Cleo")
    merge_players(ids()["Cleo"], ids()["Ben"])
    assert leaders() == ("Ben", "Ben")


def test_nothing_that_is_rolled_back_is_remembered():
    beats("Ada", "Ben", 500)
    best = beats("Cleo", "Dev", 2000)
    with writing() as session:
        bin_game(best)
        assert leaders() == ("Ada", "Ada")
        session.rollback()
    assert leaders() == ("Cleo", "Cleo")


def test_no_save_has_to_wait_while_the_honors_score_the_rounds(monkeypatch):
    beats("Ada", "Ben", 500)
    held = []
    monkeypatch.setattr(
        results,
        "round_details",
        lambda *given: held.append(db.session().in_transaction()) or round_details(*given),
    )
    honors_of(current_season())
    assert held == [False] * 4


def test_each_question_has_its_own_answer_and_no_more_are_kept_than_was_said():
    asked = []

    @until_a_change(most=2)
    def double(number):
        asked.append(number)
        return 2 * number

    assert [double(number) for number in (1, 2, 1, 2, 3, 3, 1)] == [2, 4, 2, 4, 6, 6, 2]
    assert asked == [1, 2, 3, 1]
