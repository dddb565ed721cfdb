"""A season is saved, edited in a spreadsheet, and brought back."""

import datetime
import json

import pytest

from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players, save_player
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, end_game_early
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.game.refusal import Refused
from scorekeeper.game.tally import Tally
from tests.old_sheet import FIRST, bring_in, games_and_totals, sheet
from tests.stored import game_ids
from tests.table import PAIRS, TOPEKA, play, save, totals

pytestmark = pytest.mark.usefixtures("club")
SEASON = "First season"
DAY, NEXT_DAY = datetime.date(2026, 1, 13), datetime.date(2026, 1, 14)
REDATED, RENAMED, RESCORED = (b"2026-01-13", b"2026-01-14"), (b"Ben", b"Ida"), (b",7000,", b",7500,")
TWO_JOKERS = (Tally(melded={"joker": 2}), Tally(points=7000))


@pytest.fixture
def game_id():
    end_game_early(game_id := play(TWO_JOKERS, date=DAY))
    return game_id


def saved(*edits):
    content = export_season(SEASON, "csv")
    for old, new in edits:
        assert old in content
        content = content.replace(old, new)
    return content


def outline(game_id):
    game = get_game(game_id)
    return game.record.date.day, game.record.sides[0][1], game.score.totals[1]


@pytest.mark.parametrize(
    ("edits", "corrected"),
    [
        ([REDATED], (14, "Ben", 7000)),
        ([RENAMED], (13, "Ida", 7000)),
        ([REDATED, RENAMED], (14, "Ida", 7000)),
        ([RESCORED, RENAMED], (13, "Ida", 7500)),
        ([RESCORED, REDATED], (14, "Ben", 7500)),
    ],
)
def test_a_new_date_or_name_is_asked_about_and_corrects_the_game(game_id, edits, corrected):
    edited = saved(*edits)
    with pytest.raises(Undecided):
        bring_in(edited, SEASON)
    plan = bring_in(edited, SEASON, every_changed="correction")
    assert (outline(game_id), games_and_totals(SEASON)["Ada"]) == (corrected, (1, 100))
    assert not bring_in(edited, SEASON).import_id
    assert not check_club().faults
    undo(plan.import_id)
    assert outline(game_id) == (13, "Ben", 7000)


def test_a_new_date_leaves_the_cards_that_a_saved_season_only_adds_up(game_id):
    bring_in(saved(REDATED), SEASON, every_changed="correction")
    assert get_game(game_id).record.rounds == (TWO_JOKERS,)


def test_teams_that_have_changed_places_take_each_other_s_scores(game_id):
    edited = saved((b"Ada,Ben", b"THEM"), (b"Cleo,Dev", b"Ada,Ben"), (b"THEM", b"Cleo,Dev"))
    bring_in(edited, SEASON, every_changed="correction")
    assert games_and_totals(SEASON) == {"Ada": (1, 7000), "Ben": (1, 7000), "Cleo": (1, 100), "Dev": (1, 100)}


def test_a_game_that_was_called_another_is_added_once(game_id):
    edited = saved(REDATED)
    for _ in range(2):
        bring_in(edited, SEASON, every_changed="another")
        assert games_and_totals(SEASON)["Ada"] == (2, 200)


def test_rows_copied_above_a_game_with_its_id_are_a_new_game(game_id):
    headings, *rows = saved().splitlines()
    copies = [b"2" + row[1:].replace(*REDATED).replace(*RESCORED) for row in rows]
    plan = bring_in(b"\n".join([headings, *copies, *rows]), SEASON)
    assert ([str(step.verdict) for step in plan.steps], outline(game_id)) == (
        ["new", "there"],
        (13, "Ben", 7000),
    )


def test_a_player_renamed_here_since_is_no_change(game_id):
    content, ben = saved(), next(player.id for player in all_players() if player.name == "Ben")
    save_player(ben, "Benjamin", guest=False, active=True, stays_at_table=None)
    plan = bring_in(content, SEASON)
    assert (plan.import_id, plan.warnings) == (None, [])


def test_an_old_sheet_does_not_silently_undo_or_double_a_correction_from_a_saved_season():
    bring_in(sheet(FIRST), SEASON)
    bring_in(saved((b",7000", b",7500")), SEASON, every_changed="correction")
    with pytest.raises(Undecided):
        bring_in(sheet(FIRST), SEASON)


@pytest.mark.parametrize("edit", [REDATED, RENAMED])
def test_a_game_of_a_meeting_keeps_its_date_and_players_and_that_is_said(edit):
    add_players(["Ada", "Ben", "Cleo", "Dev"])
    tick_only(meeting := begin_meeting(DAY), [player.id for player in all_players()])
    seat_meeting(meeting, 1, TOPEKA)
    [game_id] = game_ids()
    save(game_id, 1, totals(100, 7000))
    end_game_early(game_id)
    before = get_game(game_id).record
    plan = bring_in(saved(edit), SEASON, every_changed="correction")
    assert (get_game(game_id).record, ["as set here" in warning for warning in plan.warnings]) == (
        before,
        [True],
    )
    bring_in(saved(RESCORED), SEASON, every_changed="correction")
    assert get_game(game_id).score.totals == (100, 7500)


def test_a_side_that_has_lost_a_player_is_asked_about(game_id):
    with pytest.raises(Undecided, match=r"Ada 100.* already .*Ada & Ben 100"):
        bring_in(saved((b"Ben", b"")), SEASON)


def test_an_edited_game_that_is_in_the_bin_stays_there(game_id):
    edited = saved(REDATED)
    bin_game(game_id)
    assert "In the bin" in bring_in(edited, SEASON).warnings[0]


def test_a_game_file_s_game_with_a_new_date_is_not_doubled_and_can_correct(game_id):
    game = {"id": game_id, "rules": "topeka", "date": "2026-01-14", "sides": PAIRS, "totals": [100, 7000]}
    with pytest.raises(Undecided):
        bring_in(content := json.dumps(game).encode(), SEASON)
    bring_in(content, SEASON, every_changed="correction")
    assert outline(game_id) == (14, "Ben", 7000)


@pytest.mark.parametrize("edit", [REDATED, (b"ended early", b"unfinished"), (b"Topeka", b"Pachunka")])
def test_an_edit_to_only_a_later_row_of_a_game_is_refused(game_id, edit):
    *above, last = saved().splitlines()
    with pytest.raises(Refused, match=r"Row 3, column .* is not what row 2 has"):
        bring_in(b"\n".join([*above, last.replace(*edit)]), SEASON)


@pytest.mark.parametrize("date", [b"", b"Jan 13 2026", b"1/13/26"])
def test_a_later_row_may_leave_the_date_out_or_spell_it_another_way(game_id, date):
    *above, last = saved().splitlines()
    assert not bring_in(b"\n".join([*above, last.replace(b"2026-01-13", date)]), SEASON).import_id
