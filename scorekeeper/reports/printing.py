"""Every sheet prints two ways from one template: as a page for the browser's dialog, and as a PDF."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from scorekeeper.folders import STATIC, TEMPLATES
from scorekeeper.reports.figures import FILTERS, day
from scorekeeper.reports.pdf import render_pdf

PAPERS = {"letter": "US Letter", "a4": "A4"}


@dataclass(frozen=True)
class Sheet:
    """One or more pages, drawn by `templates/print/TEMPLATE`, which finds `values` as `sheet.values`."""

    title: str
    template: str
    values: Mapping[str, object]
    landscape: bool = False
    stylesheet: str = ""
    """A file of `static/css/print/` that this sheet needs besides `print.css`, without its ending."""
    numbered: bool = True


@dataclass(frozen=True)
class Printout:
    """Sheets that print together, each starting on a new page."""

    title: str
    sheets: Sequence[Sheet]
    club_name: str = ""
    paper: str = "letter"
    as_of: datetime.date = field(default_factory=datetime.date.today)
    final: bool = False

    def dated(self, earlier: datetime.date | None = None) -> str:
        """For a heading. `earlier` is the day that a sheet looks back to."""
        return f"{'Final, as' if self.final and not earlier else 'As'} of {day(earlier or self.as_of)}"

    def as_page(self, static_url: str, back_url: str) -> str:
        """For the browser's print dialog, which chooses the paper itself."""
        template = _templates().get_template("print/printout.html")
        return template.render(printout=self, static=static_url, back=back_url)

    def as_pdf(self) -> bytes:
        """Raises `NoPdf` on a computer that can't make PDFs."""
        return render_pdf(self.as_page(STATIC.as_uri(), back_url=""))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    return environment


def qr_code(url: str, title: str) -> Markup:
    import segno

    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title)
    return Markup(svg.replace("<svg ", '<svg role="img" ', 1))
