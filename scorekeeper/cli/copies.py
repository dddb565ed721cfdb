"""`scorekeeper backup`, `export`, `restore` and `check`"""

from pathlib import Path

import click

from scorekeeper.cli.arguments import data_option, existing_club, json_option, print_json, read_file
from scorekeeper.club.backups.club_files import holds_whole_club, read_other_copy
from scorekeeper.club.backups.copies import save_copy, save_file
from scorekeeper.club.backups.damage import Damaged
from scorekeeper.club.backups.restoring import preview_restore, restore_club
from scorekeeper.club.backups.soundness import check_club, recount
from scorekeeper.club.opening import open_club
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.transfer.season_export import export_season
from scorekeeper.folders import data_folder
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.words import counted

_LISTED = 20
_FAULT_FOUND = 1


@click.command()
@click.argument("file")
@data_option
def backup_command(file: str, data: str | None) -> None:
    """Write a checked copy of the club's scores to FILE."""
    with existing_club(data), within(file):
        save_copy(Path(file), as_json=file.lower().endswith(".json"))
    click.echo(f"Backed up the scores in {data_folder(data)} to {file}")


@click.command()
@click.argument("file")
@click.option("--season", metavar="NAME", help="The season that an .xlsx or .csv file holds.")
@data_option
def export_command(file: str, season: str | None, data: str | None) -> None:
    """Write the whole club to a .json file, or one season to an .xlsx or .csv file."""
    kind = Path(file).suffix.lower()
    with within(file):
        if kind not in (".json", ".xlsx", ".csv"):
            raise Refused("End the name in .json for the whole club, or in .xlsx or .csv for a season.")
        if kind == ".json" and season is not None:
            advice = "Leave out --season, or end the name in .xlsx or .csv."
            raise Refused(f"A .json file holds the whole club. {advice}")
        if kind != ".json" and season is None:
            raise Refused("A spreadsheet holds one season. Say which with --season NAME.")
    with existing_club(data), within(file):
        if season is None:
            save_copy(Path(file), as_json=True)
        else:
            content = export_season(season, "csv" if kind == ".csv" else "xlsx")
            save_file(Path(file), content, find_season(season).id)
    click.echo(f"Exported from {data_folder(data)} to {file}")


@click.command()
@click.argument("file")
@click.option(
    "--dry-run", is_flag=True, help="Say what it holds and which games would go, and change nothing."
)
@data_option
def restore_command(file: str, dry_run: bool, data: str | None) -> None:
    """Replace the club's scores with those in a backup or a JSON export. They are backed up first."""
    # The file is checked before the club is opened, so that a bad one changes nothing at all.
    with within(file):
        other = read_other_copy(read_file(file, any_size=holds_whole_club))
    with existing_club(data, or_empty=True) if dry_run else open_club(data, recover=True):
        restore = preview_restore(other)
        if not dry_run:
            restore_club(other)
    click.echo(
        f"{'Would restore' if dry_run else 'Restored'} {counted(other.games, 'game')}, "
        f"{counted(other.players, 'player')} and {counted(len(other.seasons), 'season')}."
    )
    for heading, games in (
        ("Would go" if dry_run else "Gone, but kept in the backup made just before", restore.going),
        ("Would change" if dry_run else "Changed", [f"{now} -> {then}" for now, then in restore.changing]),
        ("Added up again, as the totals in the file disagreed with the rounds", other.recounted),
    ):
        if games:
            click.echo("\n  ".join((f"{heading}: {counted(len(games), 'game')}", *games[:_LISTED])))


@click.command()
@click.option("--fix", is_flag=True, help="Add up again the games whose stored totals are wrong.")
@json_option
@data_option
def check_command(fix: bool, as_json: bool, data: str | None) -> None:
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
