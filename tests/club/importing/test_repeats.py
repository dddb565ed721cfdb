import datetime
import json

import pytest

from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players, merge_players, save_player
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, correct_totals
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.seasons import close_season
from scorekeeper.club.transfer.importing import storing
from scorekeeper.club.transfer.importing.sources import read_source
from scorekeeper.club.transfer.importing.storing import all_imports, redo_import, store_import
from scorekeeper.game.refusal import Refused
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, THIRD, bring_in, games_and_totals, sheet
from tests.table import PACHUNKA, TOPEKA, play, totals

pytestmark = pytest.mark.usefixtures("club")
UNDATED = "Team 1,Score 1,Team 2,Score 2"


def verdicts(plan):
    return [str(step.verdict) for step in plan.steps]


def player(name):
    return next(one.id for one in all_players() if one.name == name)


def rename(name, new):
    save_player(player(name), new, guest=False, active=True, stays_at_table=None)


def game_file(*games):
    usual = {"rules": "topeka", "date": "2026-01-13", "sides": [["Ada"], ["Ben"]]}
    return json.dumps([usual | game for game in games]).encode()


def test_a_sheet_with_new_rows_adds_only_those():
    bring_in(sheet(FIRST))
    assert verdicts(bring_in(sheet(SECOND, "1/13/2026,dev & CLEO,7000,Ben & Ada,9000"))) == ["new", "there"]
    assert games_and_totals() == AFTER_TWO
    assert not check_club().faults


def test_a_repeat_leaves_no_trace():
    bring_in(sheet(FIRST))
    bring_in(sheet(FIRST))
    assert len(all_imports()) == 1


def test_equal_games_are_counted_not_collapsed():
    assert verdicts(bring_in(sheet(FIRST, FIRST))) == ["new", "new"]
    assert verdicts(bring_in(sheet(FIRST, FIRST, FIRST))) == ["there", "there", "new"]


def test_a_game_in_two_files_of_one_import_is_added_once():
    sources = [read_source("old.csv", content, TOPEKA) for content in (sheet(FIRST), sheet(FIRST, SECOND))]
    assert verdicts(store_import(sources, "Winter")) == ["new", "there", "new"]


def test_a_renamed_player_is_known_even_once_another_has_the_old_name():
    bring_in(sheet(FIRST))
    rename("Ada", "Ada K.")
    add_players(["Ada"])
    assert verdicts(bring_in(sheet(FIRST, SECOND))) == ["there", "new"]
    assert games_and_totals()["Ada K."] == (2, 14000)


def test_merged_players_are_known_by_either_name():
    bring_in(sheet(FIRST, SECOND.replace("Ada", "Adah")))
    merge_players(player("Adah"), player("Ada"))
    assert verdicts(bring_in(sheet(FIRST, SECOND.replace("Ada", "Adah")))) == ["there", "there"]
    assert verdicts(bring_in(sheet(FIRST, SECOND))) == ["there", "there"]


def test_a_chosen_name_is_remembered_for_other_sheets():
    bring_in(sheet(FIRST.replace("Ada", "Mom")), names={"mom": "Ada"})
    bring_in(sheet(SECOND.replace("Ada", "Mom")))
    assert games_and_totals() == AFTER_TWO


def test_a_likeness_is_suggested_for_the_rarer_name_and_never_for_two_who_met():
    plan = bring_in(sheet(FIRST, SECOND, THIRD.replace("Cleo", "Cloe"), "2/17/2026,Joan,100,John,200"))
    assert {match.written: match.likely for match in plan.matches if match.likely} == {"Cloe": ["Cleo"]}
    assert games_and_totals()["Cloe"] == (1, 2000)


@pytest.mark.parametrize(
    ("answer", "ada"), [("correction", (2, 14500)), ("another", (3, 23500)), ("skip", (2, 14000))]
)
def test_a_changed_score_is_asked_about(answer, ada):
    bring_in(sheet(FIRST, SECOND))
    changed = sheet("1/13/2026,Cleo & Dev,7000,Ada & Ben,9500", SECOND)
    with pytest.raises(Undecided, match=r"Ada & Ben 9,500.* already .*Ada & Ben 9,000"):
        bring_in(changed)
    bring_in(changed, every_changed=answer)
    assert games_and_totals()["Ada"] == ada
    assert verdicts(bring_in(changed)) == ["there", "there"]


def test_both_scores_changing_is_asked_about_in_a_sheet_that_came_before():
    bring_in(sheet(FIRST, SECOND))
    with pytest.raises(Undecided):
        bring_in(sheet("1/13/2026,Ada & Ben,7000,Cleo & Dev,9000", SECOND))


def test_the_same_four_playing_twice_in_a_day_is_asked_about_unless_the_sheet_has_both():
    bring_in(sheet(FIRST))
    assert verdicts(bring_in(sheet(FIRST.replace("9000", "9500"), FIRST))) == ["new", "there"]
    alone = sheet("1/13/2026,Ada & Ben,100,Cleo & Dev,200")
    with pytest.raises(Undecided):
        bring_in(alone)
    assert verdicts(bring_in(alone, every_changed="another")) == ["new"]


def test_a_sheet_whose_every_score_reads_differently_is_asked_about():
    bring_in(sheet(FIRST, SECOND, THIRD))
    with pytest.raises(Undecided, match="3 games in all"):
        bring_in(sheet(FIRST, SECOND, THIRD).replace(b"000", b"500"))


def test_undated_games_are_corrections_only_in_the_sheet_that_they_came_from():
    rows = [
        f"Ada,{a},Ben,{b}" for a, b in [(900, 100), (300, 800), (700, 200), (50, 600), (400, 500), (60, 70)]
    ]
    bring_in(sheet(*rows[:4], headings=UNDATED))
    with pytest.raises(Undecided, match="Row 3"):
        bring_in(sheet(rows[0], "Ada,305,Ben,805", *rows[2:], headings=UNDATED))
    assert verdicts(bring_in(sheet(*rows[4:], headings=UNDATED), name="new.csv")) == ["new", "new"]


def test_a_pad_that_has_been_played_on_corrects_its_unfinished_game():
    pad = "1/13/2026,Ada,Ben\nRound 1,500,200\nRound 2,100,200\n"
    game_id = bring_in(pad.encode()).steps[0].game_id
    bring_in(f"{pad}Round 3,300,50\nRound 4,20,10".encode(), every_changed="correction")
    assert games_and_totals() == {"Ada": (1, 920), "Ben": (1, 460)}
    assert len(get_game(game_id).record.rounds) == 4
    assert not check_club().faults


def test_a_game_corrected_here_is_known_by_both_its_results():
    correct_totals(bring_in(sheet(FIRST)).steps[0].game_id, (9500, 7000))
    assert verdicts(bring_in(sheet(FIRST))) == ["there"]
    assert verdicts(bring_in(sheet(FIRST.replace("9000", "9500")))) == ["there"]


def test_a_game_that_was_also_kept_at_the_table_is_not_doubled():
    play(*[totals(2250, 1750)] * 4, date=datetime.date(2026, 1, 13))
    assert verdicts(bring_in(sheet(FIRST), "First season")) == ["there"]


def test_a_game_that_was_put_in_the_bin_stays_there():
    bin_game(bring_in(sheet(FIRST)).steps[0].game_id)
    assert "In the bin" in bring_in(sheet(FIRST)).warnings[0]
    assert games_and_totals() == {}


def test_games_that_are_in_another_season_are_asked_about_once():
    bring_in(sheet(FIRST))
    close_season(find_season("Winter").id)
    with pytest.raises(Undecided, match="in Winter"):
        bring_in(sheet(FIRST, SECOND), "Spring")
    bring_in(sheet(FIRST, SECOND), "Spring", every_changed="skip")
    assert verdicts(bring_in(sheet(FIRST, SECOND, THIRD), "Spring")) == ["there", "there", "new"]
    assert games_and_totals("Spring")["Ada"] == (2, 6000)


@pytest.mark.parametrize("date", ["2026-01-13", None])
def test_a_game_file_with_one_number_mended_is_asked_about(date):
    bring_in(game_file({"totals": [900, 700], "date": date}))
    with pytest.raises(Undecided):
        bring_in(mended := game_file({"totals": [950, 700], "date": date}))
    bring_in(mended, every_changed="correction")
    assert games_and_totals() == {"Ada": (1, 950), "Ben": (1, 700)}


def test_undated_tallies_are_the_same_games_under_other_rules():
    content = game_file({"date": None, "ended_early": True, "rounds": [[{"dirty": 1}, {"dirty": 2}]]})
    for rules, verdict in ((TOPEKA, "new"), (PACHUNKA, "there")):
        assert verdicts(store_import([read_source("old.json", content, rules)], "Winter")) == [verdict]


def test_a_grid_of_the_scores_that_were_kept_at_the_table_adds_nothing():
    play(*[totals(2000, 1100)] * 4, date=datetime.date(2026, 1, 13))
    grid = b"Name,1/13/2026,1/20/2026\nAda,8000,900\nBen,8000,\nCleo,4400,\nDev,4400,"
    assert sorted(verdicts(bring_in(grid, "First season"))) == ["new", *["there"] * 4]
    with pytest.raises(Undecided):
        bring_in(grid.replace(b"Dev,4400", b"Dev,4050"), "First season")
    bring_in(grid.replace(b"Dev,4400", b"Dev,4050"), "First season", every_changed="correction")
    assert games_and_totals("First season")["Cleo"] == games_and_totals("First season")["Dev"] == (1, 4400)


def test_a_blank_that_was_filled_in_corrects_its_game_until_that_is_undone():
    bring_in(sheet(FIRST.removesuffix("7000"), SECOND))
    fixed = bring_in(sheet(FIRST, SECOND), every_changed="correction")
    assert games_and_totals() == AFTER_TWO
    undo(fixed.import_id)
    assert games_and_totals() == AFTER_TWO | {"Cleo": (1, 5000), "Dev": (1, 6000)}
    redo_import(fixed.import_id)
    assert verdicts(bring_in(sheet(FIRST.removesuffix("7000"), SECOND))) == ["there", "there"]
    assert games_and_totals() == AFTER_TWO


def test_a_game_that_was_entered_again_stays_in_the_bin():
    bin_game(game_id := play(*[totals(2250, 1750)] * 4, date=datetime.date(2026, 1, 13)))
    bring_in(sheet(FIRST), "First season")
    with pytest.raises(Refused, match="would count twice"):
        bin_game(game_id, binned=False)


@pytest.mark.parametrize("game_id", ["1", "a" * 20])
def test_games_that_share_an_id_are_each_kept_once(game_id):
    both = game_file({"id": game_id, "totals": [900, 700]}, {"id": game_id, "totals": [100, 200]})
    assert "the same id" in bring_in(both).warnings[0]
    assert verdicts(bring_in(both)) == ["there", "there"]
    assert games_and_totals()["Ada"] == (2, 1000)


def test_a_doubtful_tally_is_scored_as_given_with_a_warning():
    plan = bring_in(game_file({"ended_early": True, "rounds": [[{"melded": 683}, {}]]}))
    assert plan.warnings == ["Game 1, hand 1, Ada: Card points come in fives. Did you mean 685?"]
    assert games_and_totals()["Ada"] == (1, 683)


def test_a_failure_while_storing_leaves_nothing(monkeypatch):
    def fail(*_):
        raise Refused("Stopped.")

    bring_in(sheet(FIRST, SECOND))
    monkeypatch.setattr(storing, "correct_game", fail)
    with pytest.raises(Refused):
        bring_in(
            sheet(FIRST.replace("9000", "9500"), SECOND, "2/17/2026,Gus,1,Hal,2"), every_changed="correction"
        )
    assert (games_and_totals(), len(all_players())) == (AFTER_TWO, 4)


def test_the_same_import_slipping_in_first_is_noticed():
    def race(_reason):
        monkeypatch.undo()
        bring_in(sheet(FIRST, SECOND))

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(storing, "back_up", race)
        assert verdicts(bring_in(sheet(FIRST, SECOND))) == ["there", "there"]
