"""`scorekeeper demo`"""

import os
from tempfile import TemporaryDirectory

import click

from scorekeeper.cli.serving import USUAL_PORT, serve, serving_options
from scorekeeper.club.demo import fill_demo_club
from scorekeeper.club.opening import open_club


@click.command("demo")
@serving_options
@click.option(
    "--data", metavar="DIR", expose_value=False, help="Not used: the demo never touches a club's data."
)
def command(host: str, port: int | None, no_browser: bool) -> None:
    """Run the app on a made-up club, which is thrown away afterward."""
    # A hosted club's settings must not lead the made-up games into its database.
    for setting in ("DATABASE_URL", "SCOREKEEPER_URL"):
        os.environ.pop(setting, None)
    with TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder:
        with open_club(folder):
            fill_demo_club()
        # Its own port lets the demo run beside the real thing.
        serve(folder, host, USUAL_PORT + 1 if port is None else port, open_browser=not no_browser)
