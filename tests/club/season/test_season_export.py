import datetime

import pytest

from scorekeeper.club.opening import open_club
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.games import bin_game, end_game_early
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.seasons import save_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.importing.storing import redo_import
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking
from tests.old_sheet import FIRST, SECOND, bring_in, games_and_totals, sheet
from tests.table import KNOWN_ROUND, PACHUNKA, play, totals

SEASON = "First season"
# Two equal results of 9,000 and 7,000, and the known round under Pachunka: 2,950 and 1,235.
STANDINGS = {"Ada": (3, 20950), "Ben": (2, 18000), "=1+1": (1, 2950), "Cleo": (3, 15235), "Dev": (3, 15235)}


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_saved_season_imports_again_with_the_same_standings_and_no_doubles(club, tmp_path, kind):
    sides = [["Ada", "=1+1"], ["Cleo", "Dev"]]
    end_game_early(play(KNOWN_ROUND, sides=sides, rules=PACHUNKA, date=datetime.date(2026, 2, 3)))
    bin_game(play(totals(5, 10)))
    play(totals(100, 200))
    play()
    bring_in(sheet(FIRST, FIRST), SEASON)
    saved = export_season(SEASON, kind)

    assert bring_in(saved, SEASON).import_id is None
    assert games_and_totals(SEASON) == STANDINGS
    with open_club(tmp_path / "fresh"):
        assert len(bring_in(saved).having("new")) == 5
        assert bring_in(saved).import_id is None
        assert games_and_totals() == STANDINGS


def ranks(season):
    return [(line.rank, line.player) for line in leaderboard(find_season(season)).standings]


def saved_with_a_guest_and_a_ranking(kind):
    add_players(["Ben"], guests=True)
    save_season(None, "Winter", Ranking(rank_by=("best",), best=1), current=True)
    bring_in(sheet(FIRST, SECOND))
    return export_season("Winter", kind)


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_saved_season_brings_its_guests_and_its_ranking_to_a_fresh_club(club, tmp_path, kind):
    saved = saved_with_a_guest_and_a_ranking(kind)
    with open_club(tmp_path / "fresh"):
        plan = bring_in(saved)
        assert plan.warnings == []
        # The best games are 9,000, 7,000 and 7,000. By average, Dev would be ahead of Cleo.
        assert ranks("Winter") == [(1, "Ada"), (2, "Cleo"), (2, "Dev")]
        undo(plan.import_id)
        assert find_season("Winter").ranking == Ranking()
        redo_import(plan.import_id)
        assert find_season("Winter").ranking == Ranking(rank_by=("best",), best=1)


def test_a_club_keeps_its_own_members_and_ranking_and_is_told_so(club, tmp_path):
    saved = saved_with_a_guest_and_a_ranking("csv")
    with open_club(tmp_path / "other"):
        bring_in(sheet(FIRST))
        ranking, guest = bring_in(saved).warnings
        assert "keeps its own ranking" in ranking
        assert guest.endswith("so ranked: Ben.")
        assert ranks("Winter") == [(1, "Ben"), (2, "Ada"), (3, "Dev"), (4, "Cleo")]


@pytest.mark.parametrize("damage", [b'""best"": 1.5', b'""best"": ""1""', b'""bets"": 1', b"best"])
def test_a_damaged_ranking_is_refused_at_its_cell(club, damage):
    saved = saved_with_a_guest_and_a_ranking("csv").replace(b'""best"": 1', damage)
    with pytest.raises(Refused, match=r"Row 2, column \w+: This ranking is damaged"):
        bring_in(saved, "Spring")
