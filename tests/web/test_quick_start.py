import subprocess
import sys

from tests.table import KNOWN_ROUND, play

FIRST_PAGE = """
import sys
from scorekeeper.club.access.pairing import make_link
from scorekeeper.web.app import create_app

app = create_app(sys.argv[1])
with app.app_context():
    link = make_link()
assert app.test_client().get(f"/pair/{link}", follow_redirects=True).status_code == 200
print(*sys.modules)
"""
LOADED_WHEN_NEEDED = (
    "alembic chardet ifaddr openpyxl psutil python_calamine rapidfuzz segno waitress weasyprint"
)


def test_the_first_page_loads_no_library_or_page_that_it_does_not_use(club):
    play(KNOWN_ROUND)
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_PAGE, club], text=True).split()
    pages = {name.rpartition(".")[2] for name in loaded if name.startswith("scorekeeper.web.pages.")}
    assert pages == {"pairing", "home"}
    assert set(LOADED_WHEN_NEEDED.split()).intersection(loaded) == set()
