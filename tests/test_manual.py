"""The manual's examples run, its lists are whole, and its links lead somewhere."""

import ast
import doctest
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import scorekeeper
from scorekeeper.cli import main
from scorekeeper.game.rules import Rules, parts
from scorekeeper.game.rules.parts import Part

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
FORMATS, SCRIPTING = PAGES[ROOT / "docs/formats.md"], PAGES[ROOT / "docs/scripting.md"]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def words_in_code(page):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page))))


def test_it_names_every_key_of_a_rule_file_and_every_preset():
    sections = [part for part in vars(parts).values() if isinstance(part, type) and issubclass(part, Part)]
    assert {key for part in (Rules, *sections) for key in part.model_fields} <= words_in_code(FORMATS)
    assert set(scorekeeper.presets()) <= words_in_code(PAGES[ROOT / "docs/house-rules.md"])


def test_its_game_file_is_scored_by_its_rule_file():
    rules = scorekeeper.read_rule_file(example(FORMATS, "toml").encode())
    [game] = scorekeeper.read_game_file(example(FORMATS, "json").encode(), lambda name: rules).games
    first = 3 * 500 + 4 * 300 + 710 - 20 + 100 - 120
    second = 500 + 2 * 300 + 365 - 90 - 300 + 1980
    assert scorekeeper.score_game(game).totals == (first, second)


def test_it_lists_every_command_with_exactly_its_flags():
    rows = re.findall(r"^\| `(\w+)[^|]*\|([^|]*)\|[^|]*\|$", SCRIPTING, re.MULTILINE)
    listed = {name: {"--data", *re.findall(r"--[\w-]+", flags)} for name, flags in rows}
    context = click.Context(main)
    assert listed == {
        name: {
            flag
            for option in main.get_command(context, name).params
            for flag in (*option.opts, *option.secondary_opts)
            if flag.startswith("--")
        }
        for name in main.list_commands(context)
    }


def test_its_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text('{"rules": "topeka", "sides": [["Ida"], ["Kay"]], "totals": [9150, 7420]}')
    results = [
        CliRunner().invoke(main, shlex.split(line)[1:]) for line in example(SCRIPTING, "sh").splitlines()
    ]
    assert {result.exit_code for result in results} == {0}
    assert "1,Ida,1," in results[-1].output


def test_its_python_gives_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(example(SCRIPTING, "pycon"), {}, "scripting.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert attempted
    assert not failed


def test_the_package_and_a_type_checker_offer_the_names_that_it_lists():
    cells = re.findall(r"^\| (`[^|]*)\|", SCRIPTING.partition("## Python")[2], re.MULTILINE)
    assert set(re.findall(r"(?:^|, )`(\w+)", "\n".join(cells), re.MULTILINE)) == set(scorekeeper.__all__)
    typed = {
        name.asname: pkgutil.resolve_name(f"{node.module}.{name.name}")
        for node in ast.walk(ast.parse(Path(scorekeeper.__file__).read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for name in node.names
        if name.asname
    }
    assert typed == {name: getattr(scorekeeper, name) for name in scorekeeper.__all__}


@pytest.mark.parametrize(
    "path",
    [
        "scorekeeper.club.opening.open_club",
        "scorekeeper.club.season.seasons.current_season",
        "scorekeeper.club.season.standings.leaderboard",
        "scorekeeper.web.app.create_app",
        "scorekeeper.game.refusal.Refused",
    ],
)
def test_a_promised_name_keeps_its_path(path):
    assert path in SCRIPTING
    assert pkgutil.resolve_name(path) is getattr(scorekeeper, path.rpartition(".")[2])


def test_importing_the_package_loads_none_of_its_rooms():
    script = "import sys, scorekeeper; print([name for name in sys.modules if 'scorekeeper.' in name])"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"


def test_its_links_lead_somewhere():
    for page, text in PAGES.items():
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text):
            file, _, anchor = link.partition("#")
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
                assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}, (
                    page.name,
                    link,
                )
