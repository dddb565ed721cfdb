import io

from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.people.players import all_players
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, THIRD, bring_in, games_and_totals, sheet

SEASON = "First season"


def upload(keeper, content, name="old.csv"):
    return keeper.open("/imports").press("Show me the games", {"file": (io.BytesIO(content), name)})


def paste(keeper, content):
    return keeper.open("/imports").press("Show me the games", {"pasted": content.decode()})


def test_a_file_is_shown_first_and_stored_only_when_asked(keeper):
    upload(keeper, sheet(FIRST, SECOND))
    assert "2 new games and 4 new players" in keeper.text
    assert "Ada & Ben Won 9,000" in keeper.text
    assert keeper.text_of("#column-C [selected]") == ["Side 1: the score"]
    assert all_players() == []
    keeper.press("Add 2 games", {"new_season": "Winter"})
    assert "Added 2 games to Winter." in keeper.text
    assert games_and_totals() == AFTER_TWO


def test_the_same_file_goes_to_the_season_that_it_went_to_before(keeper):
    bring_in(sheet(THIRD), "Current", name="other.csv")
    bring_in(sheet(FIRST))
    upload(keeper, sheet(FIRST, SECOND)).press("Add 1 game")
    assert games_and_totals() == AFTER_TWO


def test_adding_twice_adds_once(keeper):
    url, fields = paste(keeper, sheet(FIRST, SECOND)).form_with("Add 2 games")
    keeper.post(url, fields).post(url, fields)
    assert "Added 2 games" in keeper.text
    assert games_and_totals(SEASON) == AFTER_TWO


def test_an_unclear_date_is_asked_with_buttons_and_the_answer_survives_a_reload(keeper):
    paste(keeper, sheet("1/2/2026,Ada,900,Ben,700"))
    assert not keeper.html.select("[name=store]")
    keeper.press("February 1: the day comes first").press("Use these").open(keeper.url)
    assert "February 1, 2026" in keeper.text_of(".arriving")[0]


def test_a_typo_is_quoted_and_the_cells_and_choices_are_kept_for_fixing(keeper):
    paste(keeper, sheet(FIRST, SECOND.replace("5000", "5o00"))).press("Use these", {"new_season": "Winter"})
    assert 'Row 3, column C: "5o00"' in keeper.text
    kept = keeper.follow("Fix the cells").html.textarea.text
    keeper.press("Show me the games", {"pasted": kept.replace("5o00", "5000")}).press("Add 2 games")
    assert games_and_totals() == AFTER_TWO


def test_a_column_can_be_read_another_way_and_is_shown_again_before_storing(keeper):
    paste(keeper, sheet(FIRST)).press("Add 1 game", {"column:C": "score:2", "column:E": "score"})
    assert "Nothing is added yet" in keeper.text
    assert "Cleo & Dev Won 9,000" in keeper.text
    keeper.press("Add 1 game")
    assert games_and_totals(SEASON)["Ada"] == (1, 7000)


def test_a_refused_choice_is_marked_and_kept(keeper):
    paste(keeper, sheet(FIRST)).press(
        "Read it again", {"year": "soon", "column:A": "ignore", "name:ada": "Ida"}
    )
    assert (keeper.status, keeper.value("year"), keeper.value("name:ada")) == (422, "soon", "Ida")
    assert keeper.text_of("#column-A [selected]") == ["Not used"]
    assert keeper.html.select_one("#year[aria-invalid]")


def test_a_near_name_is_suggested_and_nothing_is_stored_until_it_is_answered(keeper):
    bring_in(sheet("1/13/2026,Floyd,900,Ben,700"), SEASON)
    paste(keeper, sheet("1/20/2026,Flyod,500,Ben,600"))
    assert "The same as Floyd" in keeper.text
    assert not keeper.html.select("[name='name:flyod'][checked]")
    keeper.press("Go ahead")
    assert (keeper.status, len(all_players())) == (422, 2)
    keeper.press("Go ahead", {"name:flyod": "Floyd"})
    assert games_and_totals(SEASON) == {"Floyd": (2, 1400), "Ben": (2, 1300)}


def test_answers_about_names_are_kept_and_the_rest_can_be_called_new_at_once(keeper):
    bring_in(sheet("1/13/2026,Floyd & Dev,900,Cleo & Benny,700"), SEASON)
    paste(keeper, sheet("1/20/2026,Flyod & Devon,500,Cloe & Ben S.,600"))
    assert "The same as Benny" in keeper.text
    keeper.press("Go ahead", {"name:devon": "Devon"})
    assert (keeper.status, keeper.value("name:devon")) == (422, "Devon")
    keeper.press("The rest are new players", {"name:flyod": "Floyd"}).press("Add 1 game")
    assert (games_and_totals(SEASON)["Floyd"], len(all_players())) == ((2, 1400), 7)


def test_a_surname_first_is_the_player_on_the_roster(keeper):
    bring_in(sheet("1/13/2026,Ada Lovell,900,Ben,700"), SEASON)
    paste(keeper, b'Player,1/13/2026,1/20/2026\n"LOVELL, Ada",900,400\nBen,700,650').press("Add ")
    assert games_and_totals(SEASON) == {"Ada Lovell": (2, 1300), "Ben": (2, 1350)}


def test_a_top_scorer_who_is_on_the_roster_is_not_taken_for_a_summary(keeper):
    bring_in(sheet(THIRD), SEASON)
    grid = b"Player,2/17/2026,2/24/2026\nAda,9000,8000\nBen,9000,6000\nCleo,7000,8000\nDev,6500,5000"
    paste(keeper, grid).press("Add ")
    assert games_and_totals(SEASON)["Ada"] == (3, 18000)


def test_a_grid_is_shown_in_order_of_date(keeper):
    paste(keeper, b"Player,1/13/2026,1/20/2026,1/27/2026\nAda,,500,900\nBen,700,650,\nCleo,300,,950")
    days = keeper.text_of(".arriving .title")
    assert (days, len(set(days))) == (sorted(days), 3)


def test_two_names_of_one_game_cannot_be_one_player(keeper):
    paste(keeper, sheet(FIRST)).press("Add 1 game", {"name:ben": "Ada"})
    assert "can't both be Ada" in keeper.text
    assert (keeper.value("name:ben"), all_players()) == ("Ada", [])
    keeper.press("Use these names", {"name:ben": "Ben"})
    assert "Add 1 game" in keeper.text


def test_a_changed_score_is_not_stored_until_it_is_explained(keeper):
    bring_in(sheet(FIRST, SECOND), SEASON)
    paste(keeper, sheet(FIRST.replace("9000", "9500"), SECOND))
    assert (
        "In the file: January 13, 2026: Ada & Ben 9,500, Cleo & Dev 7,000 Here: January 13, 2026: Ada & Ben 9,000"
        in keeper.text
    )
    keeper.press("Go ahead")
    assert (keeper.status, games_and_totals(SEASON)) == (422, AFTER_TWO)
    keeper.press("Go ahead", {keeper.html.select_one("[name^=changed]")["name"]: "correction"})
    assert games_and_totals(SEASON)["Ada"] == (2, 14500)
    assert f"1 game corrected in {SEASON}." in keeper.text
    keeper.press("Undo this import")
    assert games_and_totals(SEASON) == AFTER_TWO
    assert "corrections are taken back, except" in keeper.text
    assert "in the bin" not in keeper.text


def test_many_games_are_paged_and_a_long_paste_is_taken(keeper):
    rows = [f"1/13/2026,Ada,{1000 + 5 * (n * 7 % 45)},Ben,700,{'x' * 15_000}" for n in range(45)]
    paste(keeper, sheet(*rows, headings="Date,Team 1,Score 1,Team 2,Score 2,Notes"))
    assert len(keeper.text_of(".arriving")) == 20
    assert len(keeper.press("Last page").text_of(".arriving")) == 5


def test_an_import_is_undone_and_brought_back_from_the_list(keeper):
    bring_in(sheet(FIRST, SECOND))
    keeper.open("/imports").follow("earlier imports").press("Undo this import")
    assert games_and_totals() == {}
    assert "in the bin" in keeper.text
    keeper.press("Bring it back")
    assert games_and_totals() == AFTER_TWO


def test_an_unfinished_import_waits_on_the_first_page(keeper):
    upload(keeper, sheet(FIRST), "<b>old.csv")
    assert "<b>old.csv" in keeper.open("/imports").follow("Go on with it").text
    assert "Not added yet" not in keeper.open("/imports").press("Forget it").text


def test_a_file_that_was_only_looked_at_is_listed_once_however_often_it_is_handed_in(keeper):
    for content in (sheet(FIRST), sheet(FIRST), sheet(FIRST, SECOND)):
        upload(keeper, content)
    upload(keeper, sheet(THIRD), "other.csv")
    assert [keeper.open("/imports").text.count(name) for name in ("old.csv", "other.csv")] == [1, 1]


def test_a_file_handed_in_again_leaves_the_import_whose_season_was_picked(keeper):
    upload(keeper, sheet(FIRST)).press("Use these", {"new_season": "Winter"})
    upload(keeper, sheet(FIRST))
    waiting = keeper.open("/imports").text_of(".card p:has(.strong)")
    assert sorted(line.partition(", for ")[2] for line in waiting) == [SEASON, "Winter"]


def test_no_file_is_asked_for_again(keeper):
    assert "Choose the file first" in keeper.open("/imports").press("Show me the games").text


def test_a_game_file_keeps_its_own_rules(keeper):
    game = b'{"rules": "pachunka", "ended_early": true, "sides": [["Ada"]], "rounds": [[{"clean": 1}]]}'
    upload(keeper, game, "game.json")
    assert keeper.text_of("#rules [selected]") == ["Those that the file names"]
    keeper.press("Add 1 game")
    assert games_and_totals(SEASON) == {"Ada": (1, 500)}


def test_a_whole_club_is_handed_to_the_page_that_joins_copies(keeper):
    bring_in(sheet(FIRST))
    assert upload(keeper, export_club(), "club.json").url.startswith("/backups/merge/")


def test_scores_that_would_count_twice_are_added_only_as_other_games(keeper):
    bring_in(b"Date,Name,Score\n1/13/2026,Ada,900\n1/13/2026,Ben,700")
    upload(keeper, sheet("1/13/2026,Ada,900,Ben,700"))
    assert "Is this game here already?" in keeper.press("Go ahead").text
    keeper.press("Go ahead", {keeper.html.select_one("[name^=changed]")["name"]: "another"})
    assert games_and_totals() == {"Ada": (2, 1800), "Ben": (2, 1400)}


def test_the_review_leads_with_the_sheet_s_own_totals_and_a_row_can_be_left_out(keeper):
    paste(keeper, b"Name,Week 1,Week 2,Total\nAda,8150,7420,15570\nBen,9310,6870,16000\nCleo,6540,,6540")
    assert keeper.text_of("#totals tbody tr")[0] == "Ben 16,180 in 2 games But 16,000"
    keeper.press("Read it without these", {"rows_left_out": "3"}).press("Use these")
    assert keeper.text_of("#totals h2") == ["The sheet’s own figures agree"]
    keeper.press("Add 3 games")
    assert games_and_totals(SEASON) == {"Ada": (2, 15570), "Cleo": (1, 6540)}
