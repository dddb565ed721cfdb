"""Starting, ending and binning a game, and putting right its players, totals, date or season."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from scorekeeper.club.play.one_place import InTwoPlaces, meeting_games, one_place_each
from scorekeeper.club.records.changes import Logged, Undoable, as_logged, record_change, standing
from scorekeeper.club.records.clock import club_today, require_not_future
from scorekeeper.club.records.duplicates import require_not_counted
from scorekeeper.club.records.game_state import NO_MEETING, Place, Places, counting_for, credited_in
from scorekeeper.club.records.games import (
    add_game,
    apply_state,
    change_game,
    credited_players,
    game_to_change,
    load_game,
    new_state,
    places_of,
    record_of,
    require_different,
    state_of,
)
from scorekeeper.club.records.lookup import fetch, fingerprint
from scorekeeper.club.records.roster import Roster, mark_present
from scorekeeper.club.records.rule_sets import as_they_stand, digest_of, rules_of
from scorekeeper.club.records.seasons import current_season, require_open
from scorekeeper.game import limits
from scorekeeper.game.names import against, name_key
from scorekeeper.game.record import GameRecord, LineUp, read_partners, read_sides
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import whole_number
from scorekeeper.game.words import listed
from scorekeeper.reports.figures import day
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Game, Meeting, Player, Season


def start_game(
    sides: Sequence[Sequence[str]],
    rules: Rules,
    *,
    season_id: str | None = None,
    date: datetime.date | None = None,
    game_id: str | None = None,
    partners: list[LineUp] | None = None,
) -> str:
    """Start a game, today and in the current season unless told. Sent twice with one `game_id`, it starts one."""
    seated = read_sides(sides)
    partners = read_partners(partners, list(map(len, seated)))
    with writing() as session:
        while game_id and session.get(Game, game_id):
            earlier = record_of(session, load_game(session, game_id))
            if (_keys(earlier.sides), earlier.rules, earlier.partners) == (_keys(seated), rules, partners):
                return game_id
            # The form was used again after Back, and that can be sent twice too.
            game_id = fingerprint(f"after {game_id}")
        record = GameRecord(rules, seated, date=date or club_today(), partners=partners)
        state = new_state(session, record, season_id or current_season().id, Roster(session))
        return add_game(session, state, "Started the game", game_id).id


def _keys(sides: Sequence[Sequence[str]]) -> list[list[str]]:
    return [[name_key(name) for name in side] for side in sides]


def play_next(game_id: str, number: int, chosen: str) -> None:
    """Bring a later round's partners forward to the round in play. `chosen` is their line-up, as text."""
    with writing() as session:
        game = game_to_change(session, game_id)
        record, partners = record_of(session, game), list(game.partners or ())
        to_come = list(map(str, partners[number - 1 :]))
        if number != len(record.rounds) + 1 or chosen not in to_come:
            raise Refused("The game has moved on since that page was opened, so the order was not changed.")
        if later := to_come.index(chosen):
            partners.insert(number - 1, partners.pop(number - 1 + later))
            summary = f"Made {record.rules.round_name(number)} {against(record.sides_in(number + later))}"
            change_game(session, game, "game", summary, partners=partners)


def end_game_early(game_id: str) -> None:
    """The rounds saved so far decide the game. One with no score never counts, so it goes to the bin."""
    with writing() as session:
        game = game_to_change(session, game_id)
        if game.finished:
            return
        if game.rounds_counted:
            stop_game_after(game_id, game.rounds_counted)
        else:
            bin_game(game_id)


def stop_game_after(game_id: str, number: int | None) -> None:
    """Make a round the game's last or, with None, let the game run to the end that its rules give it."""
    with writing() as session:
        game = game_to_change(session, game_id)
        name = rules_of(session, game.rule_version_id).round_name
        if number is not None and number < game.rounds_counted:
            raise Refused(
                f"{name(game.rounds_counted).capitalize()} is saved already, so {name(number)} can't be the last."
            )
        if game.stop_after != number:
            summary = f"Made {name(number)} the last" if number else "Let the game go on"
            change_game(session, game, "game", summary, stop_after=number)


def bin_game(game_id: str, *, binned: bool = True) -> None:
    """A game in the bin counts for nothing, and can be taken out again."""
    with writing() as session:
        game = load_game(session, game_id)
        require_open(game.season)
        if game.binned != binned:
            if not binned:
                # A game that was here before this one went into the bin has stood beside it already.
                since = session.scalar(select(Change.at).filter_by(id=game.revision)) or game.created_at
                news = exists().where(
                    Change.at >= since, (Change.id == Game.revision) | (Change.kind == "join")
                )
                require_not_counted(session, Game.id == game_id, news)
            summary = "Put the game in the bin" if binned else "Took the game out of the bin"
            with one_place_each(session, None if binned else game.meeting_id):
                change_game(session, game, "game", summary, {"binned": not binned}, binned=binned)


def correct_totals(game_id: str, totals: Sequence[int], *, by: str = "", why: str = "") -> None:
    """Correct a game of which only the result is known. The log keeps the totals that it had."""
    with writing() as session:
        game = game_to_change(session, game_id)
        before = record_of(session, game).totals
        if before is None or len(totals) != len(before):
            raise Refused(
                "Only a game kept as totals alone is corrected this way, with one total for each side."
            )
        if tuple(totals) != before:
            checked = tuple(whole_number(total, limits.GAME_POINTS) for total in totals)
            old, new = (listed(f"{total:,}" for total in figures) for figures in (before, totals))
            summary = f"Corrected the totals from {old} to {new}"
            change = record_change(session, "correction", summary, game=game, by=by, why=why)
            apply_state(session, game, replace(state_of(game), totals=checked), change)


def start_rematch(game_id: str, *, swap_partners: bool = False) -> str:
    """The same people under those rules as they stand. While it has no score, asking again finds it."""
    with writing() as session:
        game = load_game(session, game_id)
        record, rules = record_of(session, game), as_they_stand(session, game.rule_version_id)
        sides = _next_partners(record.sides) if swap_partners else record.sides
        rematch_id = fingerprint(f"{game_id}:{swap_partners}:{club_today()}:{digest_of(rules)}")
        earlier = session.get(Game, rematch_id)
        used = earlier is not None and (earlier.binned or earlier.rounds_counted > 0)
        return start_game(sides, rules, game_id=None if used else rematch_id, partners=record.partners)


def _next_partners(sides: Sequence[Sequence[str]]) -> list[list[str]]:
    """One player stays and the rest move on a seat, so that four people meet each partner in three games."""
    first, *others = (name for side in sides for name in side)
    moved = iter([first, *others[1:], *others[:1]])
    return [[next(moved) for _ in side] for side in sides]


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
            summary = f"Moved the game back to {season.name} ({day(self.date)})"
            change_game(session, game, "game", summary, **was)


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
        was = Move.model_validate(game, from_attributes=True).model_dump(mode="json")
        change_game(session, game, Move.kind, summary, was, season_id=season.id, date=date, **NO_MEETING)


def last_move(game_id: str) -> Logged | None:
    """The one that can be undone."""
    return next(iter(standing(Move, Change.game_id == game_id, most=1)), None)
