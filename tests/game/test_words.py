from scorekeeper.game.words import ended, spelled


def test_numbers_up_to_ten_are_spelled_and_the_rest_are_in_figures():
    assert [spelled(count) for count in (-1, 0, 1, 10, 11, 1500)] == ["-1", "no", "one", "ten", "11", "1,500"]


def test_a_sentence_that_ends_in_an_initial_has_one_full_stop():
    assert [ended(f"It counts for {name}") for name in ("Ida", "Ida K.")] == [
        "It counts for Ida.",
        "It counts for Ida K.",
    ]
