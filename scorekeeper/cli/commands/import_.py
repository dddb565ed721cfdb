"""`scorekeeper import`"""

import click

from scorekeeper.cli.arguments import data_option, games_in, json_option, print_json, rules_from, rules_option
from scorekeeper.club.importing import import_games
from scorekeeper.club.opening import open_club
from scorekeeper.game.words import counted


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--season", required=True, metavar="NAME", help="The season that the games go to.")
@rules_option(help="Score by these rules instead of the file's.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@json_option
@data_option
def command(
    files: tuple[str, ...], season: str, rules: str | None, dry_run: bool, as_json: bool, data: str | None
) -> None:
    """Add the games in game files to a season."""
    house = rules_from(rules, data) if rules else None
    games = [games_in(file, house, data).games for file in files]
    with open_club(data):
        done = import_games(games, season, dry_run=dry_run)
    if as_json:
        print_json({"added": done.added, "skipped": done.skipped, "warnings": []})
    else:
        verb = "Would add" if dry_run else "Added"
        click.echo(f"{verb} {counted(done.added, 'game')}. Already there: {done.skipped}.")
