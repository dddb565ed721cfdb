from random import Random

import pytest

from scorekeeper.league.ledger import Ledger, Question
from scorekeeper.league.race import standings_as_of
from scorekeeper.league.standings import Ranking
from scorekeeper.league.teams import as_teams
from tests.league.results import NAMES, day, game
from tests.table import TOPEKA

RANKINGS = [Ranking(), Ranking(("place_points", "round_average", "win_rate"), 3, 2, count_ended_early=False)]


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
    for _ in range(70):
        game_id = str(chance.randrange(14))
        games[game_id] = any_game(chance, game_id) if chance.random() < 0.7 else []
        ledger.replace([game_id], games[game_id], {game_id: TOPEKA})
        results, names = [result for played in games.values() for result in played], NAMES
        if teams:
            results, names = as_teams(results, NAMES).results, as_teams(results, NAMES).names
        for as_of in (None, day(chance.randint(1, 4))):
            kept = ledger.answer(Question(ranking, teams, as_of)).standings
            assert list(kept) == standings_as_of(results, names, ranking, as_of)


def test_the_count_of_games_the_dates_and_the_notices_cover_only_what_counts():
    ledger = Ledger()
    played = game(1, id="1", ab=2, cd=1) + game(2, id="2", early=True, ab=2, cd=1) + game(3, id="3", a=2, b=1)
    ledger.replace([], played, dict.fromkeys("123", TOPEKA))
    whole = ledger.answer(Question(Ranking()))
    assert (whole.games, whole.dates, len(whole.notices)) == (3, (day(1), day(2), day(3)), 1)
    part = ledger.answer(Question(Ranking(count_ended_early=False), as_of=day(2)))
    assert (part.games, part.dates, part.notices) == (1, (day(1),), ())
