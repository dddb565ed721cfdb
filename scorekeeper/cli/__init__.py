"""The `scorekeeper` command. It exits 0 with an answer, and 2 with one plain message for bad input."""

import importlib
import io
import sys
from typing import Any, cast

import click

from scorekeeper.game.refusal import Refused

_BAD_INPUT = 2
_MODULES = {
    **dict.fromkeys(("serve", "demo"), "serving"),
    **dict.fromkeys(("score", "meld"), "scoring"),
    **dict.fromkeys(("backup", "export", "restore", "check"), "copies"),
    "import": "importing",
    "standings": "standings",
}


class _Commands(click.Group):
    """Loads only the command that is asked for, so that `meld` does not wait for the database library."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"{__name__}.{_MODULES[cmd_name]}")
        return cast(click.Command, getattr(module, f"{cmd_name}_command"))

    def invoke(self, ctx: click.Context) -> Any:
        # On Windows a redirected stream can't otherwise write every name.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            message = refusal.message
        except click.UsageError as error:
            message = f"{error.format_message()} See --help."
        except OSError as error:
            if not error.filename:
                raise
            message = f"{error.filename}: {error.strerror}."
        click.echo(message, err=True)
        raise click.exceptions.Exit(_BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hand-and-foot-scorekeeper")
def main() -> None:
    """Keeps score for Hand and Foot. Start with: scorekeeper serve"""
