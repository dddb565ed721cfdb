import datetime

import pytest

from scorekeeper.club.meeting.meetings import begin_meeting
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.people.players import all_players
from scorekeeper.club.play.game_views import season_games
from scorekeeper.club.play.games import correct_totals, move_game
from scorekeeper.club.records.seasons import SeasonPlan, current_season
from scorekeeper.club.season.seasons import close_season, save_season
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Attendance, Meeting, Player
from tests import meeting
from tests.table import KNOWN_ROUND, PAIRS, play, totals

MEETING = {"date": "2024-01-09", "rules": "topeka"}
NAMES = {"g0-s0-p0": "Ada", "g0-s0-p1": "Ben", "g0-s1-p0": "Cleo", "g0-s1-p1": "Dev"}
GAME = MEETING | NAMES | {"g0-s0-total": "9,150", "g0-s1-total": "-420"}
# Under Topeka: 1,500 + 900 + 685 − 35 + 100 = 3,150, and 1,000 + 300 + 420 − 85 − 300 = 1,335.
TALLIES = {
    f"g0-s{side}-r1-{row}": text
    for side, rows in enumerate(
        [
            {"count_clean": "3", "count_dirty": "3", "melded": "685", "left": "35", "out": "y"},
            {"count_clean": "2", "count_dirty": "1", "count_red_threes": "1", "melded": "420", "left": "85"},
        ]
    )
    for row, text in rows.items()
}


@pytest.fixture
def grid(keeper):
    with writing() as session:
        session.add_all(Player(name=name, name_key=name.lower()) for side in PAIRS for name in side)
    return keeper.open("/paper").follow("Type in the sheets")


def games():
    return season_games(current_season().id)


def rows(table):
    with reading() as session:
        return session.query(table).count()


def said(grid, name):
    return grid.text_of(f"#{name}-said")[0]


def rounds(*sides):
    return {f"g0-s{s}-r{r}-total": str(n) for s, side in enumerate(sides) for r, n in enumerate(side, 1)}


def with_boxes(grid, detail, **more):
    return grid.press("Check and keep", MEETING | NAMES | {"g0-detail": detail} | more)


def test_game_totals_make_the_games_the_meeting_and_its_attendance(grid):
    grid.press("Save the sheets", GAME)
    [game] = games()
    assert (game.score.totals, game.date, game.table_number) == ((9150, -420), datetime.date(2024, 1, 9), 1)
    assert (rows(Meeting), rows(Attendance)) == (1, 4)
    assert "1 game and 4 players, January 9, 2024" in grid.text
    assert "9,150" in grid.follow("See the leaderboard").text


def test_saved_sheets_follow_their_meeting_to_another_date(grid):
    url, fields = grid.form_with("Save the sheets", GAME)
    grid.post(url, fields).open(f"/meetings/{games()[0].meeting_id}/date")
    grid.press("Move the meeting", {"date": "2024-01-02"})
    assert "Typed in 1 game of January 2, 2024" in grid.open("/paper").text
    assert "1 game and 4 players, January 2, 2024" in grid.post(url, fields).text
    assert "changed after saving" not in grid.text
    assert (grid.press("Undo").value("date"), grid.value("g0-s0-total")) == ("2024-01-02", "9,150")
    assert "type it again" not in grid.text


def test_a_club_that_never_said_how_it_keeps_score_is_led_by_its_latest_meeting(grid):
    grid.press("Save the sheets", GAME).open("/")
    assert grid.text_of("main .primary") == ["Print the sheets"]
    begin_meeting(datetime.date(2024, 1, 16))
    assert grid.open("/").text_of("main .primary") == ["Begin today's meeting"]


def test_a_double_press_saves_once(grid):
    url, fields = grid.form_with("Save the sheets", GAME)
    for _ in range(2):
        assert "The sheets are saved" in grid.post(url, fields).text
    assert len(games()) == 1


def test_other_typing_sent_after_the_save_is_kept_and_not_saved(grid):
    url, fields = grid.form_with("Save the sheets", GAME)
    grid.post(url, fields)
    fields["g0-s0-total"] = "9155"
    assert "What is below is not saved" in grid.post(url, fields).text
    assert (grid.value("g0-s0-total"), len(games())) == ("9155", 1)


def test_the_same_sheet_typed_on_another_day_is_caught_in_any_order(grid):
    grid.press("Save the sheets", GAME).open("/paper/sheets")
    swapped = {
        name.replace("s0", "sX").replace("s1", "s0").replace("sX", "s1"): t for name, t in GAME.items()
    }
    grid.press("Save the sheets", swapped | {"date": "2024-01-10", "g0-s0-p0": "cleo"})
    assert "here already (January 9, 2024" in said(grid, "g0-skip")
    assert len(games()) == 1


def test_a_sheet_typed_twice_can_be_left_out(grid):
    grid.press("Save the sheets", GAME | {name.replace("g0", "g1"): text for name, text in GAME.items()})
    assert "same as an earlier sheet" in said(grid, "g1-skip")
    grid.press("Save the sheets", {"g1-skip": "y"})
    assert len(games()) == 1


@pytest.mark.parametrize(("answer", "counted"), [("correction", 1), ("another", 2)])
def test_a_game_begun_on_a_phone_and_finished_on_paper_is_asked_about(grid, answer, counted):
    begun = play(totals(500, 100), date=datetime.date(2024, 1, 9))
    for _ in range(2):
        grid.press("Save the sheets", GAME)
        assert "Ada & Ben 500, Cleo & Dev 100, not finished" in said(grid, "g0-skip")
    grid.press("Save the sheets", {"g0-skip": answer})
    assert len(games()) == counted
    grid.press("Undo")
    assert [game.id for game in games()] == [begun]


def test_full_tallies_are_stored_and_a_wrong_handwritten_total_is_named(grid):
    written = {"g0-s0-r1-total": "3100", "g0-s1-r1-total": "1335", "g0-s1-total": "1353", "g0-short": "y"}
    with_boxes(grid, "tallies").press("Save the sheets", TALLIES | written)
    assert "The sheet says 3,100, but the tallies come to 3,150" in said(grid, "g0-s0-r1-total")
    assert said(grid, "g0-s1-r1-total") == "Agrees with the tallies."
    assert "The sheet says 1,353, but the rounds come to 1,335" in said(grid, "g0-s1-total")
    assert games() == []
    grid.press("Save anyway")
    [game] = games()
    assert (game.record.rounds, game.score.ended_early) == ((KNOWN_ROUND,), True)


def test_save_anyway_does_not_answer_a_question_that_was_not_shown(grid):
    with_boxes(grid, "tallies").press("Save the sheets", TALLIES | {"g0-s0-total": "1", "g0-short": "y"})
    grid.press("Save anyway", {"g0-s0-r1-melded": "683"})
    assert "fives" in said(grid, "g0-s0-r1-melded")
    assert games() == []


def test_round_totals_add_up_to_the_game(grid):
    grid.press("Check and keep", MEETING | NAMES | {"detail": "rounds"})
    grid.press("Save the sheets", rounds([100, 200, 300, 400], [50, -20, 0, 5]))
    assert [(game.score.totals, game.score.ended_early) for game in games()] == [((1000, 35), False)]


FAULTS = [
    (rounds([1, 2], [3, 4]), "g0-short", "not over after 2 rounds"),
    (rounds([1, 2, 3, 4], [1, "", 3, 4]), "g0-s1-r2-total", "Hand 2 is blank"),
    ({"g0-s0-total": "5"}, "g0-s1-total", "Enter this side's total"),
    (GAME | {"g0-s0-total": "9l50"}, "g0-s0-total", "not a whole number"),
    (GAME | {"g0-s0-total": "99999999999"}, "g0-s0-total", "too large"),
    (GAME | {"g0-s1-p0": " ADA"}, "g0-s1-p0", "in this game twice"),
    (GAME | {"g0-s1-p0": "x" * 81}, "g0-s1-p0", "too long"),
    (GAME | {"g1-s0-p0": "Ada", "g1-s0-total": "5"}, "g1-s1-p0", "at least two sides"),
    (TALLIES | {"g0-s1-r1-out": "y"}, "g0-s1-r1-out", "Only one side"),
    (GAME | {"date": "soon"}, "date", "Enter the date"),
    (GAME | {"rules": "gone"}, "rules", "Choose the rules"),
]


def test_one_fault_is_marked_saves_nothing_and_loses_nothing(grid):
    for typed, box, words in FAULTS:
        url, fields = grid.open("/paper/sheets").form_with("Save the sheets", MEETING | NAMES)
        grid.post(url, fields.to_dict() | typed)
        assert words in said(grid, box)
        assert (grid.status, games(), rows(Meeting)) == (422, [], 0)
        assert all(grid.value(name) == text for name, text in typed.items() if name.startswith("g"))


def test_new_and_near_names_are_shown_before_anyone_is_added(grid):
    grid.press("Save the sheets", GAME | {"g0-s1-p0": "Cloe", "g0-s1-p1": "<b>Zed"})
    assert said(grid, "g0-s1-p0") == "Cloe is a new name. Did you mean Cleo?"
    assert said(grid, "g0-s1-p1") == "<b>Zed is a new name, and will join the roster."
    assert len(all_players()) == 4
    grid.press("Save anyway", {"g0-s1-p0": "Cleo"})
    assert games()[0].record.sides[1] == ("Cleo", "<b>Zed")


def test_a_total_that_cannot_be_right_is_asked_about(grid):
    grid.press("Save the sheets", GAME | {"g0-s0-total": "64600", "g0-s1-total": "6383"})
    assert "a digit too many" in said(grid, "g0-s0-total")
    assert "Did you mean 6,380 or 6,385?" in said(grid, "g0-s1-total")
    with_boxes(grid, "rounds", **{"g0-s0-total": "", "g0-s1-total": ""})
    grid.press("Save the sheets", rounds([21500, 0, 0, 0], [0, 1203, 0, 0]))
    assert "a digit too many" in said(grid, "g0-s0-r1-total")
    assert "1,200 or 1,205" in said(grid, "g0-s1-r2-total")
    assert games() == []
    grid.press("Save anyway")
    assert games()[0].score.totals == (21500, 1203)


def second_game(*names):
    boxes = (name.replace("g0", "g1") for name in NAMES)
    return dict(zip(boxes, names, strict=True)) | {"g1-s0-total": "500", "g1-s1-total": "600"}


def test_one_person_at_two_tables_is_asked_about_but_a_second_game_is_not(grid):
    grid.press("Save the sheets", GAME | second_game("Eve", "ada", "Flo", "Gus"))
    assert "Game 2: Ada is also in game 1. Did Ada play at both tables?" in grid.text_of("#asking li")
    grid.press("Save the sheets", second_game("Ada", "Cleo", "Ben", "Dev"))
    assert len(games()) == 2
    grid.open("/paper/sheets").press("Save the sheets", MEETING | second_game("Eve", "Ada", "Flo", "Gus"))
    assert "Ada is also in a game already saved for this date" in said(grid, "g1-s0-p1")


def test_only_a_new_name_is_made_a_guest(grid):
    grid.press("Save the sheets", GAME | {"g0-s1-p1": "Zed", "g0-s1-p1-guest": "y", "g0-s0-p0-guest": "y"})
    assert [player.name for player in all_players() if player.guest] == ["Zed"]


def test_a_corrected_total_is_asked_about_until_that_very_figure_is_confirmed(grid):
    grid.press("Save the sheets", GAME).open(url := f"/games/{games()[0].id}/totals")
    assert "nothing was changed" in grid.press("Save the totals").text
    assert "a digit too many" in grid.open(url).press("Save the totals", {"totals-0": "91500"}).text
    assert "9,150 or 9,155" in grid.press("Save anyway", {"totals-0": "9153"}).text
    assert games()[0].score.totals == (9150, -420)
    grid.press("Save anyway")
    assert games()[0].score.totals == (9153, -420)


def test_a_table_may_have_any_shape_and_be_cut_short(grid):
    grid.press("Check and keep", GAME | {"g0-sides": "4", "g0-seats": "3", "g0-s1-p1": "", "g0-short": "y"})
    grid.press("Save the sheets", {"g0-s3-p2": "Dev", "g0-s3-total": "0"})
    [game] = games()
    assert (game.record.sides, game.score.ended_early) == ((("Ada", "Ben"), ("Cleo",), ("Dev",)), True)


def test_no_choice_hides_a_box_with_typing_in_it(grid):
    with_boxes(grid, "tallies", **{"g0-short": "y"}).press("Check and keep", TALLIES)
    grid.press("Check and keep", {"g0-detail": "totals", "g0-seats": "1", "rules": "sevens"})
    assert all(grid.value(name) == text for name, text in (NAMES | TALLIES).items())


def test_enter_presses_a_button_that_saves_nothing(grid):
    _, fields = grid.form_with("Save the sheets", GAME)
    grid.post(grid.html.select_one("#sheets button")["formaction"], fields)
    assert (grid.value("g0-s0-total"), games()) == ("9,150", [])


def test_a_draft_opens_on_another_device_until_it_is_saved(grid, device):
    grid.press("Add more games", GAME)
    assert len(grid.text_of(".sheet")) == 6
    other = device().open("/paper").follow("Go on typing").press("Save the sheets")
    assert len(games()) == 1
    grid.press("Check and keep")
    assert "Go on typing" not in other.open("/paper").text


def test_undo_takes_back_the_games_and_the_meeting_and_gives_back_the_typing(grid):
    url, fields = grid.press("Save the sheets", GAME).form_with("Undo")
    for _ in range(2):
        grid.post(url, fields)
    assert (games(), rows(Meeting), rows(Attendance)) == ([], 0, 0)
    grid.press("Save the sheets", {"date": "2024-01-23"})
    assert [(game.date.day, game.score.totals) for game in games()] == [(23, (9150, -420))]


def test_undo_says_before_and_after_that_a_later_correction_is_not_in_the_typing(grid):
    saved = grid.press("Save the sheets", GAME).url
    assert "changed after saving" not in grid.text
    correct_totals(games()[0].id, (9510, -420))
    assert "1 game changed after saving" in grid.open(saved).text
    assert "type it again. January 9, 2024: Ada & Ben 9,510 and Cleo & Dev −420." in grid.press("Undo").text


def test_undoing_a_late_sheet_leaves_the_rest_of_its_meeting(grid):
    grid.press("Save the sheets", GAME).open("/paper/sheets")
    grid.press("Save the sheets", GAME | {"g0-s0-p1": "Eve", "g0-skip": "another"}).press("Save anyway")
    assert (len(games()), rows(Meeting), rows(Attendance)) == (2, 1, 5)
    grid.press("Undo")
    assert (len(games()), rows(Meeting), rows(Attendance)) == (1, 1, 4)


def test_the_kit_lists_the_roster_and_asks_for_rules_only_if_it_must(grid):
    assert "Choose the rules" in grid.open("/paper").press("Print the sheets").text
    play()
    grid.open("/paper/kit?browser")
    assert grid.text_of(".kit-sign-in .words")[::2][:4] == ["Ada", "Ben", "Cleo", "Dev"]
    assert "from 2 to 120" in grid.open("/paper/kit?most=121").text


def test_the_kit_s_parts_are_remembered(grid):
    play()
    assert "Check at least one part" in grid.open("/paper/kit?checked=y").text
    grid.open("/paper/kit?browser&checked=y&parts=rule_card&parts=sign_in")
    assert grid.open("/paper/kit?browser").text_of(".sheet h1") == ["Sign-in sheet", "Topeka"]
    assert [box["value"] for box in grid.open("/paper").html.select("[name=parts][checked]")] == [
        "sign_in",
        "rule_card",
    ]


def test_sheets_that_were_thrown_away_can_be_brought_back_once(grid):
    grid.press("Check and keep", GAME).press("Throw these sheets away")
    assert "Not saved yet" not in grid.text
    url, fields = grid.form_with("Bring them back")
    assert grid.post(url, fields).value("g0-s0-total") == "9,150"
    grid.press("Check and keep", {"g0-s0-total": "9,250"})
    assert grid.post(url, fields).value("g0-s0-total") == "9,250"
    assert "thrown away" not in grid.open("/paper").text


def test_a_sheet_takes_the_place_of_the_empty_game_that_its_players_were_seated_for(keeper):
    meeting_id = meeting.seated(8, date=datetime.date(2024, 1, 9))
    seated = meeting.games(meeting_id)
    names = [name for side in meeting.seats(meeting_id)[2] for name in side]
    sheet = GAME | dict(zip(NAMES, [*names[:3], meeting.MEMBERS[8]], strict=True))
    keeper.open("/paper/sheets").press("Save the sheets", sheet)
    room = get_room(meeting_id)
    assert [table.game.score.totals for table in room.tables] == [(0, 0), (9150, -420)]
    assert [game.id for game in room.unfinished] == [seated[1]]
    keeper.press("Undo")
    assert meeting.games(meeting_id) == seated


def test_undo_leaves_a_closed_season_its_meeting_though_the_games_have_moved_out(grid):
    winter = current_season().id
    grid.press("Save the sheets", GAME)
    move_game(games()[0].id, save_season(None, "Spring", Ranking(), current=True), None)
    close_season(winter)
    assert "is closed" in grid.press("Undo").text
    assert (rows(Meeting), rows(Attendance), len(games())) == (1, 4, 1)


def test_a_late_sheet_of_a_closed_season_does_not_slip_into_the_next(grid):
    plan = SeasonPlan(datetime.date(2024, 1, 1), datetime.date(2024, 3, 1))
    close_season(save_season(current_season().id, "Winter", Ranking(), current=True, plan=plan), "Spring")
    grid.open("/paper/sheets").press("Save the sheets", GAME)
    assert "is in the dates of Winter, but these would count in Spring" in grid.text
    assert not games()
