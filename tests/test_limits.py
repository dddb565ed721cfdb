"""Input past a stated limit is refused in plain words, by the real command under a cap on memory."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from scorekeeper.club.transfer.importing.sources import read_source
from scorekeeper.game.cards import read_cards
from scorekeeper.game.refusal import Refused
from tests.old_sheet import sheet
from tests.table import TOPEKA

MEMORY = 600_000_000
GAME = {"rules": "topeka", "sides": [["Ada"], ["Ben"]], "totals": [1, 2]}


def zip_bomb():
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as part,
    ):
        for _ in range(151):
            part.write(bytes(1_000_000))
    return saved.getvalue()


HUGE = {
    "rows.csv": (lambda: b"a,1\n" * 4_900_000, "200,000 rows"),
    "cells.csv": (lambda: b"a," * 9_000_000, "columns|too long"),
    "bomb.xlsx": (zip_bomb, "150 MB"),
    "games.json": (lambda: b"[" + b"{}," * 16_000_000 + b"{}]", "too much"),
    "deep.json": (lambda: b"[" * 1_000_000, "200 deep"),
}
# One process reads them all, since starting one takes longer than any of the refusals.
CAPPED = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
from scorekeeper.cli import main
for file in sys.argv[1:]:
    print(main(["import", file, "--season", "Winter", "--rules", "topeka"], standalone_mode=False))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
def test_a_huge_file_is_refused_under_a_cap_on_memory(tmp_path):
    for name, (make, _) in HUGE.items():
        (tmp_path / name).write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *HUGE], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.stdout.split() == ["2"] * len(HUGE), done.stderr
    for (name, (_, causes)), message in zip(HUGE.items(), done.stderr.splitlines(), strict=True):
        assert message.startswith(name)
        assert any(cause in message for cause in causes.split("|")), message


def rounds(*tallies):
    return {"totals": None, "rounds": [[tally, {}] for tally in tallies]}


@pytest.mark.parametrize(
    ("game", "most"),
    [
        ({"sides": [[f"P{n}"] for n in range(9)]}, "8 sides"),
        ({"sides": [[f"P{n}" for n in range(21)], ["Ben"]]}, "20 players"),
        ({"sides": [["A" * 81], ["Ben"]]}, "80 letters"),
        ({"totals": [10_000_001, 0]}, "10,000,000"),
        (rounds(*[{}] * 101), "100"),
        (rounds({"clean": 1001}), "1,000"),
        (rounds({"melded": 1_000_001}), "1,000,000"),
        (rounds({"melded": [5] * 21}), "20"),
        (rounds({"note": "a" * 501}), "500"),
    ],
)
def test_a_game_past_a_limit_is_refused_with_the_limit(game, most):
    assert most in read_source("game.json", json.dumps(GAME | game).encode(), TOPEKA).refusal.message


def test_too_many_games_names_or_cards_are_refused():
    assert "50,000" in read_source("games.json", json.dumps([{}] * 50_001).encode(), TOPEKA).refusal.message
    crowd = json.dumps([GAME | {"sides": [[f"A{n}"], [f"B{n}"]]} for n in range(1001)]).encode()
    assert "2,000 different names" in read_source("games.json", crowd, TOPEKA).refusal.message
    with pytest.raises(Refused, match="200"):
        read_cards("K " * 201)


def test_an_upload_past_the_limit_is_refused_unread(keeper):
    url, fields = keeper.open("/imports").form_with("Show me the games")
    fields["file"] = (io.BytesIO(sheet() + bytes(26 * 1024 * 1024)), "old.csv")
    assert (keeper.post(url, fields).status, keeper.text_of("h1")) == (413, ["That is too large"])


def test_a_form_that_is_no_upload_is_refused_unread_past_a_megabyte(keeper):
    form = {"data": b"a&" * 600_000, "content_type": "application/x-www-form-urlencoded"}
    assert keeper.client.post("/roster", **form).status_code == 413
