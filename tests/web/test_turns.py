import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.web.turns import TakingTurns

FOR_EVER = 600


class Held:
    """An app whose page /slow answers only once it is let go."""

    def __init__(self):
        self.entered, self.go, self.log = threading.Event(), threading.Event(), []

    def __call__(self, environ, _start_response):
        if (path := environ["PATH_INFO"]) == "/slow":
            self.entered.set()
            self.go.wait(FOR_EVER)
        if path == "/broken":
            raise ValueError(path)
        self.log.append(path)
        return [path.encode()]


@pytest.fixture
def held():
    return Held()


@pytest.fixture
def send(held):
    with ThreadPoolExecutor() as pool:
        yield lambda app, path: pool.submit(app, {"PATH_INFO": path}, None)
        held.go.set()


def test_a_request_waits_for_the_one_ahead(held, send):
    app = TakingTurns(held, seconds=FOR_EVER)
    send(app, "/slow")
    held.entered.wait()
    second = send(app, "/save")
    with pytest.raises(TimeoutError):
        second.result(0.05)
    held.go.set()
    assert second.result(30) == [b"/save"]
    assert held.log == ["/slow", "/save"]


def test_a_slow_request_does_not_hold_up_a_save(held, send):
    app = TakingTurns(held, seconds=0.01)
    send(app, "/slow")
    held.entered.wait()
    assert send(app, "/save").result(30) == [b"/save"]
    assert held.log == ["/save"]


def test_a_request_that_fails_gives_up_its_turn(held, send):
    app = TakingTurns(held, seconds=FOR_EVER)
    assert isinstance(send(app, "/broken").exception(30), ValueError)
    assert send(app, "/save").result(30) == [b"/save"]
