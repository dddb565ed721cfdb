"""A program that was written against a release keeps working. scripts/record_release.py records each one."""

import inspect
import runpy
from pathlib import Path

import pytest

TESTS = Path(__file__).parent


def signature(arguments):
    return inspect.signature(eval(f"lambda {arguments}: None"))


def takes_every_old_call(old, new):
    """Each old argument keeps its name and its place, and none is needed that was not."""
    old, new = signature(old).parameters.values(), signature(new)
    any_number = {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}
    if not {each.kind for each in old} & any_number <= {each.kind for each in new.parameters.values()}:
        return False
    named = [each for each in old if each.kind not in any_number]
    in_order = [each.name for each in named if each.kind is not each.KEYWORD_ONLY]
    try:
        new.bind(**{each.name: 0 for each in named})
        new.bind(**{each.name: 0 for each in named if each.default is each.empty})
        return new.bind_partial(*in_order).arguments == dict(zip(in_order, in_order, strict=True))
    except TypeError:
        return False


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a, b=..., *, c=...", True),
        ("a=..., b=..., c=..., d=...", True),
        ("a, d=..., b=..., *, c=...", False),
        ("a, b, *, c=...", False),
        ("a, *, b=..., c=...", False),
        ("z, b=..., *, c=...", False),
        ("a, b=...", False),
        ("a, b=..., *, c=..., d", False),
    ],
)
def test_arguments_may_only_be_added_or_made_optional(new, fits):
    assert takes_every_old_call("a, b=..., *, c=...", new) is fits


def test_every_release_s_pages_flags_and_names_are_still_there(app):
    now = runpy.run_path(TESTS.parent / "scripts/record_release.py")["promises"](app)
    lines = [line for file in TESTS.glob("fixtures/release-*.txt") for line in file.read_text().splitlines()]
    promised = [line.removesuffix(")").partition("(")[::2] for line in lines]
    assert ("scorekeeper.web.app.create_app", "data=...") in promised
    assert [name for name, _ in promised if name not in now] == []
    assert [name for name, arguments in promised if not takes_every_old_call(arguments, now[name])] == []
