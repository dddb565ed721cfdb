import json
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date

import pytest
import segno

from scorekeeper.club.access.pairing import Role
from scorekeeper.club.backups.automatic import backup_folder
from scorekeeper.club.meeting.meetings import close_meeting
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.people.players import all_players
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.printing.meeting_sheets import meeting_sheets
from scorekeeper.club.printing.printouts import printout
from scorekeeper.club.records import drafts
from scorekeeper.web.pages import meetings
from tests.meeting import MEMBERS, games, ids, play_rounds, seated, seats
from tests.table import KNOWN_ROUND_TYPED, pdf_pages


@pytest.fixture
def check_in(keeper):
    add_players(MEMBERS)
    return keeper.open("/meetings").press("Begin today's meeting")


def came(*names):
    return {f"came-{ids()[name]}": "y" for name in names}


def ticked(page):
    return page.text_of("input[name^=came][checked] + span")


def test_a_guest_is_added_at_check_in_and_the_ticks_stay(check_in):
    check_in.press("Add and check in", came(*MEMBERS[:2]) | {"name": "Zoe <b>", "guest": "y"})
    assert ticked(check_in.open(check_in.url)) == [*MEMBERS[:2], "Zoe <b> (guest)"]


def test_a_name_typed_but_not_added_still_gets_a_seat(check_in):
    check_in.press("Seat everyone", came(MEMBERS[0]) | {"name": "Zoe"})
    assert sorted(check_in.text_of(".game-card .pair")) == [MEMBERS[0], "Zoe"]


def test_a_near_name_is_asked_about_once_and_a_known_one_is_only_ticked(check_in):
    check_in.press("Add and check in", came(MEMBERS[0]) | {"name": "Hazel"})
    assert "Is this Hazel Kim?" in check_in.text
    assert (check_in.status, check_in.value("name"), ticked(check_in)) == (422, "Hazel", [MEMBERS[0]])
    check_in.press("Add and check in").press("Add and check in", {"name": "jim  novak"})
    assert ticked(check_in) == [MEMBERS[0], "Hazel", "Jim Novak"]
    assert len(all_players()) == len(MEMBERS) + 1


def test_ticking_the_player_that_was_asked_about_adds_no_second_one(check_in):
    check_in.press("Seat everyone", came(MEMBERS[0]) | {"name": "Hazel"})
    check_in.press("Seat everyone", came(MEMBERS[0], "Hazel Kim"))
    assert sorted(check_in.text_of(".game-card .pair")) == [MEMBERS[0], "Hazel Kim"]
    assert "Hazel was not added" in check_in.text
    assert len(all_players()) == len(MEMBERS)


def test_too_few_to_seat_keeps_the_ticks(check_in):
    assert "at least two players" in check_in.press("Seat everyone", came(MEMBERS[3])).text
    assert ticked(check_in) == [MEMBERS[3]]


@pytest.mark.parametrize("first", ["press", "script"])
def test_the_last_ticks_count_when_they_are_still_on_their_way_as_seat_is_pressed(
    check_in, monkeypatch, first
):
    ticks = came(*MEMBERS[:2])
    edits = {"edits": json.dumps([[box, [""], "y", "tablet", at] for at, box in enumerate(ticks, 1)])}
    seen = json.loads(check_in.value("seen")) | {box: ["y"] for box in ticks}
    url, fields = check_in.form_with("Seat everyone", ticks | edits | {"seen": json.dumps(seen)})
    draft_url = check_in.html.select_one("[data-draft]")["data-draft"]
    posts = {"press": (url, fields), "script": (draft_url, edits | {"csrf_token": fields["csrf_token"]})}
    second, edit_draft, sent = ({*posts} - {first}).pop(), drafts.edit_draft, {}

    def send(which):
        sent[which] = pool.submit(check_in.client.post, posts[which][0], data=posts[which][1])
        return sent[which]

    def overtaken(*args):
        """The other request gets as far as it can between this one's reading of who came and of the draft."""
        monkeypatch.setattr(drafts, "edit_draft", edit_draft)
        wait([send(second)], 0.5)
        return edit_draft(*args)

    monkeypatch.setattr(drafts, "edit_draft", overtaken)
    with ThreadPoolExecutor(2) as pool:
        send(first).result()
    assert ticks.keys() <= sent["script"].result().json["boxes"].keys()
    assert sent["press"].result().status_code == 303
    assert sorted(check_in.open(sent["press"].result().location).text_of(".game-card .pair")) == MEMBERS[:2]


def test_the_room_shows_each_table_s_round_and_score_and_leads_to_it(keeper):
    meeting = seated(8)
    play_rounds(games(meeting)[2], 2)
    one, two = keeper.open(f"/meetings/{meeting}").text_of(".tile")
    assert one.endswith("Meld 50 Enter hand 1 of 4 Piles pass to the left")
    assert all(part in two for part in ("1,000", "600", "Meld 120 Enter hand 3 of 4 Piles pass across"))
    assert keeper.follow("Scores at table 2").url == f"/games/{games(meeting)[2]}"
    assert [table[:7] for table in keeper.open("/").text_of(".game-card .caption")] == ["Table 1", "Table 2"]


@pytest.mark.parametrize("way_out", ["Save hand 3", "All tables"])
def test_a_tile_opens_its_table_s_form_which_leads_back_to_it(keeper, way_out):
    meeting = seated(8)
    play_rounds(games(meeting)[2], 2)
    assert keeper.open(f"/meetings/{meeting}").follow("Enter hand 3").text_of("h1") == [
        "Table 2 · Hand 3 of 4"
    ]
    keeper.press(way_out, KNOWN_ROUND_TYPED)
    assert ("Enter hand 4" in keeper.text_of(".tile")[1]) == ("Save" in way_out)


def test_seats_are_changed_with_plain_forms(keeper):
    meeting = seated(7)
    keeper.open(f"/meetings/{meeting}").follow("Seat a latecomer").press("Find a seat")
    assert "Choose a name, or type a new one." in keeper.text
    keeper.press("Find a seat", {"name": "Zoe"}).press("Seat at table 2")
    assert "Seated Zoe at table 2." in keeper.text

    before = seats(meeting)
    assert "You checked 1" in keeper.follow("Swap two people").press("Swap them", {"seat": ["1-0-0"]}).text
    assert keeper.text_of("input[checked] + span") == [before[1][0][0]]
    keeper.press("Swap them", {"seat": ["1-0-0", "2-0-0"]})
    assert seats(meeting)[2][0][0] == before[1][0][0]
    keeper.press("Undo that")
    assert seats(meeting) == before

    assert "Zoe left." in keeper.follow("Someone has left").press("Zoe").text
    play_rounds(games(meeting)[1], 1)
    keeper.follow("Put in a substitute").press("Put them in", {"who": ids()["Zoe"], "credit": "substitute"})
    assert (keeper.status, keeper.value("who"), keeper.value("credit")) == (422, ids()["Zoe"], "substitute")
    assert "The game counts for Zoe." in keeper.press("Put them in", {"seat": "1-0-0"}).text
    keeper.follow("Put in a substitute").press("Count it for")
    assert get_room(meeting).tables[0].sitters[0].credited == before[1][0][0]


def test_four_latecomers_start_a_table_while_the_others_play(keeper):
    meeting = seated(8)
    before = seats(meeting)
    play_rounds(games(meeting)[1], 1)
    keeper.open(f"/meetings/{meeting}").follow("Seat a latecomer").follow("start a new table")
    assert "at least two" in keeper.press("Seat them", {"came": ids()[MEMBERS[8]]}).text
    three = [ids()[name] for name in MEMBERS[8:11]]
    keeper.press("Add to the table", {"came": three, "name": "Zoe", "guest": "y"})
    seating = keeper.form_with("Seat them")
    assert "Seated 4 people at table 3." in keeper.post(*seating).post(*seating).text
    *others, (one, other) = seats(meeting).values()
    assert (others, sorted(one + other)) == (list(before.values()), [*MEMBERS[8:11], "Zoe"])


@pytest.mark.parametrize("back", [True, False])
def test_a_latecomer_who_has_a_substitute_gets_her_seat_back_or_gives_up_its_credit(keeper, back):
    meeting = seated(8)
    olive, ruth = seats(meeting)[1][0][0], MEMBERS[16]
    play_rounds(games(meeting)[1], 1)
    keeper.open(f"/meetings/{meeting}/substitute").press("Put them in", {"seat": "1-0-0", "who": ids()[ruth]})
    keeper.follow("Seat a latecomer").press("Find a seat", {"who": ids()[olive]})
    if back:
        keeper.press("the seat back")
    else:
        assert "Join table 1" not in keeper.press("find another seat").text
        keeper.press("Seat at table 2")
    credited = [
        (t.number, s.name) for t in get_room(meeting).tables for s in t.sitters if s.credited == olive
    ]
    assert credited == [(1 if back else 2, olive)]


def test_the_tv_and_the_cards_keep_a_slow_table(keeper):
    meeting = seated(8)
    play_rounds(games(meeting)[1], 1)
    play_rounds(games(meeting)[2])
    assert "Table 1 is still playing" in keeper.open(f"/meetings/{meeting}").follow("Seat another game").text
    keeper.press("Seat everyone").press("Time is up").open("/display")
    assert keeper.text_of("h3") == ["Table 1 Hand 2, the last", "Table 2 Hand 1, the last"]
    assert len(meeting_sheets(meeting, None)["cards"][0].values["cards"]) == 2


def test_the_next_game_starts_from_who_is_here(keeper):
    meeting = seated(5)
    play_rounds(games(meeting)[1], points=(1, 2, 3, 4, 5))
    assert ticked(keeper.open(f"/meetings/{meeting}").follow("Seat another game")) == MEMBERS[:5]
    keeper.press("Seat everyone", dict.fromkeys(came(MEMBERS[4])))
    assert keeper.text_of("h1")[0].endswith("game 2")
    assert list(map(len, seats(meeting)[1])) == [2, 2]


def test_closing_names_the_unfinished_games_backs_up_and_can_be_undone(keeper):
    meeting = seated(8)
    play_rounds(games(meeting)[1])
    (unfinished,) = keeper.open(f"/meetings/{meeting}").press("Close the meeting").text_of("#unfinished li")
    assert unfinished.startswith(f"Table 2: {seats(meeting)[2][0][0]}")
    assert "Seat a latecomer" not in keeper.text
    assert [path for path in backup_folder().iterdir() if "meeting" in path.name]
    assert "Seat a latecomer" in keeper.press("Reopen the meeting").text


def test_the_sheets_say_who_sits_where(club):
    meeting = seated(9)
    sheets, at = meeting_sheets(meeting, "http://scores.test"), seats(meeting)
    listing, cards, first_sheet, *_ = pdf_pages(printout(*(s for k in sheets for s in sheets[k])).as_pdf())
    assert (
        sorted(MEMBERS[:9], key=lambda name: listing.index(f"{name} {1 if name in str(at[1]) else 2}"))
        == MEMBERS[:9]
    )
    assert "{} 1 {}".format(*at[1][0]) in listing
    assert all(name in cards for name in MEMBERS[:9])
    assert [name for name in MEMBERS if name in first_sheet] == sorted(at[1][0] + at[1][1])


def test_a_card_s_code_is_its_own_link_and_the_same_when_printed_again(club):
    meeting = seated(8)
    cards, again = (
        meeting_sheets(meeting, "http://scores.test")["cards"][0].values["cards"] for _ in range(2)
    )
    assert [(card.link, card.code) for card in cards] == [(card.link, card.code) for card in again]
    assert len({card.link for card in cards}) == 2
    for card in cards:
        assert segno.make(card.link, error="m").svg_inline().split(' d="')[1].split('"')[0] in card.code
    close_meeting(meeting)
    assert [card.code for card in meeting_sheets(meeting, "http://x.test")["cards"][0].values["cards"]] == [
        None
    ] * 2


def test_the_display_takes_turns_until_every_table_and_player_has_been_shown(device, monkeypatch):
    members = [f"Player {number:02}" for number in range(28)]
    for game in games(seated(28, members=members)).values():
        play_rounds(game)
    tv, tables, players, revisions = device(Role.VIEWER), set(), set(), set()
    for turn in range(3):
        monkeypatch.setattr(meetings, "time", lambda turn=turn: turn * meetings.SECONDS_A_TURN)
        tables.update(tv.open("/display").text_of("h3 > :first-child"))
        players.update(line[-9:] for line in tv.text_of(".ranks .pair .who"))
        assert tv.html.select_one("#live")["data-revision"] == tv.client.get("/display/revision").text
        revisions.add(tv.client.get("/display/revision").text)
    assert (tables, players, len(revisions)) == ({f"Table {n}" for n in range(1, 8)}, set(members), 3)


def test_only_the_scorekeeper_lets_a_table_play_past_time(keeper, device):
    meeting = seated(8)
    game, over = games(meeting).values()
    play_rounds(game, 1)
    play_rounds(over, 1)
    phone, other = device(Role.TABLE, game), device(Role.TABLE, over)
    too_late = other.press("End the game now").form_with("Play on")
    call_time(meeting)
    assert "Ask the scorekeeper" in other.post(*too_late).text
    assert get_game(over).score.finished
    assert "Play on" not in phone.open("/").text
    phone.press("End the game now").press("Play on")
    assert (get_game(game).next_round, get_game(game).stop_after) == (2, 2)
    keeper.open(f"/games/{game}").press("Play on after it")
    assert get_game(game).stop_after is None


def test_a_moved_game_goes_back_to_its_table_with_undo(keeper):
    meeting = seated(8)
    before = games(meeting)
    keeper.open(f"/games/{before[2]}").follow("Change the date").press(
        "Move the game", {"date": "2020-01-07"}
    )
    stale = keeper.form_with("Undo the move")
    keeper.follow("Change the date").press("Move the game", {"date": ""})
    undo = keeper.form_with("Undo the move")
    assert "moved again since" in keeper.post(*stale).text
    for _ in range(2):
        keeper.post(*undo)
    assert (str(get_game(before[2]).date), list(games(meeting))) == ("2020-01-07", [1])
    keeper.follow("Change the date").press("Undo the move")
    assert (get_game(before[2]).date, games(meeting)) == (get_game(before[1]).date, before)


def test_merging_warns_only_of_two_who_sat_at_different_tables_at_once(keeper):
    tables, known = seats(seated(8)), ids()
    one, other = (known[tables[number][0][0]] for number in (1, 2))
    assert "sat at different tables" in keeper.open(f"/roster/{one}/merge?other={other}").text
    assert (
        "sat at different tables" not in keeper.open(f"/roster/{one}/merge?other={known[MEMBERS[-1]]}").text
    )


def test_the_room_says_when_cards_will_lack_their_codes_and_a_code_says_to_join_the_wi_fi(app, keeper):
    room = f"/meetings/{seated(4)}"
    app.config["LISTENS_ON"] = "127.0.0.1"
    assert "no code for phones" in keeper.open(room).text
    app.config["LISTENS_ON"] = "192.168.1.20"
    assert "no code for phones" not in keeper.open(room).text
    assert "join the scorekeeper's Wi-Fi" in keeper.open(f"{room}/print/cards?browser").text


def test_an_open_meeting_leads_to_the_seasons_printing(keeper):
    meeting = seated(8)
    play_rounds(games(meeting)[1])
    assert "Leaderboard in large print" in keeper.open(f"/meetings/{meeting}").follow("More to print").text


@pytest.mark.parametrize("closed", [False, True])
def test_a_meeting_s_date_is_changed_from_its_page_and_changed_back(keeper, closed):
    meeting = seated(4, date=date(2026, 1, 13))
    close_meeting(meeting, closed=closed)
    keeper.open(f"/meetings/{meeting}").follow("Change the date")
    for typed, said in (("", "Choose the date"), ("last week", "That is not a date")):
        keeper.press("Move the meeting", {"date": typed})
        assert (keeper.status, keeper.value("date"), said in keeper.text) == (422, typed, True)
    keeper.press("Move the meeting", {"date": "2026-01-06"})
    assert (keeper.text_of("h1"), get_game(games(meeting)[1]).date) == (["January 6, 2026"], date(2026, 1, 6))
    undo = keeper.form_with("Undo the move")
    keeper.post(*undo).post(*undo)
    assert (keeper.text_of("h1"), get_game(games(meeting)[1]).date.day) == (["January 13, 2026"], 13)


def test_moving_a_meeting_s_game_offers_to_move_them_all(keeper):
    tables = games(seated(8, date=date(2026, 1, 13)))
    keeper.open(f"/games/{tables[1]}").follow("Change the date").follow("whole meeting")
    keeper.press("Move the meeting", {"date": "2026-01-06"})
    assert [get_game(game).date for game in tables.values()] == [date(2026, 1, 6)] * 2
