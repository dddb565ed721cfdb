"""What every table shares."""

import datetime
import secrets
from typing import Annotated, Any

from sqlalchemy import JSON, MetaData
from sqlalchemy.orm import DeclarativeBase, mapped_column


def new_id() -> str:
    """Random, so that two copies of a club never hand out the same one."""
    return secrets.token_hex(10)


def now() -> datetime.datetime:
    """Moments are stored in UTC without a zone. A game's date is a calendar date, and never comes from here."""
    return datetime.datetime.now(datetime.UTC).replace(tzinfo=None)


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Moment = Annotated[datetime.datetime, mapped_column(default=now)]
Flag = Annotated[bool, mapped_column(default=False)]


class Base(DeclarativeBase):
    # SQLite can alter a constraint only if it has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {dict[str, Any]: JSON(none_as_null=True), list[Any]: JSON(none_as_null=True)}
