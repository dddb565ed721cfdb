import datetime
from dataclasses import replace

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import all_players, named_teams
from scorekeeper.club.people.roster_changes import merge_players, set_partner_wish
from scorekeeper.club.play.game_views import unfinished_games
from scorekeeper.club.printing.posters import leaderboard_printout
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.club.transfer.season_export import export_season
from tests.old_sheet import bring_in
from tests.table import pdf_pages, play, totals

OFFER = "Compare players within their own table"


def finish(sides, *scores):
    nothing = totals(*[0] * len(scores))
    play(totals(*scores), *[nothing] * 3, sides=sides, date=datetime.date(2026, 1, 6))


def ids():
    return {player.name: player.id for player in all_players()}


def team_season():
    finish([["Ada", "Ben"], ["Cleo", "Dev"]], 9000, 7000)
    season = current_season()
    return save_season(season.id, season.name, replace(season.ranking, as_teams=True), current=True)


def teams(season_id):
    return [(line.player, line.members) for line in leaderboard(get_season(season_id), teams=True).standings]


def test_unlike_tables_bring_the_offer_of_a_rank_within_each_table(keeper):
    finish([["Ada", "Ben"], ["Cleo", "Dev"]], 9000, 7000)
    keeper.open("/leaderboard")
    assert OFFER not in keeper.text
    finish([["Edna"], ["Fay"], ["Gil"]], 6500, 4500, 4000)
    keeper.open("/leaderboard")
    keeper.follow(OFFER)
    # Her table averaged 5,000, so Edna goes from fifth to first.
    assert "1 Edna 4 +1,500" in keeper.text
    assert current_season().ranking.rank_by[0] == "fair_average"
    keeper.press("Rank the season this way")
    keeper.post(f"/seasons/{current_season().id}/within-tables", {})
    assert current_season().ranking.rank_by == ("above_table", "fair_average", "wins", "total")
    keeper.open("/leaderboard")
    assert "Won on January 6 Edna" in keeper.text
    assert "may not compare" not in keeper.text
    assert OFFER not in keeper.text
    lines = leaderboard(current_season(), quick=True).standings
    assert [line.above_table for line in lines] == [1500, 1000, 1000, -500, -1000, -1000, -1000]


def test_a_named_team_stands_on_the_leaderboard_with_its_players_beneath(keeper):
    season_id = team_season()
    assert teams(season_id) == [("Ada & Ben", ""), ("Cleo & Dev", "")]
    keeper.open(f"/roster/{ids()['Ben']}")
    keeper.press("Always partners", {"other": ids()["Ada"]})
    keeper.press("Save the name", {"team": " The <Aces> "})
    keeper.open("/leaderboard")
    assert "1 The <Aces> Ada & Ben 9,000" in keeper.text
    (page,) = pdf_pages(leaderboard_printout(leaderboard(get_season(season_id), teams=True)).as_pdf())
    assert "The<Aces>Ada&Ben" in page.replace(" ", "")
    keeper.open(f"/roster/{ids()['Cleo']}")
    keeper.press("Always partners", {"other": ids()["Dev"]})
    keeper.press("Save the name", {"team": "the <aces>"})
    assert "There is already a team called" in keeper.text


def test_a_teams_name_can_be_undone_and_outlasts_a_merge_of_players(club):
    season_id = team_season()
    set_partner_wish(ids()["Ada"], ids()["Ben"], "Aces")
    undo(set_partner_wish(ids()["Ben"], ids()["Ada"], "Kings"))
    assert teams(season_id)[0] == ("Aces", "Ada & Ben")
    play(sides=[["Benjamin"], ["Gil"]])
    merge_players(ids()["Ben"], ids()["Benjamin"])
    assert teams(season_id)[0] == ("Aces", "Ada & Benjamin")


def test_a_closed_season_keeps_its_teams_names(club):
    season_id = team_season()
    set_partner_wish(ids()["Ada"], ids()["Ben"], "Aces")
    close_season(season_id)
    set_partner_wish(ids()["Ada"], ids()["Ben"], "Kings")
    assert teams(season_id)[0] == ("Aces", "Ada & Ben")


def test_a_players_page_has_their_record_against_each_opponent(keeper):
    finish([["Ada", "Ben"], ["Cleo", "Dev"]], 9000, 7000)
    finish([["Ada"], ["Ben"], ["Cleo"]], 5000, 5000, 6000)
    keeper.open(f"/seasons/{current_season().id}/players/{ids()['Ada']}")
    assert "Ben Won 1 of 1 game 9,000" in keeper.text
    assert (
        "Cleo Behind in 1 1 of 2 Ben Behind in none, level in 1 0 of 1 Dev Behind in none 1 of 1"
        in keeper.text
    )


def test_a_touch_on_a_team_seats_its_players_once_however_often_it_is_touched(keeper):
    team_season()
    set_partner_wish(ids()["Ada"], ids()["Ben"], "Aces")
    set_partner_wish(ids()["Cleo"], ids()["Dev"], "Kings")
    keeper.open("/games/new")
    keeper.press("Kings Cleo & Dev", {"sides-1-1": "ada"})
    keeper.press("Kings Cleo & Dev")
    keeper.press("Aces Ada & Ben")
    keeper.press("Start the game")
    assert unfinished_games(1, 0)[0].record.sides == (("Cleo", "Dev"), ("Ada", "Ben"))


def test_a_teams_name_goes_through_the_workbook_and_a_merge(club, tmp_path):
    team_season()
    set_partner_wish(ids()["Ada"], ids()["Ben"], "=Aces")
    workbook, copy = export_season("First season", "xlsx"), export_club()
    for way, bring in {
        "workbook": lambda: bring_in(workbook),
        "merge": lambda: merge_club(read_other_copy(copy)),
    }.items():
        with open_club(tmp_path / way):
            bring()
            bring()
            assert named_teams() == {"=Aces": ["Ada", "Ben"]}
