import re
from pathlib import Path

from scorekeeper.exchange.game_file import read_game_file
from scorekeeper.exchange.rule_file import presets, read_rule_file
from scorekeeper.game.rules import Rules, parts
from scorekeeper.game.rules.parts import Part
from scorekeeper.game.scoring import score_game

DOCS = Path(__file__).parents[2] / "docs"
RULE_FILES = (DOCS / "rule-files.md").read_text(encoding="utf-8")
GAME_FILES = (DOCS / "game-files.md").read_text(encoding="utf-8")


def example(page):
    return re.search(r"```\w+\n(.*?)```", page, re.DOTALL)[1].encode()


def test_the_manual_names_every_key_and_preset():
    sections = [part for part in vars(parts).values() if isinstance(part, type) and issubclass(part, Part)]
    keys = {key for part in (Rules, *sections) for key in part.model_fields}
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", RULE_FILES))))
    assert {*keys, *presets()} - named == set()


def test_the_manuals_examples_are_read_and_scored():
    [game] = read_game_file(example(GAME_FILES), presets().get, read_rule_file(example(RULE_FILES))).games
    first = 3 * 500 + 4 * 300 + 710 - 20 + 100 - 120
    second = 500 + 2 * 300 + 365 - 90 - 300 + 1980
    assert score_game(game).totals == (first, second)
