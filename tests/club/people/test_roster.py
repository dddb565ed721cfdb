import pytest

from scorekeeper.club.people.players import (
    active_names,
    all_players,
    doubts_about_newcomers,
    doubts_about_seats,
    likely_duplicates,
    names_to_seat,
    wishes_of,
)
from scorekeeper.club.people.roster_changes import add_players, merge_players, save_player, set_partner_wish
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.seasons import close_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.league.seating.wishes import Wishes
from scorekeeper.store.database import reading
from tests.table import play, totals

pytestmark = pytest.mark.usefixtures("club")


def id_of(name):
    return next(player.id for player in all_players() if player.name == name)


def change(old, name=None, *, guest=False, active=True, table=None):
    return save_player(id_of(old), name or old, guest=guest, active=active, stays_at_table=table)


def beats(winner, loser, points=1000):
    game_id = play(totals(points, 0), sides=[[winner], [loser]])
    end_game_early(game_id)
    return game_id


def board(season=None):
    return [(line.player, line.total) for line in leaderboard(season or current_season()).standings]


def wishes():
    with reading() as session:
        return wishes_of(session)


def test_a_list_added_twice_adds_each_player_once_and_undo_deletes_nobody():
    first, again = add_players(["Ada", "Ben"]), add_players(["ada", "Ben"])
    assert (again.change_id, again.already_here, active_names()) == (None, ["Ada", "Ben"], ["Ada", "Ben"])
    undo(first.change_id)
    undo(first.change_id)
    assert [(player.name, player.active) for player in all_players()] == [("Ada", False), ("Ben", False)]


def test_undoing_a_list_spares_those_who_have_played_since():
    added = add_players(["Ada", "Ben", "Cleo"])
    beats("Ben", "Cleo")
    assert undo(added.change_id).endswith("except for Ben and Cleo, who came since")
    assert active_names() == ["Ben", "Cleo"]


def test_a_name_whose_adding_was_undone_is_new_again():
    add_players(["Margaret"])
    undo(add_players(["Margret", "ben"]).change_id)
    assert (likely_duplicates(), doubts_about_newcomers(["Ben"])) == ([], [])
    assert [doubt.players for doubt in doubts_about_seats(["Margret"])] == [("Margaret",)]
    add_players(["Ben"], guests=True)
    beats("Margret", "Margaret")
    assert [(player.name, player.guest, player.active) for player in all_players()] == [
        ("Ben", True, True),
        ("Margaret", False, True),
        ("Margret", False, True),
    ]


def test_a_guest_plays_without_being_ranked():
    beats("Gus", "Ada")
    made = change("Gus", guest=True)
    assert board() == [("Ada", 0)]
    undo(made)
    assert board() == [("Gus", 1000), ("Ada", 0)]


def test_someone_who_stopped_coming_keeps_their_games_and_returns_when_added():
    beats("Ada", "Ben")
    change("Ada", active=False)
    assert (active_names(), board()[0]) == (["Ben"], ("Ada", 1000))
    add_players(["Ada"])
    assert active_names() == ["Ada", "Ben"]


def test_a_former_name_finds_its_player():
    beats("Peg", "Ben")
    change("Peg", "Margaret")
    assert get_game(beats("peg", "Ben")).record.sides == (("Margaret",), ("Ben",))


def test_two_players_cannot_be_given_one_name_even_by_undo():
    add_players(["Ida", "Ben"])
    with pytest.raises(Refused, match="add an initial"):
        change("Ben", "ida")
    renamed = change("Ida", "Ida B")
    add_players(["Ida"])
    with pytest.raises(Refused, match="Someone else is called Ida"):
        undo(renamed)


def test_changes_to_one_thing_are_undone_latest_first():
    add_players(["Peg"])
    first, second = change("Peg", "Peggy"), change("Peggy", "Margaret")
    with pytest.raises(Refused, match="later change first"):
        undo(first)
    undo(second)
    undo(first)
    assert active_names() == ["Peg"]


def test_merges_join_games_and_undo_parts_them(club):
    for name, points in (("Jon", 100), ("John", 200), ("Johnny", 400)):
        beats(name, "Ben", points)
    jon, john = id_of("Jon"), id_of("John")
    first = merge_players(jon, john)
    assert merge_players(jon, john) is None
    second = merge_players(john, id_of("Johnny"))
    assert board() == [("Johnny", 700), ("Ben", 0)]
    assert list(club.rglob("*merge*"))
    undo(second)
    assert board()[:2] == [("Johnny", 400), ("John", 300)]
    undo(first)
    assert board()[:3] == [("Johnny", 400), ("John", 200), ("Jon", 100)]


def test_two_who_shared_a_game_under_any_record_are_two_people():
    play(sides=[["Jack"], ["Jon"]])
    add_players(["John"])
    assert [(a.name, b.name) for a, b in likely_duplicates()] == [("John", "Jon")]
    merge_players(id_of("Jack"), id_of("John"))
    assert likely_duplicates() == []
    with pytest.raises(Refused, match="both sat in 1 game"):
        merge_players(id_of("Jon"), id_of("John"))


def test_a_misspelling_in_a_new_season_merges_though_the_player_is_in_a_closed_one():
    beats("John", "Ben")
    close_season(current_season().id)
    beats("Jhon", "Ben", 500)
    merge_players(id_of("Jhon"), id_of("John"))
    assert board()[0] == ("John", 500)


def test_wishes_follow_a_merge_and_can_then_be_changed_and_undone():
    add_players(["Jon", "John", "Ada"])
    john, ada = id_of("John"), id_of("Ada")
    pair = tuple(sorted((john, ada)))
    change("Jon", table=2)
    set_partner_wish(id_of("Jon"), ada, True)
    merge_players(id_of("Jon"), john)
    assert wishes() == Wishes({john: 2}, [pair], [])
    changes = change("John", table=None), set_partner_wish(ada, john, False)
    assert wishes() == Wishes({}, [], [pair])
    for made in changes:
        undo(made)
    assert wishes() == Wishes({john: 2}, [pair], [])


def test_a_large_club_has_its_latest_players_at_hand():
    add_players([f"Player {number}" for number in range(60)])
    play(sides=[["Zed"], ["Zoe"]])
    at_hand, the_rest = names_to_seat()
    assert (len(at_hand), len(the_rest), at_hand[-2:]) == (40, 22, ["Zed", "Zoe"])
