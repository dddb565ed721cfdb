"""Turns a game's rows into a `GameState` and back, and keeps its cached totals true."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, zip_longest
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, selectinload

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.game_state import COLUMNS, GameState, Place, Places, Turn
from scorekeeper.club.records.lookup import fetch
from scorekeeper.club.records.roster import Roster
from scorekeeper.club.records.rule_sets import rules_of, version_of
from scorekeeper.club.records.seasons import require_open
from scorekeeper.game.record import GameRecord, Round, line_up
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.game.tally import Tally
from scorekeeper.league.results import WIN
from scorekeeper.store.database import on_sqlite
from scorekeeper.store.models import Change, Game, Player, RoundVersion, Season, Seat, Side, new_id, now
from scorekeeper.store.rows import Row, Rows, add_rows
from scorekeeper.store.stamps import stamp

_GAMES_AT_A_TIME = 500
_PAGES_IN_MEMORY = 25_000
WHOLE_GAME = (
    joinedload(Game.season),
    joinedload(Game.sides).joinedload(Side.seats).joinedload(Seat.player),
    selectinload(Game.versions),
)
"""Query options that load any number of games in a fixed number of queries."""


def load_game(session: Session, game_id: str) -> Game:
    return fetch(session, Game, game_id, *WHOLE_GAME)


def game_to_change(session: Session, game_id: str) -> Game:
    game = load_game(session, game_id)
    require_changeable(game)
    return game


def require_changeable(game: Game) -> None:
    require_open(game.season)
    if game.binned:
        raise Refused("This game is in the bin. Take it out to change it.")


def latest_versions(game: Game) -> dict[int, RoundVersion]:
    """By round number. One whose tallies are None was taken back."""
    return {version.number: version for version in game.versions}


def tallies_of(version: RoundVersion) -> Round | None:
    return None if version.tallies is None else tuple(map(Tally.from_data, version.tallies))


class LastSave(NamedTuple):
    """`did` is "saved", "changed" or "took back". `before` is what undoing it brings back."""

    version_id: str
    number: int
    did: str
    before: Round | None


def last_save(game: Game) -> LastSave | None:
    """The save that Undo would reverse. One that came with an import goes only with the whole import."""
    if not game.versions or (last := game.versions[-1]).change_id == game.import_id:
        return None
    # A merge can leave equal saves in a row, which count as one, or an earlier round's save on top of later ones.
    earlier = (tallies_of(one) for one in reversed(game.versions) if one.number == last.number)
    before = next((tallies for tallies in earlier if tallies != tallies_of(last)), None)
    later = (one for one in latest_versions(game).values() if one.number > last.number and one.tallies)
    if not before and (not last.tallies or any(later)):
        return None
    did = "took back" if last.tallies is None else "changed" if before else "saved"
    return LastSave(last.id, last.number, did, before)


def as_stored(tallies: Round | None) -> list[Any] | None:
    return None if tallies is None else [tally.as_data() for tally in tallies]


def credited_players(session: Session, side: Side) -> list[Player]:
    players = [seat.player for seat in side.seats if seat.credited]
    return [_merged_into(session, p.merged_into_id) if p.merged_into_id else p for p in players]


def _merged_into(session: Session, player_id: str) -> Player:
    if session.identity_key(Player, player_id) not in session.identity_map:
        # One query serves a whole list of games, as long as something holds on to its rows.
        kept = select(Player).where(Player.id.in_(select(Player.merged_into_id)))
        session.info["merged into"] = session.scalars(kept).all()
    return session.get_one(Player, player_id)


def _names(session: Session, game: Game, side: Side) -> tuple[str, ...]:
    """A closed season keeps the names that it was closed with."""
    if final := game.season.final:
        seats = (seat for seat in side.seats if seat.credited)
        return tuple(
            final["names"].get(final["merged"].get(s.player_id, s.player_id), s.player.name) for s in seats
        )
    return tuple(player.name for player in credited_players(session, side))


def places_of(game: Game) -> Places:
    sides = []
    for side in game.sides:
        turns: dict[int, list[Turn]] = {}
        for seat in sorted(side.seats, key=lambda seat: (seat.position, seat.from_round, not seat.credited)):
            turns.setdefault(seat.position, []).append(Turn(seat.player_id, seat.from_round, seat.credited))
        sides.append(tuple(map(tuple, turns.values())))
    return tuple(sides)


def state_of(game: Game) -> GameState:
    """The one reader of a stored game."""
    latest = latest_versions(game)
    return GameState(
        places=places_of(game),
        rounds=tuple(tallies for number in sorted(latest) if (tallies := tallies_of(latest[number]))),
        totals=tuple(side.given_total for side in game.sides if side.given_total is not None) or None,
        **{name: getattr(game, name) for name in COLUMNS},
    )


def record_of(session: Session, game: Game) -> GameRecord:
    names = (_names(session, game, side) for side in game.sides)
    return state_of(game).record(rules_of(session, game.rule_version_id), names, game.id)


def _cached(score: GameScore, rounds_counted: int) -> tuple[Row, list[Row]]:
    """What a game's row and its sides' rows keep of its score."""
    game = {"finished": score.finished, "ended_early": score.ended_early, "rounds_counted": rounds_counted}
    totals = score.totals if score.has_score else [None] * len(score.totals)
    share = WIN // len(score.winners) if score.winners else None
    sides = []
    for side, total in enumerate(totals):
        # Someone who sat out the only round still has one to divide by.
        sat_out = min(score.sat_out.count(side), max(0, rounds_counted - 1))
        sides.append(
            {"total": total, "win": share and share * (side in score.winners), "sat_out": sat_out or None}
        )
    return game, sides


def recount_game(session: Session, game: Game) -> bool:
    """Work the cached totals out again, and say whether that changed them."""
    state = state_of(game)
    score = score_game(state.record(rules_of(session, game.rule_version_id), state.credited))
    own, sides = _cached(score, len(score.rounds))
    changed = False
    for row, values in zip((game, *game.sides), (own, *sides), strict=True):
        for name, value in values.items():
            changed |= getattr(row, name) != value
            setattr(row, name, value)
    return changed


def apply_state(session: Session, game: Game, state: GameState, change: Change, save_id: str = "") -> bool:
    """The one writer of a stored game. Says whether its result moved. A round that differs gains a version."""
    before, latest = state_of(game), latest_versions(game)
    if state.partners != before.partners:
        _require_sides_for_tallies(game, state)
    if before.places:
        changed = (name for name in ("places", "totals") if getattr(state, name) != getattr(before, name))
        stamp(session, (("games", game.id, name) for name in changed))
    for name, value in state.columns.items():
        setattr(game, name, value)
    if state.season_id != before.season_id:
        game.season = session.get_one(Season, state.season_id)
    if state.places != before.places:
        _seat(session, game, state.places)
    for side, total in zip_longest(game.sides, state.totals or ()):
        side.given_total = total
    for number, (old, new) in enumerate(zip_longest(map(latest.get, sorted(latest)), state.rounds), 1):
        if new != (old and tallies_of(old)):
            version = 1 + sum(earlier.number == number for earlier in game.versions)
            saved = RoundVersion(id=new_id(), number=number, version=version, serial=1 + len(game.versions))
            saved.save_id, saved.tallies, saved.change = save_id or new_id(), as_stored(new), change
            game.versions.append(saved)
    return recount_game(session, game)


def _require_sides_for_tallies(game: Game, state: GameState) -> None:
    """Any version of a round can be brought back, so each must still have a side for every tally."""
    sides = partial(line_up, state.partners, len(state.places))
    if any(saved.tallies and len(saved.tallies) != len(sides(saved.number)) for saved in game.versions):
        raise Refused(
            "This game's rounds were saved for other sides. Put it in the bin, and enter it afresh."
        )


def change_game(
    session: Session, game: Game, kind: str, summary: str, undo: Row | None = None, **changes: Any
) -> Change:
    """Log a change to some fields of a game's state, and make it."""
    change = record_change(session, kind, summary, game=game, undo=undo)
    apply_state(session, game, replace(state_of(game), **changes), change)
    return change


def _seat(session: Session, game: Game, places: Places) -> None:
    for row in [*(seat for side in game.sides for seat in side.seats), *game.sides[len(places) :]]:
        session.delete(row)
    session.flush()
    session.expire(game, ["sides"])
    for side in game.sides:
        session.expire(side, ["seats"])
    game.sides.extend(Side(id=new_id(), position=n, seats=[]) for n in range(len(game.sides), len(places)))
    for side, its_places in zip(game.sides, places, strict=True):
        side.seats = [Seat(**seat) for seat in _seats(its_places)]
    session.flush()


def _seats(places: Sequence[Place]) -> list[Row]:
    return [
        {"position": position, **turn._asdict()} for position, place in enumerate(places) for turn in place
    ]


def add_game(session: Session, state: GameState, summary: str, game_id: str | None = None) -> Game:
    season = fetch(session, Season, state.season_id)
    require_open(season)
    session.add(game := Game(id=game_id or new_id(), season=season, sides=[], versions=[], **state.columns))
    session.flush()
    apply_state(session, game, state, record_change(session, "game", summary, game=game))
    return game


def new_state(session: Session, record: GameRecord, season_id: str, roster: Roster) -> GameState:
    """A record's names find their players, and those whom the club lacks are added."""
    require_open(fetch(session, Season, season_id))
    players = [[roster.find_or_add(name) for name in names] for names in record.sides]
    require_different(record.sides, players)
    ids = ((player.id for player in side) for side in players)
    return GameState.of(record, season_id, version_of(session, record.rules), ids)


def insert_games(
    session: Session, games: Iterable[tuple[str, GameState, GameScore, int]], change_id: str
) -> None:
    """An import's games, each with its id, score and rounds counted. Plain rows are many times quicker than objects."""
    if on_sqlite():
        # Once its cache spills to the file, SQLite shuts out every reader, even the one that shows the progress.
        session.connection().exec_driver_sql(f"PRAGMA cache_spill = {_PAGES_IN_MEMORY}")
    # An index takes keys in order far sooner than scattered ones.
    start, ids = now(), (f"{number:020x}" for number in count(int(new_id(), 16) >> 1))
    rows: Rows = defaultdict(list)
    for number, (game_id, state, score, rounds_counted) in enumerate(games, 1):
        own, sides = _cached(score, rounds_counted)
        # Games of one date are listed by when they were made, so this keeps the order of the file.
        made = {"created_at": start + datetime.timedelta(microseconds=number), "import_id": change_id}
        rows["games"].append(state.columns | own | made | {"id": game_id, "revision": change_id})
        for position, (places, given) in enumerate(zip_longest(state.places, state.totals or ())):
            side = {"id": next(ids), "game_id": game_id, "position": position, "given_total": given}
            rows["sides"].append(sides[position] | side)
            rows["seats"] += (seat | {"id": next(ids), "side_id": side["id"]} for seat in _seats(places))
        for serial, tallies in enumerate(state.rounds, 1):
            version_id = next(ids)
            version = {"id": version_id, "save_id": version_id, "game_id": game_id, "change_id": change_id}
            saved = {"number": serial, "serial": serial, "version": 1, "tallies": as_stored(tallies)}
            rows["round_versions"].append(version | saved)
        if number % _GAMES_AT_A_TIME == 0:
            add_rows(session.connection(), rows)
            rows.clear()
    add_rows(session.connection(), rows)


def require_different(names: Sequence[Sequence[str]], players: Sequence[Sequence[Player]]) -> None:
    seated: dict[str, str] = {}
    for side, side_players in enumerate(players):
        for seat, player in enumerate(side_players):
            if player.id in seated:
                raise Refused(
                    f"{seated[player.id]} and {names[side][seat]} are the same player.", (side, seat)
                )
            seated[player.id] = names[side][seat]
