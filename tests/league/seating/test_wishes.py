import pytest

from scorekeeper.league.seating.wishes import Wishes, keeping_teams, unmet_wishes
from tests.league.seating.tables import room


def test_a_seating_changed_by_hand_is_checked():
    [unmet] = unmet_wishes(room("ab-cd e-f"), Wishes(never=[("b", "a"), ("a", "c"), ("e", "e")]))
    assert unmet == (("a", "b"), "are usually kept apart, but are partners this time.")


def test_facing_each_other_is_not_being_partners():
    wishes = Wishes({"a": 1, "e": 2, "z": 1}, always=[("a", "c"), ("d", "c")], never=[("a", "e")])
    assert list(unmet_wishes(room("ab-cd ef-gh"), wishes)) == [
        (("a", "c"), "are usually partners, but not this time.")
    ]


@pytest.mark.parametrize(
    ("earlier", "wishes", "teams"),
    [
        (["ac-bd", "ba-dc", "ab-cd"], {}, ["ab", "cd"]),
        (["ac-bd", "ab-cd"], {}, ["ac", "bd"]),
        (["abc-d", "e-f-g"], {}, []),
        (["ab-cd"], {"always": [("e", "a")]}, ["ea", "cd"]),
        (["ab-cd"], {"never": [("a", "b")]}, ["cd"]),
        (["ab-cd"], {"never": [("b", "a")]}, ["cd"]),
    ],
)
def test_in_a_season_of_teams_each_player_keeps_their_most_frequent_partner(earlier, wishes, teams):
    kept = keeping_teams(Wishes({"a": 2}, **wishes), [room(meeting) for meeting in earlier])
    assert kept == Wishes({"a": 2}, list(map(tuple, teams)), wishes.get("never", ()))
