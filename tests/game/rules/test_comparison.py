import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rule_card import rule_card
from scorekeeper.game.rules import Rules, parts, read_rules
from scorekeeper.game.rules.comparison import at_a_glance, compare, headline
from scorekeeper.game.rules.parts import Part
from tests.made_up_rules import small_rules

BASE = {
    "pile": {"take": "some", "cards": 3},
    "extras": {"caught": {"points": -100, "when": {"clean": 1}}},
    "bonuses": {"big": {"points": 100, "when": {"clean": 5}}},
}
CHANGES = {
    "rounds": 3,
    "target": 9000,
    "tie": "extra_round",
    "sit_out": 500,
    "meld.whose_score": "lower",
    "melded": "none",
    "decks": 5,
    "notes": ["No table talk."],
    "cards.black3": 5,
    "words.book": "canasta",
    "words.table": "board",
    "words.round": "deal",
    "sides.sizes": 2,
    "sides.most": 3,
    "deal.piles": [11, 13],
    "deal.passing": "left",
    "turn.draw": [2, 3],
    "turn.foot_at_once": False,
    "meld.minimum": 60,
    "meld.by_score": [[0, 50], [900, 90]],
    "meld.then_add": 30,
    "meld.natural_set": True,
    "meld.max_wilds": 0,
    "meld.wild_share": "third",
    "meld.wild_sets": True,
    "meld.threes": "black3",
    "meld.opened_by": "each_player",
    "meld.may_turn_dirty": False,
    "book.size": 8,
    "book.one_per_rank": False,
    "book.add": "any",
    "pile.take": "all",
    "pile.cards": 1,
    "pile.naturals": 0,
    "pile.onto_open_set": True,
    "pile.blocked_by": "wild",
    "pile.made_up_from_deck": True,
    "books.clean.made_of": "7",
    "extras.caught.label": "Slips",
    "extras.caught.points": -50,
    "extras.caught.most": 2,
    "extras.caught.when": {"clean": 2},
    "extras.caught.otherwise": -200,
    "extras.caught.card": "red3",
    "extras.caught.at_deal": True,
    "bonuses.big.label": "Grand",
    "bonuses.big.points": 200,
    "bonuses.big.when": {"clean": 6},
    "bonuses.big.repeats": True,
    "go_out.bonus": 100,
    "go_out.needs": {"clean": 1},
    "go_out.needs_by_players": {"6": [{"clean": 1}, {"clean": 2}]},
    "go_out.discard": "forbidden",
    "go_out.ask_partner": True,
    "go_out.partner_in_foot": True,
}
GOES_WITHOUT = {"meld.by_score": "minimum", "pile.take": "cards"}


def changed(path):
    data = section = small_rules(**BASE).as_data()
    *steps, key = path.split(".")
    for step in steps:
        section = section.setdefault(step, {})
    section[key] = CHANGES[path]
    if key == "whose_score":
        section |= {"minimum": [], "by_score": CHANGES["meld.by_score"]}
    section.pop(GOES_WITHOUT.get(path), None)
    return read_rules(data)


def test_every_key_is_among_the_changes_tried_here():
    sections = [part for part in vars(parts).values() if isinstance(part, type) and issubclass(part, Part)]
    keys = {key for part in (Rules, *sections) for key in part.model_fields}
    assert keys - {step for path in CHANGES for step in path.split(".")} == {
        "format",
        "name",
        "assumed",
        "advice",
    }


@pytest.mark.parametrize("path", CHANGES)
def test_a_change_to_any_key_shows_in_the_comparison_and_on_the_card(path):
    before = changed("meld.by_score") if path == "meld.whose_score" else small_rules(**BASE)
    after = changed(path)
    assert any(row.differs for row in compare([before, after]))
    assert rule_card(before) != rule_card(after)


def test_a_headline_gives_the_values_that_tell_rule_sets_apart():
    assert headline(presets()["topeka"]) == (
        *("4 hands", "Clean 500, dirty 300", "Out with 3 clean, 3 dirty: +100", "Red threes caught −300"),
    )


def test_a_comparison_marks_values_that_differ_and_not_words_for_the_same_thing():
    rows = {row.topic: row for row in compare([presets()["topeka"], presets()["pachunka"]])}
    assert (rows["Dirty books"].values, rows["Dirty books"].differs) == (("300", "200"), True)
    assert (rows["Clean books"].values, rows["Clean books"].differs) == (("500", "500"), False)
    assert rows["Pick up 22"].values == ("None", "200, one a player")
    assert rows["Decks"].values == ("Not stated", "4")
    assert "To go out, by number of players" not in rows


def test_ranks_share_a_row_only_where_each_rule_set_values_them_alike():
    rows = {row.topic: row.values for row in compare([presets()["topeka"], presets()["race-to-10000"]])}
    assert (rows["King to 10"], rows["9 to 8"]) == (("10", "10"), ("10", "5"))


@pytest.mark.parametrize(
    ("changes", "rest"),
    [
        ({}, ()),
        ({"go_out": {"bonus": 100}}, ("Going out: +100",)),
        ({"go_out": {"needs": {"clean": 1}}}, ("Out with 1 clean",)),
        (
            {"extras": {"cut": {"points": 50}, "sweep": {"points": 200}, "slip": {"points": -100}}},
            ("Sweep +200",),
        ),
    ],
)
def test_a_headline_leaves_out_what_the_rules_lack_and_all_but_the_dearest_extra(changes, rest):
    assert headline(small_rules(**changes)) == ("4 rounds", "Clean 500, dirty 300", *rest)


def test_a_glance_gives_only_the_few_topics_that_differ():
    def glance(*rule_sets):
        return {row.topic: row.values for row in at_a_glance(rule_sets)}

    assert glance(presets()["topeka"], presets()["pachunka"]) == {
        "Books": ("Clean 500, dirty 300", "Clean 500, dirty 200"),
        "To go out": ("3 clean, 3 dirty", "2 clean, 3 dirty"),
    }
    assert glance(presets()["topeka"], small_rules(rounds=1, target=5000)) == {
        "Length": ("4 rounds", "1 round or first to 5,000"),
        "To go out": ("3 clean, 3 dirty", "Nothing"),
        "Red three": ("−300 if caught", "0"),
    }


@pytest.mark.parametrize(
    ("path", "topic", "values"),
    [
        ("turn.draw", "Cards drawn", ("Not stated", "2 / 3")),
        ("meld.by_score", "Opening meld", ("50", "50; 90 from a score of 900")),
        ("meld.then_add", "Opening meld", ("50", "50, then 30 more a round")),
        ("meld.wild_sets", "Sets of wild cards", ("No", "Yes")),
        ("pile.take", "Taking the pile", ("Top 3 cards", "The whole pile")),
        (
            "extras.caught.label",
            "Caught",
            ("−100 with 1 clean, else 0", "−100 with 1 clean, else 0 (“Slips”)"),
        ),
        (
            "extras.caught.most",
            "Caught",
            ("−100 with 1 clean, else 0", "−100 with 1 clean, else 0, at most 2"),
        ),
        ("bonuses.big.repeats", "Big", ("100 for 5 clean", "100 for every 5 clean")),
        ("go_out.needs", "To go out", ("Nothing", "1 clean")),
    ],
)
def test_a_row_gives_each_rule_set_s_own_value(path, topic, values):
    assert {row.topic: row.values for row in compare([small_rules(**BASE), changed(path)])}[topic] == values


def test_conditions_are_listed_by_players_then_by_round_then_in_the_order_of_the_form():
    by_players = {"10": [{}, {"went_out": 1, "caught": 2, "dirty+clean": 3, "clean": 1}], "6": {"clean": 1}}
    rules = small_rules(**BASE | {"pile": {"take": "never"}}, go_out={"needs_by_players": by_players})
    rows = {row.topic: row.values[0] for row in compare([rules])}
    assert rows["To go out, by number of players"] == (
        "6 players: 1 clean; 10 players: nothing / 1 clean, 3 dirty or clean, 2 × Caught, going out"
    )
    assert rows["Taking the pile"] == "Never"


def test_a_headline_drops_the_word_for_a_book():
    assert (
        headline(small_rules(books={"sevens": {"points": 1500}}))[1] == "Clean 500, dirty 300, sevens 1,500"
    )
