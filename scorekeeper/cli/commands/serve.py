"""`scorekeeper serve`"""

import click

from scorekeeper.cli.arguments import data_option
from scorekeeper.cli.serving import serve, serving_options


@click.command("serve")
@serving_options
@data_option
def command(host: str, port: int | None, no_browser: bool, data: str | None) -> None:
    """Run the app, and open it in this computer's browser."""
    serve(data, host, port, open_browser=not no_browser)
