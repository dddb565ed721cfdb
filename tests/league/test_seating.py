import os
import subprocess
import sys
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules.parts import Sides
from scorekeeper.league.seating import seat_latecomer, seat_players
from scorekeeper.league.seating.wishes import UnmetWish, Wishes, unmet_wishes
from tests.league.results import NAMES

ANY, TWO_PAIRS = Sides(), Sides(sizes=(2,), most=2)
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def room(text):
    """ "ab-cd ef-gh" is two tables of two pairs."""
    return [[list(side) for side in table.split("-")] for table in text.split()]


def partners(*meetings):
    sides = (sorted(side) for tables in meetings for table in tables for side in table)
    return Counter("".join(pair) for side in sides for pair in combinations(side, 2))


def opponents(*meetings):
    sides = (two for tables in meetings for table in tables for two in combinations(table, 2))
    return Counter("".join(sorted(pair)) for two in sides for pair in product(*two))


def at(table):
    return "".join(sorted(player for side in table for player in side))


def season(players, meetings, wishes=None, seed=0):
    earlier = []
    for meeting in range(meetings):
        earlier.append(seat_players(players, ANY, earlier, wishes or Wishes(), f"{seed}/{meeting}"))
    return earlier


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7, 13])
def test_everyone_gets_one_seat(count):
    seating = seat_players(LETTERS[:count] + "a", ANY, [room("ab-cz")])
    assert sorted("".join(map(at, seating))) == list(LETTERS[:count])


def test_the_table_that_departs_from_the_rules_comes_last():
    assert [len(at(table)) for table in seat_players(LETTERS[:18], TWO_PAIRS)] == [4, 4, 4, 6]


def test_the_seed_alone_decides_among_equal_seatings():
    earlier = [room("ab-cd ef-gh")]
    turned = [room("hg-fe dc-ba")]
    assert seat_players("abcdefgh", ANY, earlier, seed=1) == seat_players("hgfedcba", ANY, turned, seed=1)
    assert seat_players("abcdefgh", ANY, earlier, seed=1) != seat_players("abcdefgh", ANY, earlier, seed=2)


def test_the_seating_is_the_same_in_every_process():
    code = "from tests.league.test_seating import season; print(season(set('abcdefghi'), 4))"
    env = os.environ | {"PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == str(season("abcdefghi", 4))


@pytest.mark.parametrize(("count", "seed"), [(4, 0), (8, 0), (10, 0), (12, 0), (12, 1)])
def test_regulars_partner_each_other_once(count, seed):
    assert set(partners(*season(LETTERS[:count], count - 1, seed=seed)).values()) == {1}


@pytest.mark.parametrize("seed", range(6))
def test_todays_partners_leave_new_partners_for_the_meetings_to_come(seed):
    # Unused: the triangles abc and def, and ad, be, cf. Taking those three would strand the triangles.
    earlier = [room("ae-bf-cd"), room("af-bd-ce")]
    today = partners(seat_players("abcdef", ANY, earlier, seed=seed))
    assert len(today.keys() & {"ad", "be", "cf"}) == 1
    assert not today.keys() & partners(*earlier).keys()


def test_nobody_meets_the_same_opponent_again_while_there_are_others():
    assert set(opponents(*season(LETTERS[:16], 3)).values()) == {1}


def test_a_repeat_that_cannot_be_avoided_is_not_of_last_times_partners():
    earlier = [room("ab-cd"), room("ac-bd"), room("ad-bc")]
    assert all("ad" not in partners(seat_players("abcd", ANY, earlier, seed=seed)) for seed in range(8))


def test_the_odd_table_is_shared_out_evenly():
    turns = Counter("".join(at(tables[-1]) for tables in season(LETTERS[:7], 7)))
    assert turns == dict.fromkeys(LETTERS[:7], 3)


def test_a_newcomer_owes_no_turns_at_the_odd_table():
    # a, b and c have had one turn in four meetings, which is under their share. z is new.
    earlier = [room("de-fg a-b-c"), *[room("ab-cx d-e-f")] * 3]
    assert at(seat_players("abcdefz", ANY, earlier)[1]) == "abc"


def test_wishes_outrank_new_partners_all_season():
    wishes = Wishes({"a": 3, "e": 1, "z": 9}, always=[("b", "a"), ("c", "z")], never=[("c", "d")])
    meetings = season(LETTERS[:12], 11, wishes)
    assert (partners(*meetings)["ab"], partners(*meetings)["cd"]) == (11, 0)
    assert all("a" in at(tables[2]) and "e" in at(tables[0]) for tables in meetings)


def test_many_wishes_at_once_are_all_met():
    players = Random(0).sample(LETTERS[:24], 24)
    couples = list(zip(players[::2], players[1::2], strict=True))
    wishes = Wishes({couple[0]: number // 2 + 1 for number, couple in enumerate(couples)}, couples)
    assert unmet_wishes(seat_players(players, ANY, wishes=wishes), wishes) == ()


def test_the_odd_table_moves_away_from_someone_who_stays():
    tables = seat_players("abcdefg", ANY, wishes=Wishes({"a": 2}))
    assert (len(at(tables[0])), "a" in at(tables[1])) == (3, True)


def test_the_odd_table_goes_where_those_who_stay_can_be_partners():
    wishes = Wishes({"a": 2, "c": 1, "d": 1, "e": 1}, always=[("a", "b")])
    seating = seat_players("abcdefg", ANY, wishes=wishes)
    assert (at(seating[0]), unmet_wishes(seating, wishes)) == ("cde", ())


def test_the_table_of_six_goes_where_more_than_four_stay():
    wishes = Wishes(dict.fromkeys("ace", 1), always=[("a", "b"), ("c", "d"), ("e", "f")])
    assert partners(seat_players("abcdefghij", ANY, wishes=wishes)[:1]).keys() == {"ab", "cd", "ef"}


def test_a_wish_that_cannot_be_met_is_named():
    wishes = Wishes({"c": 2}, always=[("b", "a"), ("a", "b")])
    assert [
        wish.in_words(NAMES) for wish in unmet_wishes(seat_players("abc", ANY, wishes=wishes), wishes)
    ] == [
        "Cleo usually stays at table 2, but is seated elsewhere.",
        "Ada and Ben are usually partners, but not this time.",
    ]


def test_a_seating_changed_by_hand_is_checked():
    [unmet] = unmet_wishes(room("ab-cd e-f"), Wishes(never=[("b", "a"), ("a", "c"), ("e", "e")]))
    assert unmet == UnmetWish("never", ("a", "b"))
    assert unmet.in_words(NAMES) == "Ada and Ben are usually kept apart, but are partners this time."


def test_a_latecomer_makes_a_table_of_three_into_two_new_pairs():
    best, other = seat_latecomer("z", room("ab-cd e-f-g"), ANY, [room("ze-fg"), room("zf-eg")])
    assert (at(best[1]), at(other[0])) == ("efgz", "abcdz")
    assert best[0] == room("ab-cd")[0]
    assert partners(best[1:]).keys() == {"gz", "ef"}


def test_a_latecomer_splits_a_table_of_six():
    best = seat_latecomer("z", room("ab-cd-ef gh-ij"), ANY)[0]
    assert [len(at(table)) for table in best] == [4, 4, 3]
    assert sorted(at(best[0]) + at(best[2])) == list("abcdefz")


def test_a_latecomer_joins_a_side_in_a_game_under_way():
    wishes = Wishes(always=[("z", "h")])
    best, other = seat_latecomer("z", room("ab-cd ef-gh"), TWO_PAIRS, wishes=wishes, under_way={1, 2})
    assert best == room("ab-cd ef-ghz")
    assert at(other[0]) == "abcdz"


def test_a_latecomer_evens_up_the_sides():
    [seat] = seat_latecomer("z", room("ab-cde"), ANY, [room("za-bc")], under_way={1})
    assert seat == room("abz-cde")


def test_someone_seated_is_no_latecomer():
    with pytest.raises(Refused, match="already has a seat"):
        seat_latecomer("a", room("ab-cd"), ANY)
