"""Stopping the app from its own page, for someone who has no terminal."""

from flask import Response, abort, current_app, make_response, render_template, request

from scorekeeper.club.backups.automatic import back_up_if_possible


def stop() -> Response:
    """It asks first, since this is the one thing that the app can't undo."""
    # Whoever runs the server puts a function that stops it in the config. A hosted club has none.
    if not current_app.config.get("STOP"):
        abort(404)
    stopping = request.method == "POST"
    response = make_response(render_template("pages/stop.html", stopped=stopping))
    if stopping:
        back_up_if_possible("play")
        response.call_on_close(current_app.config["STOP"])
    return response
