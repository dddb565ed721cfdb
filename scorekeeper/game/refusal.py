"""The exceptions whose messages are fit to show, and the small phrases that those share."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_CHOICES = 30


class Refused(ValueError):
    """Input that can't be taken. The message is fit to show; `path` leads to the key or field at fault."""

    def __init__(self, message: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.path = path


class StorageFault(Refused):
    """Nothing was wrong with what was sent, and nothing was harmed, so the same thing can be sent again."""


class within:  # noqa: N801
    """Name the place (a file, a game, a round) in front of any refusal raised inside.

    A class, since an import enters a million of these, and `contextmanager` takes several times as long.
    """

    def __init__(self, place: str, *path: str | int) -> None:
        self._place, self._path = place, path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Refused):
            message = f"{self._place}: {error.message}" if self._place else error.message
            raise Refused(message, (*self._path, *error.path)) from None


def quoted(value: object) -> str:
    """What was typed, short enough for one line of a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:41])
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them all when none is near."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    if nearest := get_close_matches(word[:80].lower(), by_lower, n=1, cutoff=0.6):
        return f'Did you mean "{by_lower[nearest[0]]}"?'
    choices = [*by_lower.values()]
    more = ", and more" if choices[_MOST_CHOICES:] else ""
    return f"The choices are: {', '.join(choices[:_MOST_CHOICES])}{more}." if choices else ""
