from datetime import date

from playwright.sync_api import expect

from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.games import end_game_early
from scorekeeper.club.records.seasons import current_season
from tests.browser.screens import assert_easy_to_use
from tests.table import play, totals

FORTY = (
    "Ada,Ben,Cleo,Dev,Edith,Frank,Gloria,Harold,Ida B,Ida K,John,Kathleen,Lou,Marguerite,Ned,Opal,Pat,Quincy,"
    "Ruth,Stan,Thelma,Ursula,Vern,Wanda,Xavier,Yolanda,Zeke,Arlene,Bernadette,Clyde,Dolores,Earl,Fay,Gus,"
    "Hazel,Irv,Josephine,Ken,Lorraine,Mary Ellen"
)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.tap()


def test_near_names_are_noticed_as_they_are_typed(page):
    add_players(FORTY.split(","))
    play()
    page.goto("/games/new")
    page.get_by_label("Player").first.fill("Jhon")
    page.get_by_text("Other rules").tap()
    page.get_by_role("link", name="Our rules are different").tap()
    page.wait_for_url("**/rules")
    page.goto("/games/new")
    expect(page.get_by_label("Player").first).to_have_value("Jhon")
    press(page, "Ada")
    page.get_by_label("It is John").tap()
    for name in ("Ben", "Cleo"):
        press(page, name)
    assert_easy_to_use(page, "new game asking")
    press(page, "Start the game")
    expect(page.get_by_text("John & Ada").first).to_be_visible()

    page.goto("/roster")
    page.get_by_label("Type a name").fill("Ruth")
    page.get_by_label("Someone new").tap()
    press(page, "Add to the players")
    expect(page.get_by_text("Give an initial.")).to_be_visible()
    assert_easy_to_use(page, "roster asking")
    page.get_by_label("give an initial").fill("M")
    press(page, "Add to the players")
    page.get_by_role("link", name="Ruth M", exact=True).tap()
    page.get_by_label("Name", exact=True).fill("Ruth")
    press(page, "Save")
    page.get_by_text("Always or never partners").tap()
    page.get_by_text("Here twice?").tap()
    assert_easy_to_use(page, "player refused")
    page.get_by_label("is the same person as").select_option(label="Ruth")
    press(page, "Choose which name to keep")
    expect(page.get_by_role("button", name="Keep Ruth M")).to_be_visible()
    assert_easy_to_use(page, "merge")


def test_a_ranking_shows_its_effect_before_it_is_saved(page):
    for points, name in ((9000, "Jon"), (8000, "John")):
        end_game_early(
            play(totals(points, 5000), sides=[["Ada", name], ["Cleo", "Dev"]], date=date(2026, 1, 13))
        )
    game_id, season = play(date=date(2026, 1, 27)), current_season()
    page.goto(f"/seasons/{season.id}/settings")
    preview = page.locator(".season-preview")
    expect(preview.locator("tbody tr").first).to_contain_text("Jon")
    page.get_by_text("How it is ranked").tap()
    page.get_by_text("Dates, meetings and rules").tap()
    page.get_by_label("Rank by").select_option("total")
    expect(preview.locator("tbody tr").first).to_contain_text("17,000")
    page.get_by_label("First day").fill("2026-01-01")
    page.get_by_label("Last day").fill("2026-02-28")
    page.get_by_label("We meet on").select_option(label="Tuesday")
    for week in ("Second", "Fourth"):
        page.get_by_label(week, exact=True).tap()
    expect(preview).to_contain_text("4 meetings")
    page.get_by_label("The season's name").fill("")
    press(page, "Save")
    expect(page.get_by_text("A name is missing.")).to_be_visible()
    assert_easy_to_use(page, "season settings refused")
    page.get_by_label("The season's name").fill("Winter 2026")
    press(page, "Save")
    expect(page.get_by_text("Saved. Ranked by total points")).to_be_visible()
    for url in (f"/seasons/{season.id}/close", f"/games/{game_id}/move", "/seasons"):
        page.goto(url)
        assert_easy_to_use(page)
