"""Turns a game's rows into a `GameRecord` and back, and keeps its cached totals true."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, selectinload

from scorekeeper.club.missing import fetch
from scorekeeper.club.people.roster import Roster
from scorekeeper.club.rules.rule_sets import rules_of
from scorekeeper.club.season.seasons import require_open
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.game.tally import Tally
from scorekeeper.league.results import WIN
from scorekeeper.store.models import Change, Game, Player, RoundVersion, Season, Seat, Side, new_id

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


def record_of(session: Session, game: Game) -> GameRecord:
    latest = latest_versions(game)
    rounds = tuple(tallies for number in sorted(latest) if (tallies := tallies_of(latest[number])))
    given = tuple(side.given_total for side in game.sides if side.given_total is not None)
    return GameRecord(
        rules=rules_of(session, game.rule_version_id),
        sides=tuple(_names(session, game, side) for side in game.sides),
        rounds=rounds,
        totals=given or None,
        ended_early=game.stop_after is not None and len(rounds) >= game.stop_after,
        date=game.date,
        id=game.id,
    )


def wins_of(score: GameScore) -> list[int | None]:
    """Each side's part of the win, as it is cached."""
    winners = score.winners
    return [
        (WIN // len(winners) * (side in winners)) if winners else None for side in range(len(score.totals))
    ]


def _cache_totals(game: Game, score: GameScore) -> None:
    game.finished, game.ended_early, game.rounds_counted = (
        score.finished,
        score.ended_early,
        len(score.rounds),
    )
    for side, total, win in zip(game.sides, score.totals, wins_of(score), strict=True):
        side.total, side.win = total if score.has_score else None, win


def recount_game(session: Session, game: Game) -> GameScore:
    """Call this in the transaction that changes a game's tallies, rules or end."""
    score = score_game(record_of(session, game))
    _cache_totals(game, score)
    return score


def add_version(
    game: Game, number: int, tallies: Round | None, change: Change, save_id: str = ""
) -> RoundVersion:
    version = RoundVersion(
        id=new_id(),
        number=number,
        version=1 + sum(earlier.number == number for earlier in game.versions),
        serial=1 + len(game.versions),
        save_id=save_id or new_id(),
        tallies=as_stored(tallies),
        change=change,
    )
    game.versions.append(version)
    return version


def add_game(
    session: Session, record: GameRecord, season: Season, rule_version_id: str, roster: Roster
) -> Game:
    """Seat a record's players in a new game. `add_scores` gives it the record's scores."""
    require_open(season)
    players = [[roster.find_or_add(name) for name in names] for names in record.sides]
    require_different(record.sides, players)
    game = Game(
        id=record.id or new_id(),
        season=season,
        rule_version_id=rule_version_id,
        date=record.date,
        versions=[],
        sides=[
            Side(
                id=new_id(), position=position, seats=[Seat(position=n, player=p) for n, p in enumerate(side)]
            )
            for position, side in enumerate(players)
        ],
    )
    session.add(game)
    return game


def add_scores(game: Game, record: GameRecord, change: Change) -> None:
    for number, tallies in enumerate(record.rounds, 1):
        add_version(game, number, tallies, change)
    for side, total in zip(game.sides, record.totals or (), strict=False):
        side.given_total = total
    game.stop_after = len(record.rounds) if record.ended_early else None
    _cache_totals(game, score_game(record))


def require_different(names: Sequence[Sequence[str]], players: Sequence[Sequence[Player]]) -> None:
    seated: dict[str, str] = {}
    for side, side_players in enumerate(players):
        for seat, player in enumerate(side_players):
            if player.id in seated:
                raise Refused(
                    f"{seated[player.id]} and {names[side][seat]} are the same player.", (side, seat)
                )
            seated[player.id] = names[side][seat]
