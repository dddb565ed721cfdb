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
from scorekeeper.reports.leaderboard import USUAL_COLUMNS, measure_in_figures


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
    as_of: datetime.datetime | None,
    teams: bool,
    as_json: bool,
    as_csv: bool,
    pdf: str | None,
    large_print: bool,
    data: str | None,
    **given: Any,
) -> None:
    """Rank a season's players. Options replace the season's own settings for this answer only."""
    if as_json + as_csv + bool(pdf) > 1:
        raise Refused("Choose one of --json, --csv and --pdf.")
    if large_print and not pdf:
        raise Refused("--large-print is for a PDF. Add --pdf FILE.")
    if rank_by is not None:
        given["rank_by"] = tuple(rank_by.lower().replace(",", " ").split())
    with existing_club(data):
        found = find_season(season)
        ranking = replace(found.ranking, **{key: value for key, value in given.items() if value is not None})
        board = leaderboard(found, ranking, teams=teams, as_of=as_of.date() if as_of else None)
        if pdf:
            content = leaderboard_printout(board, large=large_print).as_pdf()
            with within(pdf):
                save_file(Path(pdf), content, "leaderboard")
            if not as_of:
                note_posted(found)
        elif as_json:
            print_json({"season": found.name, "standings": list(map(_as_data, board.standings))})
        else:
            shown = list(dict.fromkeys([*USUAL_COLUMNS, *board.ranking.rank_by]))
            (_print_csv if as_csv else _print_text)(board, shown)


def _as_data(line: Standing) -> dict[str, Any]:
    fields = asdict(line).items()
    return {key: float(value) if isinstance(value, Fraction) else value for key, value in fields}


def _print_csv(board: Leaderboard, measures: list[str]) -> None:
    columns = ["rank", "player", *measures]
    writer = csv.DictWriter(sys.stdout, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for line in board.standings:
        # A spreadsheet would run a name that begins like a formula.
        player = f"'{line.player}" if line.player[0] in "=+-@" else line.player
        writer.writerow(_as_data(line) | {"player": player})


def _print_text(board: Leaderboard, measures: list[str]) -> None:
    rows = [["Rank", "Player", *(key.capitalize().replace("_", " ") for key in measures)]]
    for line in board.standings:
        figures = (measure_in_figures(line.measure(key), key) for key in measures)
        rows.append([str(line.rank or "-"), line.player, *figures])
    click.echo("\n".join([as_columns(rows, words=1), board.ranking.in_words(), *board.notices]))
