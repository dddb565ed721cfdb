import re
from urllib.parse import urljoin

import pytest

from scorekeeper.club.play.game_views import game_history, get_game
from scorekeeper.club.play.games import end_game_early
from scorekeeper.exchange.rule_file import presets
from scorekeeper.folders import STATIC
from scorekeeper.game.rules import read_rules
from scorekeeper.game.tally import Tally
from tests.table import KNOWN_ROUND, KNOWN_ROUND_TYPED, PACHUNKA, TOPEKA, play, save, totals

SAVE = "Save hand"


def open_round(keeper, *rounds, number=None, **game):
    game_id = play(*rounds, **game)
    keeper.open(f"/games/{game_id}/rounds/{number or len(rounds) + 1}")
    return game_id


def rounds_of(game_id):
    return get_game(game_id).record.rounds


def test_the_fields_come_from_the_rule_set(keeper):
    open_round(keeper, rules=PACHUNKA)
    labels = keeper.text_of(".side:first-child > div label")
    assert labels == [
        "Clean sets",
        "Dirty sets",
        "Red threes caught",
        "Pick up 22",
        "Cards on the board (points)",
        "Cards left (points, not red threes)",
    ]


def test_cards_that_score_nothing_are_not_asked_for(keeper):
    open_round(keeper, rules=read_rules(TOPEKA.as_data() | {"melded": "none"}))
    keeper.press(SAVE, {"side0-count_clean": "1", "side0-left": "35", "side1-left": "0", "out": "nobody"})
    assert keeper.text_of(".totals .total") == ["465", "0"]


def test_a_book_may_have_a_key_that_forms_use_themselves(keeper):
    books = {key: {"points": 100} for key in ("data", "errors", "_meta")}
    open_round(keeper, rules=read_rules(TOPEKA.as_data() | {"books": books, "go_out": {}, "melded": "none"}))
    typed = {f"side0-count_{key}": "1" for key in books}
    keeper.press(SAVE, typed | {"side0-left": "0", "side1-left": "0", "out": "nobody"})
    assert keeper.text_of(".totals .total") == ["300", "0"]


@pytest.mark.parametrize(
    ("field", "typed", "total"),
    [
        ("melded", " 685 ", "3,150"),
        ("melded", "1,000", "3,465"),
        ("melded", "400 + 285 +", "3,150"),
        ("melded", "６８５", "3,150"),
        ("left", "-35", "3,150"),
        ("left", "−20+15", "3,150"),
        ("take_off", "50", "3,100"),
        ("take_off", "-50", "3,100"),
        ("add", "50", "3,200"),
    ],
)
def test_numbers_are_read_as_people_type_them(keeper, field, typed, total):
    open_round(keeper)
    keeper.press(SAVE, KNOWN_ROUND_TYPED | {f"side0-{field}": typed})
    assert keeper.text_of(".totals .total") == [total, "1,335"]


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("melded", "6B5", '"6B5" is not a whole number'),
        ("melded", "400 285", "is not a whole number"),
        ("melded", "68,5", "is not a whole number"),
        ("melded", "-685", "can't be negative"),
        ("melded", "9999999", "too large"),
        ("melded", "9" * 5000, "is not a whole number"),
        ("melded", "", "is blank"),
        ("left", "+", "is blank"),
        ("count_clean", "2.5", "is not a whole number"),
        ("count_clean", "-1", "no minus sign"),
        ("count_clean", "1500", "not their points"),
        ("points", "3150", "not both"),
        ("note", "x" * 501, "up to 500"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refused_form_keeps_all_that_was_typed_and_marks_the_field(keeper, field, typed, cause):
    game_id = open_round(keeper)
    form = KNOWN_ROUND_TYPED | {f"side0-{field}": typed}
    keeper.press(SAVE, form)
    assert keeper.status == 422
    assert {name: keeper.value(name) for name in form} == form
    assert cause in keeper.text_of(f"#side0-{field}-said")[0]
    assert rounds_of(game_id) == ()


def test_a_total_and_counts_by_card_are_not_silently_added_or_dropped(keeper):
    open_round(keeper)
    keeper.press(SAVE, KNOWN_ROUND_TYPED | {"side0-melded_joker": "2"})
    assert "also counted by card" in keeper.text_of("#side0-melded-said")[0]


def test_a_lone_player_who_went_out_need_not_say_that_nothing_is_left(keeper):
    open_round(keeper, sides=[["Ada"], ["Ben"]])
    keeper.press(SAVE, KNOWN_ROUND_TYPED | {"side0-left": ""})
    assert keeper.text_of(".totals .total") == ["3,185", "1,335"]


@pytest.mark.parametrize(
    "tally",
    [
        KNOWN_ROUND[0],
        Tally(melded=[40, 25], left={"joker": 1, "4-7": 2}, adjustment=-50, note="Drew <twice>"),
        Tally(adjustment=25),
        Tally(points=-340),
        Tally(points=0, went_out=True, note="From the pad"),
    ],
)
def test_a_correction_starts_from_exactly_what_was_saved(keeper, tally):
    game_id = open_round(keeper, (tally, KNOWN_ROUND[1]), number=1)
    keeper.press(SAVE, {"side1-left": "90"})
    assert rounds_of(game_id)[0][0] == tally
    assert rounds_of(game_id)[0][1].left == 90


def test_counts_of_single_ranks_from_a_file_keep_their_points_through_a_correction(keeper):
    open_round(keeper, (Tally(melded={"K": 3, "9": 4, "A": 3}), Tally()), number=1)
    assert (keeper.value("side0-melded_8-K"), keeper.value("side0-melded_A")) == ("7", "3")


def test_a_question_offers_fix_it_and_save_anyway(keeper):
    game_id = open_round(keeper)
    keeper.press(SAVE, KNOWN_ROUND_TYPED | {"side0-melded": "683"})
    assert keeper.html.select_one("[data-fix]")["href"] == "#side0-melded"
    assert rounds_of(game_id) == ()
    keeper.press("Save anyway")
    assert keeper.text_of(".totals .total") == ["3,148", "1,335"]


def test_save_pressed_twice_stores_once(keeper):
    game_id = open_round(keeper)
    url, fields = keeper.form_with(SAVE, KNOWN_ROUND_TYPED)
    for _ in range(2):
        assert keeper.post(url, fields).text_of(".totals .total") == ["3,150", "1,335"]
    assert [event.summary for event in game_history(game_id)] == ["Saved hand 1", "Started the game"]


@pytest.mark.parametrize(
    ("choice", "board"), [("Keep the saved one", ["10", "20"]), ("Save mine", ["3,150", "1,335"])]
)
def test_a_stale_save_shows_both_and_asks(keeper, choice, board):
    game_id = open_round(keeper)
    save(game_id, 1, totals(10, 20))
    keeper.press(SAVE, KNOWN_ROUND_TYPED)
    assert keeper.status == 409
    assert keeper.text_of("#notice .strong .figure") == ["10", "20", "3,150", "1,335"]
    assert keeper.press(SAVE).status == 409
    assert keeper.press(choice).text_of(".totals .total") == board


def test_back_then_another_number_is_a_conflict_that_can_be_overruled_past_a_question(keeper):
    game_id = open_round(keeper)
    url, fields = keeper.form_with(SAVE, KNOWN_ROUND_TYPED)
    keeper.post(url, fields)
    fields["side0-melded"] = "683"
    keeper.post(url, fields).press("Save mine").press("Save anyway")
    assert rounds_of(game_id)[0][0].melded == 683


def test_a_race_that_a_correction_reopens_asks_how_it_goes_on(keeper):
    open_round(keeper, totals(10000, 5), number=1, rules=presets()["race-to-10000"])
    keeper.press("Save round", {"side0-points": "1000"}).press("Save, and end the game")
    assert keeper.text_of("h1") == ["Ada & Ben win"]
    assert "Ended early" in keeper.text


def test_a_round_for_a_game_that_was_ended_meanwhile_is_kept_until_it_is_played_on(keeper, device):
    game_id = open_round(keeper, totals(1, 2))
    end_game_early(game_id)
    assert "This game is over" in keeper.press(SAVE, KNOWN_ROUND_TYPED).text
    other = device().open(f"/games/{game_id}").press("Play on").follow("Go on with hand 2")
    assert other.value("side0-melded") == "685"


def test_leaving_the_form_without_scripts_keeps_the_draft(keeper):
    open_round(keeper)
    keeper.press("May I", {"side0-count_clean": "2"}).follow("Scoreboard").follow("Go on with hand 1")
    assert keeper.value("side0-count_clean") == "2"


def test_an_abandoned_correction_is_pointed_out_and_can_be_thrown_away(keeper):
    open_round(keeper, KNOWN_ROUND, number=1)
    keeper.press("Scoreboard", {"side0-melded": "700"}).follow("Correct hand 1")
    assert not keeper.html.select_one("#unsaved").has_attr("hidden")
    keeper.press("Throw it away").follow("Correct hand 1")
    assert keeper.value("side0-melded") == "685"


def test_the_preview_comes_from_the_scorer_and_stores_nothing(keeper):
    game_id = open_round(keeper)
    url, fields = keeper.form_with(SAVE, KNOWN_ROUND_TYPED | {"side1-left": ""})
    preview = keeper.client.post(f"{url}/preview", data=fields).json
    assert (preview["figures"]["side0-total"], preview["figures"]["side1-total"]) == ("3,150", "1,420")
    assert (preview["errors"], preview["questions"], preview["missing"]) == ({}, {}, ["side1-left"])
    assert rounds_of(game_id) == ()


def test_books_are_not_questioned_for_card_points_that_are_still_to_come(keeper):
    open_round(keeper)
    url, fields = keeper.form_with(SAVE, {"side0-count_clean": "3"})
    assert keeper.client.post(f"{url}/preview", data=fields).json["questions"] == {}


@pytest.mark.parametrize(
    ("sides", "most"),
    [
        pytest.param([["Ada", "Ben"], ["Cleo", "Dev"]], 22_979, id="no heavier than in the first release"),
        pytest.param(
            [[name] for name in ("Ada", "Ben", "Cleo", "Dev", "Edna", "Flo")], 30_000, id="six sides"
        ),
    ],
)
def test_the_page_and_all_that_it_loads_but_fonts_is_light_on_the_wire(keeper, sides, most):
    open_round(keeper, sides=sides)
    sizes, to_load = {}, [keeper.url]
    while to_load:
        url = to_load.pop()
        with keeper.client.get(url, headers={"Accept-Encoding": "gzip, deflate"}) as sent:
            sizes[url] = len(sent.data)
        with keeper.client.get(url) as plain:
            named = re.findall(
                r'(?:href=|src=|from |import |url\()"([^"]+\.(?:css|js|svg|json))"', plain.text
            )
        to_load += {urljoin(url, name) for name in named} - set(sizes) - set(to_load)
    assert "/static/js/keypad.js" in sizes
    assert sum(sizes.values()) <= most, sizes


def test_no_script_asks_a_box_for_its_labels_since_that_can_crash_webkit():
    scripts = {path.name: path.read_text("utf-8") for path in STATIC.rglob("*.js")}
    assert "keypad.js" in scripts
    assert [name for name, code in scripts.items() if re.search(r"\.labels\b", code)] == []


def test_a_script_is_sent_once_with_all_its_code(keeper):
    url, takes = "/static/js/keypad.js", {"Accept-Encoding": "gzip, deflate"}
    first = keeper.client.get(url, headers=takes)
    again = keeper.client.get(url, headers=takes | {"If-None-Match": first.headers["ETag"]})
    assert (first.status_code, again.status_code) == (200, 304)
    lines = map(str.strip, (STATIC / "js/keypad.js").read_text("utf-8").splitlines())
    code = [line for line in lines if not line.startswith(("//", "/*", "*"))]
    assert keeper.client.get(url).text.splitlines() == code
