from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import update

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.roster_changes import merge_players
from scorekeeper.club.play.games import bin_game, correct_totals
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.results import player_season
from scorekeeper.club.season.standings import ALL_TIME, leaderboard, season_or_all_time
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.importing.planning import Decisions
from scorekeeper.club.transfer.importing.sources import source_of
from scorekeeper.club.transfer.importing.storing import store_import
from scorekeeper.game.record import GameRecord
from scorekeeper.game.tally import Tally
from scorekeeper.league.ranking import CHOICES, Ranking
from scorekeeper.store.database import writing
from scorekeeper.store.models import Player
from tests.meeting import ids
from tests.short_season import FIRST, SECOND, game_ids, result, short_season
from tests.table import KNOWN_ROUND, TOPEKA, play


@pytest.fixture
def season(club):
    season = short_season()
    leaderboard(season)
    return season


def totals(season, **options):
    return {line.player: line.total for line in leaderboard(season, **options).standings}


def first_game(season):
    return game_ids(season)[0]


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


def test_the_count_of_games_the_dates_and_the_notices_cover_only_what_counts(season):
    third = SECOND.replace(day=24)
    import_games([[result(third, 50, 10, sides=[["Ada"], ["Ben"]])]], season.name)
    whole, part = leaderboard(season), leaderboard(season, as_of=SECOND)
    assert (whole.games, whole.dates, len(whole.notices)) == (4, (FIRST, SECOND, third), 1)
    assert (part.games, part.dates, part.notices) == (3, (FIRST, SECOND), ())


@pytest.mark.parametrize("seed", range(3))
def test_the_database_adds_up_the_same_standings_as_reading_every_game(club, seed):
    chance, days = Random(seed), [None, *(FIRST.replace(day=day) for day in range(1, 7))]

    def any_game():
        a, b, c, d = chance.sample(["Ada", "Ben", "Cleo", "Dev", "Edna", "Floyd", "Gus"], 4)
        sides = chance.choice([[[a, b], [c, d]], [[a], [b], [c]], [[a, b]]])
        scores = [[100 * chance.randint(-2, 2) for _ in sides] for _ in range(chance.choice([2, 4, 4]))]
        if chance.random() < seed / 6:
            return result(chance.choice(days), *scores[0], sides=sides)
        rounds = [[Tally(points=points) for points in one] for one in scores]
        return GameRecord(TOPEKA, sides, rounds, date=chance.choice(days), ended_early=len(rounds) < 4)

    guests_alone = result(SECOND, 10, 20, sides=[["Gus"], ["Hal"]])
    games = source_of("made up", [*(any_game() for _ in range(20)), guests_alone])
    store_import([games], "Spring", Decisions(every_changed="another"))
    with writing() as session:
        session.execute(update(Player).where(Player.name.in_(["Gus", "Hal"])).values(guest=True))
        session.execute(update(Player).where(Player.name == "Floyd").values(merged_into_id=ids()["Ada"]))
    season = find_season("Spring")
    assert len(leaderboard(season).standings) == 5
    for measure in CHOICES:
        ranking = Ranking(
            (measure,), chance.choice([None, 3]), chance.choice([None, None, 2]), chance.random() < 0.7
        )
        for as_of in (None, chance.choice(days)):
            plain, quick = (leaderboard(season, ranking, as_of=as_of, quick=way) for way in (False, True))
            assert quick.ranking == plain.ranking
            assert [replace(line, place_points=0, above_table=0) for line in quick.standings] == [
                replace(line, place_points=0, above_table=0) for line in plain.standings
            ]


def test_a_round_of_a_game_still_being_played_leaves_the_standings_cached(season):
    before = leaderboard(season)
    play(KNOWN_ROUND, season_id=season.id)
    assert leaderboard(season) is before
