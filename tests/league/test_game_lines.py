from scorekeeper.league.results import game_lines
from tests.league.results import NAMES, game


def test_a_game_s_line_gives_each_side_its_total_and_outcome():
    results = game(id="2", ba=900, c=700) + game(id="1", a=5, d=5, early=True) + game(id="3", f=40)
    assert [
        (id, line.ended_early, {at: (s.name, s.total, s.outcome) for at, s in line.sides.items()})
        for id, line in game_lines(results, NAMES).items()
    ] == [
        ("2", False, {0: ("Ben & Ada", 900, "Won"), 1: ("Cleo", 700, "Lost")}),
        ("1", True, {0: ("Ada", 5, "Shared the win"), 1: ("Dev", 5, "Shared the win")}),
        ("3", False, {0: ("Fay", 40, "No opponent known")}),
    ]
