"""A server's PDFs are made in a second process. A made-up WeasyPrint stands in where the drawing is not the point."""

import os
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest

from scorekeeper.reports.pdf import LONG_HTML, MOST_WAITING, NoPdf, render_pdf, rendering_apart
from tests.table import pdf_pages

STAND_IN = """
import os, time, types
URLFetcher = object
fonts = types.SimpleNamespace(__del__=object)
text = types.SimpleNamespace(fonts=types.SimpleNamespace(FontConfiguration=lambda: fonts))

class HTML:
    def __init__(self, string, **_):
        self.string, self.fonts = string, {}

    def render(self, *_, **__):
        return self

    def write_pdf(self, **_):
        os.write(1, b"a library's chatter")
        if self.string == "crash":
            os._exit(1)
        while self.string.startswith("until ") and not os.path.exists(self.string[6:]):
            time.sleep(0.01)
        return str(os.getpid()).encode()
"""


@pytest.fixture
def _stand_in(tmp_path, monkeypatch):
    """Each "PDF" is then the id of the process that made it."""
    (tmp_path / "weasyprint.py").write_text(STAND_IN)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with rendering_apart():
        yield


def test_the_second_process_makes_each_printout_afresh(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with rendering_apart():
        pdfs = [render_pdf(f"<title>Names</title><p>{name}") for name in ("Zoë", "Ada")]
    assert list(map(pdf_pages, pdfs)) == [["Zoë"], ["Ada"]]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("_stand_in")
def test_one_process_makes_one_pdf_after_another():
    assert int(render_pdf("one")) == int(render_pdf("two")) != os.getpid()


@pytest.mark.usefixtures("_stand_in")
def test_a_long_printout_s_memory_is_given_back():
    assert render_pdf("x" * LONG_HTML) != render_pdf("next")


@pytest.mark.usefixtures("_stand_in")
def test_a_crash_costs_one_pdf_and_no_more():
    with pytest.raises(NoPdf, match="could not be made"):
        render_pdf("crash")
    assert render_pdf("next").isdigit()


@pytest.mark.usefixtures("_stand_in")
def test_a_crowd_of_printouts_can_t_take_all_the_server_s_threads(tmp_path):
    with ThreadPoolExecutor(MOST_WAITING + 1) as pool:
        asked = [pool.submit(render_pdf, f"until {tmp_path / 'go'}") for _ in range(MOST_WAITING + 1)]
        turned_away, waiting = wait(asked, 30, FIRST_COMPLETED)
        (tmp_path / "go").touch()
    assert [type(job.exception()) for job in turned_away] == [NoPdf]
    assert [job.result().isdigit() for job in waiting] == [True] * MOST_WAITING
