"""Compares a game that both copies hold. Their histories, never their clocks, tell who changed what."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.club.transfer.merging.matching import JOIN, Matching
from scorekeeper.club.transfer.merging.whole_club import WholeClub
from scorekeeper.store.rows import Row

Place = tuple[int, int, str, bool]
"""A seat's position, first round, player, and whether they are credited."""


@dataclass(frozen=True)
class Terms:
    """What decides how a game's rounds count."""

    rule_version_id: str
    stop_after: int | None
    binned: bool
    given_totals: tuple[int | None, ...]


@dataclass(frozen=True)
class State:
    """A game as it stands in one copy, with this club's ids."""

    terms: Terms
    season_id: str
    date: datetime.date | None
    seats: tuple[tuple[Place, ...], ...]
    rounds: dict[int, list[Any]]


def our_state(match: Matching, game_id: str) -> State:
    return _state(match.ours, game_id, lambda own_id: own_id)


def _their_state(match: Matching, game_id: str) -> State:
    state = _state(match.theirs, game_id, match.ids.__getitem__)
    # A game follows a move only to an open season that both copies have always shared.
    season = match.ours.seasons.get(state.season_id)
    return (
        state
        if season and not season["closed"]
        else replace(state, season_id=match.ours.games[game_id]["season_id"])
    )


def _state(club: WholeClub, game_id: str, our_id: Callable[[str], str]) -> State:
    game, sides = club.games[game_id], club.sides[game_id]
    rules = our_id(game["rule_version_id"])
    return State(
        Terms(rules, game["stop_after"], game["binned"], tuple(side["given_total"] for side in sides)),
        game["season_id"],
        game["date"],
        tuple(
            tuple(
                (
                    seat["position"],
                    seat["from_round"],
                    our_id(seat["player_id"]),
                    seat["credited"],
                )
                for seat in club.seats[side["id"]]
            )
            for side in sides
        ),
        {
            number: version["tallies"]
            for number, version in club.latest(game_id).items()
            if version["tallies"]
        },
    )


def outcomes(match: Matching, game_id: str) -> tuple[State, State]:
    """The game if this club's word holds where the two disagree, and if theirs does. Equal if they don't."""
    ours, theirs = our_state(match, game_id), _their_state(match, game_id)
    if ours == theirs:
        return ours, ours
    we_did = _done_only_in(match.ours, match.theirs, game_id)
    they_did = _done_only_in(match.theirs, match.ours, game_id)
    if bool(we_did) != bool(they_did):
        return (ours, ours) if we_did else (theirs, theirs)
    if ours.terms != theirs.terms:
        return ours, theirs
    we_arranged, they_arranged = _more_than_saves(we_did), _more_than_saves(they_did)
    if replace(ours, rounds=theirs.rounds) == theirs or (we_arranged and not they_arranged):
        frame = ours
    elif they_arranged and not we_arranged:
        frame = theirs
    else:
        return ours, theirs
    merged = _merged_rounds(match, game_id)
    if any(list(rounds) != list(range(1, len(rounds) + 1)) for rounds in merged):
        return ours, theirs
    return replace(frame, rounds=merged[0]), replace(frame, rounds=merged[1])


def history_of(club: WholeClub, game_id: str) -> list[Row]:
    """A change to many games at once names none of them, but leaves its id as each one's revision."""
    game = club.games[game_id]
    ids = {game["revision"], game["import_id"], *(version["change_id"] for version in club.versions[game_id])}
    ids |= {change["id"] for change in club.game_changes[game_id]}
    return [club.changes[change_id] for change_id in sorted(ids & club.changes.keys())]


def _done_only_in(club: WholeClub, other: WholeClub, game_id: str) -> list[Row]:
    theirs = {change["id"] for change in history_of(other, game_id)}
    return [
        change
        for change in history_of(club, game_id)
        if change["kind"] != JOIN and change["id"] not in (theirs if change["game_id"] else other.changes)
    ]


def _more_than_saves(changes: list[Row]) -> bool:
    return any(change["kind"] not in ("round", "correction") for change in changes)


def _merged_rounds(match: Matching, game_id: str) -> tuple[dict[int, list[Any]], dict[int, list[Any]]]:
    ours, theirs = match.ours.latest(game_id), match.theirs.latest(game_id)
    we_know = {version["id"] for version in match.ours.versions[game_id]}
    they_know = {version["id"] for version in match.theirs.versions[game_id]}
    merged: tuple[dict[int, list[Any]], dict[int, list[Any]]] = {}, {}
    for number in sorted(ours.keys() | theirs.keys()):
        here, there = ours.get(number), theirs.get(number)
        ours_is_news = here is not None and here["id"] not in they_know
        theirs_is_news = there is not None and there["id"] not in we_know
        if ours_is_news != theirs_is_news:
            here = there = here if ours_is_news else there
        for rounds, version in zip(merged, (here, there), strict=True):
            if version and version["tallies"]:
                rounds[number] = version["tallies"]
    return merged
