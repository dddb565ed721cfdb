"""Made-up seatings. A player's id is one letter."""

from collections import Counter
from itertools import combinations, product

from scorekeeper.game.rules.parts import Sides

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
