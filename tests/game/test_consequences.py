import pytest

from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import consequences
from scorekeeper.game.tally import Tally
from tests.game.made_up import rules_with

ONE_ROUND = rules_with(rounds=1)
RACE = rules_with(rounds=None, target=1000)
PLAY_OFF = rules_with(rounds=1, tie="extra_round")
RACE_AND_PLAY_OFF = rules_with(rounds=None, target=1000, tie="extra_round")


def played(rules, rounds):
    tallies = tuple(tuple(Tally(points=points) for points in scores) for scores in rounds)
    return GameRecord(rules, (("Ada", "Ben"), ("Cleo",)), tallies)


@pytest.mark.parametrize(
    ("rules", "before", "after", "said"),
    [
        (ONE_ROUND, [(9, 1)], [(8, 2)], []),
        (RACE, [(9, 1)], [(1, 9)], []),
        (ONE_ROUND, [(9, 1)], [(1, 9)], ["The win goes to Cleo, instead of Ada & Ben."]),
        (ONE_ROUND, [(1, 9)], [(9, 9)], ["The win is shared by Ada & Ben and Cleo, instead of Cleo."]),
        (RACE, [(1000, 0)], [(995, 0)], ["Nobody has reached 1,000 any more."]),
        (PLAY_OFF, [(9, 1)], [(9, 9)], ["The game is now tied."]),
        (RACE_AND_PLAY_OFF, [(1000, 0)], [(1000, 1000)], ["The game is now tied."]),
        (RACE, [(0, 995)], [(0, 1000)], ["The game now ends after round 1.", "The win goes to Cleo."]),
        (RACE, [(1000, 0), (5, 0)], [(995, 0), (5, 0)], ["The game now ends after round 2."]),
        (
            RACE,
            [(0, 0), (1000, 0)],
            [(1000, 0), (1000, 0)],
            ["The game now ends after round 1.", "Round 2 is kept, but not counted."],
        ),
        (
            RACE,
            [(0, 0), (0, 0), (1000, 0)],
            [(1000, 0), (0, 0), (1000, 0)],
            ["The game now ends after round 1.", "Rounds 2 and 3 are kept, but not counted."],
        ),
    ],
)
def test_a_correction_says_how_it_moves_the_end_and_the_win(rules, before, after, said):
    assert list(consequences(played(rules, before), played(rules, after))) == said
