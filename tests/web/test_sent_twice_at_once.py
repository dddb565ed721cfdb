"""A double click, or a second tab that delivers the same waiting save."""

import json

import pytest

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records import drafts
from scorekeeper.club.records.rule_sets import save_rule_set
from scorekeeper.club.records.seasons import current_season
from tests.made_up_rules import small_rules
from tests.table import KNOWN_ROUND_TYPED, play
from tests.web.test_paper import GAME, NAMES
from tests.web.test_rule_editor import COPY, own_rules


@pytest.fixture
def send_twice(keeper, monkeypatch):
    """Sends a form as its script does. The twin is saved after the first has looked, and before it reads its draft."""

    def send(button, typed):
        seen = json.loads(keeper.value("seen"))
        edits = [[box, seen.get(box, [""]), typed[box], "tablet", at] for at, box in enumerate(typed, 1)]
        seen |= {box: [text] for box, text in typed.items()}
        url, fields = keeper.form_with(button, typed | {"seen": json.dumps(seen), "edits": json.dumps(edits)})
        edit_draft = drafts.edit_draft

        def overtaken(*args):
            monkeypatch.setattr(drafts, "edit_draft", edit_draft)
            assert keeper.client.post(url, data=fields).status_code == 303
            return edit_draft(*args)

        monkeypatch.setattr(drafts, "edit_draft", overtaken)
        assert keeper.post(url, fields).status == 200
        assert drafts.drafts_under("") == {}

    return send


def totals():
    return [game.score.totals for game in season_games(current_season().id)]


def test_a_round_is_saved_once_and_said_to_be_saved(keeper, send_twice):
    keeper.open(f"/games/{(game_id := play())}/rounds/1")
    send_twice("Save hand", KNOWN_ROUND_TYPED)
    assert totals() == [(3150, 1335)]
    assert keeper.url == f"/games/{game_id}"


def test_so_are_the_paper_sheets(keeper, send_twice):
    add_players(list(NAMES.values()))
    keeper.open("/paper/sheets")
    send_twice("Save the sheets", GAME | {"g0-s1-total": "8000"})
    assert totals() == [(9150, 8000)]
    assert keeper.text_of("h1") == ["The sheets are saved"]


def test_so_are_new_rules(keeper, send_twice):
    keeper.open(COPY)
    send_twice("Save these rules", {"name": "Cabin"})
    assert [rules.name for rules in own_rules()] == ["Cabin"]


def test_so_is_a_change_to_the_rules(keeper, send_twice):
    keeper.open(f"/rules/{save_rule_set(small_rules())}/change")
    send_twice("Save these rules", {"name": "Cabin"})
    assert [rules.name for rules in own_rules()] == ["Cabin"]
