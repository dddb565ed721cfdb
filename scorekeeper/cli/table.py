"""Columns of text for a terminal."""

from collections.abc import Sequence


def as_columns(rows: Sequence[Sequence[str]], *, words: int = 0) -> str:
    """Every column is set to the right, as figures are, but for the column `words`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[n]) if n == words else cell.rjust(widths[n]) for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )
