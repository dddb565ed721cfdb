import io

import pytest
from hypothesis import HealthCheck, given, settings

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import start_game
from scorekeeper.club.records.rule_sets import all_rule_sets, find_rules, rule_choices, save_rule_set
from scorekeeper.exchange.rule_file import presets, read_rule_file, write_rule_file
from tests.made_up_rules import in_order, rule_sets, small_rules
from tests.plain_browser import words
from tests.table import KNOWN_ROUND, PAIRS, TOPEKA, pdf_pages, play

COPY = "/rules/topeka/copy"
OURS = {"name": "Ours"}


def own_rules():
    return [view.rules for view in all_rule_sets() if view.own]


def press_value(keeper, value, typed=None):
    """Press one of the many buttons that say the same."""
    assert keeper.html.find("button", value=value), value
    url, fields = keeper.form_with("Save these rules", typed)
    fields["do"] = value
    return keeper.post(url, fields)


def upload(keeper, content):
    url, fields = keeper.open("/rules").form_with("Add these rules")
    return keeper.post(url, {"csrf_token": fields["csrf_token"], "file": (io.BytesIO(content), "ours.toml")})


@settings(max_examples=6, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(rules=rule_sets())
def test_any_rule_set_goes_through_the_editor_and_a_file_unchanged_and_has_its_form_and_card(keeper, rules):
    key = save_rule_set(rules, "made-up-rules")
    keeper.open(f"/rules/{key}/change").press("Save these rules")
    assert (keeper.status, keeper.url) == (200, f"/rules/{key}")
    assert in_order(rule_choices()[key]) == in_order(rules)
    assert "Scoring" in keeper.text_of(".rule-card h2")
    assert in_order(read_rule_file(keeper.follow("Download to share").response.data)) == in_order(rules)
    keeper.open(f"/games/{start_game(PAIRS, rules)}/rounds/1")
    labels = [words(keeper.html.find("label", {"for": f"side1-count_{key}"})) for key in rules.counted]
    assert (keeper.status, labels) == (200, [rules.label(key) for key in rules.counted])


def test_a_copy_of_a_preset_differs_only_in_its_name(keeper):
    key = "pachunka"
    keeper.open("/rules").follow("Set up your own rules").follow(presets()[key].name)
    keeper.press("Save these rules", OURS)
    assert in_order(find_rules("ours")) == in_order(
        presets()[key].unmarked().model_copy(update=OURS | {"advice": presets()[key].advice})
    )


def test_a_file_s_own_order_of_ticks_and_its_odd_numbers_are_kept(keeper):
    rules = small_rules(
        meld={"threes": ["black3", "red3"]}, sides={"sizes": [9, 2]}, books={"clean": {"most": 40}}
    )
    keeper.open(f"/rules/{save_rule_set(rules)}/change").press("Save these rules")
    assert (keeper.status, own_rules()) == (200, [rules])


def test_saving_twice_keeps_the_rules_once(keeper):
    url, fields = keeper.open(COPY).form_with("Save these rules", OURS)
    assert keeper.post(url, fields).url == keeper.post(url, fields).url
    assert len(own_rules()) == 1


def test_a_usual_book_is_one_touch_away_and_a_wild_one_allows_its_sets(keeper):
    keeper.open(COPY).press("+ Wild books", OURS).press("Save these rules")
    (rules,) = own_rules()
    assert (list(rules.books), rules.meld.wild_sets) == (["clean", "dirty", "wild"], True)


def test_renaming_and_moving_keep_a_key_and_its_conditions(keeper):
    press_value(keeper.open(COPY), "up:books:1", OURS | {"books-0-label": "Reds"}).press("Save these rules")
    (rules,) = own_rules()
    assert [(key, rules.label(key)) for key in rules.books] == [("dirty", "Dirty books"), ("clean", "Reds")]
    assert rules.go_out.needs == ({"clean": 3, "dirty": 3},)


def test_a_new_extra_takes_a_free_key_from_its_name(keeper):
    label, key = "Left!", "left_2"
    typed = {"extras-1-label": label, "extras-1-points-amount": "1,000", "extras-1-points-way": "off"}
    keeper.open(COPY).press("+ Something else", OURS).press("Save these rules", typed)
    assert own_rules()[0].extras[key].points == -1000


def test_a_removed_book_that_is_still_needed_is_pointed_out_and_can_be_put_back(keeper):
    press_value(keeper.open(COPY), "remove:books:1", OURS).press("Save these rules")
    assert (keeper.status, own_rules()) == (422, [])
    assert keeper.text_of("#go_out-needs-0-needs-1 .error")[0].startswith("This was removed.")
    keeper.press("Put it back").press("Save these rules")
    assert own_rules()[0].books == TOPEKA.books


def test_going_out_can_take_a_sum_and_differ_by_round_and_by_players(keeper):
    press_value(keeper.open(COPY), "add:go_out-needs:", OURS)
    press_value(keeper, "remove:go_out-needs-1-needs:1")
    press_value(keeper, "add:go_out-needs-1-needs-0-of:", {"go_out-needs-1-needs-0-least": "8"})
    keeper.press("Going out differs by the number of players")
    press_value(
        keeper, "remove:go_out-needs_by_players-0-needs:1", {"go_out-needs_by_players-0-players": "6"}
    )
    keeper.press("Save these rules", {"go_out-needs_by_players-0-needs-0-needs-0-least": "4"})
    out = own_rules()[0].go_out
    assert out.needs == ({"clean": 3, "dirty": 3}, {"clean+dirty": 8})
    assert out.needs_by_players == {"6": ({"clean": 4, "dirty": 3},)}


@pytest.mark.parametrize(
    ("name", "typed", "said"), [("name", " Wild-Book", "already called"), ("decks", "99", "The most is 50")]
)
def test_a_slip_is_marked_in_sight_and_everything_typed_is_kept(keeper, name, typed, said):
    keeper.open(COPY).press("Save these rules", OURS | {"books-0-points-amount": "555", name: typed})
    (error,) = keeper.html.select(".said.error")
    assert (keeper.status, own_rules()) == (422, [])
    assert said in words(error)
    assert error.parent.find(attrs={"name": name})
    assert all(fold.has_attr("open") for fold in error.find_parents("details"))
    assert keeper.open(COPY).value("books-0-points-amount") == "555"


def test_leaving_keeps_the_typing_until_it_is_thrown_away(keeper):
    keeper.open(COPY).press("‹ House rules", {"rounds": "sev"})
    assert keeper.open(COPY).value("rounds") == "sev"
    assert keeper.press("Throw away these changes").open(COPY).value("rounds") == "4"


def test_the_sample_is_scored_under_the_form_as_it_stands_with_its_warnings(keeper):
    typed = {"books-0-points-amount": "700", "meld-minimum-0": "90", "go_out-needs-0-needs-0-least": "12"}
    (trial,) = keeper.open(COPY).press("Try the rules as they stand", typed).text_of("#trial")
    # 700 + 300 − 300 + 400 − 35, and three fours with two kings and a joker.
    assert "The hand scores 1,065" in trial
    assert "The meld does not open It is worth 85, and needs 90." in trial
    assert "Nobody can go out" in trial
    assert own_rules() == []


def test_a_slip_in_the_sample_is_named_and_stops_no_save(keeper):
    keeper.open(COPY).press(
        "Try the rules as they stand", {"books-0-sample": "two", "sample-sets-0": "4 4 Z"}
    )
    assert all(slip in keeper.text_of("#trial")[0] for slip in ('"two"', '"Z"'))
    assert keeper.press("Save these rules", OURS).status == 200


def test_changing_and_retiring_rules_moves_no_game(keeper):
    rules = TOPEKA.model_copy(update=OURS)
    key, game_id = save_rule_set(rules), play(KNOWN_ROUND, rules=rules)
    keeper.open(f"/rules/{key}").follow("Change these rules")
    keeper.press("Save these rules", {"books-0-points-amount": "600"}).press("Retire these rules")
    assert get_game(game_id).score.totals == (3150, 1335)
    assert (key in rule_choices(), find_rules("Ours").books["clean"].points) == (False, 600)
    keeper.press("Bring them back")
    assert key in rule_choices()


def test_a_file_from_notepad_is_added_once(keeper):
    content = write_rule_file(small_rules()).replace("\n", "\r\n").encode("utf-8-sig")
    assert "These rules are added." in upload(keeper, content).text
    assert "You have these rules already." in upload(keeper, content).text
    assert own_rules() == [small_rules()]


def test_a_file_under_a_taken_name_replaces_nothing_and_asks_for_another(keeper):
    upload(keeper, write_rule_file(small_rules(name="Topeka")).encode())
    assert "already called" in keeper.text
    keeper.press("Save these rules", OURS)
    assert (own_rules(), find_rules("Topeka")) == ([small_rules(**OURS)], TOPEKA)


def test_a_bad_file_is_refused_with_its_line(keeper):
    content = write_rule_file(small_rules()).replace("rounds", "ronds").encode()
    assert '"ours.toml": line 3: ronds:' in upload(keeper, content).text


def test_two_rule_sets_are_compared_by_their_differences(keeper):
    keeper.open("/rules/compare").press("Show the differences", {"first": "topeka", "second": "pachunka"})
    rows = keeper.text_of("main > table tr")
    assert "Dirty books 300 each 200 each" in rows
    assert "Clean books 500 each 500 each" not in rows


def test_a_viewer_reads_and_prints_rules_but_changes_none(device):
    viewer = device(Role.VIEWER).open("/rules").follow("Topeka")
    assert "Copy and change" not in viewer.text
    (sheet,) = pdf_pages(viewer.press("Print a blank sheet", {"sides": "3", "seats": "1"}).response.data)
    assert sheet.count("Players") == 2
    assert viewer.open(COPY).status == 403


def test_a_change_saved_from_another_device_is_not_replaced_unseen(keeper, device):
    address = f"/rules/{save_rule_set(small_rules())}/change"
    keeper.open(address)
    device().open(address).press("Save these rules", {"books-0-points-amount": "777"})
    url, fields = keeper.form_with("Save these rules", {"books-1-points-amount": "444"})
    for _ in range(2):
        assert keeper.post(url, fields).text_of("#missed")
        assert (keeper.value("books-0-points-amount"), own_rules()[0].books["clean"].points) == ("777", 777)
    keeper.press("Save these rules")
    assert [book.points for book in own_rules()[0].books.values()] == [777, 444]


def test_the_labels_use_the_rules_own_word_for_a_round(keeper):
    labels = keeper.open("/rules/topeka/copy").text_of("#section-meld label")
    assert {"The hand", "Hand 1", "Hand 4"} <= set(labels)
    assert [label for label in labels if "round" in label.lower()] == []


def test_the_editor_says_hand_where_the_rules_do(keeper):
    keeper.open("/rules/topeka/copy")
    said = keeper.text_of("label, legend, summary, .pair, .caption, .button")
    assert [text for text in said if "round" in text.lower()] == [
        "Your words for a book, the table and a round",
        "Your word for a round",
        "Such as round or hand.",
    ]
