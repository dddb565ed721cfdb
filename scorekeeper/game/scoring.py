"""The one scorer. The preview, the save, the import and the command line all come here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import add

from scorekeeper.game import limits
from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.parts import in_round, shortfall, times_met
from scorekeeper.game.tally import Tally, add_up
from scorekeeper.game.words import listed


@dataclass(frozen=True, slots=True)
class Line:
    """One reason for points. `key` is a tally key, or `bonus:KEY`."""

    key: str
    label: str
    points: int
    count: int | None = None


@dataclass(frozen=True)
class RoundScore:
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass(frozen=True)
class GameScore:
    """`rounds` and `running` hold only the rounds that count.

    `rounds` and `next_meld` go by the sides that play the round, and the rest by the game's own sides.
    """

    rounds: tuple[tuple[RoundScore, ...], ...]
    running: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    finished: bool
    ended_early: bool
    has_score: bool
    next_meld: tuple[int, ...] | None
    sat_out: tuple[int, ...] = ()
    """A side for each round that it sat out and got nothing for."""

    @property
    def leaders(self) -> tuple[int, ...]:
        """The sides with the highest total. Nobody leads a game with no score or with one side."""
        if not self.has_score or len(self.totals) < 2:
            return ()
        return tuple(side for side, total in enumerate(self.totals) if total == max(self.totals))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.finished else ()

    @property
    def lead(self) -> int:
        """How far the highest total is ahead of the next."""
        first, second, *_ = sorted((*self.totals, min(self.totals)), reverse=True)
        return first - second


def score_round(rules: Rules, tally: Tally, number: int = 1) -> RoundScore:
    """Itemise one side's round. The lines add up to the total."""
    if tally.points is not None:
        return RoundScore((Line("points", rules.label("points"), tally.points),))
    return RoundScore(tuple(line for line in _lines(rules, tally, number) if line.points or line.count))


def _lines(rules: Rules, tally: Tally, number: int) -> Iterator[Line]:
    for key, kind in rules.counted.items():
        if count := tally.counts.get(key):
            each = kind.otherwise if kind.when and shortfall(kind.when, tally.held) else kind.points
            yield Line(key, rules.label(key), count * each, count)
    for key, bonus in rules.bonuses.items():
        if times := times_met(bonus.when, tally.held):
            count = times if bonus.repeats else None
            yield Line(f"bonus:{key}", rules.bonus_label(key), bonus.points * (count or 1), count)
    if tally.went_out:
        yield Line("went_out", rules.label("went_out"), in_round(rules.go_out.bonus, number))
    if rules.melded != "none":
        yield Line("melded", rules.label("melded"), add_up(rules, tally.melded))
    yield Line("left", rules.label("left"), -add_up(rules, tally.left))
    if tally.adjustment:
        yield Line("adjustment", rules.label("adjustment"), tally.adjustment)


def score_game(game: GameRecord) -> GameScore:
    """Score the rounds up to the game's end. Any that a correction left beyond it are not counted."""
    if game.totals is not None:
        return GameScore((), (), game.totals, True, game.ended_early, True, None)
    rounds, running, sat_out = [], [], []
    totals = (0,) * len(game.sides)
    over = False
    for number, tallies in enumerate(game.rounds, 1):
        scores = tuple(score_round(game.rules, tally, number) for tally in tallies)
        shares = game.shared_out(number, scores)
        totals = tuple(map(add, totals, (score.total if score else game.rules.sit_out for score in shares)))
        sat_out += [side for side, score in enumerate(shares) if not (score or game.rules.sit_out)]
        rounds.append(scores)
        running.append(totals)
        if over := _is_over(game, running):
            break
    finished = over or game.ended_early
    next_meld = None if finished else opening_melds(game, len(rounds) + 1, totals)
    early = finished and not over
    return GameScore(
        tuple(rounds), tuple(running), totals, finished, early, bool(rounds), next_meld, tuple(sat_out)
    )


def opening_melds(game: GameRecord, number: int, totals: Sequence[int]) -> tuple[int, ...]:
    """For each side that plays a round, given the game's totals before it."""
    meld = game.rules.meld
    return tuple(meld.needs(number, *(totals[at] for at in side)) for side in game.line_up(number))


def _is_over(game: GameRecord, running: Sequence[tuple[int, ...]]) -> bool:
    rules, played, totals = game.rules, len(running), running[-1]
    if game.partners:
        return played >= len(game.partners)
    if played >= limits.ROUNDS:
        return True
    if rules.tie == "extra_round" and totals.count(max(totals)) > 1:
        return False
    # Any earlier round counts too: an extra round may take a side back below the target.
    reached = rules.target is not None and max(map(max, running)) >= rules.target
    return reached or (rules.rounds is not None and played >= rules.rounds)


def consequences(before: GameRecord, after: GameRecord) -> tuple[str, ...]:
    """What a correction would do, said before it is saved. Nothing, unless the end or the winner moves."""
    old, new = score_game(before), score_game(after)
    said, word = [], after.rules.words.round
    if old.finished and not new.finished:
        target = after.rules.target
        short = target is not None and max(new.totals) < target
        said.append(f"Nobody has reached {target:,} any more." if short else "The game is now tied.")
    elif new.finished and (not old.finished or len(new.rounds) != len(old.rounds)):
        said.append(f"The game now ends after {word} {len(new.rounds)}.")
        if uncounted := range(len(new.rounds) + 1, len(after.rounds) + 1):
            rounds = f"s {listed(uncounted)} are" if len(uncounted) > 1 else f" {uncounted[0]} is"
            said.append(f"{word.capitalize()}{rounds} kept, but not counted.")
    if new.finished and new.winners != old.winners:
        instead = f", instead of {_winners(before, old)}" if old.winners else ""
        said.append(
            f"The win {'is shared by' if len(new.winners) > 1 else 'goes to'} {_winners(after, new)}{instead}."
        )
    return tuple(said)


def _winners(game: GameRecord, score: GameScore) -> str:
    return listed(side_name(game.sides[side]) for side in score.winners)
