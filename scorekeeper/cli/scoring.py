"""`scorekeeper score` and `meld`"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import click

from scorekeeper.cli.arguments import (
    as_columns,
    data_option,
    json_option,
    print_json,
    read_file,
    rules_from,
    rules_named,
    rules_option,
)
from scorekeeper.exchange.game_file import read_game_file
from scorekeeper.game import limits
from scorekeeper.game.cards import read_cards
from scorekeeper.game.melds import best_meld, check_meld
from scorekeeper.game.names import side_name
from scorekeeper.game.questions import Question, ask_about_round
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.scoring import RoundScore, score_game
from scorekeeper.game.words import listed


@click.command()
@click.argument("file", metavar="GAME.json")
@rules_option(help="Score by these rules instead of the file's.")
@json_option
@data_option
def score_command(file: str, rules: str | None, as_json: bool, data: str | None) -> None:
    """Score the games in a game file. Nothing is stored."""
    house = rules_from(rules, data) if rules else None
    with within(file):
        found = read_game_file(read_file(file), cache(partial(rules_named, data=data)), house)
    answers = [_answer(game) for game in found.games]
    if as_json:
        print_json(answers if found.is_list else answers[0])
    else:
        click.echo("\n\n".join(map(_as_text, found.games, answers)))


def _answer(game: GameRecord) -> dict[str, Any]:
    score = score_game(game)
    rounds = []
    for number, scores in enumerate(score.rounds, 1):
        tallies = game.rounds[number - 1]
        asked = ask_about_round(game.rules, tallies, number, game.sizes_in(number), typing=False)
        rounds.append(list(map(_side_s_round, scores, asked)))
    result = {key: getattr(score, key) for key in ("totals", "finished", "winners", "next_meld")}
    return {"sides": game.sides, "rounds": rounds, **result}


def _side_s_round(score: RoundScore, questions: Sequence[Question]) -> dict[str, Any]:
    lines = [{"label": line.label, "points": line.points} for line in score.lines]
    return {"total": score.total, "lines": lines, "questions": [question.text for question in questions]}


def _as_text(game: GameRecord, answer: dict[str, Any]) -> str:
    names = [side_name(side) for side in answer["sides"]]
    rows, questions = [["", *names]], []
    for number, sides in enumerate(answer["rounds"], 1):
        sits_out: dict[str, Any] = {"total": game.rules.sit_out, "lines": []}
        theirs = [side or sits_out for side in game.shared_out(number, sides)]
        by_label = [{line["label"]: f"{line['points']:,}" for line in side["lines"]} for side in theirs]
        rows.append([f"Round {number}", *(f"{side['total']:,}" for side in theirs)])
        for label in dict.fromkeys(label for lines in by_label for label in lines):
            rows.append([f"  {label}", *(lines.get(label, "") for lines in by_label)])
        for name, side in zip(map(side_name, game.sides_in(number)), sides, strict=True):
            questions += [f"Round {number}, {name}: {question}" for question in side["questions"]]
    rows.append(["Total", *(f"{total:,}" for total in answer["totals"])])
    if answer["next_meld"]:
        melds = game.shared_out(len(answer["rounds"]) + 1, answer["next_meld"])
        rows.append(["Next opening meld", *("sits out" if meld is None else str(meld) for meld in melds)])
    winners = [f"Won by {listed(names[side] for side in answer['winners'])}."] if answer["winners"] else []
    return "\n".join([as_columns(rows), *winners, *questions])


@click.command()
@click.argument("sets", nargs=-1, metavar='["4 4 4" "K K joker" ...]')
@rules_option(required=True, help="The house rules.")
@click.option("--round", "number", type=int, required=True, metavar="N", help="The round in play.")
@click.option("--score", type=int, default=0, metavar="S", help="The side's score so far.")
@click.option("--hand", metavar="CARDS", help="Find the best opening in these cards.")
@click.option("--opened", is_flag=True, help="The side has opened already, so any legal set will do.")
@json_option
@data_option
def meld_command(
    sets: tuple[str, ...],
    rules: str,
    number: int,
    score: int,
    hand: str | None,
    opened: bool,
    as_json: bool,
    data: str | None,
) -> None:
    """Say whether sets may be laid down, or find the best opening in a hand."""
    house = rules_from(rules, data)
    last = house.rounds if house.rounds and house.tie == "shared" else limits.ROUNDS
    if not 1 <= number <= last:
        raise Refused(f"--round: There is no round {number}. Under the {house.title} it is from 1 to {last}.")
    if bool(sets) == (hand is not None):
        raise Refused('Give either the sets, such as "4 4 4" "K K joker", or --hand with all the cards.')
    needs = house.meld.needs(number, score)
    if hand is None:
        answer = check_meld(house, map(read_cards, sets), needs, opened=opened)
    else:
        with within("--hand"):
            answer = best_meld(house, read_cards(hand), needs, opened=opened)

    if as_json:
        keys = ("legal", "points", "needs", "reasons", "sets", "kept")
        print_json({key: getattr(answer, key) for key in keys})
        return
    takes = "the side has opened" if opened else f"it takes {needs:,}"
    click.echo(f"{'Yes' if answer.legal else 'No'}: {answer.points:,} points, and {takes}.")
    for reason in answer.reasons:
        click.echo(f"{reason}.")
    if hand is not None and answer.sets:
        click.echo(f"Best sets: {' | '.join(' '.join(cards) for cards in answer.sets)}")
        click.echo(f"Stay in the hand: {' '.join(answer.kept) or 'none'}")
