"""A double click, or a second tab that delivers the same waiting save."""

import json

import pytest

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.records import drafts
from scorekeeper.club.records.seasons import current_season
from tests.table import KNOWN_ROUND_TYPED, play
from tests.web.test_paper import GAME, NAMES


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
        return [game.score.totals for game in season_games(current_season().id)]

    return send


def test_a_round_is_saved_once_and_said_to_be_saved(keeper, send_twice):
    keeper.open(f"/games/{(game_id := play())}/rounds/1")
    assert send_twice("Save hand", KNOWN_ROUND_TYPED) == [(3150, 1335)]
    assert keeper.url == f"/games/{game_id}"


def test_so_are_the_paper_sheets(keeper, send_twice):
    add_players(list(NAMES.values()))
    keeper.open("/paper/sheets")
    assert send_twice("Save the sheets", GAME | {"g0-s1-total": "8000"}) == [(9150, 8000)]
    assert keeper.text_of("h1") == ["The sheets are saved"]
