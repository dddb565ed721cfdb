"""Writes what a program may rely on in this version to tests/fixtures, where a test holds later versions to it.

Run it once for each release. See "What a program may rely on" in docs/architecture.md.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import click
from flask import Flask

import scorekeeper
from scorekeeper.cli import main
from scorekeeper.club.opening import release_club
from scorekeeper.web.app import create_app

ROOT = Path(__file__).resolve().parent.parent


def promises(app: Flask) -> dict[str, str]:
    """Every page, flag and public name. What can be called has its arguments, as in `a, b=..., *, c=...`."""
    return dict.fromkeys((*_pages(app), *_flags()), "") | dict(_names())


def _pages(app: Flask) -> Iterator[str]:
    for rule in app.url_map.iter_rules():
        for method in sorted({"GET", "POST"}.intersection(rule.methods or ())):
            yield f"{method} {re.sub('<[^>]+>', '*', rule.rule)}"


def _flags() -> Iterator[str]:
    context = click.Context(main)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        assert command is not None
        yield f"scorekeeper {name}"
        for option in command.params:
            if isinstance(option, click.Option):
                yield from (f"scorekeeper {name} {flag}" for flag in (*option.opts, *option.secondary_opts))


def _names() -> Iterator[tuple[str, str]]:
    for found in pkgutil.walk_packages(scorekeeper.__path__, "scorekeeper."):
        # Alembic alone runs what is in that folder.
        if found.name.endswith("__main__") or ".migrations." in found.name:
            continue
        module = importlib.import_module(found.name)
        exported = getattr(module, "__all__", ())
        yield from _within(module, found.name, ast.parse(inspect.getsource(module)).body)
        yield from ((f"{found.name}.{name}", _arguments(getattr(module, name))) for name in exported)


def _within(owner: ModuleType | type, path: str, body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Read from the source, so that what a module only imports is left out."""
    for node in body:
        for name in _defined_by(node):
            if not name.startswith("_"):
                thing = getattr(owner, name, None)
                yield f"{path}.{name}", _arguments(thing)
                if isinstance(node, ast.ClassDef) and isinstance(thing, type):
                    yield from _within(thing, f"{path}.{name}", node.body)


def _defined_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
            return [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]
    return []


class _Default:
    def __repr__(self) -> str:
        return "..."


def _arguments(thing: object) -> str:
    """An enum's, a form's or a table's are left out. They are its library's, which may change them."""
    is_plain_class = type(thing) is type
    with suppress(ValueError):
        if callable(thing) and (is_plain_class or inspect.isfunction(inspect.unwrap(thing))):
            bare = [
                each.replace(
                    annotation=each.empty, default=each.empty if each.default is each.empty else _Default()
                )
                for each in inspect.signature(thing).parameters.values()
            ]
            return str(inspect.Signature(bare))[1:-1]
    return ""


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    if (file := ROOT / "tests/fixtures" / f"release-{version}.txt").exists():
        sys.exit(f"Version {version} is recorded already. Raise the version in pyproject.toml first.")
    with TemporaryDirectory() as folder:
        made = promises(club := create_app(folder))
        release_club(club)
    lines = (f"{name}({arguments})" if arguments else name for name, arguments in sorted(made.items()))
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {file}")
