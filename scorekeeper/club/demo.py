"""A made-up club with a season under way. Every name and score in it is invented."""

import datetime
import random

from scorekeeper.club.games import start_game
from scorekeeper.club.preferences import set_preferences
from scorekeeper.club.rounds import Save, save_round
from scorekeeper.club.rule_sets import rule_choices
from scorekeeper.club.seasons import save_season
from scorekeeper.game.record import Round
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.league.standings import Ranking
from scorekeeper.store.database import writing
from scorekeeper.store.models import new_id

NAMES = (
    "Ada", "Bernard", "Cora", "Desmond", "Edith", "Felix", "Gloria", "Harold",
    "Ida K.", "Ida M.", "Joaquín", "Lucille", "Marvin", "Nell", "Otis", "Zoë O'Brien-Núñez",
)  # fmt: skip
MEETINGS = 6


def made_up_round(rules: Rules, number: int, sides: int, chance: random.Random) -> Round:
    """Tallies that raise no question, for sides of two."""
    needs = rules.go_out.needs_in(number, 2 * sides)
    out = chance.randrange(sides)
    tallies = []
    for side in range(sides):
        books = {
            key: needs.get(key, 0) + chance.randint(0, 1) if side == out else chance.randint(1, 3)
            for key in rules.books
        }
        caught = {key: chance.choice((0, 0, 1)) for key in rules.caught_extras.values()}
        melded = sum(books.values()) * 5 * chance.randint(16, 24)
        tallies.append(Tally(books | caught, melded, 5 * chance.randint(2, 30), went_out=side == out))
    return tuple(tallies)


def fill_demo_club() -> None:
    chance = random.Random(1)
    rules = next(iter(rule_choices().values()))
    with writing():
        set_preferences("The made-up Tuesday club", "letter")
        save_season(None, "Sample season", Ranking(min_games=3), current=True)
        for meetings_ago in reversed(range(MEETINGS)):
            date = datetime.date.today() - datetime.timedelta(weeks=2 * meetings_ago)
            came = chance.sample(NAMES, 12)
            for table in range(3):
                four = came[4 * table : 4 * table + 4]
                game_id = start_game([four[:2], four[2:]], rules, date=date)
                for number in range(1, 5 if meetings_ago else 2 + table):
                    save_round(game_id, number, Save(new_id(), made_up_round(rules, number, 2, chance)))
