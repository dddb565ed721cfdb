"""Made-up rule sets: a small fixed one to vary, and a strategy for any valid one."""

import json

from hypothesis import strategies as st

from scorekeeper.game import limits
from scorekeeper.game.cards import THREES, Card
from scorekeeper.game.names import tidy_text
from scorekeeper.game.rules import read_rules

SMALL = {
    "name": "Made up",
    "rounds": 4,
    "cards": {"joker": 50, "2": 20, "A": 20, "8-K": 10, "4-7": 5},
    "meld": {"minimum": 50},
    "books": {"clean": {"points": 500}, "dirty": {"points": 300}},
}
_KEYS = ("clean", "dirty", "wild", "sevens", "red_threes", "perfect_deal", "7s", "late-foot", "doña", "name")


def _merged(base, changes):
    data = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(data.get(key), dict)
        data[key] = _merged(data[key], value) if both else value
    return {key: value for key, value in data.items() if value is not None}


def small_rules(**changes):
    """The small rule set with sections merged in. None takes a key out."""
    return read_rules(_merged(SMALL, changes))


def in_order(rules):
    """Equal for two rule sets only if their books, extras and bonuses are in one order, which == ignores."""
    order = [list(rules.books), list(rules.extras), list(rules.bonuses)]
    return json.dumps(rules.as_data(), sort_keys=True), order


def _text(longest):
    awkward = ["Zoë’s “best” – ½", 'Say "out" \\ #1', "<b>A & B</b>", "=1,500", "It's [x] = {y}"]
    typed = st.sampled_from(awkward) | st.text(min_size=1, max_size=longest)
    return typed.map(tidy_text).filter(lambda text: text.strip("\u200c\u200d"))


def _some(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def _several(entries, least=1):
    return st.lists(entries, min_size=least, max_size=5)


def _one_of(*words):
    return st.sampled_from(words)


_LABEL = _text(20)
_POINTS = st.integers(-limits.RULE_POINTS, limits.RULE_POINTS)
_GAIN = st.integers(0, limits.RULE_POINTS)
_FEW = st.integers(1, 50)
_YES_OR_NO = st.booleans()
_THREE = _one_of("red3", "black3")
_BY_SCORE = st.dictionaries(st.integers(-20_000, 20_000), _GAIN, min_size=1, max_size=4).map(
    lambda steps: [list(step) for step in sorted(steps.items())]
)
_SETS = {
    "natural_set": _YES_OR_NO,
    "max_wilds": st.integers(0, 50),
    "wild_share": _one_of("half", "minority", "third"),
    "wild_sets": _YES_OR_NO,
    "threes": _one_of(["red3"], ["black3"], ["red3", "black3"]),
    "opened_by": _one_of("one_player", "each_player"),
    "may_turn_dirty": _YES_OR_NO,
}
_TAKING = {
    "naturals": st.integers(0, 10),
    "onto_open_set": _YES_OR_NO,
    "blocked_by": st.lists(_YES_OR_NO, min_size=3, max_size=3).map(
        lambda on: [word for word, kept in zip(("three", "wild", "closed_book"), on, strict=True) if kept]
    ),
    "made_up_from_deck": _YES_OR_NO,
}
_ENDS = {"rounds": st.integers(1, limits.ROUNDS), "target": st.integers(1, limits.GAME_POINTS)}
_WITHOUT_CONDITIONS = _some(
    {
        "name": _LABEL,
        "cards": _some(
            {card.value: st.integers(0, 100) for card in Card if card not in THREES}, red3=_GAIN, black3=_GAIN
        ),
        "meld": _some({"minimum": _several(_GAIN)}, then_add=_GAIN, **_SETS)
        | _some({"by_score": _BY_SCORE}, whose_score=_one_of("higher", "lower", "average"), **_SETS),
    },
    format=st.just(1),
    tie=_one_of("shared", "extra_round"),
    melded=_one_of("all", "outside_books", "none"),
    sit_out=st.integers(-500, 500),
    decks=_FEW,
    notes=_several(_text(60)),
    advice=st.lists(_text(60), max_size=4),
    words=_some(book=_one_of("set", "canasta") | _LABEL, table=_one_of("board") | _LABEL),
    sides=_some(
        sizes=st.sets(st.integers(1, limits.PLAYERS_ON_A_SIDE), max_size=3).map(sorted),
        most=st.integers(2, limits.SIDES),
    ),
    deal=_some(
        piles=_several(_FEW), passing=_several(_one_of("left", "right", "across", "left_and_right", "none"))
    ),
    turn=_some(draw=_several(_FEW), foot_at_once=_YES_OR_NO),
    book=_some(size=st.integers(3, 50), one_per_rank=_YES_OR_NO, add=_one_of("nothing", "naturals", "any")),
    pile=_some(take=_one_of("never", "all"), **_TAKING)
    | _some({"take": st.just("some"), "cards": _FEW}, **_TAKING),
)


@st.composite
def rule_sets(draw):
    """Any valid `Rules`, with every key in use."""
    keys = draw(st.lists(st.sampled_from(_KEYS), unique=True, max_size=7))
    books = draw(st.integers(0, len(keys)))
    sums = st.lists(st.sampled_from([*keys, "went_out"]), min_size=1, max_size=3, unique=True).map("+".join)
    condition = st.dictionaries(sums, st.integers(1, 12), min_size=1, max_size=3)

    def kind(**its_own):
        shared = {"label": _LABEL, "most": _FEW | st.just("players"), **its_own}
        return draw(
            _some({"points": _POINTS}, **shared)
            | _some({"points": _POINTS, "when": condition}, otherwise=_POINTS, **shared)
        )

    made_of = _one_of("naturals", "mixed", "wilds", *(card.value for card in Card))
    bonus = _some({"points": _POINTS, "when": condition}, label=_LABEL, repeats=_YES_OR_NO)
    go_out = _some(
        bonus=_several(_POINTS),
        needs=_several(condition),
        needs_by_players=st.dictionaries(st.integers(2, 8).map(str), _several(condition), max_size=2),
        discard=_one_of("required", "optional", "forbidden"),
        ask_partner=_YES_OR_NO,
        partner_in_foot=_YES_OR_NO,
    )
    ends = draw(_one_of(["rounds"], ["target"], ["rounds", "target"]))
    return read_rules(
        draw(_WITHOUT_CONDITIONS)
        | {key: draw(_ENDS[key]) for key in ends}
        | {
            "books": {key: kind(made_of=made_of) for key in keys[:books]},
            "extras": {key: kind(card=_THREE, at_deal=_YES_OR_NO) for key in keys[books:]},
            "bonuses": draw(st.dictionaries(_one_of("full_set", "ten_books", "clean"), bonus, max_size=2)),
            "go_out": draw(go_out),
        }
    )
