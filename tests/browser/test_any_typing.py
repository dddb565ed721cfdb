"""Two devices with two tabs each do anything at all to one round, and no figure is lost unseen."""

import os
import random
from contextlib import suppress
from itertools import count

import pytest
from playwright.sync_api import Error, expect

from scorekeeper.club.play.game_views import get_game
from tests.browser.finger import fill_at_once, hear
from tests.table import play

BOXES = ["side0-melded", "side0-left", "side1-melded", "side1-left"]
STEPS = 45
SEEDS = range(int(os.environ.get("TYPING_SEEDS", "2")))

# Each action looks and acts in one turn of the page, so that what the person saw is known exactly.
TYPE = """([name, text]) => {
  const box = document.querySelector(`#round:not(.held) [name="${name}"]`);
  if (!box) return null;
  const saw = box.value;
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  return saw;
}"""
CHOOSE = """(which) => {
  const buttons = [...document.querySelectorAll("#round:not(.held) .conflicts [role=group]:first-of-type button")];
  buttons[which % buttons.length]?.click();
  return buttons.filter((_, n) => n !== which % buttons.length).map((button) => button.textContent);
}"""
SAVE = """() => {
  const button = ["[name=overrule]", "[name=answer]", "#save"]
    .map((which) => document.querySelector(`#round:not(.held) ${which}`)).find(Boolean);
  const compared = button?.name === "overrule" ? document.getElementById("notice") : null;
  button?.click();
  return compared?.textContent.replaceAll(",", "").match(/\\d+/g) ?? [];
}"""
SHOWN = """() => [...document.querySelectorAll("[data-needed], .conflicts button")]
  .map((one) => (one.matches("button") ? one.textContent : one.value))"""


class Table:
    def __init__(self, tablet, seed):
        self.random, self.game_id = random.Random(seed), play()
        self.url = f"/games/{self.game_id}/rounds/1"
        firsts = [tablet(), tablet()]
        self.tabs = [*firsts, *(first.context.new_page() for first in firsts)]
        self.offline, self.figures = set(), map(str, count(1005, 5))
        self.entered, self.replaced = set(), set()
        self.tabs[0].goto(self.url)
        fill_at_once(self.tabs[0], dict.fromkeys(BOXES, "0") | {"out": "nobody"})
        self.settle()

    def type(self, tab, text=None):
        text = next(self.figures) if text is None else text
        saw = tab.evaluate(TYPE, [self.random.choice(BOXES), text])
        if saw is not None:
            self.entered.add(text)
            self.replaced.add(saw)

    def erase(self, tab):
        self.type(tab, "")

    def choose(self, tab):
        self.replaced.update(tab.evaluate(CHOOSE, self.random.randrange(6)))

    def save(self, tab):
        self.replaced.update(tab.evaluate(SAVE))
        tab.wait_for_timeout(120)

    def hear(self, tab):
        hear(tab)
        tab.wait_for_timeout(60)

    def lose_an_answer(self, tab):
        tab.evaluate(
            "() => { const ask = fetch; fetch = async (...sent) => { fetch = ask; await ask(...sent); throw 0; } }"
        )
        self.hear(tab)

    def switch_wifi(self, tab):
        self.offline ^= {tab.context}
        tab.context.set_offline(tab.context in self.offline)

    def reload(self, tab):
        if tab.context not in self.offline:
            tab.goto(self.url)

    def go_back(self, tab):
        if tab.context not in self.offline:
            tab.goto("/guide")
            tab.go_back()

    def step(self):
        others = [self.erase, self.lose_an_answer, self.switch_wifi, self.reload, self.go_back]
        action = self.random.choice([*[self.type] * 6, *[self.hear, self.choose, self.save] * 2, *others])
        tab = self.random.choice(self.tabs)
        # A tab may be on its way to the scoreboard.
        with suppress(Error):
            if self.url not in tab.url:
                self.reload(tab)
            action(tab)

    def settle(self):
        for context in self.offline:
            context.set_offline(False)
        for _ in range(2):
            for tab in self.tabs:
                with suppress(Error):
                    tab.goto(self.url)
                tab.wait_for_function("() => !localStorage.length")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_figure_is_saved_or_shown_unless_someone_who_saw_it_replaced_it(tablet, seed):
    table = Table(tablet, seed)
    for _ in range(STEPS):
        table.step()
    table.settle()
    for tab in table.tabs:
        tab.goto(table.url)
        expect(tab.locator("#round")).to_be_visible()
    shown = [tab.evaluate(SHOWN) for tab in table.tabs]
    assert shown == [shown[0]] * 4
    tallies = [tally for saved in get_game(table.game_id).record.rounds for tally in saved]
    saved = {str(points) for tally in tallies for points in (tally.melded, tally.left)}
    assert len(table.entered) > 5
    assert table.entered - {""} - table.replaced - saved - set(shown[0]) == set()
