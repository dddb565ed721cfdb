import datetime

import pytest

from scorekeeper.club.games import bin_game, end_game_early
from scorekeeper.club.opening import open_club
from scorekeeper.club.season_export import export_season
from tests.old_sheet import FIRST, bring_in, games_and_totals, sheet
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
