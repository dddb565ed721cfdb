"""The one rule of a merge, and the questions that are left when it can't tell."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.store.stamps import ALL, Field

Choice = Literal["ours", "theirs", "both"]
Choices = Mapping[str, Choice]
"""Answers, by their question's `key`."""


def later(ours: set[str], theirs: set[str]) -> Choice | None:
    """Of two values that differ, the one whose copy has seen every change that the other has, and more."""
    return "ours" if ours > theirs else "theirs" if theirs > ours else None


@dataclass(frozen=True)
class Question:
    """`ours` and `theirs` are what it would be by each copy's word, in a few short lines."""

    key: str
    about: str
    ours: tuple[str, ...]
    theirs: tuple[str, ...]
    choices: tuple[Choice, ...] = ("ours", "theirs")
    duplicate: bool = False
    """Whether it is about one game that may have been entered twice."""

    @property
    def words(self) -> str:
        return f"{self.about}. Here: {', '.join(self.ours)}. In the file: {', '.join(self.theirs)}."


@dataclass
class Decisions:
    """`every` answers each question about a likely duplicate."""

    choices: Choices
    every: Choice | None
    open: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    settled: set[Field] = field(default_factory=set)
    """What was decided here. It gets a new stamp, so the other copy takes it without asking again."""
    held: set[Field] = field(default_factory=set)
    """What was left as it is. Their stamps for it stay out, so it comes up again."""

    def ask(self, question: Question) -> Choice | None:
        choice = self.choices.get(question.key, self.every if question.duplicate else None)
        if choice in question.choices:
            return choice
        self.open.append(question)
        return None

    def settle(self, kind: str, key: str, fields: Iterable[str]) -> None:
        self.settled.update((kind, key, name) for name in fields)

    def hold(self, kind: str, key: str, fields: Iterable[str]) -> None:
        self.held.update((kind, key, name) for name in (*fields, ALL))
        self.settled -= self.held
        if kind != "games":
            self.held.add((ALL, ALL, ALL))
