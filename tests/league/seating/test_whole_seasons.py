import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from scorekeeper.league.seating.seats import seat_players
from scorekeeper.league.seating.wishes import Wishes, unmet_wishes
from tests.league.seating.tables import ANY, LETTERS, at, opponents, partners


def season(players, meetings, wishes=None, seed=0):
    earlier = []
    for meeting in range(meetings):
        earlier.append(seat_players(players, ANY, earlier, wishes or Wishes(), f"{seed}/{meeting}"))
    return earlier


def test_the_seating_is_the_same_in_every_process():
    code = "from tests.league.seating.test_whole_seasons import season; print(season(set('abcdefghi'), 4))"
    env = os.environ | {"PYTHONHASHSEED": "12345", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.run(
        [sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True
    )
    assert printed.stdout.strip() == str(season("abcdefghi", 4))


@pytest.mark.parametrize(("count", "seed"), [(4, 0), (8, 0), (10, 0), (12, 0), (12, 1)])
def test_regulars_partner_each_other_once(count, seed):
    assert set(partners(*season(LETTERS[:count], count - 1, seed=seed)).values()) == {1}


def test_nobody_meets_the_same_opponent_again_while_there_are_others():
    assert set(opponents(*season(LETTERS[:16], 3)).values()) == {1}


def test_the_odd_table_is_shared_out_evenly():
    turns = Counter("".join(at(tables[-1]) for tables in season(LETTERS[:7], 7)))
    assert turns == dict.fromkeys(LETTERS[:7], 3)


def test_wishes_outrank_new_partners_all_season():
    wishes = Wishes({"a": 3, "e": 1, "z": 9}, always=[("b", "a"), ("c", "z")], never=[("c", "d")])
    meetings = season(LETTERS[:12], 11, wishes)
    assert (partners(*meetings)["ab"], partners(*meetings)["cd"]) == (11, 0)
    assert all("a" in at(tables[2]) and "e" in at(tables[0]) for tables in meetings)


def test_many_wishes_at_once_are_all_met():
    players = Random(0).sample(LETTERS[:24], 24)
    couples = list(zip(players[::2], players[1::2], strict=True))
    wishes = Wishes({couple[0]: number // 2 + 1 for number, couple in enumerate(couples)}, couples)
    assert list(unmet_wishes(seat_players(players, ANY, wishes=wishes), wishes)) == []
