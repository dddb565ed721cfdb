"""Made-up rule sets for the tests of this room, and the presets beside them."""

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rules import read_rules

TOPEKA = presets()["topeka"]
PACHUNKA = presets()["pachunka"]
CARDS = {"joker": 50, "2": 20, "A": 20, "8-K": 10, "4-7": 5}
BOOKS = {"clean": {"points": 500}, "dirty": {"points": 300}}


def rules_with(*, cards=None, meld=None, **changes):
    """Plain rules, with two books and no limits. `cards` and `meld` add to them; the rest replace."""
    meld = meld or {}
    plain = {
        "name": "Made up",
        "rounds": 4,
        "cards": CARDS | (cards or {}),
        "meld": meld if "by_score" in meld else {"minimum": 50} | meld,
        "books": BOOKS,
    }
    return read_rules({key: value for key, value in (plain | changes).items() if value is not None})
