"""The scorekeeper's one-page guide."""

from flask import render_template
from flask.typing import ResponseReturnValue

from scorekeeper.club.printing.printouts import printout
from scorekeeper.reports.printing import Sheet
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import printed


def read() -> ResponseReturnValue:
    return render_template("pages/guide.html")


def sheet() -> ResponseReturnValue:
    return printed(
        printout(Sheet("How to keep score", "guide.html", {"home": current_home()}, stylesheet="guide"))
    )
