import random
import re

import pytest

from scorekeeper.league import near_names
from scorekeeper.league.near_names import near_duplicates, similar_names

ALIKE = (
    "Ida/Ida K.|Jose/José|Ida K./Ida Kline|I. Kline/Ida Kline|Kline, Ida/Ida Kline|Mary Ann/Maryann|Jon/John|"
    "Ben/Bne|Margaret/Margret|Deb/Debbie|O’Neil/ONeil|Mary Ann Smith/Mary Smith|Mary Ann/Mary Ann Smith|"
    "Ida Kline/Ida Klien|Katherine/Catharine|Jo-Ann/Jo Ann|Mary S./Mary Ann Smith|"
    "Peggy Ames/Margaret Ames|Marj Oneil/Marge O'Neil|Bill Hart/William J. Hart|"
    "Bill J. Hart/William Hart|Ida Mae Klien/Ida Mae B. Kline|Dotty/Dottie"
)
APART = (
    "Ida K./Ida M.|Ida/Ada|Ida Kline/Ida Moss|Mark/Mary K.|Al/Alice|Bob Jr/Bob Sr|Ida K. Moss/Ida M. Moss|"
    "Guest 1/Guest 12|Guest1/Guest2|Ann Moss/Ida Moss|Harold/Gerald|Ann Lee Moss/Ida Moss|./-|"
    "Marian/Marvin|Christine/Christoph|Peggy/Margaret|Bill Hart/William Moss|Bill Hart/Bob Hart|"
    "Ida Mae Kline/Ida Jo Ann Mae"
)


@pytest.mark.parametrize("pair", ALIKE.split("|"))
def test_two_spellings_of_one_name_are_noticed_either_way_round(pair):
    one, other = pair.split("/")
    assert similar_names(one, {"id": other}) == similar_names(other, {"id": one}) == ["id"]


@pytest.mark.parametrize("pair", APART.split("|"))
def test_two_people_are_not_taken_for_one(pair):
    one, other = pair.split("/")
    assert similar_names(one, {"id": other}) == similar_names(other, {"id": one}) == []


def test_the_nearest_name_comes_first_and_nothing_is_like_a_blank():
    names = {"k": "Ida Kline", "m": "Ida M.", "b": "Ben"}
    assert similar_names("ida", names) == ["m", "k"]
    assert similar_names(" ", names) == []


def test_pairs_come_in_order_of_name():
    names = {"m": "Ida M.", "k": "Ida K.", "i": "Ida"}
    assert near_duplicates(names) == [("i", "k"), ("i", "m")]


def test_the_roster_s_pairs_are_those_that_comparing_every_two_would_give():
    chance = random.Random(1)
    given = re.split("[|/]", f"{ALIKE}|{APART}|Bartholomewson Ames")

    def slipped(name):
        at = chance.randrange(len(name))
        return (
            name[:at]
            + chance.choice(["", "a", " ", name[at : at + 2][::-1]])
            + name[at + chance.randrange(3) :]
            or name
        )

    names = {
        str(at): name
        for at, name in enumerate([*given, *map(slipped, given), *map(slipped, map(slipped, given))])
    }
    every = {
        frozenset((one, other)) for one in names for other in similar_names(names[one], names) if one != other
    }
    assert set(map(frozenset, near_duplicates(names))) == every


def test_a_long_roster_is_not_compared_pair_by_pair(monkeypatch):
    compared = []
    monkeypatch.setattr(near_names, "_alike", lambda *pair: compared.append(pair))
    near_duplicates({str(n): f"Player {n}" for n in range(1000)})
    assert len(compared) < 1000
