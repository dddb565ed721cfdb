"""The scorekeeper's one-page guide."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.club.printing.printouts import printout
from scorekeeper.reports.printing import Sheet
from scorekeeper.web.access import Audience, open_to
from scorekeeper.web.homes import current_home
from scorekeeper.web.replies import printed

blueprint = Blueprint("guide", __name__, url_prefix="/guide")


@blueprint.get("")
@open_to(Audience.VIEWERS)
def read() -> ResponseReturnValue:
    return render_template("pages/guide.html")


@blueprint.get("/sheet")
@open_to(Audience.VIEWERS)
def sheet() -> ResponseReturnValue:
    return printed(
        printout(Sheet("How to keep score", "guide.html", {"home": current_home()}, stylesheet="guide"))
    )
