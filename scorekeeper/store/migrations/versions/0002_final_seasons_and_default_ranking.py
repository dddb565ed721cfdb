"""Fixes each closed season as it stands, and gives open ones the default ranking that follows their games."""

import calendar
import datetime
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_USUAL = ["average", "wins", "total"]
_JSON = sa.JSON(none_as_null=True)
_SEASONS = sa.table(
    "seasons",
    *map(sa.column, ("id", "name")),
    *(sa.column(name, _JSON) for name in ("ranking", "pattern", "final")),
    *(sa.column(name, sa.Date) for name in ("starts_on", "ends_on")),
    sa.column("closed", sa.Boolean),
)
_CHANGES = sa.table(
    "changes",
    *map(sa.column, ("id", "kind", "summary")),
    sa.column("at", sa.DateTime),
    sa.column("undo", _JSON),
)
_SEATED = sa.text(
    "SELECT DISTINCT record.id, person.id, person.name, person.guest FROM games"
    " JOIN sides ON sides.game_id = games.id JOIN seats ON seats.side_id = sides.id"
    " JOIN players record ON record.id = seats.player_id"
    " JOIN players person ON person.id = coalesce(record.merged_into_id, record.id)"
    " WHERE games.season_id = :season ORDER BY record.id"
)


def upgrade() -> None:
    with op.batch_alter_table("seasons") as seasons:
        seasons.add_column(sa.Column("final", _JSON, nullable=True))
    run = op.get_bind().execute
    imports = run(sa.select(_CHANGES).where(_CHANGES.c.kind == "import")).all()
    for season in run(sa.select(_SEASONS)).all():
        # A file's rows are checked only after this, and settings that can't be read are refused then.
        with suppress(TypeError, ValueError, LookupError, AttributeError):
            values = {
                "ranking": _ranking(season, season.ranking),
                "final": _final(season) if season.closed else None,
            }
            run(_SEASONS.update().where(_SEASONS.c.id == season.id).values(values))
            # Undoing an import takes back the ranking that it brought only if the season still has that one.
            for change in imports:
                if change.undo and change.undo.get("season") == season.id and change.undo.get("ranking"):
                    undo = change.undo | {"ranking": _ranking(season, change.undo["ranking"])}
                    run(_CHANGES.update().where(_CHANGES.c.id == change.id).values(undo=undo))


def _ranking(season: sa.Row[Any], stored: dict[str, Any]) -> dict[str, Any]:
    ranking = {"rank_by": _USUAL, "min_games": 1} | stored
    if not season.closed:
        if ranking["rank_by"] == _USUAL:
            ranking["rank_by"] = ["fair_average", "wins", "total"]
        # The settings showed this figure as a blank.
        if ranking["min_games"] == max(1, (_meetings(season) + 1) // 2):
            ranking["min_games"] = None
    return ranking


def _meetings(season: sa.Row[Any]) -> int:
    if not (season.pattern and season.starts_on and season.ends_on):
        return 0
    weeks, fortnightly_from = season.pattern.get("weeks"), season.pattern.get("fortnightly_from")

    def meets(day: datetime.date) -> bool:
        if fortnightly_from:
            return (day - datetime.date.fromisoformat(fortnightly_from)).days % 14 == 0
        is_last = day.day + 7 > calendar.monthrange(day.year, day.month)[1]
        return not weeks or (day.day + 6) // 7 in weeks or (is_last and -1 in weeks)

    days = map(datetime.date.fromordinal, range(season.starts_on.toordinal(), season.ends_on.toordinal() + 1))
    return sum(day.weekday() == season.pattern["weekday"] and meets(day) for day in days)


def _final(season: sa.Row[Any]) -> dict[str, Any]:
    connection = op.get_bind()
    closings = sa.select(sa.func.max(_CHANGES.c.at)).where(_CHANGES.c.summary == f"Closed {season.name}")
    # A season that came from another copy, already closed, has no closing in the log.
    at = connection.scalar(closings) or connection.scalar(sa.select(sa.func.max(_CHANGES.c.at)))
    closed_on = at.replace(tzinfo=datetime.UTC).astimezone().date() if at else datetime.date.today()
    seated = connection.execute(_SEATED, {"season": season.id}).all()
    return {
        "closed_on": closed_on.isoformat(),
        "club_name": connection.scalar(sa.text("SELECT value FROM settings WHERE key = 'club_name'")) or "",
        "names": {person: name for _, person, name, _ in seated},
        "guests": sorted({person for _, person, _, guest in seated if guest}),
        "merged": {record: person for record, person, _, _ in seated if record != person},
    }
