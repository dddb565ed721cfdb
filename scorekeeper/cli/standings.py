"""`scorekeeper standings`"""

import csv
import datetime
import sys
from dataclasses import asdict, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.arguments import as_columns, data_option, existing_club, json_option, print_json
from scorekeeper.club.backups.copies import save_file
from scorekeeper.club.printing.posters import leaderboard_printout, note_posted
from scorekeeper.club.records.seasons import find_season
from scorekeeper.club.season.standings import Leaderboard, leaderboard
from scorekeeper.game.refusal import Refused, within
from scorekeeper.league.ranking import CHOICES
from scorekeeper.league.standings import Standing
from scorekeeper.reports.figures import points, shares
from scorekeeper.reports.leaderboard import measure_in_figures

_COLUMNS = ("rank", "player", "games", "wins", "total", "average", "best")


@click.command()
@click.option("--season", required=True, metavar="NAME", help="The season to rank.")
@click.option("--rank-by", metavar="LIST", help=f"Measures, split by commas: {', '.join(CHOICES)}.")
@click.option("--min-games", type=int, metavar="N", help="The games that it takes to be ranked.")
@click.option("--best", type=int, metavar="N", help="Total and average use each player's N highest games.")
@click.option(
    "--as-of", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Count games up to this day."
)
@click.option("--teams", is_flag=True, help="Rank partnerships instead of players.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the answer as CSV.")
@click.option("--pdf", metavar="FILE", help="Write the leaderboard to a PDF file.")
@click.option("--large-print", is_flag=True, help="With --pdf, use large type.")
@data_option
def standings_command(
    season: str,
    rank_by: str | None,
    min_games: int | None,
    best: int | None,
    as_of: datetime.datetime | None,
    teams: bool,
    as_json: bool,
    as_csv: bool,
    pdf: str | None,
    large_print: bool,
    data: str | None,
) -> None:
    """Rank a season's players. Options replace the season's own settings for this answer only."""
    if as_json + as_csv + bool(pdf) > 1:
        raise Refused("Choose one of --json, --csv and --pdf.")
    if large_print and not pdf:
        raise Refused("--large-print is for a PDF. Add --pdf FILE.")
    measures = None if rank_by is None else tuple(rank_by.lower().replace(",", " ").split())
    given = {"rank_by": measures, "min_games": min_games, "best": best}
    with existing_club(data):
        found = find_season(season)
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        board = leaderboard(
            found, replace(found.ranking, **changes), teams=teams, as_of=as_of.date() if as_of else None
        )
        if pdf:
            content = leaderboard_printout(board, large=large_print).as_pdf()
            with within(pdf):
                save_file(Path(pdf), content, "leaderboard")
            if not as_of:
                note_posted(found)
        elif as_json:
            print_json({"season": found.name, "standings": list(map(_as_data, board.standings))})
        elif as_csv:
            _print_csv(board)
        else:
            _print_text(board)


def _as_data(line: Standing) -> dict[str, Any]:
    return {
        key: float(value) if isinstance(value, Fraction) else value for key, value in asdict(line).items()
    }


def _more_columns(board: Leaderboard) -> list[str]:
    return [key for key in board.ranking.rank_by if key not in _COLUMNS]


def _print_csv(board: Leaderboard) -> None:
    columns = [*_COLUMNS, *_more_columns(board)]
    writer = csv.DictWriter(sys.stdout, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for line in board.standings:
        # A spreadsheet would run a name that begins like a formula.
        player = f"'{line.player}" if line.player[0] in "=+-@" else line.player
        writer.writerow(_as_data(line) | {"player": player})


def _print_text(board: Leaderboard) -> None:
    more = _more_columns(board)
    rows = [
        [
            str(line.rank or "-"),
            line.player,
            str(line.games),
            shares(line.wins),
            points(line.total),
            points(line.average),
            points(line.best),
            *(measure_in_figures(line.measure(key), key) for key in more),
        ]
        for line in board.standings
    ]
    click.echo(
        as_columns([[name.capitalize().replace("_", " ") for name in (*_COLUMNS, *more)], *rows], words=1)
    )
    click.echo("\n".join([board.ranking.in_words(), *board.notices]))
