"""How a game would end: if a side went out now, or a round were corrected. It is arithmetic, and predicts nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.game.cards import Card
from scorekeeper.game.names import side_name
from scorekeeper.game.record import GameRecord
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import GameScore, Line, score_game, score_round
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import listed


@dataclass(frozen=True)
class Position:
    """A side's score before any card points. Of changing partners, it is that of the one who is ahead."""

    name: str
    before: int
    lines: tuple[Line, ...]
    plays: bool = True

    @property
    def total(self) -> int:
        return self.before + sum(line.points for line in self.lines)


@dataclass(frozen=True)
class Stakes:
    """`rivals` has the nearest to winning first. `red_three` is what one costs if a partner is caught with it."""

    ours: Position
    rivals: list[Position]
    going_out: int
    red_three: int

    @property
    def lead(self) -> int:
        """Before this round. Below zero for a side that is behind."""
        return self.ours.before - max(rival.before for rival in self.rivals)

    def margin(self, rival: Position) -> int:
        """By how much the rival's card points would have to pass ours for a tie."""
        return self.ours.total - rival.total


def is_last(game: GameRecord, number: int, stop_after: int | None) -> bool:
    """Whether the rules, or the clock, make this round the last."""
    return any(last and number >= last for last in (stop_after, game.last_round))


def could_reach_target(game: GameRecord, counts: Mapping[str, int]) -> bool:
    """Whether a race's leader could end it with these counts, if every card in the books were the dearest."""
    rules, score = game.rules, score_game(game)
    if game.partners or not rules.target:
        return False
    books = max(1, sum(counts.get(key, 0) for key in rules.books))
    cards = books * rules.book.size * max(rules.cards[card] for card in rules.book_cards)
    at_best = score_round(rules, Tally(counts, melded=cards, went_out=True), len(score.rounds) + 1).total
    return max(score.totals) + at_best >= rules.target


def stakes(game: GameRecord, side: int, counts: Sequence[Mapping[str, int]]) -> Stakes:
    """`counts` is what each side of the round in play has showing, and `side` is the one that would go out."""
    rules, score = game.rules, score_game(game)
    number = len(score.rounds) + 1
    positions = []
    for at, (people, showing) in enumerate(zip(game.line_up(number), counts, strict=True)):
        best = max(people, key=score.totals.__getitem__)
        lines = score_round(rules, Tally(showing, went_out=at == side), number).lines
        positions.append(Position(side_name(game.sides[best]), score.totals[best], lines))
    for at, playing in enumerate(game.shared_out(number, positions)):
        if not playing:
            sits_out = (Line("sit_out", "Sitting out", rules.sit_out),)
            positions.append(Position(side_name(game.sides[at]), score.totals[at], sits_out, plays=False))
    ours = positions.pop(side)
    going_out = ours.total - ours.before - score_round(rules, Tally(counts[side]), number).total
    red_three = _red_three(rules, counts[side], number) if game.sizes_in(number)[side] > 1 else 0
    return Stakes(ours, sorted(positions, key=lambda rival: -rival.total), going_out, red_three)


def _red_three(rules: Rules, counts: Mapping[str, int], number: int) -> int:
    if not (key := rules.caught_extras.get(Card.RED_THREE)):
        return rules.cards[Card.RED_THREE]
    without, caught = (Tally({**counts, key: threes}, went_out=True) for threes in (0, 1))
    return score_round(rules, without, number).total - score_round(rules, caught, number).total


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
