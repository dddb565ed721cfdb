"""A table whose partners change, through the pages and on paper."""

import pytest

from scorekeeper.club.meeting.by_hand import put_in_substitute
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.seating import latecomer_offers, leave_before_play
from scorekeeper.club.meeting.time_up import call_time
from scorekeeper.club.people.roster_changes import add_players
from scorekeeper.club.play.games import play_next
from scorekeeper.club.records.changes import undo
from scorekeeper.exchange.rule_file import presets
from scorekeeper.game.scoring import score_game
from scorekeeper.reports.printing import PAPERS, Printout
from scorekeeper.reports.score_sheets import blank_score_sheet
from tests import meeting
from tests.stored import records
from tests.table import (
    FIVE,
    FIVE_PARTNERS,
    FIVE_ROUNDS,
    FIVE_TOTALS,
    KNOWN_ROUND_TYPED,
    PACHUNKA,
    pdf_pages,
    play,
    save,
    totals,
)

LINE_UPS = [
    ("Ada & Ben", "Cleo & Dev", "Edna"),
    ("Ada & Cleo", "Ben & Edna", "Dev"),
    ("Ada & Edna", "Ben & Dev", "Cleo"),
    ("Ada & Dev", "Cleo & Edna", "Ben"),
    ("Ben & Cleo", "Dev & Edna", "Ada"),
]
NAMES = [name for [name] in FIVE]


def new_game(keeper, names):
    keeper.open("/games/new").press("Five, changing partners")
    return keeper.press(
        "Start the game", {f"sides-{n}-0": name for n, name in enumerate(names)} | {"rules": "pachunka"}
    )


def test_a_game_of_five_goes_in_through_the_pages(keeper):
    new_game(keeper, NAMES)
    for number, ((one, other, resting), points) in enumerate(zip(LINE_UPS, FIVE_ROUNDS, strict=True), 1):
        assert keeper.text_of(".line-up") == [f"{one} against {other} {resting} sits out"]
        keeper.follow(f"Enter round {number}")
        assert keeper.text_of("h1") == [f"Round {number} of 5 {resting} sits out"]
        assert keeper.text_of(".side h2") == [one, other]
        typed = {f"side{side}-points": str(abs(total)) for side, total in enumerate(points)}
        keeper.press(f"Save round {number}", typed | {"side1-below_zero": "y" if points[1] < 0 else None})
    assert keeper.text_of("h1") == ["Dev wins"]
    assert keeper.text_of(".totals .total") == ["6,650", "6,900", "3,250", "7,000", "5,200"]
    board = keeper.url
    assert (
        "Round 4 2,400 0 −150 2,400 −150 Ada & Dev against Cleo & Edna"
        in keeper.open(f"{board}/sheet?browser").text
    )
    assert "Edna sits out" in keeper.open(board).press("Play again").text


def test_three_names_cannot_change_partners(keeper):
    assert "takes four or five people, not 3" in new_game(keeper, NAMES[:3]).text
    assert keeper.press("Two pairs").value("sides-0-1") == "Ben"
    assert "Partners change each round" not in keeper.text


def test_a_round_typed_before_the_order_changed_is_asked_about(keeper):
    board = new_game(keeper, NAMES).url
    url, fields = keeper.follow("Enter round 1").form_with("Save round 1", KNOWN_ROUND_TYPED)
    keeper.open(board).press("Ben & Cleo against Dev & Edna")
    assert "It will count for Ben & Cleo against Dev & Edna" in keeper.post(url, fields).text
    assert not records()[0].rounds


def test_a_round_saved_for_the_wrong_partners_is_put_back_for_the_right_ones(keeper):
    keeper.open(f"/games/{play(totals(500, 300), sides=FIVE, partners=FIVE_PARTNERS)}")
    keeper.press("Undo hand 1").press("Ben & Cleo against Dev & Edna").press("Put hand 1 back")
    assert keeper.text_of(".totals .total") == ["0", "500", "500", "300", "300"]


def test_the_questions_are_about_the_sides_that_play(keeper):
    game_id = play(totals(1850, 1200), sides=FIVE, partners=FIVE_PARTNERS)
    assert keeper.open(f"/games/{game_id}/ask/meld").text_of("#side .option") == ["Ada & Cleo", "Ben & Edna"]
    assert "Ada & Ben 1,850" in keeper.open(f"/games/{game_id}/history").text


def sheet(keeper, **more):
    add_players(NAMES)
    chosen = {"date": "2024-01-09", "rules": "topeka", "g0-sides": "5", "g0-detail": "rounds"}
    keeper.open("/paper/sheets").press("Check and keep", chosen | more).press(
        "Check and keep", {"g0-changing": "y"}
    )
    typed = {f"g0-s{side}-p0": name for side, name in enumerate(NAMES)}
    for number, points in enumerate(FIVE_ROUNDS, 1):
        typed |= {f"g0-s{side}-r{number}-total": str(total) for side, total in enumerate(points)}
    return typed


@pytest.mark.parametrize("detail", ["rounds", "tallies"])
def test_a_game_of_five_goes_in_from_its_paper_sheet(keeper, detail):
    typed = sheet(keeper, **{"g0-detail": detail})
    assert "Hand 2, B & E" in keeper.text
    keeper.press("Save the sheets", typed | {"g0-s3-total": "7100"})
    assert "The sheet says 7,100, but the rounds come to 7,000" in keeper.text
    keeper.press("Save the sheets", {"g0-s3-total": "7000"})
    [game] = records()
    assert (game.partners, score_game(game).totals) == (FIVE_PARTNERS, FIVE_TOTALS)


def test_what_has_no_place_on_such_a_sheet_is_marked_and_kept(keeper):
    url, fields = keeper.form_with("Save the sheets", sheet(keeper))
    for box in ("g0-s0-p1", "g0-s2-r1-total", "g0-s0-r6-total"):
        keeper.post(url, fields.to_dict() | {box: "500"})
        assert "has no such box" in keeper.text_of(f"#{box}-said")[0]
        assert (keeper.value(box), records()) == ("500", [])


@pytest.mark.parametrize("paper", PAPERS)
def test_its_sheet_is_one_page_under_every_preset(paper):
    sheets = [blank_score_sheet(rules, FIVE, "Table 3", FIVE_PARTNERS) for rules in presets().values()]
    pages = pdf_pages(Printout("Sheets", sheets, paper=paper).as_pdf())
    assert len(pages) == len(sheets)
    assert all("A & B A & C A & E A & D B & C" in page and page.count("Sits out") == 5 for page in pages)


def odd_table(meeting_id):
    return max(get_room(meeting_id).tables, key=lambda table: len(table.sitters))


def test_a_meetings_table_of_five_changes_partners_until_time_is_up(keeper):
    meeting_id = meeting.seated(9, PACHUNKA)
    seats = meeting.seats(meeting_id)
    url, fields = keeper.open(f"/meetings/{meeting_id}").form_with("Change partners each round")
    for _ in range(2):
        keeper.post(url, fields)
    game = odd_table(meeting_id).game
    assert (game.record.partners, get_room(meeting_id).warnings) == (FIVE_PARTNERS, ())
    assert f"{game.side_names[4]} sits out" in keeper.text
    assert all(
        offer.afresh or offer.table != game.table_number
        for offer in latecomer_offers(meeting_id, meeting.ids()["Vern Hill"])
    )
    for back in ("Undo that", "Stop changing partners"):
        keeper.press(back)
        assert (meeting.seats(meeting_id), odd_table(meeting_id).game.record.partners) == (seats, None)
        keeper.press("Change partners each round")
    substitute = meeting.ids()["Vern Hill"]
    spot = odd_table(meeting_id).sitters[0].spot
    put_in_substitute(meeting_id, get_room(meeting_id).stamp, spot, substitute, credit_substitute=True)
    assert odd_table(meeting_id).game.names_in(1)[0].startswith("Vern Hill &")
    call_time(meeting_id)
    save(game.id, 1, totals(500, 300))
    score = odd_table(meeting_id).game.score
    assert (score.totals, score.winners) == ((500, 500, 300, 300, 0), (0, 1))


def test_a_leaver_ends_the_changing_of_partners_and_undo_brings_it_back(keeper):
    meeting_id = meeting.seated(5)
    keeper.open(f"/meetings/{meeting_id}").press("Change partners each hand")
    leave_before_play(meeting_id, get_room(meeting_id).stamp, meeting.ids()["Ben Okafor"])
    assert odd_table(meeting_id).game.record.partners is None
    undo(get_room(meeting_id).undoable[0])
    assert odd_table(meeting_id).game.record.partners == FIVE_PARTNERS


@pytest.mark.parametrize(("people", "after"), [(10, [5, 5]), (14, [2, 5, 5])])
def test_a_six_and_a_four_become_two_fives_that_change_partners(keeper, people, after):
    meeting_id = meeting.seated(people)
    before = meeting.seats(meeting_id)
    keeper.open(f"/meetings/{meeting_id}").press("Make two tables of five")
    tables = get_room(meeting_id).tables
    assert [len(table.names) for table in tables] == after
    assert [table.game.record.partners for table in tables[-2:]] == [FIVE_PARTNERS] * 2
    assert len(get_room(meeting_id).seated) == people
    keeper.press("Undo that")
    assert meeting.seats(meeting_id) == before
    assert not any(table.game.record.partners for table in get_room(meeting_id).tables)


def test_a_meetings_table_of_four_changes_partners_and_goes_back_to_its_pairs(keeper):
    before = meeting.seats(meeting_id := meeting.seated(4))
    keeper.open(f"/meetings/{meeting_id}").press("Change partners at table 1")
    record = get_room(meeting_id).tables[0].game.record
    assert (record.last_round, list(map(list, record.sides_in(1)))) == (3, before[1])
    keeper.press("Stop changing partners")
    assert meeting.seats(meeting_id) == before


def test_a_tables_sheet_has_the_order_that_it_is_typed_in_by_even_after_a_change_of_order(keeper):
    keeper.open(f"/meetings/{(meeting_id := meeting.seated(4))}").press("Change partners at table 1")
    url = keeper.html.find("a", string="Print score sheets")["href"] + "?browser"
    usual, game = keeper.open(url).text, get_room(meeting_id).tables[0].game
    play_next(game.id, 1, str(game.record.partners[-1]))
    assert get_room(meeting_id).tables[0].game.record.partners != game.record.partners
    assert keeper.open(url).text == usual
