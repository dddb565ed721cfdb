"""The question "is this someone we have?", for any form that takes names. `shared/same_person.html` draws it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.club.people.same_person import Doubt
from scorekeeper.game.names import name_key, tidy_text

_SOMEONE_NEW = " "
"""No name is blank, so this answer can't be taken for one."""


@dataclass(frozen=True)
class NameQuestion:
    """Its fields are named after what was typed, so an answer never passes to another name."""

    doubt: Doubt
    key: str
    answer: str | None
    initial: str

    @property
    def is_new(self) -> bool:
        return self.answer == _SOMEONE_NEW

    @property
    def name(self) -> str | None:
        """Who is meant, or None while that is not known."""
        if not self.is_new:
            return self.answer if self.answer in self.doubt.players else None
        if self.doubt.kind != "taken":
            return self.doubt.typed
        return f"{self.doubt.typed} {self.initial}" if self.initial else None


def name_questions(doubts: Iterable[Doubt], posted: Mapping[str, str]) -> list[NameQuestion]:
    questions = []
    for doubt in doubts:
        key = name_key(doubt.typed)
        initial = tidy_text(posted.get(f"initial-{key}", ""))
        answer = posted.get(f"same-{key}", _SOMEONE_NEW if initial else None)
        questions.append(NameQuestion(doubt, key, answer, initial))
    return questions


def all_answered(questions: Iterable[NameQuestion]) -> bool:
    return all(question.name for question in questions)


def as_answered(names: Iterable[str], questions: Sequence[NameQuestion]) -> list[str]:
    """An answer may be a name higher up the list, which has had its own answer."""
    meant: dict[str, str] = {}
    for question in questions:
        name = question.name or question.doubt.typed
        meant[question.key] = meant.get(name_key(name), name)
    return [meant.get(name_key(name), name) for name in names]
