from scorekeeper.league.ranking import Ranking
from scorekeeper.league.results import as_teams, members_of
from tests.league.results import NAMES, game, rank_players

SEASON = game(ab=900, cd=700) + game(ba=500, cx=600, f=0) + game(abe=100, cd=200)


def rank_teams(results):
    return rank_players(*as_teams(results, NAMES), Ranking(min_games=1))


def test_any_members_who_made_up_a_side_are_a_team():
    assert [(s.rank, s.player, s.games, s.total, s.wins) for s in rank_teams(SEASON)] == [
        (1, "Ada & Ben", 2, 1400, 1),
        (2, "Cleo & Dev", 2, 900, 1),
        (3, "Ada, Ben & Émile", 1, 100, 0),
    ]


def test_a_team_s_id_leads_back_to_its_players():
    assert [members_of(line.player_id) for line in rank_teams(game(ba=1))] == [["a", "b"]]
