"""Dates as people type them. The order of day and month is settled once for a whole file."""

import datetime
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.exchange.sheets.choices import Answer, Choices, Unclear
from scorekeeper.exchange.sheets.grid import Place
from scorekeeper.game.refusal import quoted

_NAMES = "January February March April May June July August September October November December"
MONTHS = _NAMES.split()
SERIAL = re.compile(r"[3-5]\d{4}(\.\d+)?")
"""A date that has lost its format shows as the days since the spreadsheet's day 0."""

_MONTH = "(" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _NAMES.lower().split()) + "|sept)"
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?,?")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|[+-][\d:]+)?$"
)
_GAP = r"[ ,./-]*"
_YEAR = r"(?:[ ,./-]+'?(\d{4}|\d\d))?"
_YEAR_FIRST = re.compile(r"(\d{4})[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?")
_PACKED = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_FIGURES = re.compile(r"(\d\d?) ?[-/.] ?(\d\d?)(?: ?[-/.] ?(\d{4}|\d\d))?\.?")
_MONTH_FIRST = re.compile(rf"{_MONTH}{_GAP}(\d\d?){_YEAR}")
_DAY_FIRST = re.compile(rf"(\d\d?){_GAP}(?:of )?{_MONTH}\.?(?:{_GAP}'?(\d{{4}}|\d\d))?")
_YEAR_AND_NAME = re.compile(rf"(\d{{4}}){_GAP}{_MONTH}{_GAP}(\d\d?)")
_IN_A_TITLE = re.compile(
    rf"\b(\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|\d\d?/\d\d?|\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}}"
    rf"|{_MONTH}\.? \d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?)\b"
)
_NOT_PLAY = re.compile(r"export|print|updat|creat|generat|revis|saved|as of|through")


class Written(NamedTuple):
    """A date's figures. While `either_way`, `month` and `day` are only the first and the second."""

    year: int | None
    month: int
    day: int
    either_way: bool = False


@lru_cache(maxsize=20_000)
def written_date(text: str) -> Written | None:
    """The figures of a cell that is written like a date."""
    if len(text) > 60:
        return None
    text = _TIME.sub("", unicodedata.normalize("NFKC", text).lower())
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _WEEKDAY.sub("", text)).strip(" ,()'")
    if found := _YEAR_FIRST.fullmatch(text) or _PACKED.fullmatch(text):
        return Written(int(found[1]), int(found[2]), int(found[3]))
    if found := _FIGURES.fullmatch(text):
        return Written(_year(found[3]), int(found[1]), int(found[2]), either_way=True)
    for pattern, order in ((_MONTH_FIRST, (3, 1, 2)), (_DAY_FIRST, (3, 2, 1)), (_YEAR_AND_NAME, (1, 2, 3))):
        if found := pattern.fullmatch(text):
            year, month, day = found.group(*order)
            return Written(_year(year), [name[:3].lower() for name in MONTHS].index(month[:3]) + 1, int(day))
    return None


def date_within(title: str) -> str:
    """The date in a title such as "Game 2, March 3, 2026", or "" if it has none."""
    if written_date(title):
        return title
    text = title[:200].lower()
    found = [] if _NOT_PLAY.search(text) else _IN_A_TITLE.findall(text)
    return str(found[0][0]) if len(found) == 1 and written_date(found[0][0]) else ""


def with_year(text: str, year: str) -> str:
    """A date that has no year, given the cell of a "Year" column."""
    if not re.fullmatch(r"(\d\d){1,2}", year) or not (written := written_date(text)) or written.year:
        return text
    return f"{text.removesuffix('.')}{'/' if written.either_way else ' '}{year}"


def month_within(title: str) -> str:
    """The month in a title such as "Scores for March 2026", with its year if it has one, or "" for none."""
    found = re.findall(rf"\b{_MONTH}\b(?:\.?,? (\d{{4}})\b)?", title[:200].lower())
    return " ".join(found[0]).strip().title() if len(found) == 1 and not date_within(title) else ""


def _year(text: str | None) -> int | None:
    if not text:
        return None
    return int(text) if len(text) == 4 else int(text) + (2000 if int(text) < 70 else 1900)


def read_dates(
    cells: Mapping[str, Place], choices: Choices, titles: str, warnings: list[str], from_1904: bool
) -> dict[str, datetime.date]:
    """The date for each spelling in a file. `cells` is in the file's order, and `titles` may give a year."""
    written = {text: _figures(text, place, from_1904) for text, place in cells.items()}
    day_first = (choices.dates or _order(written, cells)) == "dmy"
    dates: dict[str, datetime.date] = {}
    last = None
    months = [date.day if date.either_way and day_first else date.month for date in written.values()]
    steps = [later - earlier for earlier, later in pairwise(months) if abs(later - earlier) <= 6]
    # In a sheet that runs forward, January and then September is a long break, not the year before.
    longest_break = 6 if sum(steps) < 0 else 9
    for text, (year, month, day, either_way) in written.items():
        if either_way and day_first:
            month, day = day, month
        if year is None and last is None:
            year = choices.year or _first_year(text, cells[text], written, titles, warnings)
        elif year is None and last is not None:
            # A season that runs from December into January has changed its year.
            year = last.year + (last.month - month > 6) - (month - last.month > longest_break)
        try:
            last = dates[text] = datetime.date(year if year and 1900 <= year <= 2200 else 0, month, day)
        except ValueError:
            order = f", with the {'day' if day_first else 'month'} first" if either_way else ""
            raise cells[text].refusal(f"{quoted(text)} is not a day of the calendar{order}.") from None
    return dates


def _figures(text: str, place: Place, from_1904: bool) -> Written:
    if SERIAL.fullmatch(text):
        date = datetime.date(1899, 12, 30) + datetime.timedelta(int(text[:5]) + 1_462 * from_1904)
        return Written(date.year, date.month, date.day)
    if written := written_date(text):
        return written
    raise place.refusal(f"{quoted(text)} is not a date. Write it like January 13, 2026.")


def _order(written: Mapping[str, Written], cells: Mapping[str, Place]) -> str:
    open_dates = {text: date for text, date in written.items() if date.either_way}
    month_first = next((text for text, date in open_dates.items() if date.month <= 12 < date.day), None)
    day_first = next((text for text, date in open_dates.items() if date.day <= 12 < date.month), None)
    if month_first and day_first:
        raise cells[day_first].refusal(
            f"{quoted(day_first)} has the day first, but {quoted(month_first)} in row "
            f"{cells[month_first].row} has the month first. Write all the dates the same way."
        )
    if month_first or day_first:
        return "dmy" if day_first else "mdy"
    for text, (_, first, second, _) in open_dates.items():
        if first != second and 1 <= first <= 12 and 1 <= second <= 12:
            one, other = f"{MONTHS[first - 1]} {second}", f"{MONTHS[second - 1]} {first}"
            mdy, dmy = f"{one}: the month comes first", f"{other}: the day comes first"
            question = f"{cells[text]}: Is {quoted(text)} {one} or {other}?"
            raise Unclear(question, "dates", [Answer("mdy", mdy), Answer("dmy", dmy)])
    return "mdy"


def _first_year(
    text: str, place: Place, written: Mapping[str, Written], titles: str, warnings: list[str]
) -> int:
    years = {date.year for date in written.values() if date.year}
    years = years or {int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", titles)}
    if len(years) == 1:
        warnings.append(f"{place}: {quoted(text)} has no year, so the sheet's own, {min(years)}, was used.")
        return min(years)
    now = datetime.date.today().year
    answers = [Answer(year, str(year)) for year in sorted(years) or range(now, now - 6, -1)]
    raise Unclear(f"{place}: {quoted(text)} has no year. Which year was it?", "year", answers)
