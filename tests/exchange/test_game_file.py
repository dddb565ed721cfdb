import datetime
import json
import re

import pytest

from scorekeeper.exchange.game_file import game_as_data, read_game_file
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game
from tests.made_up_rules import in_order, small_rules

FIRST = {"clean": 3, "dirty": 3, "melded": 685, "left": 35, "went_out": True}
SECOND = {"clean": 2, "dirty": 1, "melded": [400, 20], "left": {"joker": 1, "4-7": 7}, "red_threes": 1}
GAME = {
    "format": 1,
    "rules": "topeka",
    "date": "2026-01-13",
    "sides": [["Zoë", "Ben"], ["Cleo", "Dev"]],
    "rounds": [[FIRST, SECOND]],
}
ROUND = [{"points": 600}, {"points": 100}]
RACE = small_rules(rounds=None, target=1000).as_data()


def find_rules(name):
    if name not in presets():
        raise Refused("No such rules.")
    return presets()[name]


def read(data, rules=None):
    return read_game_file(json.dumps(data).encode(), find_rules, rules)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_is_read_whole(encoding):
    found = read_game_file(json.dumps(GAME, ensure_ascii=False).encode(encoding), find_rules)
    [game] = found.games
    assert not found.is_list
    assert (game.date, game.sides[0]) == (datetime.date(2026, 1, 13), ("Zoë", "Ben"))
    assert score_game(game).totals == (3150, 1335)


def test_a_list_of_one_game_is_still_a_list():
    assert read([GAME]).is_list


@pytest.mark.parametrize("named", ["nobody's", None, 7])
def test_given_rules_replace_the_files_own_which_are_not_looked_up(named):
    [game] = read(GAME | {"rules": named}, presets()["pachunka"]).games
    assert score_game(game).totals == (2950, 1235)


def test_a_tallys_keys_are_read_in_any_letter_case():
    rules = small_rules(books={"Wild": {"points": 1500}})
    [game] = read(GAME | {"rounds": [[{"Wild": 1}, {"CLEAN": 1}]]}, rules).games
    assert score_game(game).totals == (1500, 500)


def test_rules_are_found_or_checked_once_for_a_whole_file():
    asked = []
    content = json.dumps([GAME, GAME, *[GAME | {"rules": RACE, "rounds": []}] * 2]).encode()
    games = read_game_file(content, lambda name: asked.append(name) or find_rules(name)).games
    assert asked == ["topeka"]
    assert games[2].rules is games[3].rules


def test_embedded_rules_that_differ_only_in_order_keep_their_own():
    turned = RACE | {"books": dict(reversed(RACE["books"].items()))}
    games = read([GAME | {"rules": rules, "rounds": []} for rules in (RACE, turned)]).games
    assert [list(game.rules.books) for game in games] == [["clean", "dirty"], ["dirty", "clean"]]


@pytest.mark.parametrize(
    "changes",
    [
        {"id": "a1-B2", "ended_early": True},
        {"rounds": [], "date": None},
        {"rounds": None, "totals": [9150, -20]},
        {"rounds": None, "totals": [9150], "sides": [["Ada"]]},
        {"rules": RACE, "rounds": [ROUND] * 2, "uncounted_rounds": [ROUND]},
    ],
)
def test_a_written_game_reads_back_the_same(changes):
    [game] = read(GAME | changes).games
    data = game_as_data(game)
    assert {key: data.get(key) for key in changes} == changes
    [back] = read(data).games
    assert (back, in_order(back.rules)) == (game, in_order(game.rules))


def test_uncounted_rounds_are_kept_and_not_scored():
    [game] = read(GAME | {"rules": RACE, "rounds": [ROUND] * 2, "uncounted_rounds": [ROUND]}).games
    assert (len(game.rounds), score_game(game).totals) == (3, (1200, 200))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "venue": "Hall"}, ", format: This was written by a newer"),
        ({"format": "1"}, ", format: This must be the number 1"),
        ({"dat": "x"}, ': "dat" is not a known key of a game. Did you mean "date"?'),
        ({"rules": None}, ", rules: Say which rules"),
        ({"rules": "nobody's"}, ", rules: No such rules."),
        ({"rules": RACE | {"decks": 0}}, ', rules: decks: "0" is too small'),
        ({"date": "01/02/2026"}, ', date: "01/02/2026" is not a date'),
        ({"date": "2026-02-30"}, ', date: "2026-02-30" is not a date'),
        ({"id": 7}, ", id: An id is text"),
        ({"ended_early": "no"}, ", ended_early: This must be true or false"),
        ({"sides": None}, ", sides: List the players by side"),
        ({"sides": []}, ", sides: A game has from 1 to 8 sides"),
        ({"sides": ["Ada", "Ben"]}, ", side 1: A side is a list of names"),
        ({"sides": [["Ada"], [" a da"]]}, ", side 2: a da is on two sides"),
        ({"rounds": None}, ': Give "rounds", or "totals"'),
        ({"totals": [1, 2]}, ': Give "rounds", or "totals"'),
        ({"rounds": None, "totals": [1]}, ", totals: This must be a list of 2 numbers"),
        ({"rounds": None, "totals": [1, 2.5]}, ', totals, side 2: "2.5" is not a whole number'),
        ({"rounds": 4}, ", rounds: This must be a list of rounds"),
        ({"rounds": [ROUND] * 101}, ", rounds: That is too many rounds"),
        ({"rounds": [ROUND, [{}]]}, ", round 2: A round is a list of 2 tallies"),
        ({"rounds": [ROUND, ROUND, [{"clean": -1}, {}]]}, ", round 3, side 1: Clean books: A count can't"),
        ({"rounds": [[{}, {"clean": 1001}]]}, ", round 1, side 2: Clean books: That number is too large"),
        ({"rounds": [[{}, {"clean": 10**99}]]}, ", round 1, side 2: Clean books: That number is too large"),
        ({"rounds": [[{}, {"claen": 1}]]}, ', round 1, side 2: "claen" is not something'),
        ({"rounds": [[{"left": 5, "Left": 5}, {}]]}, ', round 1, side 1: "Left" is given twice'),
        ({"rounds": [[FIRST, FIRST]]}, ", round 1, side 2: Sides 1 and 2 both went out"),
        ({"rounds": [ROUND] * 5}, ", round 5: The game ended after round 4"),
        ({"rules": RACE, "rounds": [ROUND] * 3}, ", round 3: The game ended after round 2"),
        ({"uncounted_rounds": [ROUND]}, ", uncounted_rounds: These can only follow"),
        ({"uncounted_rounds": [ROUND], "ended_early": True}, ", uncounted_rounds: These can only follow"),
        ({"uncounted_rounds": [[{}, 5]]}, ", uncounted round 1, side 2: A tally looks like"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(changes, message):
    with pytest.raises(Refused, match="^" + re.escape(f"game 2{message}")):
        read([GAME, GAME | changes])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "The file is empty"),
        ("7", "A game looks like"),
        ('{"clean": 1,\n"clean": 2}', "line 2, column 9: The key here is given twice"),
        (
            '{"rules": "topeka", "sides": [["A"]], "totals": [1e999]}',
            'totals, side 1: "inf" is not a whole',
        ),
        ("[NaN]", "line 1, column 2: This is not JSON"),
        ('["\\ud800"]', "line 1, column 9: This text holds a broken letter"),
        ("[" + "9" * 9000 + "]", "line 1, column 4303: That number is too large"),
        ("[" * 100_000, "line 1, column 202: Brackets lie more than 200 deep"),
        ('{\n"sides": [', "line 2, column 10: The file stops too soon"),
        ("{“sides”: []}", "line 1, column 2: A key in straight double quotes"),
        ('{"a": 1 "b": 2}', "line 1, column 9: A comma or a closing bracket is missing"),
        ("{}\n{}", "line 2, column 1: There is more after the end"),
        ("// ours\n{}", "line 1, column 1: This is not JSON"),
        ("Date,Ada,Ben", "line 1, column 1: This is not JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_not_sound_json_is_refused_in_plain_words(text, message):
    with pytest.raises(Refused, match="^" + re.escape(message)):
        read_game_file(text.encode(), find_rules)


def test_a_file_past_a_limit_is_refused_unread():
    with pytest.raises(Refused, match="The most is 50 MB"):
        read_game_file(bytes(50_000_001), find_rules)
    with pytest.raises(Refused, match="The most is 50,000"):
        read([0] * 50_001)
