import datetime

from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import restore_club
from scorekeeper.club.meeting.meetings import begin_meeting
from tests.table import play, totals


def test_a_kitchen_table_is_never_offered_a_meeting(keeper):
    play(*[totals(1, 2)] * 4)
    assert "meeting" not in keeper.open("/").text


def test_a_club_begins_its_next_meeting_from_the_home_page(keeper):
    begin_meeting(datetime.date.today() - datetime.timedelta(weeks=2))
    assert keeper.open("/").press("Begin today's meeting").url.endswith("/check-in")
    assert keeper.open("/").text_of("main .big")[0] == "Go to today's meeting"
    assert "Begin today's meeting" not in keeper.text


def test_the_latest_results_are_the_latest_played_though_an_older_game_was_entered_since(keeper):
    for day, points in ((20, 2), (27, 3), (13, 1)):
        play(*[totals(points, 0)] * 4, date=datetime.date(2026, 1, day))
    assert keeper.open("/").text_of(".game-card .figure")[::2] == ["12", "8", "4"]


def test_a_shared_win_is_called_a_tie(keeper):
    play(*[totals(5, 5)] * 4)
    assert keeper.open("/").text_of(".game-card .badge") == ["Tied", "Tied"]


def test_every_unfinished_game_can_be_reached(keeper, monkeypatch):
    monkeypatch.setattr("scorekeeper.web.pages.home._UNFINISHED_ON_A_PAGE", 2)
    for points in (1, 2, 3):
        play(totals(points, 0))
    assert keeper.open("/").text_of(".game-card .figure")[::2] == ["3", "2"]
    assert keeper.follow("Show older games").text_of(".game-card .figure")[::2] == ["1"]


def lead(keeper):
    (button,) = keeper.open("/").text_of(".primary")
    return button


def set_up(keeper, way, weekday=""):
    keeper.open("/").follow("A club").press("Next", {"club_name": "Elm Street"}).press("Topeka")
    keeper.press("Next", {"names": "Ada\nBen"}).press("Next", {"weekday": weekday}).press(way)


def test_every_step_can_be_skipped_and_the_question_is_not_asked_again(keeper):
    keeper.open("/").follow("A club").press("Skip this").follow("Skip this")
    keeper.press("Skip this").press("Skip this")
    assert lead(keeper.press("Skip this")) == "Begin today's meeting"


def test_skipping_loses_no_names_that_were_typed(keeper):
    keeper.open("/setup/players").press("Skip this", {"names": "Kim\nLou"})
    assert "2 players so far" in keeper.open("/setup/players").text


def test_a_paper_club_prints_before_a_meeting_and_types_after_it(keeper, monkeypatch):
    def on(day):
        monkeypatch.setattr("scorekeeper.club.records.clock.now", lambda: datetime.datetime(2026, 1, day, 12))
        return lead(keeper)

    set_up(keeper, "On paper", weekday="1")
    assert on(5) == on(6) == "Print the sheets"
    keeper.open(keeper.html.select_one(".primary")["href"] + "&browser")
    assert on(5) == "Print the sheets"
    assert on(6) == on(8) == "Type in the sheets"
    assert keeper.open("/paper").text_of(".primary") == ["Type in the sheets"]
    assert keeper.follow("Type in the sheets").value("date") == "2026-01-06"
    play(*[totals(1, 2)] * 4, date=datetime.date(2026, 1, 6))
    assert on(6) == "Print the sheets"
    assert "January 13" in keeper.open("/paper").text
    assert on(13) == "Print the sheets"
    assert "January 13" in keeper.follow("Choose what to print").text
    assert keeper.text_of(".primary") == ["Print the sheets"]
    # The sheets were run off on a copier this time.
    assert on(14) == "Type in the sheets"


def test_a_canceled_meeting_s_sheets_are_asked_for_no_more(keeper, monkeypatch):
    def on(day):
        monkeypatch.setattr("scorekeeper.club.records.clock.now", lambda: datetime.datetime(2026, 1, day, 12))
        return lead(keeper)

    set_up(keeper, "On paper", weekday="1")
    on(5)
    keeper.open(keeper.html.select_one(".primary")["href"] + "&browser")
    assert on(6) == "Type in the sheets"
    assert "The next meeting is Tuesday, January 13" in keeper.press("That meeting was canceled").text
    assert on(8) == "Print the sheets"
    assert on(14) == "Type in the sheets"
    assert "January 13" in keeper.text


def test_undated_sheets_say_nothing_of_when_the_club_meets(keeper, monkeypatch):
    set_up(keeper, "On paper")
    monkeypatch.setattr("scorekeeper.club.records.clock.now", lambda: datetime.datetime(2026, 1, 5, 12))
    keeper.open(keeper.open("/").html.select_one(".primary")["href"] + "&browser")
    assert "not in yet" not in keeper.open("/").text
    monkeypatch.setattr("scorekeeper.club.records.clock.now", lambda: datetime.datetime(2026, 1, 8, 12))
    assert keeper.open("/").follow("Type in the sheets").value("date") == "2026-01-08"


def test_an_empty_leaderboard_offers_the_club_s_own_way_to_fill_it(keeper):
    assert keeper.open("/leaderboard").text_of(".primary") == ["Start a new game"]
    set_up(keeper, "On paper")
    assert keeper.open("/leaderboard").text_of(".primary") == ["Type in the sheets"]


def test_what_was_set_up_comes_back_with_a_restore(keeper):
    set_up(keeper, "On paper")
    exported = export_club()
    keeper.open("/setup/scores").press("As we play")
    restore_club(read_other_copy(exported))
    assert lead(keeper) == "Print the sheets"


def test_rules_made_on_the_way_come_back_to_the_path(keeper):
    keeper.open("/setup/rules").press("Our rules are different").follow("Topeka")
    keeper.press("Save these rules", {"name": "Porch"}).press("Porch")
    assert keeper.url == "/setup/players"
    assert keeper.open("/games/new").text_of("#rules > .options strong") == ["Porch"]


def test_a_group_that_has_its_rules_is_not_asked_for_them(keeper):
    assert keeper.open("/games/new").text_of("#rules details") == []
    set_up(keeper, "As we play")
    assert keeper.open("/games/new").text_of("#rules > .options strong") == ["Topeka"]
    assert not keeper.open("/").press("Begin today's meeting").html.select_one(".rules").has_attr("open")


def test_one_button_leads_among_several_games(keeper):
    play(), play(sides=[["Gus"], ["Hazel"]])
    assert lead(keeper) == "Go on with this game"
