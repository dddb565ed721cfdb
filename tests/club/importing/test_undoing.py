import pytest

from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.people.players import active_names
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.games import bin_game, correct_totals
from scorekeeper.club.records.changes import undo
from scorekeeper.club.transfer.importing.storing import redo_import
from scorekeeper.game.refusal import Refused
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, bring_in, games_and_totals, sheet
from tests.table import play

pytestmark = pytest.mark.usefixtures("club")


def test_undoing_retires_only_the_players_whom_the_import_alone_brought():
    add_players(["Ada"])
    done = bring_in(sheet(FIRST))
    play(sides=[["Ben"], ["Gus"]])
    undo(done.import_id)
    assert (games_and_totals(), active_names()) == ({}, ["Ada", "Ben", "Gus"])
    redo_import(done.import_id)
    assert active_names() == ["Ada", "Ben", "Cleo", "Dev", "Gus"]


def test_an_undone_import_can_be_made_again_but_then_not_brought_back():
    first = bring_in(sheet(FIRST, SECOND))
    undo(first.import_id)
    bring_in(sheet(FIRST, SECOND))
    assert len(active_names()) == 4
    with pytest.raises(Refused, match="would count twice"):
        redo_import(first.import_id)
    assert games_and_totals() == AFTER_TWO


def test_bringing_back_leaves_in_the_bin_what_was_there_before():
    done = bring_in(sheet(FIRST, SECOND))
    bin_game(done.steps[0].game_id)
    for step in (undo, undo, redo_import, redo_import):
        step(done.import_id)
    assert games_and_totals()["Ada"] == (1, 5000)


def test_undoing_takes_a_correction_back_even_from_rounds_to_a_bare_result():
    bring_in(sheet(FIRST))
    pad = b"1/13/2026,Ada/Ben,Cleo/Dev\nRound 1,900,7000\nRound 2,100,0\nRound 3,500,0\nRound 4,0,0"
    done = bring_in(pad, every_changed="correction")
    for step, total in ((undo, 9000), (redo_import, 1500)):
        step(done.import_id)
        assert games_and_totals()["Ada"] == (1, total)
        assert not check_club().faults


def test_undoing_leaves_a_later_correction_standing():
    bring_in(sheet(FIRST))
    done = bring_in(sheet(FIRST.replace("9000", "9500")), every_changed="correction")
    correct_totals(done.steps[0].game_id, (9600, 7000))
    undo(done.import_id)
    assert games_and_totals()["Ada"] == (1, 9600)


def test_undoing_forgets_the_names_that_were_chosen():
    undo(bring_in(sheet(FIRST), names={"ada": "Ida"}).import_id)
    bring_in(sheet(FIRST, SECOND))
    assert games_and_totals() == AFTER_TWO
