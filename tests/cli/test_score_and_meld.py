import json

import pytest

from scorekeeper.exchange.rule_file import write_rule_file
from tests.table import KNOWN_ROUND, PACHUNKA, PAIRS

GAME = {
    "format": 1,
    "rules": "topeka",
    "sides": PAIRS,
    "rounds": [[tally.as_data() for tally in KNOWN_ROUND]],
}


@pytest.fixture
def game_file(tmp_path):
    def write(content=GAME):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(content))
        return path

    return write


def test_score_itemises_a_game(scorekeeper, game_file):
    answer = scorekeeper.answer("score", game_file())
    assert [line["points"] for line in answer["rounds"][0][0]["lines"]] == [1500, 900, 100, 685, -35]
    assert (answer["totals"], answer["finished"], answer["winners"], answer["next_meld"]) == (
        [3150, 1335],
        False,
        [],
        [90, 90],
    )


def test_a_list_of_games_gives_a_list(scorekeeper, game_file):
    assert [game["totals"] for game in scorekeeper.answer("score", game_file([GAME]))] == [[3150, 1335]]


def test_score_as_text_shows_the_winner_and_the_questions(scorekeeper, game_file):
    game = GAME | {"rounds": [[{"melded": 683}, {}]], "ended_early": True}
    lines = [" ".join(line.split()) for line in scorekeeper("score", game_file(game)).stdout.splitlines()]
    assert lines[-3:-1] == ["Total 683 0", "Won by Ada & Ben."]
    assert lines[-1].startswith("Round 1, Ada & Ben: Card points come in fives.")


def test_rules_from_a_name_or_a_file_replace_the_game_s_own(scorekeeper, game_file, tmp_path):
    (tmp_path / "ours.toml").write_text(write_rule_file(PACHUNKA), encoding="utf-8")
    for rules in ("PACHUNKA", tmp_path / "ours.toml"):
        assert scorekeeper.answer("score", game_file(GAME | {"rules": "?"}), "--rules", rules)["totals"] == [
            2950,
            1235,
        ]


def test_a_game_file_cannot_name_a_rule_file(scorekeeper, game_file, tmp_path):
    (tmp_path / "ours.toml").write_text(write_rule_file(PACHUNKA), encoding="utf-8")
    assert "no rule set named" in scorekeeper.refusal(
        "score", game_file(GAME | {"rules": str(tmp_path / "ours.toml")})
    )


def test_a_refusal_names_the_file_the_place_and_the_cause(scorekeeper, game_file):
    path = game_file(GAME | {"rounds": [[{}, {"claen": 1}]]})
    message = scorekeeper.refusal("score", path)
    assert message.startswith(f"{path}: round 1, side 2: ")
    assert message.endswith('Did you mean "clean"?')


def test_a_missing_file_or_a_folder_is_refused_and_no_club_is_made(scorekeeper, game_file, tmp_path):
    assert "nothing.json: It can't be read" in scorekeeper.refusal("score", tmp_path / "nothing.json")
    assert "It can't be read" in scorekeeper.refusal("score", tmp_path)
    assert 'Did you mean "Topeka"?' in scorekeeper.refusal("score", game_file(), "--rules", "topeca")
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_an_illegal_meld_is_an_answer(scorekeeper):
    answer = scorekeeper.answer("meld", "--rules", "topeka", "--round", 4, "4 4 4", "K K joker", "8 8 2")
    assert (answer["legal"], answer["points"], answer["needs"], answer["reasons"]) == (
        False,
        125,
        150,
        ["25 short of 150"],
    )


def test_a_hand_gives_its_best_sets(scorekeeper):
    answer = scorekeeper.answer("meld", "--rules", "topeka", "--round", 1, "--hand", "4 K 4 9 joker K 4")
    assert sorted(map(sorted, answer["sets"])) == [["4", "4", "4"], ["K", "K", "joker"]]
    assert (answer["legal"], answer["points"], answer["kept"]) == (True, 85, ["9"])


def test_a_score_below_zero_takes_the_first_meld(scorekeeper):
    assert (
        scorekeeper.answer("meld", "--rules", "race-to-10000", "--round", 9, "--score", -400, "A A A")[
            "needs"
        ]
        == 50
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--round", 0, "A A A"], "no round 0"),
        (["--round", 5, "A A A"], "no round 5"),
        (["--round", 1], "either the sets"),
        (["--round", 1, "A A A", "--hand", "K"], "either the sets"),
        (["--round", 1, "A A Z"], '"Z" is not a card'),
        (["--round", 1, "--hand", "K " * 31], "30"),
    ],
)
def test_a_meld_that_cannot_be_judged_is_refused(scorekeeper, words, cause):
    assert cause in scorekeeper.refusal("meld", "--rules", "topeka", *words)


def test_a_flag_that_cannot_be_read_gets_one_line(scorekeeper):
    assert "\n" not in scorekeeper.refusal("meld", "--rules", "topeka", "--round", "x", "A A A")


def test_standings_for_a_mistyped_folder_make_no_club_there(scorekeeper, tmp_path):
    assert "There are no scores in" in scorekeeper.refusal(
        "standings", "--season", "S", "--data", tmp_path / "typo"
    )
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize(("hand", "legal", "points"), [("K K joker 9", True, 70), ("K K 9", False, 0)])
def test_an_opened_side_s_hand_needs_only_a_set(scorekeeper, hand, legal, points):
    answer = scorekeeper.answer("meld", "--rules", "topeka", "--round", 4, "--opened", "--hand", hand)
    assert (answer["legal"], answer["points"], answer["needs"]) == (legal, points, 0)
