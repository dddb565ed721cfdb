"""A closed season never moves, whatever is done to the club afterwards."""

import datetime
from dataclasses import replace

import pytest
from sqlalchemy import update

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.opening import open_club
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players, merge_players, save_player
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.printing.posters import leaderboard_poster
from scorekeeper.club.printing.season_sheets import PARTS, Pack
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.records.settings import put_setting
from scorekeeper.club.season.seasons import close_season, reopen_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.club.transfer.importing import import_games
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.store.database import writing
from scorekeeper.store.models import Season, Seat
from tests.short_season import FIRST, result, short_season


def id_of(name):
    return next(player.id for player in all_players() if player.name == name)


def change(old, name=None, *, guest=False):
    save_player(id_of(old), name or old, guest=guest, active=True, stays_at_table=None)


def printed():
    season = find_season("Spring")
    pack = Pack(season).printout(PARTS).as_page("", "/")
    return (
        pack,
        [row.name for row in leaderboard_poster(leaderboard(season)).table.rows],
        export_season("Spring", "csv"),
    )


@pytest.fixture
def merged(club):
    """Closes a season with a guest, a merged record and a substitute's second record. Gives the merge's id."""
    season = short_season()
    third = FIRST + datetime.timedelta(days=28)
    import_games([[result(third, 50, 40, sides=[["Addy", "Jon"], ["John", "Gus"]])]], "Spring")
    add_players(["Cleo P"])
    with writing() as session:
        side = session.query(Seat.side_id).filter_by(player_id=id_of("Jon")).scalar()
        session.add(Seat(side_id=side, position=1, player_id=id_of("Cleo P"), from_round=2, credited=False))
    change("Gus", guest=True)
    made = merge_players(id_of("Addy"), id_of("Ada"))
    close_season(season.id)
    return made


def test_no_change_to_a_player_or_to_the_clubs_name_moves_a_closed_season(merged):
    before = printed()
    merge_players(id_of("Cleo P"), id_of("Cleo"))
    merge_players(id_of("Jon"), id_of("Dev"))
    undo(merged)
    change("Cleo", "Cleo 2026")
    change("Gus")
    change("Ben", guest=True)
    with writing() as session:
        put_setting(session, "club_name", "Another name")
    assert printed() == before
    assert check_club().faults == ()
    reopen_season(find_season("Spring").id)
    ranked = {line.player for line in leaderboard(find_season("Spring")).standings}
    assert ranked == {"Ada", "Addy", "Cleo 2026", "Dev", "Gus", "John"}


@pytest.mark.usefixtures("merged")
def test_its_sheets_say_final_and_bear_the_day_of_closing(keeper):
    season = find_season("Spring")
    with writing() as session:
        final = vars(replace(season.final, closed_on="2026-04-01"))
        session.execute(update(Season).where(Season.closed).values(final=final))
    sheets = keeper.open(f"/seasons/{season.id}/pack?browser&sheet={'&sheet='.join(PARTS)}").html.select(
        ".sheet"
    )
    sheets += keeper.open(f"/games/{season_games(season.id)[0].id}/sheet?browser").html.select(".sheet")
    assert {("Final" in sheet.text, "April 1, 2026" in sheet.text) for sheet in sheets} == {(True, True)}
    assert not any("Final leaderboard" in sheet.text and "Final, as" in sheet.text for sheet in sheets)


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("merged")
def test_it_comes_whole_into_a_copy_that_knows_its_players_by_other_ids(tmp_path):
    content, before = export_club(), printed()
    with open_club(tmp_path / "other"):
        add_players(["Ada", "Gus", "Cleo"])
        merge_club(read_other_copy(content))
        assert printed()[:2] == before[:2]
