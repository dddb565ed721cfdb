"""A made-up table of four, and a round whose scores are known."""

import io

from pypdf import PdfReader

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import start_game
from scorekeeper.club.play.rounds import Asking, Save, Saved, save_round
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.tally import Tally
from scorekeeper.store.models import new_id

TOPEKA, PACHUNKA = presets()["topeka"], presets()["pachunka"]
PAIRS = [["Ada", "Ben"], ["Cleo", "Dev"]]

# Under Topeka: 1,500 + 900 + 685 − 35 + 100 = 3,150, and 1,000 + 300 + 420 − 85 − 300 = 1,335.
KNOWN_ROUND = (
    Tally({"clean": 3, "dirty": 3}, melded=685, left=35, went_out=True),
    Tally({"clean": 2, "dirty": 1, "red_threes": 1}, melded=420, left=85),
)
KNOWN_ROUND_TYPED = {
    "side0-count_clean": "3",
    "side0-count_dirty": "3",
    "side0-melded": "685",
    "side0-left": "35",
    "side1-count_clean": "2",
    "side1-count_dirty": "1",
    "side1-count_red_threes": "1",
    "side1-melded": "420",
    "side1-left": "85",
    "out": "0",
}


def totals(*points):
    """A round of which only each side's total is given."""
    return tuple(Tally(points=total) for total in points)


FIVE = [["Ada"], ["Ben"], ["Cleo"], ["Dev"], ["Edna"]]
FIVE_PARTNERS = [[[0, 1], [2, 3]], [[0, 2], [1, 4]], [[0, 4], [1, 3]], [[0, 3], [2, 4]], [[1, 2], [3, 4]]]
FIVE_ROUNDS = [(1850, 1200), (900, 2100), (1500, 1650), (2400, -150), (1300, 1750)]
# Ada has 1,850 + 900 + 1,500 + 2,400, and nothing for the round that she sits out.
FIVE_TOTALS = (6650, 6900, 3250, 7000, 5200)


def save(game_id, number, tallies, **more):
    """Save a round over whatever version it has now."""
    replaces = get_game(game_id).version_ids.get(number)
    outcome = save_round(game_id, number, Save(new_id(), tallies, replaces, **more))
    # Made-up games are often just alike.
    if isinstance(outcome, Asking) and not more and any("here already" in said for said in outcome.notices):
        return save(game_id, number, tallies, confirmed=outcome.token)
    return outcome


def play(*rounds, sides=PAIRS, rules=TOPEKA, **more):
    """Start a game, save these rounds, and give its id."""
    game_id = start_game(sides, rules, **more)
    for number, tallies in enumerate(rounds, 1):
        assert save(game_id, number, tallies) == Saved()
    return game_id


def pdf_pages(content):
    """The text of each page, with single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]
