from scorekeeper.game.words import spelled


def test_numbers_up_to_ten_are_spelled_and_the_rest_are_in_figures():
    assert [spelled(count) for count in (-1, 0, 1, 10, 11, 1500)] == ["-1", "no", "one", "ten", "11", "1,500"]
