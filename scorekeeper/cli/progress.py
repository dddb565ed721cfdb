"""A line on the terminal that shows how far long work has got."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from scorekeeper.exchange.progress import watching

_WIDTH = 50


@contextmanager
def showing_progress() -> Iterator[None]:
    """Shows nothing where standard error is not a terminal, since a script expects only a refusal there."""
    if not sys.stderr.isatty():
        yield
        return

    def show(text: str) -> None:
        click.echo(f"\r{text:{_WIDTH}}\r", err=True, nl=False)

    try:
        with watching(lambda step, done, total: show(f"{step}: {done:,} of {total:,}")):
            yield
    finally:
        show("")
