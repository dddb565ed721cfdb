from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, correct_totals, end_game_early
from scorekeeper.club.play.rounds import undo_save
from scorekeeper.club.printing.season_sheets import PARTS, Pack, statement
from scorekeeper.club.records.seasons import current_season, get_season
from scorekeeper.club.rescoring import batches_for, plan_rescoring, rescore_games
from scorekeeper.club.season.results import pick_honors
from scorekeeper.club.season.seasons import save_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import read_rules
from scorekeeper.league.ranking import Ranking
from tests.club_of_size import fill_club
from tests.plain_browser import words
from tests.short_season import FIRST, SECOND, game_ids, short_season
from tests.table import KNOWN_ROUND, TOPEKA, pdf_pages, play, save, totals

SAYS_SO = "This replaces any earlier copy."


@pytest.fixture
def season(club):
    season = short_season()
    pick_honors(season.id, ["best_game"])
    return get_season(season.id)


def sheets(printed):
    """The words of each sheet as the browser would print it, which is quicker than making a PDF."""
    return [words(sheet) for sheet in BeautifulSoup(printed.as_page("", "/"), "html.parser").select(".sheet")]


def first_game(season):
    return game_ids(season)[0]


def test_the_pack_is_one_pdf_in_which_every_sheet_owns_up_to_a_correction(season):
    assert not any(SAYS_SO in sheet for sheet in sheets(Pack(season).printout(PARTS)))
    correct_totals(game_ids(season)[-1], [400, 1130])
    pages = pdf_pages(Pack(season).printout(PARTS).as_pdf())
    expected = [
        "1 Dev 2 810",
        "1 Dev 2 810",
        "High game Cleo & Dev, with 1,130",
        "Your scores 200 and 400",
        *(f"Statement for {name}" for name in ("Ada", "Ben", "Cleo", "Dev")),
        "Best game Cleo & Dev · 1,130 points",
        "First place is awarded to Dev",
        "Second place is awarded to Cleo",
        "Third place is awarded to Ben",
        *["Best game is awarded to Cleo & Dev"] * 2,
    ]
    for wanted, page in zip(expected, pages, strict=True):
        assert wanted in page
        assert ("From the scores as corrected on" if "is awarded to" in page else SAYS_SO) in page


def test_a_sheet_speaks_only_of_corrections_to_its_own_games(season):
    correct_totals(game_ids(season)[-1], [400, 1130])
    board, results = sheets(Pack(season, FIRST).printout(["leaderboard", "results"]))
    assert "Leaderboard after 1 game · As of March 3, 2026" in board
    assert SAYS_SO not in board + results


def entered_again(season):
    game_id = play(totals(5, 6), date=SECOND)
    undo_save(game_id, get_game(game_id).last_save.version_id)
    save(game_id, 1, totals(7, 8))
    end_game_early(game_id)


def rescored(season):
    game_id, rules = play(*[KNOWN_ROUND] * 4), read_rules(TOPEKA.as_data() | {"go_out": {"bonus": 200}})
    asked = (rules, season.id, batches_for(rules)[0].version_id, [game_id])
    rescore_games(*asked, plan_rescoring(*asked).token)


@pytest.mark.parametrize("change", [entered_again, rescored, lambda season: bin_game(first_game(season))])
def test_entering_a_round_again_rescoring_or_binning_a_finished_game_is_a_correction(season, change):
    change(season)
    assert SAYS_SO in sheets(Pack(season).printout(["leaderboard"]))[0]


def test_a_statement_adds_up_to_the_total_and_marks_what_it_leaves_out(season):
    save_season(season.id, season.name, Ranking(best=2), current=True)
    season = get_season(season.id)
    correct_totals(first_game(season), [900, 650])
    (text,) = sheets(statement(season, leaderboard(season).standings[-1].player_id))
    assert "March 3, 2026 Ada & Ben Cleo & Dev (650) Won, corrected 900 900" in text
    assert "Ada & Cleo Ben & Dev (600) Lost, not in the best 2 200 –" in text
    assert "Lost 400 1,300" in text


def test_choosing_no_sheet_is_refused(season):
    with pytest.raises(Refused, match="nothing to print"):
        Pack(season).printout([])


def test_a_statement_in_the_pack_is_the_one_that_the_player_gets_alone(club):
    fill_club(2)
    season = current_season()
    lines = sorted(leaderboard(season).standings, key=lambda line: line.player)
    alone = [statement(season, line.player_id).sheets[0] for line in lines]
    assert {bool(sheet.values["corrections"].game_ids) for sheet in alone} == {True, False}
    pack = Pack(season).printout(["statements"])
    assert pack.as_page("", "/") == replace(pack, sheets=alone).as_page("", "/")


def test_a_winner_s_one_certificate_names_all_that_they_won(club):
    play(*[totals(500, 100)] * 4, sides=[["Ada"], ["Ben"]])
    first, second = sheets(Pack(current_season()).printout(["certificates"]))
    assert "First place is awarded to Ada" in first
    assert "And also: Best game · Best round" in first
    assert "Second place is awarded to Ben" in second
