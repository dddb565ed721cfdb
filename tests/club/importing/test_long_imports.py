from sqlalchemy import func, select

from scorekeeper.exchange.progress import watching
from scorekeeper.store.database import db
from scorekeeper.store.models import Game
from tests.old_sheet import FIRST, bring_in, sheet


def test_the_club_can_be_read_while_a_long_import_is_stored(club):
    seen = {}

    def look(step, done, _total):
        if step == "Storing the games":
            with db.engine.connect() as other:
                seen[done] = other.scalar(select(func.count()).select_from(Game))

    with watching(look):
        bring_in(sheet(*[FIRST] * 2_600))
    assert seen == dict.fromkeys(range(0, 2_600, 500), 0)
