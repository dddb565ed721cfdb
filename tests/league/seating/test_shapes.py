import pytest

from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules.parts import Sides
from scorekeeper.league.seating.shapes import dislike, is_allowed, shape_in_words, table_shapes, usual_shape

ANY, TWO_PAIRS = Sides(), Sides(sizes=(2,), most=2)
FOUR = (2, 2)


@pytest.mark.parametrize(
    ("players", "sides", "shapes", "against"),
    [
        (2, ANY, [(1, 1)], 0),
        (3, ANY, [(1, 1, 1)], 0),
        (5, ANY, [(1, 1, 1, 1, 1)], 0),
        (6, ANY, [(2, 2, 2)], 0),
        (7, ANY, [FOUR, (1, 1, 1)], 0),
        (9, ANY, [FOUR, (1, 1, 1, 1, 1)], 0),
        (12, ANY, [FOUR] * 3, 0),
        (18, ANY, [FOUR, FOUR, FOUR, (2, 2, 2)], 0),
        (10, Sides(most=2), [FOUR, (3, 3)], 0),
        (9, Sides(sizes=(2, 3)), [FOUR, (2, 3)], 0),
        (10, Sides(sizes=(1,)), [(1, 1, 1, 1), (1, 1, 1), (1, 1, 1)], 0),
        (12, Sides(sizes=(3,)), [(3, 3), (3, 3)], 0),
        (10, Sides(sizes=(3,)), [(3, 3), FOUR], 1),
        (3, Sides(most=2), [(1, 2)], 0),
        (8, Sides(sizes=(3, 4, 5)), [(4, 4)], 0),
        (15, Sides(sizes=(4,), most=2), [(4, 4), (3, 4)], 1),
        (400, TWO_PAIRS, [FOUR] * 100, 0),
        (18, TWO_PAIRS, [FOUR, FOUR, FOUR, (2, 2, 2)], 1),
        (9, TWO_PAIRS, [FOUR, (2, 3)], 1),
        (7, TWO_PAIRS, [FOUR, (1, 1, 1)], 1),
        (2, TWO_PAIRS, [(1, 1)], 1),
    ],
)
def test_a_head_count_is_seated_as_clubs_do(players, sides, shapes, against):
    assert list(table_shapes(players, sides)) == shapes
    assert sum(not is_allowed(shape, sides) for shape in shapes) == against


@pytest.mark.parametrize("sizes", [(), (1,), (2,), (3,), (4,), (1, 3), (2, 5), (20,)])
@pytest.mark.parametrize("most", [None, 2, 3])
def test_everyone_has_a_seat_and_at_most_one_table_departs_from_the_rules(sizes, most):
    sides = Sides(sizes=sizes, most=most)
    for players in (*range(2, 20), 41):
        shapes = table_shapes(players, sides)
        assert sum(map(sum, shapes)) == players
        assert min(map(len, shapes)) >= 2
        assert sum(not is_allowed(shape, sides) for shape in shapes) <= 1


def test_the_usual_table_follows_the_rules():
    assert [usual_shape(Sides(sizes=sizes)) for sizes in [(), (1,), (3,)]] == [FOUR, (1, 1, 1, 1), (3, 3)]


@pytest.mark.parametrize(("players", "words"), [(1, "at least two"), (401, "up to 400")])
def test_a_head_count_out_of_range_is_refused(players, words):
    with pytest.raises(Refused, match=words):
        table_shapes(players, ANY)


def test_shapes_are_put_into_words():
    assert [shape_in_words(shape) for shape in (FOUR, (3, 3), (1, 1, 1), (2, 3))] == [
        *("two pairs", "two sides of three", "three individuals", "two against three")
    ]


def test_beyond_the_usual_shapes_smaller_more_even_tables_with_fewer_sides_are_preferred():
    shapes = [(1, 1), (1, 2), (4, 4), (2, 2, 2, 2), (3, 5), (6, 6)]
    weights = [dislike(shape, ANY) for shape in shapes]
    assert weights == sorted(set(weights))
