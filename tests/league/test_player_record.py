from scorekeeper.league.player_record import PlayerRecord
from scorekeeper.league.ranking import Ranking
from tests.league.results import NAMES, game

SEASON = (
    game(6, id="6", ac=600, bd=600)
    + game(1, id="1", ab=100, cd=50)
    + game(2, id="2", ac=800, bd=50)
    + game(3, id="3", a=300)
    + game(4, id="4", ax=400, b=50, early=True)
    + game(5, id="5", ae=500, b=900)
    + game(7, id="7", b=1, c=2)
)


def ids(results):
    return "".join(result.game_id for result in results)


def test_a_record_has_form_bests_and_the_longest_winning_run():
    record = PlayerRecord(SEASON, NAMES, Ranking(best=2), "a")
    assert (ids(record.games), ids(record.form), ids(record.bests)) == ("123456", "23456", "265")
    assert (record.form_average, record.winning_run, record.in_total) == (520, 3, {"2", "6"})


def test_partners_are_listed_by_games_together():
    partners = PlayerRecord(SEASON, NAMES, Ranking(), "a").partners
    assert [(p.player_id, p.player, p.wins, p.average, p.game_ids) for p in partners] == [
        ("c", "Cleo", 1.5, 700, ("2", "6")),
        ("b", "Ben", 1, 100, ("1",)),
        ("e", "Émile", 0, 500, ("5",)),
    ]


def test_a_game_that_does_not_count_is_listed_but_not_measured():
    record = PlayerRecord(SEASON, NAMES, Ranking(count_ended_early=False), "a")
    assert (ids(record.games), ids(record.form), record.winning_run) == ("123456", "12356", 2)


def test_a_new_player_has_an_empty_record():
    record = PlayerRecord(SEASON, NAMES, Ranking(), "f")
    assert (record.games, record.form_average, record.winning_run, record.partners) == ([], None, 0, [])


def test_the_running_total_passes_over_games_that_add_nothing_to_it():
    steps = PlayerRecord(SEASON, NAMES, Ranking(best=3), "a").running_totals()
    assert [(result.game_id, total) for result, total in steps] == [
        *(("1", None), ("2", 800), ("3", None), ("4", None), ("5", 1300), ("6", 1900))
    ]


def test_games_go_by_date_and_then_in_the_order_that_they_were_played():
    results = game(6, id="1", a=1) + game(2, id="3", a=1) + game(2, id="2", a=1) + game(id="4", a=1)
    assert ids(PlayerRecord(results, NAMES, Ranking(), "a").games) == "4321"
