"""Reads one paper sheet's boxes as a game, and says what is wrong with it or worth a second look.

Besides errors, a box's flags hold what is said of it: a `note`, a `question`, and what is `missing`, which becomes
an error only once Save has been pressed.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from wtforms import Field

from scorekeeper.club.meeting.paper import Named
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord, Round
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game, score_round
from scorekeeper.game.tally import Tally
from scorekeeper.game.total_questions import ask_about_game_totals, ask_about_round_total
from scorekeeper.game.words import counted, ended, listed
from scorekeeper.reports.figures import points
from scorekeeper.web.forms.fields import is_typed, mark
from scorekeeper.web.forms.paper.boxes import GameBoxes, RoundBoxes, SideBoxes


def ask(box: Field, question: str | None) -> None:
    box.flags.question = " ".join(filter(None, (box.flags.question, question)))


def read_game(game: GameBoxes, named: Mapping[str, Named], guests: Collection[str]) -> GameRecord | None:
    """None while anything in it is wrong or missing."""
    sides = [side for side in game.sides if game.partners or any(map(is_typed, side.fields))]
    if len(sides) < 2:
        empty = next(side for side in game.sides if side not in sides)
        empty.names[0].flags.missing = "A game needs at least two sides."
    if game.changing.data and not game.partners:
        mark(game.changing, "That takes four or five sides, of one player each.")
    for box in game.strays:
        mark(box, "A sheet of changing partners has no such box. Clear it.")
    players = _players(sides, named, guests)
    record = GameRecord(game.rules, players, ended_early=game.cut_short.data, partners=game.partners)
    rounds = list(zip(*(side.rounds for side in sides if side.rounds), strict=True))
    while rounds and not any(is_typed(box) for boxes in rounds[-1] for box in boxes.fields):
        rounds.pop()
    if not rounds:
        record = replace(record, totals=_game_totals(record, sides))
    else:
        record = replace(record, rounds=tuple(_round(record, columns) for columns in rounds))
        if _is_sound(box for columns in rounds for boxes in columns for box in boxes.fields):
            record = _with_its_end_checked(record, game, sides)
    return record if _is_sound(game.fields) else None


def _is_sound(boxes: Iterable[Field]) -> bool:
    return not any(box.errors or box.flags.missing for box in boxes)


def _players(
    sides: list[SideBoxes], named: Mapping[str, Named], guests: Collection[str]
) -> tuple[tuple[str, ...], ...]:
    seated: dict[Field, str] = {}
    for side in sides:
        if not any(map(is_typed, side.names)):
            side.names[0].flags.missing = "Enter who played on this side."
        for box in filter(is_typed, side.names):
            try:
                player = named[name_key(tidy_name(box.data))]
            except Refused as refusal:
                mark(box, refusal.message)
                continue
            box.flags.new_name = player.new
            if player.name in seated.values():
                mark(box, f"{player.name} is in this game twice. If they are two people, add an initial.")
            elif player.near:
                ask(box, f"{player.name} is a new name. Did you mean {listed(player.near, 'or')}?")
            elif player.name in guests:
                box.flags.note = f"{player.name} will be added as a guest."
            elif player.new:
                ask(box, f"{player.name} is a new name, and will join the roster.")
            elif name_key(player.name) != name_key(box.data):
                box.flags.note = f"Now called {ended(player.name)}"
            seated[box] = player.name
    return tuple(tuple(seated[box] for box in side.names if box in seated) for side in sides)


def _game_totals(record: GameRecord, sides: list[SideBoxes]) -> tuple[int, ...]:
    totals = tuple(side.total.data or 0 for side in sides)
    for side, question in zip(sides, ask_about_game_totals(record.rules, totals), strict=True):
        ask(side.total, question)
        if not is_typed(side.total):
            side.total.flags.missing = "Enter this side's total."
    return totals


def _round(record: GameRecord, columns: tuple[RoundBoxes, ...]) -> Round:
    rules, number = record.rules, columns[0].number
    tallies = tuple(_tally(record, boxes) for boxes in columns)
    for out in [boxes.out for boxes in columns if boxes.out and boxes.out.data][1:]:
        mark(out, f"Only one side can go out in a {rules.words.round}.")
    if all(record.sides):
        asked = ask_about_round(rules, tallies, number, record.sizes_in(number))
        for boxes, questions in zip(columns, asked, strict=True):
            if boxes.tally and _is_sound(boxes.fields):
                for question in questions:
                    box = boxes.out if question.key == "went_out" else boxes.tally.field_for(question.key)
                    ask(box if box in boxes.rows else boxes.total, question.text)
    return tallies


def _tally(record: GameRecord, boxes: RoundBoxes) -> Tally:
    """The tallies where there are any, and else the round's total."""
    rules, total, went_out = record.rules, boxes.total, bool(boxes.out and boxes.out.data)
    for stray in boxes.strays:
        mark(stray, f"The {rules.after_the} don't count this. Clear it, or choose other rules.")
    if boxes.tally is None or not any(is_typed(box) for box in boxes.rows if box is not boxes.out):
        if not is_typed(total):
            total.flags.missing = f"{boxes.title} is blank for this side. Enter its points, or 0."
        ask(total, ask_about_round_total(rules, total.data or 0))
        return Tally(went_out=went_out, points=total.data or 0)
    tally = boxes.tally.read(rules, went_out=went_out)
    if _is_sound(boxes.fields):
        _compare(total, score_round(rules, tally, boxes.number).total, "tallies")
        if total.data is None:
            for kind in boxes.tally.blanks(rules, holds_nothing=went_out):
                ask(boxes.tally[kind], f"{rules.label(kind)} is blank, so counts as 0.")
    return tally


def _compare(box: Field, total: int, parts: str) -> None:
    if box.data is None:
        box.flags.note = f"The {parts} come to {points(total)}."
    elif box.data == total:
        box.flags.note = f"Agrees with the {parts}."
    else:
        ask(box, f"The sheet says {points(box.data)}, but the {parts} come to {points(total)}.")
        ask(box, f"The {parts} will count.")


def _with_its_end_checked(record: GameRecord, game: GameBoxes, sides: list[SideBoxes]) -> GameRecord:
    score = score_game(record)
    if (played := len(score.rounds)) < len(record.rounds):
        last = record.rules.round_name(played)
        too_many = sides[0].rounds[played].total
        mark(too_many, f"By these rules the game was over after {last}. Check the sheet.")
    elif not score.finished:
        not_over = f"The game is not over after {counted(played, 'round')}."
        game.cut_short.flags.missing = f"{not_over} Enter the rest, or check this box."
    for side, total in zip(sides, score.totals, strict=True):
        _compare(side.total, total, "rounds")
    return replace(record, ended_early=score.ended_early)
