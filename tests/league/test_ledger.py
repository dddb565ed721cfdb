from dataclasses import replace
from random import Random

import pytest

from scorekeeper.league.ledger import Ledger, View
from scorekeeper.league.ranking import Ranking
from scorekeeper.league.standings import rank_players
from scorekeeper.league.teams import as_teams
from tests.game.made_up import TOPEKA
from tests.league.results import NAMES, day, game

SEASON = game(20, c=900, d=50) + game(6, a=300, b=200, c=100) + game(13, b=400, a=100)
BY_TOTAL = Ranking(("total",), 1)
RANKINGS = [Ranking(), Ranking(("place_points", "round_average", "win_rate"), 3, 2, count_ended_early=False)]


def lines(results, ranking=BY_TOTAL, date=None):
    ledger = Ledger()
    ledger.names.update(NAMES)
    ledger.replace([], results, {result.game_id: TOPEKA for result in results})
    return [(s.player_id, s.rank, s.moved) for s in ledger.ranked(View(ranking, as_of=date)).standings]


def test_movement_is_since_the_meeting_before_even_for_those_absent():
    assert lines(SEASON) == [("c", 1, 2), ("b", 2, -1), ("a", 3, -1), ("d", 4, None)]


def test_standings_as_of_a_date_include_that_day_and_nothing_later():
    assert lines(SEASON, date=day(13)) == [("b", 1, 1), ("a", 2, -1), ("c", 3, 0)]
    assert lines(SEASON, date=day(12)) == [("a", 1, None), ("b", 2, None), ("c", 3, None)]
    assert lines(SEASON, date=day(5)) == []


def test_a_player_who_has_just_qualified_has_not_moved():
    assert lines(SEASON, Ranking(("total",), 2))[:2] == [("c", 1, None), ("b", 2, -1)]


def test_undated_games_come_before_every_meeting():
    assert lines(SEASON + game(f=250), date=day(6))[:2] == [("a", 1, None), ("f", 2, -1)]


def afresh(results, names, ranking, as_of):
    """Two whole rankings: one with the last meeting, and one without."""
    results = [r for r in results if r.player_id in names and ranking.counts(r)]
    results = [r for r in results if not (r.date and as_of and r.date > as_of)]
    last = max((r.date for r in results if r.date), default=None)
    before = {
        s.player_id: s.rank for s in rank_players([r for r in results if r.date != last], names, ranking)
    }
    return [
        replace(s, moved=before[s.player_id] - s.rank) if before.get(s.player_id) and s.rank else s
        for s in rank_players(results, names, ranking)
    ]


def any_game(chance, game_id):
    a, b, c, d = chance.sample("abcdefg", 4)
    sides = chance.choice([[a + b, c + d], [a, b, c], [a + b]])
    totals = {side: 100 * chance.randint(-1, 4) for side in sides}
    on, rounds = chance.choice([None, 1, 2, 3, 4]), chance.choice([0, 3, 4])
    return game(on, id=game_id, rounds=rounds, early=chance.random() < 0.2, **totals)


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize("teams", [False, True])
def test_after_any_changes_the_kept_standings_equal_those_worked_out_afresh(ranking, teams):
    chance, ledger, games = Random(5), Ledger(), {}
    ledger.names.update(NAMES)
    for _ in range(40):
        game_id = str(chance.randrange(10))
        games[game_id] = any_game(chance, game_id) if chance.random() < 0.7 else []
        ledger.replace([game_id], games[game_id], {game_id: TOPEKA})
        results, names = [result for played in games.values() for result in played], NAMES
        if teams:
            results, names = as_teams(results, NAMES).results, as_teams(results, NAMES).names
        for as_of in (None, day(chance.randint(1, 4))):
            kept = ledger.ranked(View(ranking, teams, as_of)).standings
            assert list(kept) == afresh(results, names, ranking, as_of)
    assert ledger.names == NAMES


def test_the_count_of_games_the_dates_and_the_notices_cover_only_what_counts():
    ledger = Ledger()
    played = game(1, id="1", ab=2, cd=1) + game(2, id="2", early=True, ab=2, cd=1) + game(3, id="3", a=2, b=1)
    ledger.replace([], played, dict.fromkeys("123", TOPEKA))
    whole = ledger.ranked(View(Ranking()))
    assert (whole.games, whole.dates, len(whole.notices)) == (3, (day(1), day(2), day(3)), 1)
    part = ledger.ranked(View(Ranking(count_ended_early=False), as_of=day(2)))
    assert (part.games, part.dates, part.notices) == (1, (day(1),), ())


def test_results_are_kept_by_date_and_a_game_that_is_replaced_leaves_none_behind():
    ledger, late, early, undated = Ledger(), game(9, id="1", a=1), game(2, id="2", a=2), game(id="3", a=3)
    ledger.replace([], late + early + undated + game(5, id="4", a=4), dict.fromkeys("1234", TOPEKA))
    ledger.replace(["4", "unknown"], [], {})
    assert ledger.results() == undated + early + late


def test_the_four_views_last_asked_for_are_not_worked_out_again():
    ledger, views = Ledger(), [View(Ranking(min_games=games)) for games in range(5)]
    first = [ledger.ranked(view) for view in views[:4]]
    assert ledger.ranked(views[0]) is first[0]
    ledger.ranked(views[4])
    assert [ledger.ranked(views[n]) is first[n] for n in (0, 2, 3, 1)] == [True, True, True, False]
