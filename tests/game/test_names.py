import pytest

from scorekeeper.game.names import alphabetical, name_key, side_name, tidy_name
from scorekeeper.game.record import GameRecord, read_sides
from scorekeeper.game.refusal import Refused
from tests.game.made_up import TOPEKA


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("\ufeffAda\u200b", "Ada"),
        ("Ada\u00a0B", "Ada B"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("Ada \u202e\x00 B", "Ada B"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("X", "X"),
        ("Ada\ud800", "Ada"),
        ("x" * 80, "x" * 80),
    ],
)
def test_a_name_is_stored_without_stray_spaces_or_invisible_letters(typed, stored):
    assert tidy_name(typed) == stored


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u200d", "\u200d \u200c"])
def test_a_name_that_shows_nothing_is_missing(typed):
    with pytest.raises(Refused, match="missing"):
        tidy_name(typed)


def test_a_name_has_at_most_eighty_letters():
    with pytest.raises(Refused, match=r'^The name "x+…" is too long'):
        tidy_name("x" * 81)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", " ADA "),
        ("Jo Ann", "joann"),
        ("O’Brien", "o'brien"),
        ("Zoë", "ZOE\u0308"),
        ("Strauß", "STRAUSS"),
    ],
)
def test_a_name_is_the_same_player_in_any_letter_case_or_spacing(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Ida", "Ida B"), ("Rene", "René")])
def test_an_initial_or_an_accent_makes_another_player(one, other):
    assert name_key(one) != name_key(other)


def test_names_are_filed_by_their_plain_letters():
    assert sorted(["Fay", "Émile", "ben", "Eve"], key=alphabetical) == ["ben", "Émile", "Eve", "Fay"]
    in_order = ["Đức", "Eve", "Łucja", "Mae", "Øyvind", "Pat"]
    assert sorted(set(in_order), key=alphabetical) == in_order


@pytest.mark.parametrize(
    ("players", "name"), [(["Ada"], "Ada"), (["Ada", "Ben"], "Ada & Ben"), (["A", "B", "C"], "A, B & C")]
)
def test_a_side_is_named_for_its_players(players, name):
    assert side_name(players) == name


def test_sides_keep_their_order_with_tidy_names():
    assert read_sides([[" Ben ", "Ada"], ["Cleo"]]) == (("Ben", "Ada"), ("Cleo",))


@pytest.mark.parametrize(
    ("sides", "message", "path"),
    [
        ([], "from 1 to 8 sides", ()),
        ([[name] for name in "ABCDEFGHI"], "not 9", ()),
        ([["Ada"], []], "from 1 to 20 players", (1,)),
        ([["Ada"], ["Ben", "ADA"]], "^ADA is on two sides[.]", (1, 1)),
        ([["Ada", "ada"]], "^ada is on one side twice[.]", (0, 1)),
        ([["Ada"], [" "]], "missing", (1, 0)),
    ],
)
def test_impossible_sides_are_refused_at_the_seat(sides, message, path):
    with pytest.raises(Refused, match=message) as refusal:
        read_sides(sides)
    assert refusal.value.path == path


def test_a_game_may_have_eight_sides_of_twenty():
    sides = read_sides([[f"{side} {seat}" for seat in range(20)] for side in "ABCDEFGH"])
    assert GameRecord(TOPEKA, sides).side_sizes == (20,) * 8
