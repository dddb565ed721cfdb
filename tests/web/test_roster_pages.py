from scorekeeper.club.people.players import active_names, all_players
from scorekeeper.club.people.roster_changes import add_players, save_player
from scorekeeper.club.play.game_views import unfinished_games

ADD, START, NEW = "Add to the players", "Start the game", " "


def seats(*names):
    fields = ("sides-0-0", "sides-0-1", "sides-1-0", "sides-1-1")
    return {**dict(zip(fields, names, strict=False)), "rules": "topeka"}


def seated():
    return [name for side in unfinished_games(1)[0].record.sides for name in side]


def test_a_pasted_list_is_added_and_undone(keeper):
    keeper.open("/roster").press(ADD, {"names": "1. Ada\n\n2. <b>Ben</b>\n3. ada", "guests": "y"})
    assert "Added Ada and <b>Ben</b>" in keeper.text
    assert "Listed more than once: Ada" in keeper.text
    assert [player.guest for player in all_players()] == [True, True]
    keeper.press("Undo")
    assert active_names() == []


def test_undo_leads_back_only_to_a_page_of_the_app(keeper):
    address, fields = keeper.open("/roster").press(ADD, {"names": "Ada"}).form_with("Undo")
    assert keeper.client.post(address, data=fields).location == "/roster"
    fields["back_to"] = "//elsewhere.example/roster"
    assert keeper.client.post(address, data=fields).location == "/"


def test_a_list_waits_for_its_questions_and_keeps_what_was_typed(keeper):
    add_players(["John Lee"])
    keeper.open("/roster").press(ADD, {"names": "Lee, Jon\nRoss, Cleo\nRoss, Cloe"})
    keeper.press(ADD, {"halves": "surname_first"})
    assert "Is Jon Lee the same person as John Lee?" in keeper.text
    assert active_names() == ["John Lee"]
    keeper.press(ADD, {"same-jonlee": "John Lee", "same-cloeross": "Cleo Ross"})
    assert active_names() == ["Cleo Ross", "John Lee"]


def test_a_second_person_of_one_name_is_asked_for_an_initial(keeper):
    add_players(["Ida"])
    keeper.open("/roster").press(ADD, {"names": "Ida"}).press(ADD, {"same-ida": NEW})
    assert "Give an initial." in keeper.text
    keeper.press(ADD, {"initial-ida": "K."})
    assert active_names() == ["Ida", "Ida K."]


def test_a_player_is_changed_and_a_refusal_keeps_the_typing(keeper):
    add_players(["Ada", "Ben"])
    keeper.open("/roster").follow("Ada").press("Save", {"name": "Ben", "stays_at_table": "2"})
    assert (keeper.status, keeper.value("stays_at_table")) == (422, "2")
    keeper.press("Save", {"name": "Adah"})
    assert "Renamed Ada to Adah and kept Adah at table 2" in keeper.text
    keeper.follow("Adah").press("Never partners", {"other": all_players()[1].id})
    assert "Never with Ben" in keeper.text
    assert "Never with Ben" not in keeper.press("Remove").text


def test_a_likely_duplicate_leads_to_its_merge(keeper):
    add_players(["Jon", "John"])
    keeper.open("/roster").follow("John and Jon").press("Keep John")
    assert active_names() == ["John"]
    keeper.press("Undo")
    assert active_names() == ["John", "Jon"]


def test_four_fresh_names_start_in_one_press_however_alike(keeper):
    keeper.open("/games/new").press(START, seats("Mary", "Mark", "Jon", "John"))
    assert seated() == ["Mary", "Mark", "Jon", "John"]


def test_a_near_name_in_a_new_game_is_asked_about(keeper):
    add_players(["John", "Mary", "Cleo"])
    keeper.open("/games/new").press(START, seats("Jhon", "Mark", "Cleo", "Cloe"))
    assert keeper.text_of(".same-person legend") == [
        "Is Jhon the same person as John?",
        "Is Mark the same person as Mary?",
    ]
    assert unfinished_games(1) == []
    url, fields = keeper.form_with(START, {"same-jhon": "John", "same-mark": NEW})
    keeper.post(url, fields).post(url, fields)
    assert (seated(), len(unfinished_games(9))) == (["John", "Mark", "Cleo", "Cloe"], 1)


def test_a_former_name_in_a_new_game_may_be_its_player_or_someone_new(keeper):
    add_players(["Peg"])
    save_player(all_players()[0].id, "Margaret", guest=False, active=True, stays_at_table=None)
    for answer, name in (("Margaret", "Margaret"), (NEW, "Peg")):
        keeper.open("/games/new").press(START, seats("Peg", "", "Ben"))
        assert "Margaret used to be called Peg" in keeper.text
        keeper.press(START, {"same-peg": answer})
        assert seated() == [name, "Ben"]
