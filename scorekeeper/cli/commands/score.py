"""`scorekeeper score`"""

from typing import Any

import click

from scorekeeper.cli.arguments import data_option, games_in, json_option, print_json, rules_from, rules_option
from scorekeeper.cli.table import as_columns
from scorekeeper.game.names import side_name
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord
from scorekeeper.game.scoring import score_game
from scorekeeper.game.words import listed


@click.command("score")
@click.argument("file", metavar="GAME.json")
@rules_option(help="Score by these rules instead of the file's.")
@json_option
@data_option
def command(file: str, rules: str | None, as_json: bool, data: str | None) -> None:
    """Score the games in a game file. Nothing is stored."""
    found = games_in(file, rules_from(rules, data) if rules else None, data)
    answers = [_answer(game) for game in found.games]
    if as_json:
        print_json(answers if found.is_list else answers[0])
    else:
        click.echo("\n\n".join(map(_as_text, found.games, answers)))


def _answer(game: GameRecord) -> dict[str, Any]:
    score = score_game(game)
    rounds = [
        [
            {
                "total": side.total,
                "lines": [{"label": line.label, "points": line.points} for line in side.lines],
                "questions": [question.text for question in questions],
            }
            for side, questions in zip(
                scores,
                ask_about_round(
                    game.rules, game.rounds[number - 1], number, game.sizes_in(number), typing=False
                ),
                strict=True,
            )
        ]
        for number, scores in enumerate(score.rounds, 1)
    ]
    return {
        "sides": game.sides,
        "rounds": rounds,
        "totals": score.totals,
        "finished": score.finished,
        "winners": score.winners,
        "next_meld": score.next_meld,
    }


def _as_text(game: GameRecord, answer: dict[str, Any]) -> str:
    names = [side_name(side) for side in answer["sides"]]
    rows, questions = [["", *names]], []
    for number, sides in enumerate(answer["rounds"], 1):
        theirs = [
            side or {"total": game.rules.sit_out, "lines": []} for side in game.shared_out(number, sides)
        ]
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
