"""`scorekeeper backup`"""

from pathlib import Path

import click

from scorekeeper.cli.arguments import data_option, existing_club
from scorekeeper.club.backups.copies import save_copy
from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import within


@click.command("backup")
@click.argument("file")
@data_option
def command(file: str, data: str | None) -> None:
    """Write a checked copy of the club's scores to FILE."""
    with existing_club(data), within(file):
        save_copy(Path(file), as_json=file.lower().endswith(".json"))
    click.echo(f"Backed up the scores in {data_folder(data)} to {file}")
