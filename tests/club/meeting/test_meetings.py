import datetime
from collections import Counter

import pytest

from scorekeeper.club.meeting import seating
from scorekeeper.club.meeting.by_hand import give_credit, put_in_substitute, swap_seats
from scorekeeper.club.meeting.meetings import begin_meeting, close_meeting, open_meeting, tick
from scorekeeper.club.meeting.room import get_room, substitutes
from scorekeeper.club.meeting.seating import latecomer_offers, leave_before_play, seat_meeting, take_offer
from scorekeeper.club.meeting.time_up import call_time, take_back_time
from scorekeeper.club.people.roster_changes import merge_players, set_partner_wish
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game, end_game_early
from scorekeeper.club.play.rounds import undo_save
from scorekeeper.club.records import changes
from scorekeeper.club.records.drafts import get_draft, put_draft, round_draft_key
from scorekeeper.club.records.seasons import current_season
from scorekeeper.club.season.results import honor_won
from scorekeeper.club.season.seasons import save_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.refusal import Refused
from scorekeeper.league.ranking import Ranking
from scorekeeper.store.database import db
from tests.meeting import MEMBERS, games, ids, play_rounds, seated, seats
from tests.table import PACHUNKA, TOPEKA, play, save, totals

pytestmark = pytest.mark.usefixtures("club")
LATE, LATER = MEMBERS[-2:]


def stamp(meeting_id):
    return get_room(meeting_id).stamp


def shapes(meeting_id):
    return {number: sorted(map(len, sides)) for number, sides in seats(meeting_id).items()}


def everyone(meeting_id):
    return sorted(name for sides in seats(meeting_id).values() for side in sides for name in side)


def undo(meeting_id):
    return changes.undo(get_room(meeting_id).undoable[0])


def season_totals():
    return {line.player: line.total for line in leaderboard(current_season()).standings}


def substitute(meeting_id, name, *, credited, spot="1-0-0"):
    return put_in_substitute(meeting_id, stamp(meeting_id), spot, ids()[name], credit_substitute=credited)


@pytest.mark.parametrize("people", [2, 3, 5, 7, 10])
def test_any_number_from_two_gets_one_seat_each(people):
    assert everyone(seated(people)) == MEMBERS[:people]


def test_one_person_is_not_a_table():
    with pytest.raises(Refused, match="at least two"):
        seated(1)


def test_a_table_that_the_rules_do_not_allow_is_named():
    assert get_room(seated(10, PACHUNKA)).warnings == (
        "Table 2 plays as three pairs, which its rules don't provide for.",
    )


def test_four_people_have_three_different_partners_over_two_meetings_and_a_second_game():
    first = seated(4, date=datetime.date(2026, 1, 13))
    play_rounds(games(first)[1])
    second = seated(4, date=datetime.date(2026, 1, 27))
    tables = [seats(first)[1], seats(second)[1]]
    seat_meeting(second, 2, TOPEKA)
    assert len({frozenset(side) for table in (*tables, seats(second)[1]) for side in table}) == 6


def test_the_search_holds_no_transaction(monkeypatch):
    search, held = seating.seat_players, []
    monkeypatch.setattr(
        seating, "seat_players", lambda *a, **k: held.append(db.session().in_transaction()) or search(*a, **k)
    )
    seated(4)
    assert held == [False]


def test_seating_the_same_people_again_keeps_a_swap():
    meeting = seated(8)
    swap_seats(meeting, stamp(meeting), ["1-0-0", "2-0-0"])
    swapped = seats(meeting)
    seat_meeting(meeting, 1, TOPEKA)
    assert seats(meeting) == swapped


def test_seating_afresh_keeps_each_table_s_game_and_can_be_undone_rules_and_all():
    meeting = seated(8)
    before, same_games = seats(meeting), games(meeting)
    tick(meeting, {ids()[name]: True for name in MEMBERS[8:12]})
    seat_meeting(meeting, 1, PACHUNKA)
    assert everyone(meeting) == MEMBERS[:12]
    assert same_games.items() < games(meeting).items()
    assert {table.game.rules.name for table in get_room(meeting).tables} == {PACHUNKA.name}
    undo(meeting)
    assert (seats(meeting), games(meeting), get_game(same_games[1]).rules) == (before, same_games, TOPEKA)


@pytest.mark.parametrize("begun_by", ["a round", "a draft"])
def test_a_table_that_has_begun_is_never_seated_afresh(begun_by):
    meeting = seated(4)
    before, game, offer = seats(meeting), games(meeting)[1], latecomer_offers(meeting, ids()[LATE])[0]
    if begun_by == "a round":
        play_rounds(game, 1)
    else:
        put_draft(round_draft_key(game, 1, 2), {"side0-melded": "685"})
    tick(meeting, {ids()[LATE]: True})
    with pytest.raises(Refused, match="has begun"):
        seat_meeting(meeting, 1, TOPEKA)
    with pytest.raises(Refused, match="moved on"):
        take_offer(meeting, stamp(meeting), ids()[LATE], offer.key)
    with pytest.raises(Refused, match="substitute"):
        leave_before_play(meeting, stamp(meeting), ids()[MEMBERS[0]])
    assert seats(meeting) == before


def test_a_swap_leaves_scores_and_drafts_with_their_games_and_sent_twice_is_one_swap():
    meeting = seated(8)
    before, game, old = seats(meeting), games(meeting), stamp(meeting)
    play_rounds(game[1], 2)
    put_draft(round_draft_key(game[2], 1, 2), {"side0-melded": "685"})
    for _ in range(2):
        swap_seats(meeting, old, ["1-0-0", "2-1-1"])
    assert (seats(meeting)[1][0][0], seats(meeting)[2][1][1]) == (before[2][1][1], before[1][0][0])
    assert games(meeting) == game
    assert get_game(game[1]).score.totals == (1000, 600)
    assert get_draft(round_draft_key(game[2], 1, 2)).typed == {"side0-melded": "685"}
    with pytest.raises(Refused, match="had changed"):
        swap_seats(meeting, old, ["1-0-1", "2-0-0"])


def test_a_swap_that_parts_usual_partners_says_so():
    meeting = seated(4)
    one, other = sorted(seats(meeting)[1][0])
    set_partner_wish(ids()[one], ids()[other], True)
    swap_seats(meeting, stamp(meeting), ["1-0-0", "1-1-0"])
    assert get_room(meeting).warnings == (f"{one} and {other} are usually partners, but not this time.",)


def test_a_latecomer_makes_three_individuals_two_pairs_and_nobody_else_moves():
    meeting = seated(7)
    before = seats(meeting)
    take_offer(meeting, stamp(meeting), ids()[LATE], latecomer_offers(meeting, ids()[LATE])[0].key)
    assert (shapes(meeting)[2], seats(meeting)[1]) == ([2, 2], before[1])
    assert ids()[LATE] in get_room(meeting).present
    undo(meeting)
    assert seats(meeting) == before


def test_a_seventh_splits_a_six_and_the_new_table_fills_a_gap_in_the_numbers():
    meeting = seated(10)
    bin_game(games(meeting)[1])
    take_offer(meeting, stamp(meeting), ids()[LATE], "afresh-2")
    assert shapes(meeting) == {1: [1, 1, 1], 2: [2, 2]}


def test_a_latecomer_joins_a_game_under_way_from_its_round_in_play():
    meeting = seated(4)
    play_rounds(game := games(meeting)[1], 2)
    (offer,) = latecomer_offers(meeting, ids()[LATE])
    take_offer(meeting, stamp(meeting), ids()[LATE], offer.key)
    assert (shapes(meeting)[1], get_game(game).score.totals) == ([2, 3], (1000, 600))
    assert substitutes(game) == (f"{LATE} joined in hand 3.",)


def test_a_change_of_seats_is_not_undone_once_that_table_has_saved_a_round():
    meeting = seated(8)
    swap_seats(meeting, stamp(meeting), ["1-0-0", "1-1-0"])
    change_id = get_room(meeting).undoable[0]
    play_rounds(games(meeting)[2], 1)
    assert get_room(meeting).undoable
    play_rounds(games(meeting)[1], 1)
    with pytest.raises(Refused, match="nothing was undone"):
        changes.undo(change_id)


@pytest.mark.parametrize(
    ("people", "after"), [(9, [[2, 2], [2, 2]]), (8, [[1, 1, 1], [2, 2]]), (7, [[2, 2, 2]]), (3, [[1, 1]])]
)
def test_when_someone_leaves_before_play_the_rest_get_the_best_tables(people, after):
    meeting = seated(people)
    leaver = seats(meeting)[1][0][0]
    leave_before_play(meeting, stamp(meeting), ids()[leaver])
    assert sorted(shapes(meeting).values()) == after
    assert everyone(meeting) == [name for name in MEMBERS[:people] if name != leaver]
    assert ids()[leaver] not in get_room(meeting).present


@pytest.mark.parametrize("credited", [True, False])
@pytest.mark.parametrize("rounds", [0, 2])
def test_a_substitute_s_game_counts_once_for_whoever_is_credited(credited, rounds):
    meeting = seated(4)
    game, member = games(meeting)[1], seats(meeting)[1][0][0]
    play_rounds(game, rounds)
    substitute(meeting, LATE, credited=credited)
    play_rounds(game)
    counted, other = (LATE, member) if credited else (member, LATE)
    assert seats(meeting)[1][0][0] == LATE
    assert (season_totals()[counted], other in season_totals(), len(season_totals())) == (2000, False, 4)
    said = f"{LATE} came in for {member} in hand {rounds + 1}. The game counts for {counted}."
    assert substitutes(game) == ((said,) if rounds or not credited else ())


def test_the_credit_can_be_moved_after_the_game():
    meeting = seated(4)
    play_rounds(game := games(meeting)[1], 1)
    substitute(meeting, LATE, credited=False)
    play_rounds(game)
    give_credit(meeting, stamp(meeting), "1-0-0", ids()[LATE])
    assert season_totals()[LATE] == 2000
    with pytest.raises(Refused, match="has had that seat"):
        give_credit(meeting, stamp(meeting), "1-0-0", ids()[LATER])


def test_a_member_can_come_back_to_their_own_seat_and_to_no_other():
    meeting = seated(4)
    game, member = games(meeting)[1], seats(meeting)[1][0][0]
    play_rounds(game, 1)
    substitute(meeting, LATE, credited=False)
    play_rounds(game, 2)
    with pytest.raises(Refused, match="already has a place"):
        substitute(meeting, member, credited=True, spot="1-1-0")
    substitute(meeting, member, credited=False)
    play_rounds(game)
    assert seats(meeting)[1][0][0] == member
    assert Counter(line.games for line in leaderboard(current_season()).standings) == {1: 4}


@pytest.mark.parametrize("credited", [True, False])
def test_the_latest_substitute_has_the_seat_even_after_a_round_is_taken_back(credited):
    meeting = seated(4)
    play_rounds(game := games(meeting)[1], 2)
    substitute(meeting, LATE, credited=True)
    undo_save(game, get_game(game).last_save.version_id)
    substitute(meeting, LATER, credited=credited)
    sitter = get_room(meeting).tables[0].sitters[0]
    assert (sitter.name, sitter.credited) == (LATER, LATER if credited else LATE)


def test_nobody_plays_at_two_tables_at_once():
    meeting = seated(8)
    elsewhere = seats(meeting)[2][0][0]
    with pytest.raises(Refused, match="is playing at table 2"):
        substitute(meeting, elsewhere, credited=False)
    with pytest.raises(Refused, match="already has a seat"):
        latecomer_offers(meeting, ids()[elsewhere])


def test_a_merged_record_s_tick_and_seat_belong_to_the_player_who_remains():
    meeting = seated(4)
    merge_players(ids()[MEMBERS[0]], ids()[LATE])
    assert everyone(meeting) == [*MEMBERS[1:4], LATE]
    tick(meeting, {ids()[LATE]: False})
    assert len(get_room(meeting).present) == 3


def test_time_makes_each_table_s_own_round_the_last_and_can_be_taken_back():
    meeting = seated(12)
    game = games(meeting)
    play_rounds(game[1], 2)
    play_rounds(game[3], 1)
    end_game_early(game[3])
    call_time(meeting)
    call_time(meeting)
    assert [get_game(game[n]).stop_after for n in (1, 2, 3)] == [3, 1, 1]
    save(game[1], 3, totals(100, 200))
    assert (get_game(game[1]).score.ended_early, get_game(game[1]).score.totals) == (True, (1100, 800))
    take_back_time(meeting)
    assert [get_game(game[n]).next_round for n in (1, 2, 3)] == [4, 1, None]
    assert not get_room(meeting).time_called


def test_a_second_game_leaves_the_first_as_it_was_and_can_be_undone():
    meeting = seated(8)
    first = games(meeting)
    for game in first.values():
        play_rounds(game)
    for _ in range(2):
        seat_meeting(meeting, 2, TOPEKA)
    room = get_room(meeting)
    assert (room.sitting, len(room.tables)) == (2, 2)
    assert {game.id for game in room.other_games} == set(first.values())
    undo(meeting)
    assert (games(meeting), len(get_room(meeting).present)) == (first, 8)


def test_a_slow_table_keeps_its_people_and_number_and_can_still_be_changed_and_stopped():
    meeting = seated(12)
    first, slow = games(meeting), seats(meeting)[1]
    play_rounds(first[1], 2)
    with pytest.raises(Refused, match="still playing"):
        seat_meeting(meeting, 2, TOPEKA)
    play_rounds(first[2])
    play_rounds(first[3])
    seat_meeting(meeting, 2, TOPEKA)
    room = get_room(meeting)
    assert [table.title for table in room.tables] == ["Table 1, game 1", "Table 2, game 2", "Table 3, game 2"]
    assert (seats(meeting)[1], everyone(meeting)) == (slow, MEMBERS[:12])
    substitute(meeting, LATE, credited=False, spot=room.tables[0].sitters[0].spot)
    assert seats(meeting)[1][0][0] == LATE
    undo(meeting)
    call_time(meeting)
    assert [table.game.stop_after for table in get_room(meeting).tables] == [3, 1, 1]
    play_rounds(first[1], 3)
    seating.seat_new_table(meeting, stamp(meeting), [ids()[name] for side in slow for name in side])
    assert [table.title for table in get_room(meeting).tables] == ["Table 1", "Table 2", "Table 3"]


def test_a_game_seated_ahead_on_paper_uses_the_same_tables_and_waits_out_a_call_of_time():
    meeting = seated(4)
    first = games(meeting)[1]
    seat_meeting(meeting, 2, TOPEKA)
    play_rounds(first, 1)
    call_time(meeting)
    tables = [(table.title, table.game.stop_after) for table in get_room(meeting).tables]
    assert tables == [("Table 1, game 1", 2), ("Table 1, game 2", None)]


def test_a_swapped_substitute_leaves_the_absent_player_s_credit_at_her_table():
    meeting = seated(8)
    absent, other = (seats(meeting)[table][0][0] for table in (1, 2))
    play_rounds(games(meeting)[1], 1)
    substitute(meeting, LATE, credited=False)
    assert f"{other}'s game counts for {absent}" in swap_seats(meeting, stamp(meeting), ["1-0-0", "2-0-0"])
    sitters = [table.sitters[0] for table in get_room(meeting).tables]
    assert [(sitter.name, sitter.credited) for sitter in sitters] == [(other, absent), (LATE, LATE)]


def test_a_game_comes_out_of_the_bin_to_a_free_table_unless_its_people_have_another():
    meeting = seated(8)
    game, one = games(meeting)[1], seats(meeting)[1][0][0]
    bin_game(game)
    seating.seat_new_table(meeting, stamp(meeting), [ids()[one], ids()[LATE]])
    with pytest.raises(Refused, match=f"{one} is playing at table 1"):
        bin_game(game, binned=False)
    substitute(meeting, LATER, credited=True, spot="1-0-0" if seats(meeting)[1][0] == [one] else "1-1-0")
    bin_game(game, binned=False)
    assert games(meeting)[3] == game


def test_a_closed_meeting_s_seats_do_not_change():
    close_meeting(meeting := seated(4))
    assert open_meeting() is None
    for change in (
        lambda: tick(meeting, {}),
        lambda: seat_meeting(meeting, 2, TOPEKA),
        lambda: swap_seats(meeting, stamp(meeting), ["1-0-0", "1-1-0"]),
        lambda: substitute(meeting, LATE, credited=True),
        lambda: call_time(meeting),
    ):
        with pytest.raises(Refused, match="meeting is closed"):
            change()
    close_meeting(meeting, closed=False)
    assert open_meeting().id == meeting


def test_beginning_a_meeting_twice_is_one_meeting_and_closes_the_last():
    last = begin_meeting(datetime.date.today() - datetime.timedelta(days=14))
    assert begin_meeting() == begin_meeting() == open_meeting().id
    assert get_room(last).meeting.closed


def partners(meeting_id):
    return {frozenset(side) for sides in seats(meeting_id).values() for side in sides}


def test_a_season_of_teams_keeps_the_partners_of_its_first_meeting():
    save_season(None, "Pairs", Ranking(as_teams=True), current=True)
    first = seated(8, date=datetime.date(2024, 1, 9))
    assert "Swap people into their teams" in get_room(first).warnings[0]
    for game in games(first).values():
        play_rounds(game)
    second = seated(8, date=datetime.date(2024, 1, 23))
    assert (partners(second), get_room(second).warnings) == (partners(first), ())


def test_someone_whose_game_went_to_a_substitute_still_attended():
    meeting = seated(4)
    play_rounds(game := games(meeting)[1], 1)
    replaced = get_game(game).record.sides[0][0]
    play(*[totals(500, 300)] * 4, sides=[[replaced], ["Someone else"]], date=datetime.date(2024, 1, 9))
    substitute(meeting, LATE, credited=True)
    play_rounds(game)
    honor = honor_won(current_season(), "attendance")
    assert (honor.figure, [winner.name for winner in honor.winners]) == (2, [replaced])
