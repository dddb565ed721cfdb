"""Drafts with scripts off, and as release 1.0.0 stored them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import pytest

from scorekeeper.club.access.pairing import make_link
from scorekeeper.club.opening import open_club, release_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.records.drafts import Edit, drafts_under, edit_draft
from scorekeeper.club.records.rule_sets import all_rule_sets
from scorekeeper.exchange.rule_file import presets
from scorekeeper.folders import DATABASE_FILE
from scorekeeper.web.app import create_app
from scorekeeper.web.forms.rule_editor.form import rules_form
from tests.plain_browser import PlainBrowser
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, play


def test_an_edit_that_is_sent_again_does_not_undo_what_came_after_it(club):
    erased = Edit("left", ["35"], "", "tablet", 1)
    for edit in (erased, Edit("left", [""], "35", "phone", 1), erased):
        draft = edit_draft("form", {"left": "35"}, [edit])
    assert (draft.boxes, draft.changed) == ({"left": ["35"]}, [])


def test_without_scripts_two_values_for_a_box_are_asked_about_too(keeper, device):
    url = f"/games/{(game_id := play())}/rounds/1"
    keeper.open(url)
    device().open(url).press("Scoreboard", {"side0-melded": "<b>785"})
    keeper.press("Save hand", KNOWN_ROUND_TYPED)
    assert keeper.text_of(".conflicts .row") == ["Cards on the table for Ada & Ben: <b>785 685"]
    assert keeper.press("Save hand").status == 409
    keeper.press("685").press("Save hand")
    assert (get_game(game_id).record.rounds, drafts_under("")) == ((KNOWN_ROUND,), {})


def test_throwing_a_draft_away_spares_what_its_form_did_not_show(keeper, device):
    url = f"/games/{play()}/rounds/1"
    keeper.open(url).press("Scoreboard", {"side0-melded": "685"}).open(url)
    device().open(url).press("Scoreboard", {"side1-melded": "420"})
    keeper.press("Throw away all").open(url)
    assert (keeper.value("side0-melded"), keeper.value("side1-melded")) == ("", "420")


@pytest.mark.parametrize("preset", presets())
def test_an_untouched_editor_leaves_no_draft(keeper, preset):
    keeper.open(f"/rules/{preset}/copy").press("House rules")
    assert drafts_under("") == {}


@pytest.mark.parametrize("junk", ["x", "[1]", '{"out": []}', '[["out", [], "0", "me", -1]]'])
@pytest.mark.parametrize("field", ["seen", "edits", "choose"])
def test_nonsense_about_a_draft_is_refused(keeper, field, junk):
    url, fields = keeper.open(f"/games/{play()}/rounds/1").form_with("Save hand")
    fields[field] = junk
    assert keeper.post(url, fields).status == 400


@pytest.mark.sqlite_only
def test_the_drafts_of_release_1_0_0_open(tmp_path):
    path = shutil.copy(Path(__file__).parent.parent / "fixtures/club-0001.sqlite3", tmp_path / DATABASE_FILE)
    rules = rules_form(PACHUNKA, name="Cabin").data | {"new_key": "c" * 20, "based_on": ""}
    three = urlencode({"players": "Ada\tBen\tCleo", "side2-melded": "250", "side2-left": "15"})
    with closing(sqlite3.connect(path)) as database, database:
        ((game_id,),) = database.execute(
            "SELECT id FROM games WHERE NOT finished AND NOT binned AND rounds_counted = 1"
        )
        correction = {"side0-points": "150", "players": "Ada & Ben\tCleo & Zoë", "save_id": "a" * 20}
        stored = {
            f"round:{game_id}:1": correction,
            f"round:{game_id}:2": {"side0-melded": "685", "earlier": three},
            f"paper:{'b' * 20}": {"date": "2026-01-13", "g0-s0-p0": "Zoë"},
            "rules:pachunka:copy": {"form": json.dumps(rules)},
        }
        database.executemany(
            "INSERT INTO drafts VALUES (?, ?)", [(k, json.dumps(v)) for k, v in stored.items()]
        )
    with open_club(tmp_path):
        keeper = PlainBrowser(app := create_app(tmp_path)).open(f"/pair/{make_link()}")
        keeper.open(f"/games/{game_id}/rounds/1?waiting")
        assert (keeper.value("side0-points"), keeper.value("side1-points")) == ("150", "")
        assert keeper.open(f"/games/{game_id}/rounds/2?waiting").value("side0-melded") == "685"
        assert keeper.text_of(".notice .pair.strong")[-1] == "Cleo 235"
        keeper.open("/paper").follow("Go on typing")
        assert (keeper.value("date"), keeper.value("g0-s0-p0")) == ("2026-01-13", "Zoë")
        keeper.open("/rules/pachunka/copy").press("Save these rules")
        saved = next(view.rules for view in all_rule_sets() if view.key == "c" * 20)
        assert saved.as_data() | {"assumed": []} == PACHUNKA.as_data() | {"name": "Cabin", "assumed": []}
        release_club(app)
