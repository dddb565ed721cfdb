"""Scoring games again under other rules, where a value was simply wrong. No tally is touched."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import ConfigDict, Field
from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from scorekeeper.club.backups.automatic import back_up
from scorekeeper.club.records.changes import Undoable, log_undoable, record_change
from scorekeeper.club.records.drafts import drafted_games
from scorekeeper.club.records.games import (
    WHOLE_GAME,
    apply_state,
    latest_versions,
    record_of,
    state_of,
    tallies_of,
)
from scorekeeper.club.records.lookup import fetch, fingerprint
from scorekeeper.club.records.rule_sets import rules_of, version_of
from scorekeeper.club.records.seasons import require_open, view_season
from scorekeeper.club.season.standings import leaderboard
from scorekeeper.game.cards import group_by_value, read_range
from scorekeeper.game.names import against, side_name
from scorekeeper.game.phrases import count_in_words
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, quoted
from scorekeeper.game.rule_card.summary import ComparisonRow, compare
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import GameScore, score_game
from scorekeeper.game.tally import Tally, add_up
from scorekeeper.game.words import counted
from scorekeeper.store.database import reading, writing
from scorekeeper.store.models import Change, Game, RuleVersion, Season, Side

GAMES_AT_A_TIME = 300
_HAS_TALLIES = (~Game.binned, ~Game.sides.any(Side.given_total.is_not(None)))


@dataclass(frozen=True)
class Batch:
    """The games of one season that were played by one version of the rules."""

    season_id: str
    season_name: str
    version_id: str
    rules: Rules
    games: int
    new: Rules

    @cached_property
    def differences(self) -> list[ComparisonRow]:
        return [row for row in compare([self.rules, self.new]) if row.differs]


@dataclass(frozen=True)
class Move:
    """What would become of one game. With `obstacles` it is left alone, and has no `after`."""

    game: GameRecord
    before: GameScore
    after: GameScore | None
    obstacles: tuple[str, ...]
    chosen: bool
    rounds_as_sums: tuple[int, ...]
    """The rounds whose card points were typed as sums, which a card's new value can't move."""

    @property
    def rounds_as_totals(self) -> list[int]:
        """The rounds in which a side has only a total, which no change of rules can move."""
        rounds = enumerate(self.game.rounds, 1)
        return [number for number, tallies in rounds if any(tally.points is not None for tally in tallies)]


@dataclass(frozen=True)
class RescoringPlan:
    """`ranks` holds a name, a rank before and a rank after. `token` differs if anything shown would."""

    batch: Batch
    moves: tuple[Move, ...]
    ranks: tuple[tuple[str, int | None, int | None], ...]
    token: str
    skip: int
    """How many newer games of the batch are passed over."""
    only_totals: int
    """How many more games were played by the batch's rules, and have no rounds to count again."""

    @property
    def older(self) -> int:
        return max(self.batch.games - self.skip - len(self.moves), 0)


class Rescoring(Undoable):
    kind = "rescoring"
    model_config = ConfigDict(populate_by_name=True, serialize_by_alias=True)
    before: str = Field(alias="from")
    to: str
    saves: dict[str, int]
    """How many saves each game had then, by its id."""

    def undo(self, session: Session, change: Change) -> None:
        """All of the games, or none if one of them can't take its earlier rules."""
        games, drafts = _games(session, Game.id.in_(self.saves)), drafted_games()
        for game in games:
            require_open(game.season)
            record = record_of(session, game)
            named = f"The game of {against(record.sides)}"
            if game.rule_version_id != self.to:
                raise Refused(f"{named} has been re-scored again since. Undo that first.")
            obstacles = _obstacles(game, record, rules_of(session, self.before), drafts, self.saves[game.id])
            if obstacle := next(obstacles, None):
                raise Refused(f"Nothing was undone. {named} can't go back. {obstacle}")
        _rescore(session, games, self.before, "Undid the re-scoring")


def batches_for(rules: Rules) -> list[Batch]:
    """The games of open seasons that were played by other rules, the likeliest first."""
    query = (
        select(Season.id, Season.name, Game.rule_version_id, func.count())
        .join(Game.season)
        .where(~Season.closed, *_HAS_TALLIES)
        .group_by(Season.id, Season.name, Game.rule_version_id)
    )
    with reading() as session:
        batches = [
            Batch(season_id, name, version_id, old, games, rules)
            for season_id, name, version_id, games in session.execute(query).all()
            if (old := rules_of(session, version_id)) != rules
        ]
    return sorted(batches, key=lambda b: (b.rules.name != rules.name, len(b.differences), b.season_name))


def plan_rescoring(
    rules: Rules, season_id: str, version_id: str, chosen: Collection[str] | None, skip: int = 0
) -> RescoringPlan:
    """What re-scoring the chosen games, or all, would move. It is done and rolled back, so it can't differ."""
    with writing() as session:
        season = fetch(session, Season, season_id)
        require_open(season)
        old = rules_of(session, fetch(session, RuleVersion, version_id).id)
        played_so = (Game.season_id == season_id, Game.rule_version_id == version_id, ~Game.binned)
        alike = (*played_so, *_HAS_TALLIES)
        every, count = (session.scalar(select(func.count()).where(*some)) or 0 for some in (played_so, alike))
        batch = Batch(season_id, season.name, version_id, old, count, rules)
        skip = skip if 0 < skip < count else 0
        games, drafts = _games(session, *alike, skip=skip), drafted_games()
        moves = []
        for game in games:
            record = record_of(session, game)
            obstacles = tuple(_obstacles(game, record, rules, drafts))
            after = None if obstacles else score_game(replace(record, rules=rules))
            picked = not obstacles and (chosen is None or game.id in chosen)
            sums = tuple(
                number
                for number, tallies in enumerate(record.rounds, 1)
                if any(_hides_a_changed_card(old, rules, tally) for tally in tallies)
            )
            moves.append(Move(record, score_game(record), after, obstacles, picked, sums))
        picked_games = [game for game, move in zip(games, moves, strict=True) if move.chosen]
        shown = repr([rules, [(game.id, game.revision) for game in picked_games]])

        view = view_season(season)
        before = {line.player: line.rank for line in leaderboard(view).standings}
        trial = session.begin_nested()
        new_version = version_of(session, rules)
        for game in picked_games:
            apply_state(session, game, replace(state_of(game), rule_version_id=new_version), Change())
        after_ranks = {line.player: line.rank for line in leaderboard(view).standings}
        trial.rollback()
    ranks = ((name, before.get(name), after_ranks.get(name)) for name in after_ranks | before)
    moved = tuple(rank for rank in ranks if rank[1] != rank[2])
    return RescoringPlan(batch, tuple(moves), moved, fingerprint(shown, 16), skip, every - count)


def rescore_games(
    rules: Rules, season_id: str, version_id: str, chosen: Collection[str], token: str, skip: int = 0
) -> str:
    """Carry out the plan that `token` names, and say what was done. Sent twice, it is done once."""
    back_up("rescoring")
    with writing() as session:
        if (earlier := session.get(Change, change_id := fingerprint(token))) and not earlier.undone:
            return earlier.summary
        plan = plan_rescoring(rules, season_id, version_id, chosen, skip)
        if not (ids := [move.game.id for move in plan.moves if move.chosen]):
            raise Refused("No game is checked, so nothing was re-scored.")
        if plan.token != token:
            raise Refused(
                "Nothing is re-scored yet, since the check marks or the games have changed. "
                "Check what would move now, and press the button again."
            )
        games, new_version = _games(session, Game.id.in_(ids)), version_of(session, rules)
        _rescore(session, games, new_version, f"Re-scored by the rules {quoted(rules.name)}")
        summary = f"Re-scored {counted(len(games), 'game')} by the rules {quoted(rules.name)}"
        if sums := sum(move.chosen and bool(move.rounds_as_sums) for move in plan.moves):
            summary += f", but card points typed as sums keep their old values in {counted(sums, 'game')}"
        saves = {game.id: len(game.versions) for game in games}
        undo = Rescoring(before=version_id, to=new_version, saves=saves)
        log_undoable(session, summary, undo).id = change_id
        return summary


def _games(session: Session, *conditions: ColumnElement[bool], skip: int = 0) -> Sequence[Game]:
    query = select(Game).where(*conditions).options(*WHOLE_GAME).order_by(Game.created_at.desc(), Game.id)
    return session.scalars(query.offset(skip).limit(GAMES_AT_A_TIME)).unique().all()


def _rescore(session: Session, games: Sequence[Game], version_id: str, summary: str) -> None:
    """Printed sheets own up to the kind "rescored", so only a game whose result moves is logged as that."""
    for game in games:
        change = record_change(session, "game", summary, game=game)
        if apply_state(session, game, replace(state_of(game), rule_version_id=version_id), change):
            change.kind = "rescored"
    session.flush()


def _obstacles(
    game: Game, record: GameRecord, new: Rules, drafts: Container[str], since: int | None = None
) -> Iterator[str]:
    """Why a game can't take these rules. Its first `since` saves were made under them."""
    latest, fits, say = latest_versions(game), True, record.rules.words.say
    # Earlier versions count too, since Undo and "Bring this version back" make them the round again.
    for version in game.versions[since:]:
        which = say("Round" if version is latest[version.number] else "An earlier version of round")
        for side, tally in zip(record.sides_in(version.number), tallies_of(version) or (), strict=False):
            for lost in lost_from_tally(record.rules, new, tally):
                fits = False
                yield f"{which} {version.number}: {side_name(side)} had {lost}."
    if fits and not keeps_every_box(record.rules, new):
        if game.id in drafts:
            yield say("A round is half entered, in boxes that the new rules lack. Save or discard it first.")
        elif not game.finished and len(game.versions) != since:
            yield say("It is still being played, and its round form would lose a box. Finish it first.")


def lost_from_tally(old: Rules, new: Rules, tally: Tally) -> Iterator[str]:
    """Each part of the tally that the new rules have no place for, or would read as something else."""
    for key, count in tally.counts.items():
        if count and key not in new.counted:
            yield f"{count_in_words(old, key, count)}, which the new rules don't count"
    if tally.points is None and new.melded not in (old.melded, "none"):
        yield f"no figure for “{new.label('melded')}”"
    for cards in (tally.melded, tally.left):
        for key in cards if isinstance(cards, dict) else ():
            if len({new.cards[card] for card in read_range(key)}) > 1:
                yield f"the cards {key} counted together, which no longer have one value"


def _hides_a_changed_card(old: Rules, new: Rules, tally: Tally) -> bool:
    """Whether card points were typed as a sum that may hold a card whose value has changed."""
    changed = {card for card, value in old.cards.items() if new.cards[card] != value}
    sums = [(tally.left, old.left_cards)] + [(tally.melded, old.laid_cards)] * (new.melded != "none")
    return any(
        not isinstance(typed, dict) and add_up(old, typed) and changed & cards for typed, cards in sums
    )


def keeps_every_box(old: Rules, new: Rules) -> bool:
    """Whether a round form that is open under the old rules can still be saved whole under the new."""
    return (
        old.counted.keys() <= new.counted.keys()
        and group_by_value(old.cards).keys() == group_by_value(new.cards).keys()
        and old.melded == new.melded
    )
