import runpy
from pathlib import Path

import pytest

FUZZER = runpy.run_path(Path(__file__).parents[1] / "scripts" / "fuzz.py")


@pytest.mark.parametrize("reader", ["cards", "rules", "games", "sheets"])
def test_damaged_input_gets_a_result_or_a_refusal(reader):
    assert FUZZER["fuzz"](reader, 100, 1, None) == 0


def test_any_other_error_is_a_finding():
    outcome, finding = FUZZER["attempt"](lambda content, _: content[1], b"", None)
    assert (outcome, finding.split()[0]) == ("failed", "IndexError")
