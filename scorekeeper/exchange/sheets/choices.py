"""What a person may decide about a spreadsheet, and the refusal that asks them to."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorekeeper.exchange.sheets import limits
from scorekeeper.exchange.truncation import shortened
from scorekeeper.game.plain_errors import in_plain_words
from scorekeeper.game.refusal import Refused

Layout = Literal["games", "sides", "players_down", "players_across", "pad", "season"]

LAYOUTS: dict[Layout, str] = {
    "games": "Each row has all the sides of a game",
    "sides": "Each row has one player or one side",
    "players_down": "Players down the side, and dates or games across the top",
    "players_across": "Players across the top, and dates or games down the side",
    "pad": "Score pads: the sides across the top, and the rounds under them",
    "season": "A season saved by this scorekeeper",
}

EVERY_WORKSHEET = "*"


class Choices(BaseModel):
    """What the person has decided. Whatever is left at its default is worked out, or asked about."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    worksheet: str | None = None
    """One worksheet's name, or `EVERY_WORKSHEET`."""
    header_row: Annotated[int, Field(ge=0, le=limits.ROWS)] | None = None
    """The row of headings, counted from 1. With 0 there is none."""
    layout: Layout | None = None
    columns: dict[str, str] = {}
    """Roles by column letter, such as `{"C": "score:2", "F": "ignore"}`. `role_options` lists them."""
    score: str | None = None
    """The columns that add up to the score, by heading or letter: `"books+cards"`, `"C+D-E"`."""
    dates: Literal["mdy", "dmy"] | None = None
    year: Annotated[int, Field(ge=1900, le=2200)] | None = None
    """The year of the first date that has none."""
    running: bool | None = None
    """Whether each score includes the ones before it."""
    together: bool | None = None
    """Whether the sides of one date played each other, where the sheet does not say."""
    commas: Literal["partners", "surname"] | None = None
    """Whether "Lee, Ann" is two partners or one player."""
    zeros: Literal["absent", "scores"] | None = None
    """Whether a game's score of 0 means that the player was away."""
    summaries: str | None = None
    """Whether rows, columns and tables only sum up others, by their labels: `"Par=yes; Max=no"`."""
    leave_out: tuple[str, ...] = ()
    """Worksheets by name, and rows such as `"7, 9-12"` or `"March: 7"`."""
    ended_early: bool = False
    """Count games that stop short of their last round as ended early, not as unfinished."""

    @property
    def chosen(self) -> dict[str, Any]:
        """Plain data for a form or a draft, which `read_choices` takes back."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def is_summary(self, label: str) -> bool | None:
        said = (yes for yes in (True, False) if f"; {summary_answer(label, yes)};" in f"; {self.summaries};")
        return next(said, None)

    def with_answer(self, choice: str, value: object) -> "Choices":
        """These choices with one changed. The value may be text, as a form or a flag gives it."""
        return read_choices(self.model_dump() | {choice: value})


def summary_answer(label: str, yes: bool) -> str:
    return f"{shortened(label)}={'yes' if yes else 'no'}"


def read_choices(data: object) -> Choices:
    """Check choices that come from a form, a command or a stored draft."""
    try:
        return Choices.model_validate(data)
    except ValidationError as error:
        raise in_plain_words(error, Choices) from None


class Answer(NamedTuple):
    """A value for `Choices.with_answer`, and the words for its button."""

    value: str | int | bool
    label: str


class Unclear(Refused):
    """The sheet can be read in more than one way. `choice` names the field of `Choices` that settles it.

    The message asks the question and names no flag or button. `within` turns this into a plain `Refused`.
    """

    def __init__(self, message: str, choice: str, answers: Iterable[Answer]) -> None:
        super().__init__(message, (choice,))
        self.choice = choice
        self.answers = tuple(answers)
