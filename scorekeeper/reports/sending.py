"""A poster to send round: what its picture is drawn from, and the address that opens it as an email."""

from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote, urlencode

from scorekeeper.game.words import ended
from scorekeeper.reports.poster import Poster, Row

_LONGEST_ADDRESS = 2000
"""Windows hands no more than this to a mail program."""


@dataclass(frozen=True)
class Sending:
    poster: Poster
    club_name: str

    @property
    def subject(self) -> str:
        return ": ".join(filter(None, (self.club_name, self.poster.title)))

    @property
    def picture(self) -> dict[str, object]:
        """For `static/js/picture.js`."""
        poster, table = self.poster, self.poster.table
        return {
            "name": self.subject,
            "club": self.club_name or "Hand & Foot",
            "title": poster.title,
            "details": poster.details,
            "heading": table.headings[0],
            "top": table.top,
            "unranked": table.unranked,
            "rows": [
                [row.rank, row.name, row.figures[0], "New" if row.new else row.moved] for row in table.rows
            ],
            "news": [*poster.news, *([("", poster.line)] if poster.line else [])],
        }

    @property
    def email(self) -> str:
        """With as many rows as a mail program will take."""
        for count in range(min(len(self.poster.table.rows), _LONGEST_ADDRESS // 20), -1, -1):
            fields = {"subject": self.subject, "body": self._text(count)}
            address = f"mailto:?{urlencode(fields, safe=':,()', quote_via=quote)}"
            if len(address) <= _LONGEST_ADDRESS:
                break
        return address

    def _text(self, count: int) -> str:
        """A line for each row, with no columns to fall out of line in a mail program's type."""
        poster, table = self.poster, self.poster.table
        lines = [poster.title, poster.details]
        for ranked, rows in groupby(table.rows[:count], lambda row: row.rank is not None):
            lines += ["", f"{table.headings[0]}:" if ranked else ended(table.unranked), *map(_line, rows)]
        if count < len(table.rows):
            lines.append(f"and {len(table.rows) - count} more")
        lines += ["", *(f"{label}: {words}" for label, words in poster.news), poster.line]
        return "\r\n".join(lines).strip()


def _line(row: Row) -> str:
    moved = (
        " (new)" if row.new else f" ({'up' if row.moved > 0 else 'down'} {abs(row.moved)})" * bool(row.moved)
    )
    return f"{f'{row.rank}. ' if row.rank else ''}{row.name}: {row.figures[0]}{moved}"
