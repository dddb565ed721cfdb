from scorekeeper.game.names import side_name
from scorekeeper.game.refusal import did_you_mean, quoted


def test_a_long_list_of_choices_is_cut_short():
    assert did_you_mean("zzz", map(str, range(500))).endswith(" 28, 29, and more.")


def test_a_side_of_nobody_has_no_name():
    assert side_name([]) == ""


def test_a_short_list_of_choices_is_given_whole_and_an_empty_one_not_at_all():
    assert (did_you_mean("zzz", ["a", "B"]), did_you_mean("zzz", [])) == ("The choices are: a, B.", "")


def test_what_was_typed_is_quoted_on_one_line_and_cut_after_forty_letters():
    assert [quoted(text) for text in ("a\nb", "x" * 40, "x" * 41)] == [
        '"a b"',
        f'"{"x" * 40}"',
        f'"{"x" * 40}…"',
    ]
