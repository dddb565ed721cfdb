import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules
from scorekeeper.league.mixed_season import mixed_notices

TOPEKA, PACHUNKA = presets()["topeka"], presets()["pachunka"]


def changed(**changes):
    return read_rules(TOPEKA.as_data() | changes)


def test_rules_that_score_differently_are_named_most_played_first():
    assert mixed_notices([(PACHUNKA, (2, 2)), (TOPEKA, (2, 2)), (changed(), (2, 2))]) == [
        "This season mixes rules whose scores don't compare: Topeka (2 games) and Pachunka (1 game)."
    ]


def test_rules_that_differ_only_in_wording_or_play_compare():
    reworded = changed(name="Ours", notes=["Bring a cake."], deal={"piles": [11, 11]})
    assert mixed_notices([(TOPEKA, (2, 2)), (reworded, (2, 2))]) == []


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
    [notice] = mixed_notices([(TOPEKA, (2, 2)), (changed(**change), (2, 2))])
    assert notice.endswith("Topeka (1 game) and another version of Topeka (1 game).")


def test_mixed_table_shapes_are_counted_and_a_lone_score_has_no_shape():
    assert mixed_notices([(TOPEKA, sizes) for sizes in [(2, 2), (3, 2), (2, 3), (1,)]]) == [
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
    assert mixed_notices(games)[0].endswith(": Ours or Topeka (4 games) and Pachunka (1 game).")
