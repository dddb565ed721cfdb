"""The locks answer to pyproject.toml. docs/developing.md says how to remake them."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
APP = [*PROJECT["project"]["dependencies"], *PROJECT["build-system"]["requires"]]


def entries(lock):
    text = (ROOT / "requirements" / f"{lock}.txt").read_text(encoding="utf-8").replace("\\\n", "")
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]


def pins(lock):
    return {re.match(r"(.+?)==(\S+)", entry).groups() for entry in entries(lock)}


@pytest.mark.parametrize(("lock", "groups"), [("app", ["build"]), ("dev", ["build", "dev"])])
def test_a_lock_satisfies_every_requirement(lock, groups):
    wanted = APP + [text for group in groups for text in PROJECT["dependency-groups"][group]]
    for requirement in map(Requirement, wanted):
        versions = [version for name, version in pins(lock) if name == canonicalize_name(requirement.name)]
        assert versions, f"{lock}.txt lacks {requirement}"
        assert all(version in requirement.specifier for version in versions), requirement


def test_the_tests_run_on_the_versions_that_users_get():
    assert pins("app") <= pins("dev")


@pytest.mark.parametrize("lock", ["app", "dev"])
def test_a_lock_holds_only_hashed_versions_and_no_index_or_path(lock):
    for entry in entries(lock):
        assert re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+?)?( +--hash=sha256:[0-9a-f]{64})+", entry)
