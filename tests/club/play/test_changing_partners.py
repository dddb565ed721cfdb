"""A game whose partners change, through everything that stores or carries one."""

import datetime
import json

import pytest
from sqlalchemy import update

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import play_next, start_rematch
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.results import honor_won
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.exchange.game_file import game_as_data
from scorekeeper.game.refusal import Refused
from scorekeeper.store.database import writing
from scorekeeper.store.models import Game
from tests.old_sheet import bring_in, games_and_totals
from tests.stored import records
from tests.table import FIVE, FIVE_PARTNERS, FIVE_ROUNDS, FIVE_TOTALS, KNOWN_ROUND, play, save, totals

pytestmark = pytest.mark.usefixtures("club")
SEASON = "First season"


def five(played=5):
    rounds = (totals(*points) for points in FIVE_ROUNDS[:played])
    return play(*rounds, sides=FIVE, partners=FIVE_PARTNERS, date=datetime.date(2026, 1, 13))


def as_file(game_id, **changes):
    return json.dumps(game_as_data(get_game(game_id).record) | {"id": None} | changes).encode()


def test_standings_honors_and_the_notice_go_by_person():
    five()
    assert games_and_totals(SEASON) == {n: (1, total) for [n], total in zip(FIVE, FIVE_TOTALS, strict=True)}
    best = honor_won(current_season(), "best_round")
    assert (best.figure, best.winners[0].name) == (2400, "Ada")
    play(*[totals(1, 2, 3, 4, 5)] * 4, sides=FIVE)
    [notice] = leaderboard(current_season()).notices
    assert "five changing partners (1 game) and five individuals (1 game)" in notice


@pytest.mark.parametrize("quick", [False, True])
def test_points_a_round_leave_out_the_round_that_someone_sat_out(quick):
    five()
    play(*[totals(1, 2)] * 4, sides=[["Fay"], ["Gil"]], date=datetime.date(2026, 1, 20))
    lines = {line.player: line for line in leaderboard(current_season(), quick=quick).standings}
    assert lines["Dev"].round_average == 7000 / 4


def test_only_rounds_to_come_are_reordered_and_playing_again_keeps_the_partners():
    game_id, (first, second, third, fourth, fifth) = five(1), FIVE_PARTNERS
    for _ in range(2):
        play_next(game_id, 2, str(fourth))
    assert get_game(game_id).record.partners == [first, fourth, second, third, fifth]
    for number, chosen in ((1, fifth), (2, first)):
        with pytest.raises(Refused, match="moved on"):
            play_next(game_id, number, str(chosen))
    assert sorted(get_game(start_rematch(game_id)).record.partners) == sorted(FIVE_PARTNERS)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_saved_season_comes_back_whole(kind, tmp_path):
    save(five(2), 3, KNOWN_ROUND)
    play(totals(1, 2))
    before, content = records(), export_season(SEASON, kind)
    with open_club(tmp_path / "other"):
        assert not bring_in(content, name=f"season.{kind}").warnings
        assert sorted(records(), key=repr) == sorted(before, key=repr)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b"Ben,1850", b"Ben,1800", "not what Ada has"), (b"1+2 v 3+4", b"1+2 v 3+9", "numbers of its sides")],
)
def test_a_saved_season_that_contradicts_itself_is_refused(old, new, message):
    five()
    with pytest.raises(Refused, match=message):
        bring_in(export_season(SEASON, "csv").replace(old, new))


def test_a_file_of_the_same_game_is_skipped_and_a_corrected_one_can_be_undone():
    game_id = five()
    bring_in(as_file(game_id), SEASON, "same.json")
    bring_in(as_file(game_id, rules=game_as_data(records()[0])["rules"] | {"sit_out": 5}), SEASON, "5.json")
    assert len(records()) == 1
    swapped = [FIVE_PARTNERS[0][::-1], *FIVE_PARTNERS[1:]]
    plan = bring_in(
        as_file(game_id, partners=swapped, id=game_id), SEASON, "new.json", every_changed="correction"
    )
    assert get_game(game_id).score.totals == (6000, 6250, 3900, 7650, 5200)
    undo(plan.import_id)
    assert get_game(game_id).score.totals == FIVE_TOTALS


def test_a_copy_carries_the_partners_and_a_merge_asks_when_a_round_was_played_in_another_order(tmp_path):
    game_id = five(1)
    start = export_club()
    with open_club(tmp_path / "other"):
        restore_club(read_other_copy(start))
        play_next(game_id, 2, str(FIVE_PARTNERS[4]))
        reordered = export_club()
    with open_club(tmp_path / "third"):
        restore_club(read_other_copy(start))
        assert not merge_club(read_other_copy(reordered)).conflicts
        assert get_game(game_id).names_in(2) == ("Ben & Cleo", "Dev & Edna")
    save(game_id, 2, totals(900, 2100))
    assert len(merge_club(read_other_copy(reordered)).conflicts) == 1
    assert get_game(game_id).names_in(2) == ("Ada & Cleo", "Ben & Edna")


def test_check_finds_partners_that_are_nobody():
    five()
    assert (check_club().faults, check_club().miscounted) == ((), {})
    with writing() as session:
        session.execute(update(Game).values(partners=[[[0, 1], [2, 7]]]))
    assert "is nobody" in str(check_club().faults)
