"""A seeded model of a meeting: whatever is done in whatever order, the room stays right."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import select

from scorekeeper.club.access.pairing import Role, lasting_link, link_grants
from scorekeeper.club.meeting import seating
from scorekeeper.club.meeting.by_hand import give_credit, put_in_substitute, swap_seats
from scorekeeper.club.meeting.meetings import tick_only
from scorekeeper.club.meeting.room import get_room
from scorekeeper.club.meeting.time_up import call_time, take_back_time
from scorekeeper.club.play.games import bin_game, correct_players, end_game_early
from scorekeeper.club.records.changes import undo
from scorekeeper.club.records.games import WHOLE_GAME
from scorekeeper.game.refusal import Refused
from scorekeeper.league.seating import seats
from scorekeeper.store import models
from scorekeeper.store.database import reading
from scorekeeper.store.models import Game
from tests.meeting import MEMBERS, ids, seated
from tests.table import TOPEKA, save, totals

STEPS = 60
PEOPLE = MEMBERS[:14]


class Afternoon:
    """Does what a scorekeeper might. What it knows of the games it reads from their rows, not from the room."""

    def __init__(self, rng):
        self.rng, self.id, self.people = rng, seated(8, members=PEOPLE), sorted(ids().items())
        self.cards, self.binned = {}, []
        self.look()

    def look(self):
        self.room = get_room(self.id)
        with reading() as session:
            games = session.scalars(select(Game).where(~Game.binned).options(*WHOLE_GAME)).unique().all()
            self.in_play = {game.id: game.stop_after for game in games if not game.finished}
            self.scored = {g.id: g.table_number for g in games if g.rounds_counted and not g.finished}
            seats = [(game, seat) for game in games for side in game.sides for seat in side.seats]
            self.credits = [(game.sitting, game.id, seat.player_id) for game, seat in seats if seat.credited]
            self.places = Counter((game.sitting, game.table_number) for game in games)

    def pick(self, things):
        if not (things := list(things)):
            raise Refused("There is none.")
        return self.rng.choice(things)

    def sitter(self, wanted=lambda sitter: True):
        return self.pick(filter(wanted, (sitter for table in self.room.tables for sitter in table.sitters)))

    def absent(self):
        return [player_id for _, player_id in self.people if player_id not in self.room.playing]

    def latecomer(self):
        player_id = self.pick(self.absent())
        offer = self.pick(seating.latecomer_offers(self.id, player_id))
        seating.take_offer(self.id, self.room.stamp, player_id, offer.key)

    def new_table(self):
        seating.seat_new_table(self.id, self.room.stamp, [self.pick(self.absent()) for _ in range(3)])

    def leaver(self):
        seating.leave_before_play(self.id, self.room.stamp, self.sitter().player_id)

    def substitute(self):
        spot, own = self.sitter().spot, self.rng.random() < 0.3
        put_in_substitute(self.id, self.room.stamp, spot, self.pick(self.absent()), credit_substitute=own)

    def credit(self):
        sitter = self.sitter(lambda sitter: sitter.others)
        give_credit(self.id, self.room.stamp, sitter.spot, self.pick(sitter.others))

    def swap(self):
        two = self.sitter(lambda sitter: sitter.others or self.rng.random() < 0.3), self.sitter()
        bystanders = {each for each in self.credits if each[2] not in (one.player_id for one in two)}
        swap_seats(self.id, self.room.stamp, [one.spot for one in two])
        self.look()
        assert bystanders <= set(self.credits), "A swap moved someone else's credit"

    def rename(self):
        game = self.pick(self.room.in_play).game
        (_, *partners), *others = game.record.sides
        correct_players(game.id, [[self.pick(self.people)[0], *partners], *others])

    def next_game(self):
        number, taken = self.room.sitting + 1, set(self.scored.values())
        busy = {player_id for _, game_id, player_id in self.credits if game_id in self.scored}
        tick_only(self.id, [player_id for _, player_id in self.people if self.rng.random() < 0.8])
        seating.seat_meeting(self.id, number, TOPEKA)
        self.look()
        assert not taken & {table for sitting, table in self.places if sitting == number}, "A second table"
        assert not busy & {one for sitting, _, one in self.credits if sitting == number}, "Two games at once"

    def undo(self):
        undo(self.pick(filter(None, [self.room.undoable]))[0])

    def play(self):
        game = self.pick(self.room.in_play).game
        save(game.id, game.next_round, totals(*[100] * len(game.record.sides)))

    def end(self):
        end_game_early(game_id := self.pick(self.room.in_play).game.id)
        self.binned.append(game_id)

    def take_out_of_the_bin(self):
        bin_game(self.pick(self.binned), binned=False)

    def time(self):
        call_time(self.id)
        self.look()
        assert all(self.in_play[game_id] for game_id in self.scored), "Time missed a table"
        take_back_time(self.id)

    def check(self):
        self.look()
        credited = Counter((sitting, player_id) for sitting, _, player_id in self.credits)
        assert max(credited.values(), default=1) == 1, "Credited twice in one sitting"
        assert max(self.places.values(), default=1) == 1, "One table has two games in one sitting"
        assert {table.game.id for table in self.room.in_play} == set(self.in_play), "Lost sight of a table"
        for game_id in self.in_play:
            self.cards[game_id] = self.cards.get(game_id) or lasting_link(Role.TABLE, game_id)
            assert link_grants(self.cards[game_id]) == (Role.TABLE, game_id), "A card opens another game"


ACTIONS = [
    *("latecomer", "substitute", "play", "swap", "end") * 2,
    *("new_table", "leaver", "credit", "rename", "next_game", "undo", "take_out_of_the_bin", "time"),
]


@pytest.mark.parametrize("seed", range(4))
def test_nobody_is_credited_twice_and_no_table_in_play_is_lost(club, monkeypatch, seed):
    # Ids seed the seating, and how good a seating is does not matter here.
    made_up = Random(seed)
    monkeypatch.setattr(models.secrets, "token_hex", lambda size: made_up.randbytes(size).hex())
    monkeypatch.setattr(seats, "improve", lambda layout, *_, **__: layout)
    afternoon = Afternoon(rng := Random(seed))
    for _ in range(STEPS):
        with suppress(Refused):
            getattr(afternoon, rng.choice(ACTIONS) if afternoon.in_play else "next_game")()
        afternoon.check()
