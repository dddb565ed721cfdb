import datetime
import re
from dataclasses import replace
from urllib.parse import unquote

import pytest

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.meeting.meetings import begin_meeting, tick_only
from scorekeeper.club.meeting.seating import seat_meeting
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.printing.posters import meeting_poster
from scorekeeper.club.records.seasons import SeasonPlan, current_season, get_season
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.game.record import GameRecord
from scorekeeper.league.meeting_pattern import MeetingPattern
from scorekeeper.league.ranking import Ranking
from tests.short_season import FIRST, SECOND, result, short_season
from tests.table import KNOWN_ROUND, PACHUNKA, PAIRS, TOPEKA, play, save, totals


@pytest.fixture
def season(club):
    return short_season()


@pytest.fixture
def board(keeper, season):
    return keeper.open(f"/seasons/{season.id}")


def rank(season, **settings):
    save_season(season.id, season.name, Ranking(**settings), current=True)


def scores(page):
    return page.text_of(".game-card .figure")


def test_after_one_game_there_is_the_table_and_one_button_to_print_it(keeper):
    play(*[KNOWN_ROUND] * 4)
    keeper.open("/leaderboard")
    assert keeper.text_of("thead th") == ["Rank", "Player", "Average", "Wins", "Total"]
    assert (keeper.text_of(".primary"), keeper.text_of("#live details")) == (["Print the leaderboard"], [])


def test_the_standings_use_the_word_for_a_round_that_all_their_games_share(keeper):
    end_game_early(play(totals(500, 300), date=FIRST))
    assert "Per hand" in keeper.open("/leaderboard").text_of("thead th")
    assert "Ranked by average points a hand," in keeper.text
    assert "Per hand" in keeper.follow("Ada").text_of("thead th")
    assert meeting_poster(current_season(), FIRST).table.headings == ["Per hand"]
    end_game_early(play(totals(700, 200), rules=PACHUNKA, date=SECOND))
    assert "Per round" in keeper.open("/leaderboard").text_of("thead th")


def test_the_table_gives_movement_and_the_games_still_needed(board, season):
    assert board.text_of("tbody tr")[0] == "1 Dev 2 800 2 2,400"
    assert [arrow["aria-label"] for arrow in board.html.select(".arrow")] == ["up", "up", "down", "down"]
    assert "Won on March 17 Dev" in board.text
    rank(season, min_games=5)
    assert board.open(board.url).text_of("tbody th")[0] == "Dev needs 2 more"
    assert board.text_of(".unranked") == ["Not ranked yet: it takes 5 games"]


def test_a_player_s_page_has_form_bests_and_partners_that_lead_to_their_games(board):
    board.follow("Ada")
    lately, bests, partners, _opponents = (
        [a.select_one(".figure").text for a in card.select("a")] for card in board.html.select(".lines")
    )
    assert (lately, bests, partners) == (["400", "200", "900"], ["900", "400", "200"], ["650", "200"])
    assert scores(board.follow("Won 1 of 2 games")) == ["400", "1,100", "900", "700"]


def test_a_meeting_leads_to_its_places_its_games_and_the_leaderboard_after_it(board):
    day = board.follow("Each meeting").follow("March 3, 2026").url
    assert "High game Ada & Ben, with 900" in board.text
    assert board.text_of("tbody tr") == ["1 Ada & Ben 900", "2 Cleo & Dev 700"]
    assert scores(board.follow("Cleo")) == ["900", "700"]
    board.open(day).follow("The leaderboard after this meeting")
    assert board.text_of("tbody tr")[0] == "1 Ada 900 1 900"
    assert scores(board.follow("Ada")) == ["900", "700"]


def test_a_long_list_of_one_player_s_games_keeps_to_that_player_on_its_next_page(board, season):
    import_games([[result(SECOND, n, 0, sides=[["Eve"], ["Fay"]]) for n in range(1, 32)]], season.name)
    board.open(board.url).follow("Eve").follow("See every game").follow("Older games")
    assert scores(board) == ["1", "0"]


def test_a_season_of_teams_shows_teams_and_can_show_players(board, season):
    rank(season, as_teams=True)
    assert board.open(board.url).text_of("tbody th")[0] == "Cleo & Dev"
    assert scores(board.follow("Cleo & Dev")) == ["400", "1,100", "900", "700"]
    assert board.follow("‹ Leaderboard").follow("By player").text_of("tbody th")[0] == "Dev"


def test_all_seasons_are_offered_once_there_are_two(board):
    assert "All seasons" not in board.text
    short_season("Fall")
    assert board.open(board.url).follow("All seasons").text_of("tbody tr")[0] == "1 Dev 2 800 4 4,800"
    assert "Final" not in board.text
    assert len(scores(board.follow("Dev").follow("See every game"))) == 12


def test_the_race_follows_the_leaders_or_whoever_is_chosen(board):
    assert board.follow("The race").text_of(".legend li") == ["Dev", "Cleo", "Ben", "Ada"]
    ada = board.html.select("[name=follow]")[3]["value"]
    board.press("Draw the chart", {"follow": ada})
    assert board.text_of(".lines a") == ["March 17, 2026 Ada 500 (rank 4)", "March 3, 2026 Ada 900 (rank 1)"]


def test_an_honor_says_what_it_covers_and_leads_to_its_games(board, season):
    import_games([[GameRecord(TOPEKA, PAIRS, (KNOWN_ROUND,) * 4, date=FIRST.replace(day=4))]], season.name)
    covers = "Covers 1 of 4 games. The rest lack full tallies."
    assert f"Most clean books Ada and Ben 12 in all {covers}" in board.follow(
        "Best game, best round"
    ).text_of(".honor")
    assert scores(board.follow("Best game")) == ["12,600", "5,340"]


def test_honors_go_by_the_latest_version_of_each_round(board):
    game_id = play(totals(5000, 10), totals(20, 30))
    end_game_early(game_id)
    save(game_id, 1, totals(500, 10))
    assert "Best round Ada & Ben 500 points" in board.follow("Best game, best round").text


def test_the_club_picks_its_honors_until_the_season_is_closed(board, season, device):
    url, fields = board.follow("Best game, best round").form_with("Save", {"honor": ["best_game"]})
    assert board.post(url, fields).text_of(".honor") == ["Best game Cleo & Dev 1,100 points"]
    assert "Pick which" not in device(Role.VIEWER).open(board.url).text
    fields.setlist("honor", ["best_hat"])
    assert "not one of this season's honors" in board.post(url, fields).text
    close_season(season.id)
    fields.setlist("honor", ["attendance"])
    assert "is closed" in board.post(url, fields).text
    assert get_season(season.id).honors == ("best_game",)


def test_a_season_says_when_its_scores_do_not_compare(board, season):
    assert "mixes" not in board.text
    import_games([[replace(result(FIRST, 5, 6, sides=[["Ada"], ["Ben"]]), rules=PACHUNKA)]], season.name)
    assert "mixes rules whose scores don't compare" in board.open(board.url).text
    assert "mixes tables" in board.text


def test_the_scorekeeper_s_line_and_columns_and_the_next_meeting_reach_the_poster(board, season, device):
    save_season(season.id, season.name, Ranking(), current=True, plan=SeasonPlan(pattern=MeetingPattern(1)))
    board.press("Save", {"line": "Bring <b>pie</b>", "column": ["best"]})
    poster = device(Role.VIEWER).open(f"/seasons/{season.id}/leaderboard?browser")
    assert poster.text_of("tbody tr")[0] == "1 Dev 2 800 1,100"
    assert poster.text_of(".own-line") == ["Bring <b>pie</b>"]
    assert "Next meeting Tuesday, " in poster.text
    earlier = poster.open(f"{poster.url}&as_of={FIRST}").text
    assert "pie" not in earlier
    assert "Next meeting" not in earlier


@pytest.mark.parametrize("sheet", ["leaderboard?browser", "pack?sheet=large&browser"])
def test_a_correction_is_noted_all_the_day_that_the_scorekeeper_prints_it(keeper, device, sheet, monkeypatch):
    game = play(*[totals(500, 100)] * 4)
    address, viewer = f"/seasons/{get_game(game).season_id}/{sheet}", device(Role.VIEWER)

    def noted(who, day):
        monkeypatch.setattr(
            "scorekeeper.club.printing.posters.club_today", lambda: datetime.date(2030, 1, day)
        )
        return "replaces any" in who.open(address).text

    for day in (1, 3):
        save(game, 1, totals(600 + day, 100))
        printings = [(viewer, day), (keeper, day + 1), (keeper, day + 1), (keeper, day + 2)]
        assert [noted(*each) for each in printings] == [True, True, True, False]


def test_a_long_list_is_cut_to_what_a_mail_program_takes(board, season):
    games = [
        result(SECOND, n, 0, sides=[[f"Winner number {n}"], [f"Loser number {n}"]]) for n in range(1, 40)
    ]
    import_games([games], season.name)
    address = board.open(board.url).html.select_one("[href^=mailto]")["href"]
    assert len(address) <= 2000
    assert "1. Dev: 800 (up 2)" in unquote(address)
    assert re.search(r"\nand \d+ more", unquote(address))


def test_an_address_that_names_nothing_is_not_found(board, season):
    dates = ("?as_of=soon", "/results/2026-02-30", "/results/2026-01-01")
    for address in (*dates, "/players/x", "/games?side=x", "/games?honor=x"):
        assert board.open(f"/seasons/{season.id}{address}").status == 404, address


def test_an_empty_season_s_pages_open(keeper):
    for season in (keeper.open("/leaderboard").url, "/seasons/all"):
        for page in ("race", "honors", "print"):
            assert keeper.open(f"{season}/{page}").status == 200, page


def test_only_the_scorekeeper_s_pack_has_codes_that_let_a_phone_change_scores(
    keeper, device, season, monkeypatch
):
    monkeypatch.setattr("scorekeeper.web.pages.standings.reachable_origins", lambda: ["http://scores.test"])
    meeting_id = begin_meeting()
    tick_only(meeting_id, [player.id for player in all_players()])
    seat_meeting(meeting_id, 1, TOPEKA)
    url, _ = keeper.open(f"/seasons/{season.id}/print").form_with("together", {"sheet": ["cards"]})
    assert keeper.text_of(".tick")[2:5] == ["Seating list", "Table cards", "Score sheets with names"]
    pack = f"{url}?browser&sheet=seating&sheet=cards&sheet=score_sheets"
    for browser, codes in ((keeper, 1), (device(Role.VIEWER), 0)):
        assert ["Cleo" in sheet for sheet in browser.open(pack).text_of(".sheet")] == [True] * 3
        assert len(browser.html.select(".sheet svg")) == codes


def test_a_closed_season_leads_to_its_prize_sheet_and_the_next_leads_back(board, season):
    assert "prize sheet" not in board.text
    close_season(season.id, "Summer")
    save_season(None, "Long ago", Ranking(), current=False)
    board.open("/leaderboard").follow(f"See the leaderboard of {season.name}")
    assert board.text_of(".primary") == ["Print the prize sheet"]
    board.open(board.html.select_one(".primary")["href"] + "&browser")
    assert board.text_of(".prizes tr")[0].startswith("First place Dev")


def test_a_certificate_owns_up_to_a_correction_without_a_notice_boards_words(keeper):
    game = play(*[totals(500, 100)] * 4)
    certificates = f"/seasons/{get_game(game).season_id}/pack?sheet=certificates&browser"
    assert "corrected" not in keeper.open(certificates).text
    save(game, 1, totals(600, 100))
    assert "From the scores as corrected on" in keeper.open(certificates).text
    assert "replaces" not in keeper.text


def test_only_the_scorekeeper_is_led_from_a_players_page_to_their_name(board, device):
    page = board.follow("Dev").url
    assert board.follow("Fix the name").value("name") == "Dev"
    assert "Fix the name" not in device(Role.VIEWER).open(page).text
