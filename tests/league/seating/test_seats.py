import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.league.seating.seats import seat_latecomer, seat_players
from scorekeeper.league.seating.wishes import Wishes, unmet_wishes
from tests.league.seating.tables import ANY, LETTERS, TWO_PAIRS, at, partners, room


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    """Rooms this small need few steps. The tests of whole seasons run the search at full length."""
    monkeypatch.setattr("scorekeeper.league.seating.seats._STEPS_A_PLAYER", 100)


@pytest.mark.parametrize("count", [2, 3, 5, 6, 7])
def test_everyone_gets_one_seat(count):
    seating = seat_players(LETTERS[:count] + "a", ANY, [room("ab-cz")])
    assert sorted("".join(map(at, seating))) == list(LETTERS[:count])


def test_the_table_that_departs_from_the_rules_comes_last():
    assert [len(at(table)) for table in seat_players(LETTERS[:10], TWO_PAIRS)] == [4, 6]


def test_the_seed_alone_decides_among_equal_seatings():
    earlier = [room("ab-cd ef-gh")]
    turned = [room("hg-fe dc-ba")]
    seating = seat_players("abcdefgh", ANY, earlier, seed=1)
    assert seating == seat_players("hgfedcba", ANY, turned, seed=1)
    assert seating != seat_players("abcdefgh", ANY, earlier, seed=2)


@pytest.mark.parametrize("seed", range(3))
def test_todays_partners_leave_new_partners_for_the_meetings_to_come(seed):
    # Unused: the triangles abc and def, and ad, be, cf. Taking those three would strand the triangles.
    earlier = [room("ae-bf-cd"), room("af-bd-ce")]
    today = partners(seat_players("abcdef", ANY, earlier, seed=seed))
    assert len(today.keys() & {"ad", "be", "cf"}) == 1
    assert not today.keys() & partners(*earlier).keys()


def test_a_repeat_that_cannot_be_avoided_is_not_of_last_times_partners():
    earlier = [room("ab-cd"), room("ac-bd"), room("ad-bc")]
    assert all("ad" not in partners(seat_players("abcd", ANY, earlier, seed=seed)) for seed in range(4))


def test_a_newcomer_owes_no_turns_at_the_odd_table():
    # a, b and c have had one turn in four meetings, which is under their share. z is new.
    earlier = [room("de-fg a-b-c"), *[room("ab-cx d-e-f")] * 3]
    assert at(seat_players("abcdefz", ANY, earlier)[1]) == "abc"


def test_the_odd_table_moves_away_from_someone_who_stays():
    tables = seat_players("abcdefg", ANY, wishes=Wishes({"a": 2}))
    assert (len(at(tables[0])), "a" in at(tables[1])) == (3, True)


def test_the_odd_table_goes_where_those_who_stay_can_be_partners():
    wishes = Wishes({"a": 2, "c": 1, "d": 1, "e": 1}, always=[("a", "b")])
    seating = seat_players("abcdefg", ANY, wishes=wishes)
    assert (at(seating[0]), list(unmet_wishes(seating, wishes))) == ("cde", [])


def test_the_table_of_six_goes_where_more_than_four_stay():
    wishes = Wishes(dict.fromkeys("ace", 1), always=[("a", "b"), ("c", "d"), ("e", "f")])
    assert partners(seat_players("abcdefghij", ANY, wishes=wishes)[:1]).keys() == {"ab", "cd", "ef"}


def test_a_wish_that_cannot_be_met_is_named():
    wishes = Wishes({"c": 2}, always=[("b", "a"), ("a", "b")])
    assert list(unmet_wishes(seat_players("abc", ANY, wishes=wishes), wishes)) == [
        (("c",), "usually stays at table 2, but is seated elsewhere."),
        (("a", "b"), "are usually partners, but not this time."),
    ]


def test_a_latecomer_makes_a_table_of_three_into_two_new_pairs():
    best, other = seat_latecomer("z", room("ab-cd e-f-g"), ANY, [room("ze-fg"), room("zf-eg")])
    assert (at(best[1]), at(other[0])) == ("efgz", "abcdz")
    assert best[0] == room("ab-cd")[0]
    assert partners(best[1:]).keys() == {"gz", "ef"}


def test_a_latecomer_splits_a_table_of_six():
    best = seat_latecomer("z", room("ab-cd-ef gh-ij"), ANY)[0]
    assert [len(at(table)) for table in best] == [4, 4, 3]
    assert sorted(at(best[0]) + at(best[2])) == list("abcdefz")


def test_a_latecomer_joins_a_side_in_a_game_under_way():
    wishes = Wishes(always=[("z", "h")])
    best, other = seat_latecomer("z", room("ab-cd ef-gh"), TWO_PAIRS, wishes=wishes, under_way={1, 2})
    assert best == room("ab-cd ef-ghz")
    assert at(other[0]) == "abcdz"


def test_a_latecomer_evens_up_the_sides():
    [seat] = seat_latecomer("z", room("ab-cde"), ANY, [room("za-bc")], under_way={1})
    assert seat == room("abz-cde")


def test_someone_seated_is_no_latecomer():
    with pytest.raises(Refused, match="already has a seat"):
        seat_latecomer("a", room("ab-cd"), ANY)


def test_in_a_game_under_way_a_latecomer_joins_the_newer_partners_and_the_other_tables_stay():
    offers = seat_latecomer("z", room("ab-cd ef-gh"), ANY, [room("zc-xy")], under_way={1, 2})
    assert room("abz-cd ef-gh") in offers


def test_a_side_of_twenty_takes_no_latecomer():
    assert (
        seat_latecomer("z", [[[f"{side}{n}" for n in range(20)] for side in "ab"]], ANY, under_way={1}) == []
    )


def test_offers_go_by_wishes_then_by_shape_then_by_repeats():
    def tables(today, earlier=(), **wishes):
        offers = seat_latecomer("z", room(today), ANY, list(map(room, earlier)), Wishes(**wishes))
        return [number for offer in offers for number, table in enumerate(offer, 1) if "z" in at(table)]

    assert tables("ab-cd e-f-g", stays={"z": 1}) == [1, 2]
    assert tables("ab-cd e-f-g", ["ze-fg", "zf-eg", "zg-ef"]) == [2, 1]
    assert tables("a-b-c e-f-g", ["za-xy", "zb-xy", "zc-xy"]) == [2, 1]


def test_only_people_who_all_came_last_time_are_planned_for(monkeypatch):
    planned = []
    monkeypatch.setattr(
        "scorekeeper.league.seating.seats.look_ahead", lambda layout, *_: planned.append(1) or layout
    )
    seat_players("abcd", ANY, [room("ab-cd"), room("ab-cx")])
    assert not planned
    seat_players("abcd", ANY, [room("ab-cx"), room("ab-cx"), room("ab-cd")])
    assert planned


def test_the_table_of_six_goes_where_five_stay():
    tables = seat_players("abcdefghij", ANY, wishes=Wishes(dict.fromkeys("abcde", 1)))
    assert set(at(tables[0])) > set("abcde")
