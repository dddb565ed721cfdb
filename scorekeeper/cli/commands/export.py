"""`scorekeeper export`"""

from pathlib import Path

import click

from scorekeeper.cli.arguments import data_option, existing_club
from scorekeeper.club.backups.copies import save_copy, save_file
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import Refused, within


@click.command("export")
@click.argument("file")
@click.option("--season", metavar="NAME", help="The season that an .xlsx or .csv file holds.")
@data_option
def command(file: str, season: str | None, data: str | None) -> None:
    """Write the whole club to a .json file, or one season to an .xlsx or .csv file."""
    path = Path(file)
    with within(file):
        kind = _kind(path, season)
    with existing_club(data), within(file):
        if season is None:
            save_copy(path, as_json=True)
        else:
            save_file(
                path, export_season(season, "csv" if kind == ".csv" else "xlsx"), find_season(season).id
            )
    click.echo(f"Exported from {data_folder(data)} to {file}")


def _kind(path: Path, season: str | None) -> str:
    kind = path.suffix.lower()
    if kind not in (".json", ".xlsx", ".csv"):
        raise Refused("End the name in .json for the whole club, or in .xlsx or .csv for a season.")
    if kind == ".json" and season is not None:
        raise Refused(
            "A .json file holds the whole club. Leave out --season, or end the name in .xlsx or .csv."
        )
    if kind != ".json" and season is None:
        raise Refused("A spreadsheet holds one season. Say which with --season NAME.")
    return kind
