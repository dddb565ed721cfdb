import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from scorekeeper.league.mixed_season import kind_of_table, mixed_notices

TOPEKA, PACHUNKA = presets()["topeka"], presets()["pachunka"]


def notices(games):
    return mixed_notices([(rules, kind_of_table(sizes), 1) for rules, sizes in games])


def changed(**changes):
    return read_rules(TOPEKA.as_data() | changes)


def test_rules_that_score_differently_are_named_most_played_first():
    assert notices([(PACHUNKA, (2, 2)), (TOPEKA, (2, 2)), (changed(), (2, 2))]) == [
        "This season mixes rules whose scores don't compare: Topeka (2 games) and Pachunka (1 game)."
    ]


def test_rules_that_differ_only_in_wording_or_play_compare():
    reworded = changed(name="Ours", notes=["Bring a cake."], deal={"piles": [11, 11]})
    assert notices([(TOPEKA, (2, 2)), (reworded, (2, 2))]) == []


@pytest.mark.parametrize(
    "change",
    [
        {"rounds": 3},
        {"target": 5000},
        {"melded": "none"},
        {"extras": {"red_threes": {"points": -500}}},
        {"bonuses": {"five": {"points": 100, "when": {"clean": 5}}}},
        {"go_out": {"bonus": 200, "needs": {"clean": 3, "dirty": 3}}},
    ],
)
def test_an_edit_that_changes_scores_makes_another_version(change):
    [notice] = notices([(TOPEKA, (2, 2)), (changed(**change), (2, 2))])
    assert notice.endswith("Topeka (1 game) and another version of Topeka (1 game).")


def test_mixed_table_shapes_are_counted_and_a_lone_score_has_no_shape():
    assert notices([(TOPEKA, sizes) for sizes in [(2, 2), (3, 2), (2, 3), (1,)]]) == [
        "This season mixes tables whose scores may not compare: "
        "two against three (2 games) and two pairs (1 game)."
    ]


def test_every_game_is_counted_under_its_rules_whatever_its_table():
    games = [
        (TOPEKA, (2, 2)),
        (TOPEKA, (2, 2)),
        (TOPEKA, (1,)),
        (changed(name="Ours"), (1,)),
        (PACHUNKA, (1,)),
    ]
    assert notices(games)[0].endswith(": Ours or Topeka (4 games) and Pachunka (1 game).")


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ("Ours:4 Ours:4 Topeka:4 Ours:3", "Ours or Topeka (3 games) and another version of Ours (1 game)"),
        (
            "Ours:4 Ours:4 Ours:4 Ours:3 Topeka:3",
            "Ours (3 games) and Topeka or another version of Ours (2 games)",
        ),
        (
            "Ours:4 Ours:4 Ours:3 Ours:2 Ours:1",
            "Ours (2 games), another version of Ours (1 game), yet another version of Ours (1 game) "
            "and yet another version of Ours (1 game)",
        ),
        ("Topeka:4 Ours:4 Mine:3", "Ours or Topeka (2 games) and Mine (1 game)"),
    ],
)
def test_a_name_that_stands_for_several_ways_of_scoring_is_told_apart(played, said):
    games = (game.split(":") for game in played.split())
    [notice] = notices([(changed(name=name, rounds=int(rounds)), (2, 2)) for name, rounds in games])
    assert notice.endswith(f": {said}.")
