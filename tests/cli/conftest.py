import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main


class Command:
    """Runs `scorekeeper` in this process."""

    def __call__(self, *words):
        return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)

    def answer(self, *words):
        done = self(*words, "--json")
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *words):
        done = self(*words)
        assert (done.exit_code, done.stdout) == (2, "")
        return done.stderr.strip()


@pytest.fixture
def scorekeeper():
    return Command()
