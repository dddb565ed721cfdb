"""`scorekeeper import`"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.arguments import (
    data_option,
    existing_club,
    json_option,
    print_json,
    read_file,
    rules_from,
    rules_option,
)
from scorekeeper.club.backups.club_files import holds_whole_club, read_other_copy
from scorekeeper.club.opening import open_club
from scorekeeper.club.records.duplicates import Undecided
from scorekeeper.club.records.rule_sets import rule_choices
from scorekeeper.club.transfer.importing.planning import Decisions, Plan, plan_import
from scorekeeper.club.transfer.importing.sources import Source, is_game_file, read_as_before, rules_for_season
from scorekeeper.club.transfer.importing.storing import store_import
from scorekeeper.club.transfer.merging.copies import Merge
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.exchange.progress import watching
from scorekeeper.exchange.sheets.choices import LAYOUTS, Choices, Unclear, read_choices
from scorekeeper.game.names import name_key
from scorekeeper.game.refusal import Refused, quoted, within
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, listed

_WIDTH = 50


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--season", required=True, metavar="NAME", help="The season that the games go to.")
@rules_option(help="Score by these rules instead of the file's.")
@click.option("--dry-run", is_flag=True, help="Say what would happen, and store nothing.")
@click.option(
    "--changed",
    type=click.Choice(["correction", "another", "skip"]),
    help="What a game is that looks like one that is here already.",
)
@click.option("--player", multiple=True, metavar="WRITTEN=NAME", help="Whom a name in the file means.")
@click.option("--score", metavar="COLUMN+COLUMN", help="The columns that add up to the score.")
@click.option("--dates", type=click.Choice(["mdy", "dmy"]), help="Whether the month or the day comes first.")
@click.option("--year", type=int, help="The year of dates that have none.")
@click.option("--running/--no-running", default=None, help="Whether the scores are running totals.")
@click.option("--worksheet", metavar="NAME", help='The worksheet to read, or "*" for all.')
@click.option("--zeros", type=click.Choice(["absent", "scores"]), help="What a game's score of 0 means.")
@click.option("--summaries", metavar="LABEL=yes|no", help="Whether a row or column only sums up others.")
@click.option("--leave-out", multiple=True, metavar="WHAT", help='A worksheet, or rows: "7-9", "May: 7".')
@click.option("--header-row", type=int, help="The row of headings, or 0 for none.")
@click.option("--layout", type=click.Choice(list(LAYOUTS)), help="How the sheet is laid out.")
@click.option("--column", multiple=True, metavar="LETTER=ROLE", help='What a column holds: "F=ignore".')
@click.option("--together/--apart", default=None, help="Whether the sides of one date played each other.")
@click.option("--commas", type=click.Choice(["partners", "surname"]), help='What "Lee, Ann" is.')
@click.option("--ended-early", is_flag=True, help="Count games that stop short as ended early.")
@json_option
@data_option
def import_command(
    files: tuple[str, ...],
    season: str,
    rules: str | None,
    dry_run: bool,
    changed: str | None,
    player: tuple[str, ...],
    column: tuple[str, ...],
    as_json: bool,
    data: str | None,
    **sheet: Any,
) -> None:
    """Add the games in spreadsheets or game files to a season."""
    house = rules_from(rules, data) if rules else None
    columns = {letter.upper(): role for letter, role in _pairs("--column", column)}
    choices = read_choices(sheet | {"columns": columns})
    names = {name_key(written): name for written, name in _pairs("--player", player)}
    with existing_club(data, or_empty=True) if dry_run else open_club(data), showing_progress():
        sources = []
        for path in files:
            with within(path), _naming_the_flag():
                if not holds_whole_club(content := read_file(path)):
                    sources.append(_read(Path(path).name, content, house, season, choices))
                elif files[1:]:
                    raise Refused("This holds a whole club, so import it by itself.")
                else:
                    other = read_other_copy(content)
                    merged = merge_club(other, dry_run=dry_run, season=season, every=changed or "")
        with within("" if files[1:] else files[0]), _naming_the_flag():
            do = plan_import if dry_run else store_import
            if sources and (plan := do(sources, season, Decisions(names, every_changed=changed))).refusal:
                raise plan.refusal
    report, said = _report(plan) if sources else _report_merge(merged)
    if as_json:
        print_json(report)
        return
    for line in (*(f"Warning: {warning}" for warning in report["warnings"]), *report.get("changes", ())):
        click.echo(line)
    click.echo(f"{'Would add' if dry_run else 'Added'} {counted(report['added'], 'game')}{said}")


def _pairs(flag: str, given: Sequence[str]) -> Iterator[tuple[str, str]]:
    for pair in given:
        left, _, right = pair.rpartition("=")
        if not (left.strip() and right.strip()):
            raise Refused(f"{flag} takes two parts with = between them, not {quoted(pair)}.")
        yield left.strip(), right.strip()


def _read(name: str, content: bytes, house: Rules | None, season: str, choices: Choices) -> Source:
    """A club with no rules yet is asked for them, unless the totals would be the same under any."""
    known, key = rule_choices(), rules_for_season(season)
    usual = None if house or is_game_file(name, content) else known[key or next(iter(known))]
    source = read_as_before(name, content, house or usual, choices)
    said = f"This was read by the {usual.after_the}. Name others with --rules." if usual else ""
    if refusal := source.refusal:
        by_the_rules = usual and usual.name in refusal.message and not isinstance(refusal, Unclear)
        raise Refused(f"{refusal.message} {said}") if by_the_rules else refusal
    theirs = [game for game in source.games if game.record.rules is usual]
    tallies = (tally for game in theirs for tallies in game.record.rounds for tally in tallies)
    has_tallies = any(tally.points is None for tally in tallies)
    depends = has_tallies or not all(game.score.finished for game in theirs)
    if depends and not key:
        presets = listed((one for one in known if one.islower()), "or")
        raise Refused(f"These scores depend on the rules. Name them with --rules: a rule file, {presets}.")
    source.warnings[:0] = [said] if theirs else []
    return source


def _flag(choice: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{choice}"
    return f"--{choice} " + (str(value) if str(value).isalnum() else f'"{value}"')


@contextmanager
def _naming_the_flag() -> Iterator[None]:
    try:
        yield
    except Unclear as asked:
        flags = listed((f"{_flag(asked.choice, value)} ({label})" for value, label in asked.answers), "or")
        year = f"Say so with --year, as in --year {asked.answers[0].value}."
        raise Refused(f"{asked.message} {year if asked.choice == 'year' else f'Add {flags}.'}") from None
    except Undecided as asked:
        flags = "--changed skip, --changed correction or --changed another"
        if asked.path:
            flags = '--player "{0}={1}", or --player "{0}={0}" for a new one'.format(*asked.path[1:])
        raise Refused(f"{asked.message} Add {flags}.") from None


def _report(plan: Plan) -> tuple[dict[str, Any], str]:
    """What --json prints, and the end of the last sentence that is printed otherwise."""
    warnings, players = list(plan.warnings), list(plan.new_players.values())
    for match in plan.matches:
        if match.renamed and not match.chosen:
            warnings.append(f"{quoted(match.written)} is taken to be {match.player}.")
    for match in plan.unsure_names:
        warnings.append(
            f"{quoted(match.written)} is a new player, but looks like {listed(match.likely, 'or')}. "
            f'To make them one, import with --player "{match.written}={match.likely[0]}", or merge them later.'
        )
    added, skipped, corrected = (len(plan.having(one)) for one in ("new", "there", "correction"))
    said = f" and {counted(len(players), 'new player')}." if players else "."
    said += f" Corrected: {corrected:,}." if corrected else ""
    counts = {"added": added, "skipped": skipped, "corrected": corrected}
    return counts | {"new_players": players, "warnings": warnings}, f"{said} Already there: {skipped:,}."


def _report_merge(merged: Merge) -> tuple[dict[str, Any], str]:
    where = "Choose between them under More, then Backups."
    warnings = [f"Conflict, left as it is: {conflict.words} {where}" for conflict in merged.conflicts]
    warnings += [*merged.notes, *(f"Brought up to date: {was}. Now: {now}." for was, now in merged.updates)]
    added, corrected = len(merged.new_games), len(merged.updates)
    skipped = max(0, sum(not game["binned"] for game in merged.theirs.games.values()) - added - corrected)
    counts = {"added": added, "skipped": skipped, "corrected": corrected}
    said = f"Brought up to date: {corrected:,}. Left as they are: {skipped:,}."
    report = counts | {"conflicts": len(merged.conflicts), "warnings": warnings, "changes": merged.others}
    return report, f" from another copy of the club. {said}"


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
