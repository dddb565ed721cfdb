from playwright.sync_api import expect

from scorekeeper.club.records.rule_sets import find_rules, save_rule_set
from scorekeeper.game.tally import Tally
from tests.browser.finger import Finger, hear, sent
from tests.browser.screens import TABLETS, assert_easy_to_use
from tests.made_up_rules import small_rules
from tests.table import KNOWN_ROUND, play


def box(page, name):
    return page.locator(f"[name='{name}']")


def press(page, value):
    """Press one of the editor's buttons, and wait for the form that comes back."""
    form = page.query_selector("#editor h1")
    button = page.locator(f"button[value='{value}']")
    for summary in page.locator(".section:not([open])", has=button).locator("> summary").all():
        summary.tap()
    button.tap()
    page.wait_for_function("form => !form.isConnected", arg=form)


def test_unusual_rules_are_entered_in_the_browser_and_score_a_round(page):
    page.goto("/rules/new")
    assert_easy_to_use(page, "nearest rules")
    page.get_by_role("link", name="Topeka").tap()
    page.get_by_label("What do you call these rules?").fill("Made-up porch rules")
    press(page, "add:books:sevens")
    press(page, "add:extras:")
    expect(box(page, "extras-1-label")).to_be_focused()
    page.keyboard.type("Lucky cuts")
    box(page, "extras-1-points-amount").fill("70")
    page.locator("#extras-1 summary").tap()
    press(page, "add:extras-1-when-needs:")
    box(page, "extras-1-when-needs-0-of-0").select_option(label="Books of sevens")
    box(page, "extras-1-otherwise-amount").fill("30")
    box(page, "extras-1-otherwise-way").select_option(label="Take off")
    press(page, "add:bonuses:")
    press(page, "add:bonuses-0-when-needs:")
    press(page, "add:bonuses-0-when-needs-0-of:")
    box(page, "bonuses-0-when-needs-0-least").fill("3")
    box(page, "bonuses-0-points-amount").fill("250")
    box(page, "bonuses-0-repeats").check()
    press(page, "save")
    expect(box(page, "bonuses-0-label")).to_be_focused()
    assert_easy_to_use(page, "rules editor")
    page.keyboard.type("Three of a kind")
    # One of each: 500 + 300 + 1,500 − 300 + 70, and 400 − 35 in cards.
    expect(page.locator("#trial")).to_contain_text("2,435")

    finger = Finger(page, may_scroll=True)
    finger.press("Save these rules")
    expect(page.locator(".rule-card")).to_contain_text("Lucky cuts: 70 each with 1 book of sevens")
    assert_easy_to_use(page, "rule card")
    finger.press("Start a game")
    box(page, "sides-0-0").fill("Ada")
    box(page, "sides-1-0").fill("Ben")
    finger.press("Start")
    finger.press("hand 1")
    counts = [{"clean": 3, "dirty": 3, "sevens": 1, "lucky_cuts": 2}, {"clean": 1, "lucky_cuts": 1}]
    for side, (melded, left) in enumerate([("600", "0"), ("200", "50")]):
        typed = {f"count_{key}": count for key, count in counts[side].items()}
        finger.fill_in({f"side{side}-{k}": v for k, v in (typed | {"melded": melded, "left": left}).items()})
    finger.went_out(0)
    finger.press("Save hand 1")
    # 1,500 + 900 + 1,500 + 140 + twice 250 + 100 + 600, and 500 − 30 + 200 − 50.
    expect(page.locator(".totals .total")).to_have_text(["5,240", "620"])


def test_a_folded_section_says_its_values_and_opens_for_a_fault_or_a_conflict(tablet):
    page, other = tablet(TABLETS[-1]), tablet()
    page.goto("/rules/topeka/copy")
    assert_easy_to_use(page, "rules editor folded")
    other.goto(page.url)
    other.context.set_offline(True)
    for device, rounds in ((other, "6"), (page, "5")):
        device.get_by_role("heading", name="The game").tap()
        box(device, "rounds").fill(rounds)
        device.get_by_role("heading", name="The game").tap()
    expect(page.locator("[data-says=game]")).to_contain_text("5 hands")
    other.context.set_offline(False)
    expect(other.get_by_text("Which is right?")).to_be_visible()
    expect(box(other, "rounds")).to_be_visible()
    other.locator(".conflicts button").first.tap()
    expect(other.get_by_text("Which is right?")).to_be_hidden()
    sent(other)

    page.reload()
    page.get_by_role("heading", name="Card values").tap()
    box(page, "cards-ACE").fill("")
    page.get_by_role("heading", name="Card values").tap()
    Finger(page).press("Save these rules")
    expect(page.get_by_text("Give its points.", exact=True)).to_be_visible()
    expect(page.locator("[data-says=meld]")).to_contain_text("50 / 90 / 120 / 150")


def test_what_is_typed_outlives_a_reload_back_and_a_lost_connection(page):
    page.goto("/rules/topeka/copy")
    box(page, "name").fill("Ours")
    page.reload()
    press(page, "add:books:wild")
    box(page, "books-2-points-amount").fill("1234")
    page.goto("/rules")
    page.go_back()
    expect(page.locator("[data-says=books]")).to_contain_text("wild 1,234")
    expect(box(page, "books-2-points-amount")).to_have_value("1234")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save these rules").tap()
    expect(page.locator("#kept")).to_contain_text("kept here")
    page.context.set_offline(False)
    page.get_by_role("button", name="Save these rules").tap()
    page.wait_for_selector(".rule-card")
    assert find_rules("Ours").books["wild"].points == 1234
    page.goto("/rules/topeka/copy")
    expect(box(page, "name")).to_have_value("")


def test_the_other_pages_about_rules_are_easy_to_use(page):
    play(KNOWN_ROUND)
    play((KNOWN_ROUND[0], Tally(points=5)))
    key = save_rule_set(small_rules())
    for url in ("/rules", "/rules/compare", f"/rules/{key}/rescore"):
        page.goto(url)
        assert_easy_to_use(page)
    page.locator(".door").tap()
    expect(page.locator(".left-alone, .move")).to_have_count(2)
    assert_easy_to_use(page)


def test_rules_that_are_saved_elsewhere_are_shown_in_an_open_editor(page):
    key = save_rule_set(small_rules())
    page.goto(f"/rules/{key}/change")
    save_rule_set(small_rules(books={"wild": {"points": 777}}), key)
    hear(page)
    expect(box(page, "books-2-points-amount")).to_have_value("777")
