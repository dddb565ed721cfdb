import pytest

from scorekeeper.game.names import InHalves, read_name_list
from scorekeeper.game.refusal import Refused


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada\nBen K.\nCleo",
        "\ufeff  Ada \r\n\r\nBen\u00a0K.\r\n\r\nCleo\r\n",
        "1. Ada\n2) Ben K.\n(3) Cleo",
        "1 Ada\n2 - Ben K.\n#3 Cleo",
        "1.Ada 2.Ben K. 3.Cleo",
        "1\tAda\n2\tBen K.\n3\tCleo",
        "• Ada\n- Ben K.\n* Cleo",
        "Ada, Ben K., and Cleo",
        "Ada; Ben K.;Cleo;",
        "Ada,\nBen K.,\nCleo",
        "Ada & Ben K.\nCleo",
        "Tuesday group:\nName\nAda\nBen K.\nCleo\n4.\n",
        "Ada (785) 555-0101\nBen K. - 555-0102\nCleo\tcleo@example.org",
        '"Ada" <ada@example.org>, Ben K. <ben@example.org>, Cleo <c@example.org>',
        "Ada\nBen K.\nada\nCleo\nADA",
    ],
)
def test_a_list_as_people_paste_it_gives_the_clean_lists_names(pasted):
    assert read_name_list(pasted).names == ["Ada", "Ben K.", "Cleo"]


@pytest.mark.parametrize(
    "name", ["Bob Smith, Jr.", "Mary-Jo O'Neil", "Sandy Anderson", "Ida 2", "李明", "Xavier X"]
)
def test_one_name_stays_whole(name):
    assert read_name_list(name).names == [name]


def test_a_repeated_name_is_reported():
    assert read_name_list("Ida\nBen\nida").repeated == ["Ida"]


@pytest.mark.parametrize("between", [", ", "\t"])
def test_lines_in_two_halves_are_asked_about(between):
    pasted = f"Lee{between}Ada\nRoss{between}Ben"
    with pytest.raises(InHalves):
        read_name_list(pasted)
    assert read_name_list(pasted, "two").names == ["Lee", "Ada", "Ross", "Ben"]
    assert read_name_list(pasted, "surname_first").names == ["Ada Lee", "Ben Ross"]
    assert read_name_list(pasted, "surname_last").names == ["Lee Ada", "Ross Ben"]


def test_a_couple_under_one_surname_are_two_people():
    names = read_name_list("Lee, Ada & Ben\nRoss, Cleo", "surname_first").names
    assert names == ["Ada Lee", "Ben Lee", "Cleo Ross"]


@pytest.mark.parametrize("pasted", ["a" * 50_001, "a" * 81, "\n".join(f"P{n}" for n in range(501))], ids=len)
def test_a_list_past_a_limit_is_refused(pasted):
    with pytest.raises(Refused, match=r"too long|501 names"):
        read_name_list(pasted)


def test_a_list_at_its_limits_is_read():
    assert len(read_name_list("\n".join(f"P{n}" for n in range(500))).names) == 500
    assert read_name_list("Ada" + "\n" * 49_997).names == ["Ada"]


def test_halves_are_asked_about_only_where_most_lines_have_them():
    assert read_name_list("Lee, Ada\nRoss, Ben\nCleo\nDev").names == [
        "Lee",
        "Ada",
        "Ross",
        "Ben",
        "Cleo",
        "Dev",
    ]
    with pytest.raises(InHalves, match='Say whether "Lee, Ada" is one person or two') as asked:
        read_name_list("Cleo\nLee, Ada\nRoss, Ben")
    assert asked.value.halves == ["Lee", "Ada"]
    assert read_name_list("Cleo\nLee, Ada\nRoss, Ben", "surname_first").names == [
        "Cleo",
        "Ada Lee",
        "Ben Ross",
    ]
