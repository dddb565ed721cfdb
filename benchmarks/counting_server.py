"""`scorekeeper serve`, with an empty route for a baseline and each answer's number of queries in a header."""

from flask import Flask, Response, g, has_request_context
from sqlalchemy import Engine, event

from scorekeeper.cli import main, serving
from scorekeeper.web.access import Audience
from scorekeeper.web.app import create_app
from scorekeeper.web.routes import lazy


@event.listens_for(Engine, "before_cursor_execute")
def count_query(_connection: object, _cursor: object, statement: str, *_: object) -> None:
    if has_request_context() and not statement.startswith("BEGIN"):
        g.queries = g.get("queries", 0) + 1


def counting_app(data: str) -> Flask:
    app = create_app(data)
    app.add_url_rule("/empty", "empty", lazy("builtins", "str", Audience.ANYONE))

    @app.after_request
    def add_count(response: Response) -> Response:
        response.headers["X-Queries"] = str(g.get("queries", 0))
        return response

    return app


if __name__ == "__main__":
    serving.create_app = counting_app
    main()
