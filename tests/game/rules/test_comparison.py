import pytest

from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.rule_card.sections import rule_card
from scorekeeper.game.rule_card.summary import at_a_glance, compare, headline
from scorekeeper.game.rules import Rules, parts, read_rules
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


def differences(*rule_sets):
    return {row.topic: row.values for row in compare(rule_sets) if row.differs}


def test_a_comparison_marks_values_that_differ_and_not_words_for_the_same_thing():
    rows = differences(presets()["topeka"], presets()["pachunka"])
    assert rows["Dirty books"] == ("300 each", "200 each")
    assert "Clean books" not in rows
    assert rows["Pick up 22"] == ("None", "200 each, and each player can have one a hand")
    assert rows["The game"] == ("—", "Two teams of two play. Use four decks, jokers included.")
    assert "The game ends after four hands" not in repr(rows)
    assert list(differences(presets()["topeka"], presets()["topeka"].unmarked())) == ["Notes", "Own words"]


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


def test_a_glance_gives_the_few_topics_by_which_a_game_is_known():
    assert at_a_glance(presets()["pachunka"]) == {
        "Length": "4 rounds",
        "Books": "Clean 500, dirty 200",
        "To go out": "2 clean, 3 dirty",
        "Red three": "−300 if caught",
    }
    assert list(at_a_glance(small_rules(rounds=1, target=5000)).values()) == [
        *("1 round or first to 5,000", "Clean 500, dirty 300", "Nothing", "0")
    ]


@pytest.mark.parametrize(
    ("path", "topic", "before", "after"),
    [
        ("turn.draw", "Cards drawn, by round", "—", "1: 2; 2 on: 3"),
        ("meld.by_score", "Opening meld, by score so far", "—", "Under 900: 50; 900 or more: 90"),
        ("meld.then_add", "The opening meld", "—", "rises by 30 each round"),
        ("meld.wild_sets", "Sets and books", "no sets of wild cards", "Wild cards alone can make a set"),
        ("pile.take", "The discard pile", "top three cards", "whole pile"),
        (
            "extras.caught.label",
            "Caught",
            "−100 each with 1 clean book, or else nothing",
            "nothing (“Slips”)",
        ),
        ("extras.caught.most", "Caught", "or else nothing", "at most two a round"),
        ("bonuses.big.repeats", "Big", "100 once a round, if your side counts 5 clean", "100 each time"),
        ("go_out.needs", "Going out", "—", "first needs 1 clean book"),
        (
            "go_out.needs_by_players",
            "Going out",
            "—",
            "With 6 players at the table, it needs 1 clean",
        ),
    ],
)
def test_a_row_gives_each_rule_set_s_own_value(path, topic, before, after):
    was, now = differences(small_rules(**BASE), changed(path))[topic]
    assert before in was
    assert after in now


def test_a_headline_drops_the_word_for_a_book():
    assert (
        headline(small_rules(books={"sevens": {"points": 1500}}))[1] == "Clean 500, dirty 300, sevens 1,500"
    )
