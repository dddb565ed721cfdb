"""A stand-in keeps score on another copy, and hands it back."""

import datetime
import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.club.backups.all_games import game_in_words
from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.backups.club_files import as_json, export_club, holds_whole_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.meeting.meetings import (
    begin_meeting,
    close_meeting,
    redate_meeting,
    season_meetings,
    tick_only,
)
from scorekeeper.club.meeting.paper import save_sheets
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.meeting.time_up import set_closing_time
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players, merge_players, save_player, set_partner_wish
from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.club.play.games import bin_game, correct_totals, end_game_early, move_game
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.rule_sets import save_rule_set
from scorekeeper.club.records.seasons import all_seasons, current_season, get_season
from scorekeeper.club.records.settings import club_settings, put_setting, set_preferences
from scorekeeper.club.season.seasons import close_season, reopen_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.importing.storing import all_imports
from scorekeeper.club.transfer.merging.merge import last_merge, merge_club, undo_merge
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import read_rules
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import writing
from scorekeeper.store.files import backups_in
from scorekeeper.store.models import new_id
from tests.stored import game_ids, records, stored
from tests.table import PACHUNKA, TOPEKA, play, save, totals

DAY = datetime.date(2026, 3, 10)
WHOLE = [totals(100, 200)] * 4


class StandIn:
    def __init__(self, folder):
        self.folder = folder

    def takes_a_copy(self):
        content = export_club()
        with open_club(self.folder):
            restore_club(read_other_copy(content))

    @contextmanager
    def at_work(self):
        with open_club(self.folder):
            yield
            self.file = export_club()

    def hands_back(self, **more):
        merged = merge_club(read_other_copy(self.file), **more)
        checked = check_club()
        assert (checked.faults, checked.miscounted) == ((), {})
        return len(merged.new_games), len(merged.updates), len(merged.conflicts)


@pytest.fixture
def stand_in(club, _migrated, tmp_path):
    (folder := tmp_path / "stand-in").mkdir()
    (folder / _migrated.name).write_bytes(_migrated.read_bytes())
    return StandIn(folder)


def results():
    return sorted(game_in_words(game).partition(": ")[2] for game in records())


def names():
    return sorted(player.name for player in all_players())


def id_of(name):
    return next(player.id for player in all_players() if player.name == name)


def rename(name, to):
    save_player(id_of(name), to, guest=False, active=True, stays_at_table=None)


def result(ada, ben):
    return GameRecord(TOPEKA, (("Ada",), ("Ben",)), totals=(ada, ben), date=DAY)


def test_a_month_of_new_finished_and_corrected_games_comes_in_once(stand_in):
    old, unfinished = play(*WHOLE, date=DAY), play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(old, 1, totals(110, 200), by="Gus")
        save(unfinished, 2, totals(3, 4))
        end_game_early(unfinished)
        new = play(totals(50, 60), sides=[["Ada"], ["Gus"]], rules=PACHUNKA)
    play(totals(7, 8), sides=[["Ben"], ["gus"]])
    assert holds_whole_club(stand_in.file)
    assert stand_in.hands_back() == (1, 2, 0)
    assert results() == [
        "Ada & Ben 4, Cleo & Dev 6",
        "Ada & Ben 410, Cleo & Dev 800",
        "Ada 50, Gus 60 after round 1",
        "Ben 7, Gus 8 after hand 1",
    ]
    assert get_game(new).rules == PACHUNKA
    assert "Gus" in [event.by for event in game_history(old)]
    once = export_club()
    assert stand_in.hands_back() == (0, 0, 0)
    assert export_club() == once


def test_a_dry_run_stores_nothing_and_a_real_one_is_backed_up_first(stand_in):
    play(totals(1, 2))
    with stand_in.at_work():
        play(totals(3, 4), date=DAY)
    before = export_club()
    assert stand_in.hands_back(dry_run=True) == (1, 0, 0)
    assert (export_club(), backups_in(backup_folder())) == (before, [])
    stand_in.hands_back()
    assert as_json(read_other_copy(backups_in(backup_folder())[0].path.read_bytes()).club) == before


def test_a_second_hand_back_adds_what_was_done_since_and_the_first_then_undoes_nothing(stand_in):
    game = play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(game, 2, totals(10, 20))
    stand_in.hands_back()
    first = stand_in.file
    with stand_in.at_work():
        save(game, 2, totals(30, 40))
        end_game_early(game)
    assert stand_in.hands_back() == (0, 1, 0)
    assert merge_club(read_other_copy(first)).summary == ""
    assert results() == ["Ada & Ben 31, Cleo & Dev 42"]


def test_what_was_changed_only_here_stays(stand_in):
    corrected, binned = play(*WHOLE), play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        pass
    save(corrected, 2, totals(105, 200))
    bin_game(binned)
    assert stand_in.hands_back() == (0, 0, 0)
    assert results() == ["Ada & Ben 405, Cleo & Dev 800"]


def test_changes_to_different_rounds_are_both_kept(stand_in):
    game = play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(game, 2, totals(10, 20))
    save(game, 1, totals(3, 4))
    move_game(game, current_season().id, DAY)
    assert stand_in.hands_back() == (0, 1, 0)
    assert (get_game(game).score.totals, get_game(game).date) == ((13, 24), DAY)


@pytest.mark.parametrize(("choice", "expected"), [("ours", (15, 26)), ("theirs", (17, 28))])
def test_a_round_changed_in_both_copies_waits_for_a_choice_and_is_asked_once(stand_in, choice, expected):
    game = play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(game, 1, totals(7, 8))
        save(game, 2, totals(10, 20))
    save(game, 1, totals(5, 6))
    [warning] = (one.words for one in merge_club(read_other_copy(stand_in.file)).conflicts)
    assert "Ada & Ben 15, Cleo & Dev 26" in warning
    assert "Ada & Ben 17, Cleo & Dev 28" in warning
    assert get_game(game).score.totals == (5, 6)
    stand_in.hands_back(choices={game: choice})
    assert stand_in.hands_back() == (0, 0, 0)
    assert get_game(game).score.totals == expected
    ours = export_club()
    with stand_in.at_work():
        assert merge_club(read_other_copy(ours)).conflicts == []
        assert get_game(game).score.totals == expected


@pytest.mark.parametrize(
    ("choice", "expected"), [("ours", []), ("theirs", ["Ada & Ben 4, Cleo & Dev 6 after hand 2"])]
)
def test_a_game_binned_here_and_played_on_there_is_a_conflict(stand_in, choice, expected):
    game = play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(game, 2, totals(3, 4))
    bin_game(game)
    assert stand_in.hands_back() == (0, 0, 1)
    stand_in.hands_back(choices={game: choice})
    assert (stand_in.hands_back(), results()) == ((0, 0, 0), expected)


def test_a_game_moved_there_moves_here(stand_in):
    game = play(*WHOLE)
    other = save_season(None, "Summer", Ranking(), current=False)
    stand_in.takes_a_copy()
    with stand_in.at_work():
        move_game(game, other, DAY)
    assert stand_in.hands_back() == (0, 1, 0)
    assert (stored("games")[0]["season_id"], get_game(game).date) == (other, DAY)


def test_names_typed_afresh_on_an_empty_install_are_the_same_players_in_our_season(stand_in):
    save_season(None, "Spring", Ranking(), current=True)
    add_players(["Ada", "Ben", "Cleo", "Margaret"])
    with stand_in.at_work():
        play(totals(1, 2), sides=[["ADA", "ben"], ["Cleo", "Margret"]])
    merged = merge_club(read_other_copy(stand_in.file))
    assert results() == ["Ada & Ben 1, Cleo & Margret 2 after hand 1"]
    assert [season.name for season in all_seasons()] == ["Spring"]
    assert tuple(merged.notes) == (
        'Games of the file\'s "First season" go into "Spring".',
        "Margret is new here. If that is Margaret, merge the two on the players page.",
    )


def test_players_and_seasons_stay_matched_through_renames_and_merges(stand_in):
    save_season(None, "Spring", Ranking(), current=True)
    add_players(["Ida", "Margaret"])
    with stand_in.at_work():
        play(totals(1, 2), sides=[["Ida"], ["Peggy"]])
    stand_in.hands_back()
    merge_players(id_of("Peggy"), id_of("Margaret"))
    save_season(None, "Summer", Ranking(), current=True)
    with stand_in.at_work():
        rename("Ida", "Ida K.")
        add_players(["Ida M."])
        rename("Ida M.", "Ida")
        play(totals(3, 4, 5), sides=[["Ida K."], ["Ida"], ["Peggy"]])
    assert stand_in.hands_back() == (1, 0, 0)
    assert results() == ["Ida K. 1, Margaret 2 after hand 1", "Ida K. 3, Ida 4, Margaret 5 after hand 1"]
    assert len({game["season_id"] for game in stored("games")}) == 1


def test_two_who_are_one_person_here_but_played_each_other_there_are_two_again(stand_in):
    add_players(["Peggy", "Margaret"])
    stand_in.takes_a_copy()
    merge_players(id_of("Peggy"), id_of("Margaret"))
    with stand_in.at_work():
        play(totals(1, 2), sides=[["Peggy"], ["Margaret"]])
    assert "are two players again" in merge_club(read_other_copy(stand_in.file)).notes[0]
    assert results() == ["Peggy 1, Margaret 2 after hand 1"]


def test_a_closed_season_takes_nothing_until_it_is_reopened(stand_in):
    game = play(totals(1, 2))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        save(game, 2, totals(3, 4))
        play(totals(5, 6))
    close_season(season := current_season().id)
    assert "is closed, so 2 games" in merge_club(read_other_copy(stand_in.file)).notes[0]
    assert results() == ["Ada & Ben 1, Cleo & Dev 2 after hand 1"]
    reopen_season(season)
    assert stand_in.hands_back() == (1, 1, 0)


@pytest.mark.parametrize("played_here", [False, True])
def test_a_closing_comes_unless_the_closer_lacked_a_game(stand_in, played_here):
    play(*WHOLE)
    season = current_season().id
    stand_in.takes_a_copy()
    with stand_in.at_work():
        play(*[totals(10, 20)] * 4)
        close_season(season, "Fall")
    if played_here:
        play(totals(1, 2), sides=[["Eve"], ["Gus"]])
    merged = merge_club(read_other_copy(stand_in.file))
    assert (len(merged.new_games), get_season(season).closed, current_season().name) == (
        1,
        not played_here,
        "Fall",
    )
    assert any("that closing stayed out" in note for note in merged.notes) == played_here


def test_what_only_one_copy_changed_comes_and_what_both_changed_is_asked(stand_in):
    add_players(["Ada", "Ben", "Cleo", "Peggy", "Margaret"])
    set_partner_wish(id_of("Ada"), id_of("Ben"), True)
    stand_in.takes_a_copy()
    with stand_in.at_work():
        rename("Ada", "Ada L.")
        rename("Ben", "Benjamin")
        merge_players(id_of("Peggy"), id_of("Margaret"))
        set_partner_wish(id_of("Ada L."), id_of("Benjamin"), None)
        set_preferences("Aces", "a4")
        save_rule_set(read_rules(TOPEKA.as_data() | {"name": "Ours"}))
    save_player(id_of("Ada"), "Ada", guest=True, active=True, stays_at_table=None)
    rename("Ben", "Benny")
    merged = merge_club(read_other_copy(stand_in.file))
    assert set(merged.others) == {
        '"Ada" becomes "Ada L."',
        "Peggy: same person as: Margaret (was none)",
        "Ada L. and Benny: partner wish removed",
        "The group's name: Aces",
        "The paper size: a4",
        'The rules "Ours": new',
    }
    [question] = merged.conflicts
    assert (question.ours, question.theirs) == (("Benny",), ("Benjamin",))
    assert stand_in.hands_back(choices={question.key: "theirs"}) == stand_in.hands_back() == (0, 0, 0)
    assert names() == ["Ada L.", "Benjamin", "Cleo", "Margaret"]
    assert [player.name for player in all_players() if player.guest] == ["Ada L."]
    assert (club_settings().club_name, stored("partner_wishes")) == ("Aces", [])


def test_a_change_that_was_handed_over_and_then_taken_back_is_taken_back_here(stand_in):
    import_games([[result(1, 2)]], "Spring")
    stand_in.takes_a_copy()
    with stand_in.at_work():
        rename("Ada", "Ida")
    stand_in.hands_back()
    with stand_in.at_work():
        rename("Ida", "Ada")
        undo(all_imports()[0].id)
    assert stand_in.hands_back() == (0, 1, 0)
    assert (names(), results(), all_imports()[0].undone) == (["Ada", "Ben"], [], True)


@pytest.mark.parametrize("renamed_here", [False, True])
def test_a_rename_made_by_the_first_release_is_known_from_its_log(club, renamed_here):
    old = json.loads((Path(__file__).parents[2] / "fixtures" / "club-0001.json").read_bytes())
    del old["checksum"]
    restore_club(read_other_copy(json.dumps(old).encode()))
    next(one for one in old["tables"]["players"] if one["name"] == "Ben").update(name="Bo", name_key="bo")
    old["tables"]["changes"].append(
        old["tables"]["changes"][0] | {"id": "renamed", "kind": "roster", "game_id": None}
    )
    if renamed_here:
        rename("Ben", "Benny")
    merged = merge_club(read_other_copy(json.dumps(old).encode()))
    assert (len(merged.conflicts), "Bo" in names()) == (renamed_here, not renamed_here)


def test_a_setting_that_the_merge_has_never_heard_of_comes_too_unless_it_is_a_secret(stand_in):
    for value in ("one", "two"):
        with stand_in.at_work(), writing() as session:
            put_setting(session, "motto", value)
            put_setting(session, "secret_word", value)
        assert stand_in.hands_back() == (0, 0, 0)
        assert {"key": "motto", "value": value} in stored("settings")
        assert b"secret_word" not in stand_in.file


def test_a_merge_is_undone_whole_until_something_else_is_saved(stand_in):
    add_players(["Ada"])
    tick_only(meeting := begin_meeting(DAY), [id_of("Ada")])
    with stand_in.at_work():
        play(totals(1, 2))
    before = export_club()
    stand_in.hands_back()
    undo_merge(last_merge().id)
    assert export_club() == before
    assert stand_in.hands_back() == (1, 0, 0)
    merge = last_merge()
    tick_only(meeting, [])
    with pytest.raises(Refused, match="would be lost"):
        undo_merge(merge.id)


def test_games_entered_in_both_copies_are_kept_once_counting_repeats(stand_in):
    import_games([[result(1, 2)]], "Spring")
    with stand_in.at_work():
        import_games([[result(1, 2), result(1, 2)]], "spring")
    assert [stand_in.hands_back(), stand_in.hands_back()] == [(1, 0, 0), (0, 0, 0)]
    import_games([[result(1, 2), result(1, 2)]], "Spring")
    assert results() == ["Ada 1, Ben 2"] * 2


@pytest.mark.parametrize(("choice", "expected"), [("ours", "Ada 1, Ben 2"), ("theirs", "Ada 9, Ben 2")])
def test_a_game_entered_in_both_and_then_corrected_there_is_a_conflict(stand_in, choice, expected):
    import_games([[result(1, 2)]], "Spring")
    with stand_in.at_work():
        import_games([[result(1, 2)]], "Spring")
        [game] = game_ids()
        correct_totals(game, [9, 2])
    assert stand_in.hands_back() == (0, 0, 1)
    stand_in.hands_back(choices={game: choice})
    assert (stand_in.hands_back(), results()) == ((0, 0, 0), [expected])


@pytest.mark.parametrize(("choice", "games"), [("ours", 1), ("theirs", 1), ("both", 2)])
@pytest.mark.parametrize(
    "theirs",
    [
        {"date": DAY + datetime.timedelta(1)},
        {"date": DAY, "sides": [["Ada", "Benn"], ["Cleo", "Dev"]]},
        {"date": DAY, "rounds": [totals(100, 200)]},
    ],
)
def test_one_game_typed_in_two_ways_is_asked_about_once(stand_in, theirs, choice, games):
    play(*WHOLE, date=DAY)
    with stand_in.at_work():
        game = play(*(more := dict(theirs)).pop("rounds", WHOLE), **more)
    assert stand_in.hands_back() == (0, 0, 1)
    with pytest.raises(Undecided):
        stand_in.hands_back(every="")
    stand_in.hands_back(choices={game: choice})
    assert (stand_in.hands_back(), len(results())) == ((0, 0, 0), games)
    assert (game in [one.id for one in records()]) == (choice != "ours")


@pytest.mark.parametrize("merged_before", [False, True])
def test_sheets_typed_in_both_copies_and_undone_here_are_not_left_out(stand_in, merged_before):
    def type_in():
        save_sheets(sheets_id := new_id(), current_season().id, DAY, [result(900, 700)], {})
        return sheets_id

    ours = type_in()
    with stand_in.at_work():
        type_in()
    if merged_before:
        stand_in.hands_back()
    undo(ours)
    assert stand_in.hands_back() == ((0, 0, 1) if merged_before else (1, 0, 0))
    stand_in.hands_back(every="correction")
    assert results() == ["Ada 900, Ben 700"]


def test_a_meeting_comes_with_its_games_and_those_who_came(stand_in):
    add_players(["Ada", "Ben", "Cleo", "Dev"])
    stand_in.takes_a_copy()
    with stand_in.at_work():
        meeting = begin_meeting(DAY)
        tick_only(meeting, [player.id for player in all_players()])
        seat_meeting(meeting, 1, TOPEKA)
        [game] = game_ids()
        save(game, 1, totals(1, 2))
        end_game_early(game)
        close_meeting(meeting)
    assert stand_in.hands_back() == (1, 0, 0)
    [row] = stored("games")
    assert (row["meeting_id"], row["table_number"]) == (meeting, 1)
    assert (len(stored("attendance")), len(season_meetings(current_season().id))) == (4, 1)
    assert names() == ["Ada", "Ben", "Cleo", "Dev"]


def test_a_game_does_not_join_a_meeting_that_has_since_been_given_another_date(stand_in):
    add_players(["Ada", "Ben", "Cleo", "Dev"])
    meeting = begin_meeting(DAY)
    stand_in.takes_a_copy()
    redate_meeting(meeting, datetime.date(2026, 3, 3))
    with stand_in.at_work():
        tick_only(meeting, [player.id for player in all_players()])
        seat_meeting(meeting, 1, TOPEKA)
    merged = merge_club(read_other_copy(stand_in.file))
    [game] = map(get_game, game_ids())
    assert (game.date, game.meeting_id, game.table_number) == (DAY, None, None)
    assert (
        "A game of March 10, 2026 keeps that date, though its meeting is dated March 3, 2026." in merged.notes
    )


def test_a_closing_time_goes_out_with_a_copy_and_comes_back_changed(stand_in):
    set_closing_time(meeting := begin_meeting(DAY), datetime.time(16))
    stand_in.takes_a_copy()
    with stand_in.at_work():
        assert get_room(meeting).meeting.closes_at == datetime.time(16)
        set_closing_time(meeting, datetime.time(15, 30))
    stand_in.hands_back()
    assert get_room(meeting).meeting.closes_at == datetime.time(15, 30)
    undo_merge(last_merge().id)
    assert get_room(meeting).meeting.closes_at == datetime.time(16)
