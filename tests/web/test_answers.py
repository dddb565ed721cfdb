import pytest

from scorekeeper.club.play.games import stop_game_after
from scorekeeper.club.rescoring import batches_for
from scorekeeper.exchange.rule_file import presets
from tests.table import PACHUNKA, TOPEKA, play, save, totals


def ask(keeper, question, *rounds, rules=TOPEKA):
    return keeper.open(f"/games/{play(*rounds, rules=rules)}").follow(question)


def verdict(keeper):
    return keeper.text_of(".verdict h2")[0]


def test_the_answer_follows_each_card_without_scripts(keeper):
    ask(keeper, "May I lay this down?").press("Add 8", {"side": "0", "opened": "no"}).press("Start again")
    for card in ("K", "4", "Joker", "4", "K", "9"):
        keeper.press(f"Add {card}")
    assert "three natural cards" in keeper.text_of("#answer")[0]
    keeper.press("Add 4")
    assert verdict(keeper) == "Yes: 85 points"
    assert keeper.text_of(".set")[-1] == "Take away 9"
    assert verdict(keeper.press("Take away Joker")) == "Not yet: 15 points"
    assert keeper.press("Start again").text_of(".needed, .set") == ["It takes 50 to open"]


def test_with_no_game_the_meld_check_asks_for_the_round_and_only_a_new_group_for_its_rules(keeper):
    keeper.open("/").follow("May I lay this down?").follow("Race to 10,000")
    assert keeper.press("Add A", {"step": "1"}).text_of(".needed b") == ["90"]
    play()
    keeper.open("/").follow("May I lay this down?")
    assert keeper.text_of("main nav") == []
    assert keeper.text_of(".ladder .option") == ["Hand 1 50", "Hand 2 90", "Hand 3 120", "Hand 4 150"]
    assert verdict(keeper.open("/meld?cards=A A A&step=1&opened=no")) == "Not yet: 60 points"
    assert verdict(keeper.open("/meld?cards=A A A&step=99&rules=gone")) == "Yes: 60 points"


def test_the_meld_needed_is_this_round_s(keeper):
    ask(keeper, "May I lay this down?", *[totals(0, 0)] * 3)
    keeper.open(f"{keeper.url}?cards=4 4 4 K K joker 8 8 2")
    assert "25 short of 150." in keeper.text_of(".verdict .strong")


@pytest.mark.parametrize(("side", "answer"), [(0, "Not yet: 60 points"), (1, "Yes: 60 points")])
def test_in_a_race_the_answer_is_for_the_side_that_asks(keeper, side, answer):
    ask(keeper, "May I lay this down?", totals(2500, 0), rules=presets()["race-to-10000"])
    assert verdict(keeper.open(f"{keeper.url}?cards=A A A&side={side}&opened=no")) == answer


def test_going_out_says_what_is_missing_and_what_to_ask(keeper):
    ask(keeper, "May we go out?").press("Answer", {"count_clean": "2", "count_dirty": "3"})
    assert verdict(keeper) == "No"
    assert "1 more clean book" in keeper.text
    assert verdict(keeper.press("Answer", {"count_clean": "3"})) == "Yes"
    assert "Ask your partner" in keeper.text


def test_in_topeka_the_pile_is_never_taken(keeper):
    assert "pile?" not in keeper.open(f"/games/{play()}").text
    assert verdict(keeper.open(f"{keeper.url}/ask/pile")) == "No"


@pytest.mark.parametrize(
    ("top", "matching", "on_table", "answer"),
    [
        ("K", "2", "none", "Yes"),
        ("K", "1", "none", "No"),
        ("K", "0", "open", "Yes"),
        ("K", "2", "closed", "No"),
        ("K", "2", "both", "No"),
        ("2", "0", "both", "Yes"),
    ],
)
def test_in_pachunka_the_top_card_must_be_playable(keeper, top, matching, on_table, answer):
    ask(keeper, "May I take the pile?", rules=PACHUNKA)
    assert verdict(keeper.press("Answer", {"top": top, "matching": matching, "on_table": on_table})) == answer


@pytest.mark.parametrize(("rules", "answer"), [(TOPEKA, "No"), (PACHUNKA, "Yes")], ids=["topeka", "pachunka"])
def test_a_third_wild_card_depends_on_the_rules(keeper, rules, answer):
    ask(keeper, "May I add this card?", rules=rules)
    assert verdict(keeper.press("Answer", {"card": "wild", "naturals": "4", "wilds": "2"})) == answer


@pytest.mark.parametrize(
    "query", ["out?count_clean=-5&side=9", "out?count_clean=x", "add?naturals=x", "pile?top=zz"]
)
def test_a_mangled_address_still_gives_the_form(keeper, query):
    assert keeper.open(f"/games/{play(rules=PACHUNKA)}/ask/{query}").status == 200


def test_the_rule_card_is_this_game_s(keeper):
    assert "Pick up 22" in ask(keeper, "Rule card", rules=PACHUNKA).text


@pytest.mark.parametrize("question", ["May I add this card?", "May I take the pile?"])
def test_a_choice_that_is_yet_to_be_made_is_no_error(keeper, question):
    assert ask(keeper, question, rules=PACHUNKA).text_of(".error") == []


def test_having_opened_is_remembered_for_that_side_and_round_only(keeper):
    game_id = play()

    def fives(query):
        return verdict(keeper.open(f"/games/{game_id}/ask/meld?cards=5 5 5&{query}"))

    assert fives("side=0") == "Yes, if you have opened"
    assert fives("side=0&opened=no") == "Not yet: 15 points"
    assert fives("side=0&opened=yes") == fives("side=0") == "Yes: 15 points"
    assert fives("side=1") == fives("") == "Yes, if you have opened"
    fives("side=1&opened=yes")
    address = keeper.url
    save(game_id, 1, totals(0, 0))
    assert verdict(keeper.open(address)) == "Yes, if you have opened"


def test_the_advice_spares_wild_cards_and_names_the_card_that_would_open(keeper):
    page = ask(keeper, "May I lay this down?").url
    assert verdict(keeper.open(f"{page}?cards=K K K 7 7 7 7 joker 2")) == "Yes: 50 points"
    assert "With more wild cards, 120 points" in keeper.text
    assert verdict(keeper.open(f"{page}?cards=A A K K 8 8 2 2 joker&opened=no")) == "Not yet: 170 points"
    assert "One more ace, king or eight would open." in keeper.text


def test_in_pachunka_there_is_no_yes_until_both_partners_are_in_their_foot(keeper):
    ask(keeper, "May we go out?", rules=PACHUNKA).press("Answer", {"count_clean": "2", "count_dirty": "3"})
    assert keeper.text_of(".verdict") == []
    assert verdict(keeper.press("Answer", {"in_foot": "no"})) == "No"
    assert verdict(keeper.press("Answer", {"in_foot": "yes"})) == "Yes"


@pytest.mark.parametrize(("players", "across"), [(2, False), (3, False), (4, True), (5, False), (6, True)])
def test_piles_pass_across_only_where_somebody_sits_opposite(keeper, players, across):
    game_id = play(*[totals(*[0] * players)] * 2, sides=[[name] for name in "ABCDEF"[:players]])
    assert ("across" in keeper.open(f"/games/{game_id}").text) == across
    assert ("Across" in keeper.follow("Rule card").text) == across


def test_a_game_stored_under_a_preset_without_marks_is_that_preset_s(keeper):
    play(rules=TOPEKA.unmarked())
    assert (
        "Threes are never melded (assumed)" in keeper.open("/").follow("Go on with").follow("Rule card").text
    )
    assert batches_for(TOPEKA) == []


def test_the_last_round_says_where_the_game_stands(keeper):
    ask(keeper, "May we go out?", totals(1000, 2000), totals(0, 0), totals(0, 0))
    assert "Say which side is asking" in keeper.text_of(".stakes")[0]
    assert "This counts nothing showing" in keeper.press("Answer", {"side": "0"}).text
    showing = {"count_clean": "3", "count_dirty": "3", "side1_clean": "2", "side1_dirty": "1"}
    assert verdict(keeper.press("Answer", {"side": "0"} | showing)) == "Yes"
    # 1,000 + 2,400 + 100 against 2,000 + 1,300.
    assert keeper.text_of(".stakes .sum .figure") == ["3,500", "3,300"]
    assert "This counts nothing showing" not in keeper.text
    assert "1,000 behind before this hand. Going out adds 100." in keeper.text
    assert "unless their card points beat yours by 200 or more" in keeper.text_of(".margin")[0]
    assert "must beat theirs by more than 100" in keeper.text_of(".red-three")[0]


def test_an_earlier_round_says_nothing_of_it_until_time_is_up(keeper):
    game_id = play(totals(1, 2))
    assert "Which side" not in keeper.open(f"/games/{game_id}/ask/out?side=0").text
    assert keeper.text_of(".stakes") == []
    stop_game_after(game_id, 2)
    assert keeper.open(keeper.url).text_of(".stakes .sum .figure") == ["101", "2"]


def test_a_race_says_it_once_going_out_could_reach_the_target(keeper):
    race = TOPEKA.model_copy(update={"name": "Race", "rounds": None, "target": 10_000})
    ask(keeper, "May we go out?", totals(7000, 0), rules=race)
    assert keeper.text_of(".stakes") == []
    keeper.press("Answer", {"count_clean": "3", "count_dirty": "3", "side": "0"})
    assert "You would need 500 in card points" in keeper.text_of(".target")[0]


def test_a_new_player_s_page_is_this_game_s_and_an_old_game_s_has_the_advice(keeper):
    ask(keeper, "Rule card", rules=PACHUNKA.unmarked()).follow("For a new player")
    assert keeper.text_of("figcaption strong") == ["Just begun.", "Clean set.", "Dirty set.", "Closed set."]
    assert "Threes make good discards" in keeper.text
