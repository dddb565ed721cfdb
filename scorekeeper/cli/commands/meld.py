"""`scorekeeper meld`"""

import click

from scorekeeper.cli.arguments import data_option, json_option, print_json, rules_from, rules_option
from scorekeeper.game import limits
from scorekeeper.game.cards import read_cards
from scorekeeper.game.melds import best_meld, check_meld
from scorekeeper.game.refusal import Refused, within


@click.command("meld")
@click.argument("sets", nargs=-1, metavar='["4 4 4" "K K joker" ...]')
@rules_option(required=True, help="The house rules.")
@click.option("--round", "number", type=int, required=True, metavar="N", help="The round in play.")
@click.option("--score", type=int, default=0, metavar="S", help="The side's score so far.")
@click.option("--hand", metavar="CARDS", help="Find the best opening in these cards.")
@click.option("--opened", is_flag=True, help="The side has opened already, so any legal set will do.")
@json_option
@data_option
def command(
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
