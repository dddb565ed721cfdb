import pytest
from sqlalchemy import event

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.roster_changes import merge_players
from scorekeeper.club.play.games import bin_game, correct_totals, start_game
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.player_records import player_season
from scorekeeper.club.season.standings import ALL_TIME, leaderboard, season_or_all_time, season_results
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.store.database import db, writing
from tests.short_season import FIRST, SECOND, result, short_season
from tests.table import KNOWN_ROUND, TOPEKA, play


@pytest.fixture
def season(club):
    season = short_season()
    leaderboard(season)
    return season


def totals(season, **options):
    return {line.player: line.total for line in leaderboard(season, **options).standings}


def first_game(season):
    return season_results(season)[0][0].game_id


def player_id(season, name):
    return next(line.player_id for line in leaderboard(season).standings if line.player == name)


def test_movement_is_that_of_the_last_meeting(season):
    # After the first meeting Ada and Ben were ranked 1, and Cleo and Dev 3.
    lines = [(line.rank, line.player, line.moved) for line in leaderboard(season).standings]
    assert lines == [(1, "Dev", 2), (2, "Cleo", 1), (3, "Ben", -2), (4, "Ada", -3)]


def test_standings_as_of_a_meeting_leave_out_later_games(season):
    assert totals(season, as_of=FIRST) == {"Ada": 900, "Ben": 900, "Cleo": 700, "Dev": 700}
    assert leaderboard(season, as_of=FIRST).games == 1


def test_teams_are_ranked_only_when_asked_for(season):
    assert totals(season, teams=True) == {
        "Cleo & Dev": 1800,
        "Ada & Ben": 1300,
        "Ben & Dev": 600,
        "Ada & Cleo": 200,
    }


def test_all_time_counts_every_season(season):
    short_season("Fall")
    assert totals(season_or_all_time(ALL_TIME))["Dev"] == 2 * totals(season)["Dev"] == 4800


def test_a_change_made_through_another_server_is_seen(season, club):
    game_id = first_game(season)
    with open_club(club):
        correct_totals(game_id, [1000, 700])
        play(*[KNOWN_ROUND] * 4, sides=[["Ada", "Newcomer"], ["Cleo", "Dev"]])
    assert (totals(season)["Ada"], totals(season)["Newcomer"]) == (1600 + 12600, 12600)
    with open_club(club):
        bin_game(game_id)
    assert totals(season)["Ada"] == 600 + 12600


def test_a_writer_sees_its_own_changes_and_nothing_of_them_outlives_a_rollback(season):
    game_id = first_game(season)
    with writing() as session:
        correct_totals(game_id, [5000, 700])
        assert totals(season)["Ada"] == 5600
        session.rollback()
    assert totals(season)["Ada"] == 1500


def test_a_restore_brings_back_the_standings_of_its_day(season):
    copy = read_other_copy(export_club())
    correct_totals(first_game(season), [5000, 700])
    assert totals(season)["Ada"] == 5600
    restore_club(copy)
    assert totals(season)["Ada"] == 1500


def test_a_merge_moves_the_games_to_the_player_who_remains(season):
    import_games([[result(SECOND, 50, 10, sides=[["Ada L."], ["Ben"]])]], season.name)
    duplicate = player_id(season, "Ada L.")
    merge_players(duplicate, player_id(season, "Ada"))
    assert totals(season) == {"Dev": 2400, "Cleo": 2000, "Ben": 1910, "Ada": 1550}
    found = player_season(season, duplicate)
    assert (found.name, len(found.record.games)) == ("Ada", 4)


def test_a_player_s_season_leaves_out_other_seasons(season):
    short_season("Fall")
    found = player_season(season, player_id(season, "Ada"))
    assert [game.total for game in found.record.games] == [900, 200, 400]


def test_scores_are_not_read_again_until_a_finished_game_changes(season):
    start_game([["Ada"], ["Ben"]], TOPEKA)
    statements = []
    event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert leaderboard(current_season()).games == 3
    assert statements
    assert not any("sides" in statement for statement in statements)
