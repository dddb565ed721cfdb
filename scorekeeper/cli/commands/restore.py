"""`scorekeeper restore`"""

import click

from scorekeeper.cli.arguments import data_option, existing_club, read_file
from scorekeeper.club.backups.club_files import holds_whole_club, read_other_copy
from scorekeeper.club.backups.restoring import Restore, preview_restore, restore_club
from scorekeeper.club.opening import open_club
from scorekeeper.game.refusal import within
from scorekeeper.game.words import counted

_LISTED = 20


@click.command("restore")
@click.argument("file")
@click.option(
    "--dry-run", is_flag=True, help="Say what it holds and which games would go, and change nothing."
)
@data_option
def command(file: str, dry_run: bool, data: str | None) -> None:
    """Replace the club's scores with those in a backup or a JSON export. They are backed up first."""
    # The file is checked before the club is opened, so that a bad one changes nothing at all.
    with within(file):
        other = read_other_copy(read_file(file, any_size=holds_whole_club))
    with existing_club(data, or_empty=True) if dry_run else open_club(data, recover=True):
        restore = preview_restore(other)
        if not dry_run:
            restore_club(other)
    _report(restore, dry_run)


def _report(restore: Restore, dry_run: bool) -> None:
    holds = restore.holds
    click.echo(
        f"{'Would restore' if dry_run else 'Restored'} {counted(holds.games, 'game')}, "
        f"{counted(holds.players, 'player')} and {counted(len(holds.seasons), 'season')}."
    )
    for heading, games in (
        ("Would go" if dry_run else "Gone, but kept in the backup made just before", restore.going),
        ("Would change" if dry_run else "Changed", [f"{now} -> {then}" for now, then in restore.changing]),
        ("Added up again, as the totals in the file disagreed with the rounds", restore.recounted),
    ):
        if games:
            click.echo("\n  ".join((f"{heading}: {counted(len(games), 'game')}", *games[:_LISTED])))
