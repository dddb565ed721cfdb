from scorekeeper.game.names import side_name
from scorekeeper.game.refusal import did_you_mean


def test_a_long_list_of_choices_is_cut_short():
    assert did_you_mean("zzz", map(str, range(500))).endswith(" 28, 29, and more.")


def test_a_sheet_s_row_that_names_nobody_can_still_be_spoken_of():
    assert side_name([]) == ""
