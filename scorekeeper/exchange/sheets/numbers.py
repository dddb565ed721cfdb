"""Scores as people type them."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from scorekeeper.exchange.sheets.grid import Grid, Place
from scorekeeper.game import limits
from scorekeeper.game.refusal import quoted

_ABSENT = re.compile(r"[-–—−]*|xx?x?|abs\.?|absent|away|bye|dn[ps]|did not play|n/?a|sick|no show|vacation")
_YES = frozenset(["x", "y", "yes", "true", "1", "out", "went out", "✓", "✔", "√", "*", "w", "won"])
_NO = frozenset(["n", "no", "false", "0", "l", "lost"])
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.' ’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?")
_PLAIN = re.compile(r"(\d+)(?:[.,]0*)?")
_EXPONENT = re.compile(r"-?\d+(?:\.\d+)?e\+?\d\d?")
_DATE = re.compile(r"\d{4}-(0?[1-9]|1[0-2])-[0-3]?\d|[0-3]?\d-[0-3]?\d-(\d\d){1,2}")
_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,12}[!?])|Err:\d{3}")
_TWO_SCORES = re.compile(r"-?\d[\d,.' ’]*[-–−] ?\d[,.' ’]?\d\d[\d,]*|\d[\d,]{2,} ?[:/] ?\d[\d,]{2,}")
"""A difference may be two sides' scores, unless what is taken off is under 100."""
_DECIMAL = re.compile(r"\$?(-?[\d,. ]*\d)[.,](\d+)")
_TERM = re.compile(r"([+-]?) ?(?:\(([^()+-]+)\)|([^()+-]+)) ?")


def is_error(text: str) -> bool:
    """Whether a cell shows that its formula has failed."""
    return bool(_ERROR.fullmatch(text))


def refuse_error(text: str, place: Place) -> None:
    if is_error(text):
        raise place.refusal(f"{quoted(text)} is a formula that has failed. Type what belongs there.")


@lru_cache(maxsize=20_000)
def is_absent(text: str) -> bool:
    return bool(_ABSENT.fullmatch(text.lower()))


@lru_cache(maxsize=20_000)
def number_in(text: str) -> int | None:
    """The whole number that a cell holds, such as 1,250 or (300) or 2160+300, or None if it holds none."""
    if len(text) > 200 or _DATE.fullmatch(text):
        return None
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("–", "-")
    if _TWO_SCORES.fullmatch(text := re.sub(r" ?(pts?\.?|points)$", "", text)):
        return None
    text = text.removeprefix("=").strip()
    if _EXPONENT.fullmatch(text):
        return int(value) if (value := Decimal(text)) == int(value) else None
    if re.fullmatch(r"[\d,. ]+-", text):
        text = "-" + text[:-1]
    text = re.sub(r"\+ ?-", "-", text)
    total = at = 0
    while at < len(text):
        term = _TERM.match(text, at)
        if not term or (at and not term[1]):
            return None
        digits = (term[2] or term[3]).strip()
        if not (whole := _GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits)):
            return None
        total += int(re.sub(r"\D", "", whole[1])) * (-1 if term[1] == "-" or term[2] else 1)
        at = term.end()
    return total if text else None


@lru_cache(maxsize=20_000)
def figure_in(text: str) -> float | None:
    """A whole number, or one with decimals such as an average."""
    if (number := number_in(text)) is None and len(text) < 30 and (found := _DECIMAL.fullmatch(text)):
        return None if (whole := number_in(found[1])) is None else float(f"{whole}.{found[2]}")
    return number


def is_figure(text: str) -> bool:
    """Whether a cell stands for a number, even one that can't be read."""
    return number_in(text) is not None or is_error(text) or bool(_TWO_SCORES.fullmatch(text))


def are_marks(cells: list[str]) -> bool:
    """Whether a column holds only ticks, or yes and no."""
    marks = {cell.lower() for cell in cells}
    return bool(marks & _YES) and all(mark in _YES or mark in _NO or is_absent(mark) for mark in marks)


def read_number(grid: Grid, row: int, column: int) -> int | None:
    """A cell's number, or None where it says that there is none. Anything else is refused."""
    text = grid.rows[row][column]
    if (number := number_in(text)) is None and not is_absent(text):
        refuse_error(text, grid.place(row, column))
        fault = "is not a whole number. Correct it, or leave it blank if there is no score."
        if _TWO_SCORES.fullmatch(text):
            fault = 'looks like two scores. Keep the side\'s own, or put "=" first to subtract.'
        raise grid.refusal(row, column, fault)
    if number is not None and abs(number) > limits.GAME_POINTS:
        raise grid.refusal(row, column, f"is too large. The most is {limits.GAME_POINTS:,}.")
    return number


def read_mark(grid: Grid, row: int, column: int, bonuses: tuple[int, ...] = ()) -> bool:
    """Whether a side went out: a tick, a yes, or the bonus for it."""
    text = grid.rows[row][column]
    if text.lower() in _YES or number_in(text) in {1, *bonuses} - {0}:
        return True
    if is_absent(text) or text.lower() in _NO or number_in(text) == 0:
        return False
    raise grid.refusal(row, column, 'is not a yes or a no. Write "x", or leave it blank.')
