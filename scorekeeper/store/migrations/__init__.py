"""Brings a database up to the models' schema."""

from pathlib import Path

from sqlalchemy import Connection, Engine, String, column, inspect, select, table

from scorekeeper.game.refusal import Refused

FOLDER = Path(__file__).parent


def known_revisions() -> list[str]:
    """Oldest first. A migration's file name begins with its revision."""
    return sorted(path.name.split("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(select(column("version_num", String)).select_from(table("alembic_version")))


def migrate(engine: Engine, up_to: str = "head") -> None:
    """Run the migrations that the database lacks, all in one transaction."""
    with engine.connect() as connection:
        revision = revision_of(connection)
    if revision == known_revisions()[-1]:
        return
    if revision is not None and revision not in known_revisions():
        raise Refused("These scores were saved by a newer scorekeeper. Update this one first.")

    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    with engine.connect().execution_options(writes=True) as connection:
        sqlite = connection.dialect.name == "sqlite"
        # Rebuilding a table with foreign keys on would harm its children, and they can't be
        # switched off inside a transaction.
        if sqlite:
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        try:
            # Alembic reads the revision again under the writers' lock, so of several processes only one migrates.
            with connection.begin():
                config = Config(attributes={"connection": connection})
                config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
                command.upgrade(config, up_to)
                if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise Refused("The scores could not be brought up to date, and were left as they were.")
        finally:
            connection.invalidate()
