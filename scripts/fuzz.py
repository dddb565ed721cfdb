"""Feeds damaged input to the readers. Anything but a result or a plain refusal is a finding.

Run: python scripts/fuzz.py [cards] [rules] [games] [sheets] [--inputs 100000] [--seed 1] [--keep FOLDER]

The same seed gives the same inputs. An input that is still read joins the samples, so damage builds up.
"""

import argparse
import io
import json
import random
import re
import sys
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from scorekeeper.club.transfer.importing.sources import source_of
from scorekeeper.exchange.game_file import game_as_data, read_game_file
from scorekeeper.exchange.rule_file import pick_rules, presets, read_rule_file, write_rule_file
from scorekeeper.exchange.sheets.choices import LAYOUTS, Choices, Unclear
from scorekeeper.exchange.sheets.reading import read_sheet
from scorekeeper.exchange.sheets.roles import role_options
from scorekeeper.exchange.sheets.writing import write_csv, write_workbook
from scorekeeper.game.cards import read_cards, read_range
from scorekeeper.game.questions import ask_about_round
from scorekeeper.game.record import GameRecord
from scorekeeper.game.refusal import Refused

SLOW_SECONDS = 5
LONGEST_MESSAGE = 1_500
MOST_SAMPLES = 500
WORKBOOK_SHARE = 0.005
"""Each workbook is opened by a process of its own, and takes as long as a hundred texts."""

RULES = presets()
ODD = [
    *(b"", b"0", b"-1", b"1.5", b"1e999", b"NaN", b"9" * 25, b"9" * 5000, b"1001", b"1000001", b"10000001"),
    *(b"true", b"null", b"[]", b"{}", b'""', b"[[]]", b'{"a": 1}', b"[" * 1200, b'"\\ud800"', b"x" * 600),
    *(
        b",",
        b";",
        b"\t",
        b"\n",
        b"\r",
        b'"',
        b"'",
        b"=",
        b"+",
        b"-",
        b"&",
        b"/",
        b"(",
        b"\\",
        b"#",
        b"\0",
        b"\xff",
    ),
    *(
        b"Total",
        b"Round 0",
        b"Date",
        b"Score",
        b"2/30/2026",
        b"0000-00-00",
        b"45733",
        b"Jan 3",
        b"8-K",
        b"red3",
        b"#REF!",
    ),
    *(text.encode() for text in ("²", "٣", "½", "İ", "ß", "\u200d", "\ufeff", "\u2028", "😀")),
]
PIECES = re.compile(rb'"[^"\n]*"|[\w.]+|.', re.DOTALL)

TALLY = {"clean": 3, "dirty": 3, "melded": [400, 285], "left": {"joker": 1, "8-K": 2}, "went_out": True}
GAME = {"format": 1, "rules": "topeka", "date": "2026-01-13", "sides": [["Ada", "Ben"], ["Cleo", "Dev"]]}
GAMES = [
    GAME | {"id": "a1", "ended_early": True, "rounds": [[TALLY, {"points": -340, "note": "Late"}]]},
    GAME | {"totals": [9150, 7420]},
    GAME | {"rules": "race-to-10000", "rounds": [[{"points": 10500}, {}]], "uncounted_rounds": [[{}, {}]]},
]
SHEETS = [
    "Date,Team 1,Score 1,Team 2,Score 2\n3/17/2025,Al & Bo,9150,Cy & Di,7420\n3/24/2025,Al/Cy,(30),Bo/Di,5+5",
    "Date;Table;Name;Partner;Score\n17.3.25;1;Al;Bo;9.150\n;;Bo;Al;9.150\n;;Cy;Di;7420\n;;Di;Cy;7420",
    "Game,Round,Team,Clean,Dirty,Red 3s,Card points,Cards left,Went out,Total\n"
    "1,1,Al & Bo,3,3,,685,35,x,3150\n1,1,Cy & Di,2,1,1,420,85,,1335\n1,2,Al & Bo,1,0,,90,5,,\n1,2,Cy & Di,0,1,,80,0,,",
    'Spring 2025\n\nPlayer,Mar 17,Mar 24,Total\n"Lee, Al","9,150",8000,17150\nCy,7420,-,7420\nTotal,16570,8000,',
    "Week\tAl\tCy\n1\t9150\t7420\n2\t8000\t",
    "3/17/2025,Al/Bo,Cy/Di\nRound 1,3150,1335\nRound 2,2160+300,(340)\nTotal,5610,995\n\n3/24/2025,Al,Cy\nRound 1,5,10",
    "Date,Name,R1,R2,R3,R4,Total\n2025-03-17,Al,100,200,300,400,1000\n2025-03-17,Cy,50,0,-5,10,55",
    "Date,Team,Opponent,Score\n3/17/2025,Al & Bo,Cy & Di,9150-7420\n3/17/2025,Cy & Di,Al & Bo,7420-9150",
    "We,They\nBooks,1500,800\nCards,685,420\nLeft,35,85\nTotal,2150,1135",
    "3/17/2025,,,3/24/2025,\nName,Score,,Name,Score\nAl,900,,Cy,700\nBo,800,,Al,600",
    "Name,Date,Score,Date,Score\nCy,,,3/24/2025,700\nAl,3/17/2025,900,3/24/2025,600",
    "Year,Month,Day,Name,Score\n2024,3,4,Al,900\n,,11,Al,800\n2025,March,4,Al,700",
    "March 2025\nDay,Table,Name,Books,Cards\n4,1,Al,900,50\n4,1,Cy,800,5",
    "Year,Name,1/13,1/20,January,2/17,Feb total\n2025,Al,900,700,1600,800,800\n2026,Cy,5,,5,,",
]


class Wordy(Exception):
    """A message grows with its input."""


def games_in(content: bytes) -> tuple[GameRecord, ...]:
    return read_game_file(content, lambda name: pick_rules(name, RULES)).games


def require_short(*messages: str) -> None:
    if any(len(message) > LONGEST_MESSAGE for message in messages):
        raise Wordy


def put_to_use(games: tuple[GameRecord, ...]) -> None:
    """What is read must also be fit to score and to question."""
    source_of("fuzz", games)
    for game in games:
        for number, tallies in enumerate(game.rounds, 1):
            ask_about_round(game.rules, tallies, number, game.side_sizes)


def try_cards(content: bytes, pick: random.Random) -> None:
    pick.choice((read_cards, read_range))(content.decode(errors="surrogateescape"))


def try_rules(content: bytes, _pick: random.Random) -> None:
    write_rule_file(read_rule_file(content))


def try_games(content: bytes, _pick: random.Random) -> None:
    put_to_use(games_in(content))


def try_sheets(content: bytes, pick: random.Random) -> None:
    rules = pick.choice(list(RULES.values()))
    choices = {
        "layout": pick.choice(list(LAYOUTS)),
        "header_row": pick.randrange(6),
        "columns": {pick.choice("ABCDEFZ"): pick.choice(list(role_options(rules, 3))) for _ in range(2)},
        "score": pick.choice(("C+D", "B-C", "Score", "+", "A")),
        "dates": pick.choice(("mdy", "dmy")),
        "year": 2024,
        "running": pick.random() < 0.5,
        "together": pick.random() < 0.5,
        "commas": pick.choice(("partners", "surname")),
        "ended_early": True,
        "zeros": pick.choice(("absent", "scores")),
        "leave_out": [pick.choice(("1", "2-3", "4, 9", "March"))],
    }
    chosen = Choices.model_validate({key: value for key, value in choices.items() if pick.random() < 0.15})
    reading = read_sheet(content, rules, chosen)
    answers = reading.refusal.answers if isinstance(reading.refusal, Unclear) else ()
    require_short(*reading.warnings, "".join(f"{value}{label}" for value, label in answers))
    if reading.refusal:
        raise reading.refusal
    put_to_use(tuple(game.record for game in reading.games))


Reader = Callable[[bytes, random.Random], None]


def readers() -> dict[str, tuple[Reader, list[bytes]]]:
    games = games_in(json.dumps(GAMES).encode())
    return {
        "cards": (
            try_cards,
            [b"A K Q J 10 9, joker red3 black3", b"aces deuce JK * red 3", b"8-K", b"4 - 7"],
        ),
        "rules": (try_rules, [write_rule_file(rules).encode() for rules in RULES.values()]),
        "games": (try_games, [json.dumps(one).encode() for one in (*GAMES, GAMES, game_as_data(games[0]))]),
        "sheets": (try_sheets, [*(sheet.encode() for sheet in SHEETS), write_csv(games)]),
    }


def damaged(content: bytes, samples: list[bytes], pick: random.Random) -> bytes:
    for _ in range(pick.choice((1, 1, 1, 2, 3, 6))):
        parts = pick.choice((PIECES.findall(content), content.splitlines(keepends=True))) or [b""]
        at, other = pick.randrange(len(parts)), PIECES.findall(pick.choice(samples)) or [b""]
        here = parts[at]
        parts[at] = pick.choice(
            (
                *(pick.choice(ODD), pick.choice(ODD), here + pick.choice(ODD), pick.choice(other)),
                *(b"", here * 2, here * 30, pick.choice(parts), here[: len(here) // 2], pick.randbytes(1)),
            )
        )
        content = b"".join(parts)[:50_000]
    return content


def workbooks() -> list[bytes]:
    made_up = sorted(Path(__file__).parents[1].glob("tests/exchange/sheets/made-up.*"))
    return [write_workbook(games_in(json.dumps(GAMES).encode()), []), *map(Path.read_bytes, made_up)]


def damaged_workbook(workbook: bytes, pick: random.Random) -> bytes:
    """Mostly inside an archive, since a checksum catches nearly all damage to the outside."""
    if pick.random() < 0.2:
        return damaged(workbook, [workbook], pick)
    if not workbook.startswith(b"PK"):
        at = pick.randrange(len(workbook))
        return workbook[:at] + pick.randbytes(2) + workbook[at + 2 :]
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(saved, "w") as new:
        victim = pick.choice(
            [name for name in old.namelist() if name.startswith(("xl/", "content")) and "theme" not in name]
        )
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, damaged(part, [part], pick) if name == victim else part)
    return saved.getvalue()


def fuzz(name: str, inputs: int, seed: int, keep: Path | None) -> int:
    """Gives the number of different findings."""
    read, first = readers()[name]
    samples, pick = list(first), random.Random(seed)
    whole = workbooks()
    outcomes: Counter[str] = Counter()
    found: set[str] = set()
    for _ in range(inputs):
        packed = name == "sheets" and pick.random() < WORKBOOK_SHARE
        sample = pick.choice(pick.choice((first, samples)))
        content = damaged_workbook(pick.choice(whole), pick) if packed else damaged(sample, samples, pick)
        outcome, finding = attempt(read, content, pick)
        outcomes[outcome] += 1
        if outcome == "read" and not packed:
            samples = [*samples[-MOST_SAMPLES:], content]
        if finding and finding not in found:
            found.add(finding)
            print(f"{name}, input {outcomes.total():,}: {finding}\n  {content[:300]!r}")
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{name}-{seed}-{outcomes.total()}").write_bytes(content)
    print(
        f"{name}: {inputs:,} inputs with seed {seed}: "
        f"{outcomes['read']:,} read, {outcomes['refused']:,} refused, {len(found)} findings"
    )
    return len(found)


def attempt(read: Reader, content: bytes, pick: random.Random) -> tuple[str, str]:
    start, outcome = time.process_time(), "read"
    try:
        try:
            read(content, pick)
        except Refused as refusal:
            outcome = "refused"
            require_short(refusal.message)
            if not refusal.message.encode():
                return outcome, "A refusal is empty"
    except Wordy:
        return "failed", "A message is too long to read"
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return "failed", f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return outcome, f"Took over {SLOW_SECONDS} s" if time.process_time() - start > SLOW_SECONDS else ""


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*", default=list(readers()))
    parser.add_argument("--inputs", type=int, default=100_000, help="for each reader")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the inputs that were findings")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(readers()):
        parser.error(f"There is no reader of {unknown.pop()}.")
    return min(1, sum(fuzz(name, asked.inputs, asked.seed, asked.keep) for name in asked.names))


if __name__ == "__main__":
    sys.exit(main())
