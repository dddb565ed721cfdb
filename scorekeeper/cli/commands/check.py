"""`scorekeeper check`"""

import click

from scorekeeper.cli.arguments import data_option, existing_club, json_option, print_json
from scorekeeper.club.backups.checking import check_club, recount
from scorekeeper.club.backups.damage import Damaged
from scorekeeper.game.words import counted

_FAULT_FOUND = 1


@click.command("check")
@click.option("--fix", is_flag=True, help="Add up again the games whose stored totals are wrong.")
@json_option
@data_option
def command(fix: bool, as_json: bool, data: str | None) -> None:
    """Verify the database and every stored total. Exits 1 if there is a fault."""
    try:
        with existing_club(data):
            checked = check_club()
            if fix and checked.miscounted:
                recount(list(checked.miscounted))
                click.echo(f"Added up {counted(len(checked.miscounted), 'game')} again.", err=as_json)
                checked = check_club()
    except Damaged as damage:
        games, faults = 0, [damage.message]
    else:
        games, faults = checked.games, list(checked.faults)
        faults += [
            f"Game {game_id} has a wrong stored total, which --fix puts right. Its rounds give {words}."
            for game_id, words in checked.miscounted.items()
        ]
    if as_json:
        print_json({"games": games, "faults": faults})
    else:
        click.echo("\n".join(faults) or f"All is well. Checked the database and {counted(games, 'game')}.")
    if faults:
        raise SystemExit(_FAULT_FOUND)
