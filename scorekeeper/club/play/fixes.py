"""Puts right who played in a game, or its date and season. The scores stay with the sides."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from scorekeeper.club.play.one_place import InTwoPlaces, meeting_games, one_place_each
from scorekeeper.club.records.changes import Logged, Undoable, as_logged, log_undoable, standing
from scorekeeper.club.records.clock import require_not_future
from scorekeeper.club.records.game_state import NO_MEETING, Place, Places, counting_for, credited_in
from scorekeeper.club.records.games import (
    apply_state,
    change_game,
    credited_players,
    game_to_change,
    places_of,
    record_of,
    require_different,
    state_of,
)
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import Roster, mark_present
from scorekeeper.club.records.seasons import require_open
from scorekeeper.game.names import against
from scorekeeper.game.record import read_sides
from scorekeeper.game.refusal import Refused, within
from scorekeeper.reports.figures import day
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Game, Meeting, Player, Season


def correct_players(game_id: str, sides: Sequence[Sequence[str]], seen: str | None = None) -> list[str]:
    """`sides` names whom each seat counts for, and `seen` is the line-up that they were typed over.

    Returns a warning for each new name that another table of the same sitting also counts for.
    A refusal's path is the side and the seat, or "seen", if it has one.
    """
    with writing() as session:
        game, roster = game_to_change(session, game_id), Roster(session)
        record = record_of(session, game)
        if tuple(map(len, sides)) != record.side_sizes:
            raise Refused("Give a name for every seat. The sides stay the size that they were.")
        names = read_sides(sides)
        players = [[roster.find_or_add(name) for name in side] for side in names]
        require_different(names, players)
        after = tuple(tuple(player.name for player in side) for side in players)
        if after == record.sides:
            return []
        old, new = against(record.sides), against(after)
        if seen not in (None, old):
            message = f"Meanwhile the players became {old}, so check the names below and save again."
            raise Refused(message, ("seen",))
        at_meeting = meeting_games(session, game.meeting_id) if game.meeting_id else ()
        others = [other for other in at_meeting if other is not game]
        before = _seated(roster, game)
        kind, summary = "players" if game.finished else "game", f"Changed the players from {old} to {new}"
        try:
            # A finished game may share a player, or two names that changed places could never be put right.
            with one_place_each(session, None if game.finished else game.meeting_id):
                change_game(session, game, kind, summary, places=_places(roster, places_of(game), players))
        except InTwoPlaces as clash:
            seats = {
                player.id: (n, seat) for n, side in enumerate(players) for seat, player in enumerate(side)
            }
            raise Refused(f"{clash.message} Swap the two instead.", seats.get(clash.player_id, ())) from None
        if game.meeting_id:
            still_here = {player for other in others for player in _seated(roster, other)}
            came = dict.fromkeys(before - still_here, False) | dict.fromkeys(_seated(roster, game), True)
            mark_present(session, game.meeting_id, came)
        named = [player for side in players for player in side if player.id not in before]
        return [
            f"{player.name} is also in the game at table {other.table_number}, and both count. "
            "If that is wrong, change the players there too."
            for other in others
            if other.sitting == game.sitting
            for player in named
            if any(player in credited_players(session, side) for side in other.sides)
        ]


def _seated(roster: Roster, game: Game) -> set[str]:
    return {roster.by_id(seat.player_id).id for side in game.sides for seat in side.seats}


def _places(roster: Roster, places: Places, players: Sequence[Sequence[Player]]) -> Places:
    uncredited = {
        roster.by_id(t.player_id) for side in places for place in side for t in place if not t.credited
    }

    def counting(place: Place, player: Player, path: tuple[int, int]) -> Place:
        shared = {roster.by_id(turn.player_id): turn.player_id for turn in place}
        if player is roster.by_id(credited_in(place)):
            return place
        if player in uncredited and player not in shared:
            raise Refused(f"{player.name} shared a seat in this game, and can take no other.", path)
        return counting_for(place, shared.get(player, player.id))

    return tuple(
        tuple(counting(place, players[side][seat], (side, seat)) for seat, place in enumerate(its))
        for side, its in enumerate(places)
    )


class Move(Undoable):
    """Where the game was."""

    kind = "move"
    season_id: str
    date: datetime.date | None
    meeting_id: str | None
    table_number: int | None
    sitting: int | None

    def undo(self, session: Session, change: Change) -> None:
        """The game goes back to its table too, if its meeting is still there."""
        game, season = game_to_change(session, change.game_id or ""), fetch(session, Season, self.season_id)
        if last_move(game.id) != as_logged(change):
            raise Refused("The game has been moved again since, so nothing was undone. Undo that first.")
        require_open(season)
        was = dict(self) | ({} if self.meeting_id and session.get(Meeting, self.meeting_id) else NO_MEETING)
        with one_place_each(session, was["meeting_id"]):
            change_game(
                session, game, "game", f"Moved the game back to {season.name} ({day(self.date)})", **was
            )


def move_game(game_id: str, season_id: str, date: datetime.date | None) -> None:
    """A meeting has one date in one season, so a game that moves leaves its meeting."""
    with writing() as session:
        game, season = game_to_change(session, game_id), fetch(session, Season, season_id)
        with within("", "season"):
            require_open(season)
        if (game.season_id, game.date) == (season.id, date):
            return
        if date and date != game.date and any(side.total is not None for side in game.sides):
            require_not_future(date)
        summary = f"Moved the game from {game.season.name} ({day(game.date)}) to {season.name} ({day(date)})"
        change = log_undoable(session, summary, Move.model_validate(game, from_attributes=True), game)
        apply_state(
            session, game, replace(state_of(game), season_id=season.id, date=date, **NO_MEETING), change
        )


def last_move(game_id: str) -> Logged | None:
    """The one that can be undone."""
    return next(iter(standing(Move, Change.game_id == game_id, most=1)), None)
