"""What several commands share: options, the files that they name, and ways to print."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scorekeeper.exchange.rule_file import pick_rules, presets, read_rule_file
from scorekeeper.folders import data_folder, holds_a_club
from scorekeeper.game.refusal import Refused, within
from scorekeeper.game.rules import Rules

_LARGEST_FILE = 200 * 1024 * 1024

data_option = click.option(
    "--data", metavar="DIR", help="The folder of the club's data (or SCOREKEEPER_DATA)."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
rules_option = partial(click.option, "--rules", metavar="NAME|FILE")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def read_file(path: str, any_size: Callable[[bytes], bool] | None = None) -> bytes:
    """`any_size` tells from a file's first bytes that it may be larger than the limit."""
    try:
        with Path(path).open("rb") as file:
            if any_size and any_size(file.peek()):
                return file.read()
            content = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"It can't be read: {error.strerror}.") from None
    if len(content) > _LARGEST_FILE:
        raise Refused(f"It is too large. The most is {_LARGEST_FILE // 1024 // 1024} MB.")
    return content


@contextmanager
def existing_club(data: str | None, *, or_empty: bool = False) -> Iterator[None]:
    """For a command that only reads, and so makes no club. With `or_empty`, a temporary one stands in."""
    from scorekeeper.club.backups.damage import once_held_scores
    from scorekeeper.club.opening import open_club

    if holds_a_club(folder := data_folder(data)) or once_held_scores(folder):
        with open_club(folder):
            yield
    elif or_empty:
        with TemporaryDirectory(prefix="scorekeeper-") as empty, open_club(empty):
            yield
    else:
        raise Refused(f"There are no scores in {folder}.")


def rules_named(name: str, data: str | None) -> Rules:
    """A preset or, failing that, a rule set that the club has saved. Never a file."""
    try:
        return pick_rules(name, presets())
    except Refused:
        if not holds_a_club(data_folder(data)):
            raise
    from scorekeeper.club.records.rule_sets import find_rules

    with existing_club(data):
        return find_rules(name)


def rules_from(name_or_file: str, data: str | None) -> Rules:
    """What `--rules` names. A name that is known wins over a file that happens to be called the same."""
    try:
        return rules_named(name_or_file, data)
    except Refused:
        path = Path(name_or_file)
        if not (path.suffix.lower() in (".toml", ".txt") or len(path.parts) > 1 or os.path.isfile(path)):  # noqa: PTH113
            raise
    with within(name_or_file):
        return read_rule_file(read_file(name_or_file))


def as_columns(rows: Sequence[Sequence[str]], *, words: int = 0) -> str:
    """Every column is set to the right, as figures are, but for the column `words`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[n]) if n == words else cell.rjust(widths[n]) for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )
