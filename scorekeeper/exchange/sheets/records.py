"""Checks a sketch of a game against the rules, and makes a record of it."""

from dataclasses import replace

from scorekeeper.exchange.scored_game import ScoredGame
from scorekeeper.exchange.sheets.choices import Choices
from scorekeeper.exchange.sheets.entries import Findings, Side, Sketch
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.game import limits
from scorekeeper.game.record import GameRecord, Round, line_up, read_round, read_sides
from scorekeeper.game.refusal import Refused
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_game
from scorekeeper.game.words import counted, listed


def make_game(sketch: Sketch, rules: Rules, choices: Choices, found: Findings) -> ScoredGame:
    rules = sketch.rules or rules
    try:
        players = read_sides([side.players for side in sketch.sides])
    except Refused as refusal:
        side = sketch.sides[int(refusal.path[0]) if refusal.path else 0]
        raise side.place.refusal(refusal.message) from None
    in_rounds = not any(0 in side.scores for side in sketch.sides)
    numbers = sorted({number for side in sketch.sides for number in side.scores}) if in_rounds else []
    _check_numbers(sketch, numbers, found)
    game = GameRecord(
        rules,
        players,
        rounds=tuple(_round(sketch, number, rules, found) for number in numbers),
        totals=None if in_rounds else tuple(_result(side, found) for side in sketch.sides),
        ended_early=bool(sketch.ended_early),
        date=found.dates.get(sketch.date),
        id=sketch.id,
        partners=sketch.partners,
    )
    score = score_game(game)
    if len(score.rounds) < len(numbers):
        raise _place_of(sketch, numbers[len(score.rounds)]).refusal(
            f"Under the {rules.after_the} this game ended after round {len(score.rounds)}, but it goes on. "
            "Choose the rules that it was played by, or take the round out."
        )
    for index, side in enumerate(sketch.sides):
        if side.totals and in_rounds:
            so_far = (totals[index] for totals in score.running)
            _check_totals(side, dict(zip(numbers, so_far, strict=True)), found)
    if sketch.ended_early is None and not score.finished:
        score = score_game(game := replace(game, ended_early=choices.ended_early))
        if not choices.ended_early:
            found.warnings.append(
                f"{sketch.place}: This game stops after {counted(len(game.rounds), 'round')}, so under the "
                f"{rules.after_the} it is unfinished. It counts once it is finished or ended early."
            )
    return ScoredGame(game, score, str(sketch.place))


def _result(side: Side, found: Findings) -> int:
    if list(side.scores) != [0]:
        raise side.place.refusal(
            f"This game has both rounds and a bare result. Give {side.name} the same as the others."
        )
    points = int(side.scores[0][0]["points"])
    if abs(points) > limits.GAME_POINTS:
        raise side.place.refusal(f"{points:,} is too large. The most is {limits.GAME_POINTS:,}.")
    for _, given, place in side.totals[:1]:
        found.compare(side.name, given, points, place)
    return points


def _place_of(sketch: Sketch, number: int) -> Place:
    return next(side.scores[number][1] for side in sketch.sides if number in side.scores)


def _check_numbers(sketch: Sketch, numbers: list[int], found: Findings) -> None:
    if len(numbers) > limits.ROUNDS:
        raise sketch.place.refusal(f"This game has more than {limits.ROUNDS} rounds.")
    # Rounds are often called by their opening meld: 50, 90, 120, 150.
    if numbers and numbers[-1] != len(numbers) and numbers[0] < 20:
        missing = next(number for number, given in enumerate(numbers, 1) if number != given)
        found.warn(sketch.place, f"This game has no round {missing}, so the later rounds move up.")


def _round(sketch: Sketch, number: int, rules: Rules, found: Findings) -> Round:
    sides = [_scorer(sketch, side, number) for side in line_up(sketch.partners, len(sketch.sides), number)]
    if blank := [side.name for side in sides if number not in side.scores]:
        where = _place_of(sketch, number)._replace(column="")
        found.warn(where, f"There is no score for {listed(blank)} in this round, so it counts as 0.")
    scores = [side.scores.get(number) or ({"points": 0}, side.place) for side in sides]
    try:
        return read_round(rules, len(scores), [tally for tally, _ in scores])
    except Refused as refusal:
        at = int(refusal.path[0])
        raise scores[at][1].refusal(refusal.message.removeprefix(f"side {at + 1}: ")) from None


def _scorer(sketch: Sketch, together: list[int], number: int) -> Side:
    """Changing partners each have a row for their round, so an edit to one alone would pass unseen."""
    sides = [sketch.sides[at] for at in together]
    first, *others = [side for side in sides if number in side.scores] or sides[:1]
    for tally, place in (other.scores[number] for other in others):
        if tally != first.scores[number][0]:
            raise place.refusal(
                f"This is not what {first.name} has for this round. Make partners' rows alike."
            )
    return first


def _check_totals(side: Side, so_far: dict[int, int], found: Findings) -> None:
    """Beside a round, a total may be the round's, the game's so far, or the whole game's."""
    *earlier, whole = 0, *so_far.values()
    alone = {number: so_far[number] - before for number, before in zip(so_far, earlier, strict=True)}
    for beside, given, place in side.totals:
        if beside not in alone:
            found.compare(side.name, given, so_far.get(-beside, whole), place)
        elif given not in (so_far[beside], whole):
            found.compare(side.name, given, alone[beside], place)
