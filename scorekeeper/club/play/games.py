"""Starting, ending and binning a game."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import exists, select

from scorekeeper.club.play.one_place import one_place_each
from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.clock import club_today
from scorekeeper.club.records.duplicates import require_not_counted
from scorekeeper.club.records.games import (
    add_game,
    apply_state,
    change_game,
    game_to_change,
    load_game,
    new_state,
    record_of,
    state_of,
)
from scorekeeper.club.records.lookup import fingerprint
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.records.rule_sets import as_they_stand, digest_of, rules_of
from scorekeeper.club.records.seasons import current_season, require_open
from scorekeeper.game import limits
from scorekeeper.game.names import against, name_key
from scorekeeper.game.partners import LineUp, read_partners
from scorekeeper.game.record import GameRecord, read_sides
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import whole_number
from scorekeeper.game.words import listed
from scorekeeper.store.database import writing
from scorekeeper.store.models import Change, Game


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
                change_game(session, game, "game", summary, binned=binned).undo = {"binned": not binned}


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
