"""House rules."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models.base import Base, Flag, Id


class RuleVersion(Base):
    """A rule file's content, never changed. Games point here, so editing a rule set can't move a score."""

    __tablename__ = "rule_versions"

    id: Mapped[Id]
    digest: Mapped[str] = mapped_column(unique=True)
    content: Mapped[dict[str, Any]]


class RuleSet(Base):
    """A name under which the group keeps its own rules."""

    __tablename__ = "rule_sets"

    id: Mapped[Id]
    name_key: Mapped[str] = mapped_column(unique=True)
    version_id: Mapped[str] = mapped_column(ForeignKey("rule_versions.id"))
    former_version_ids: Mapped[list[Any]] = mapped_column(default=list)
    retired: Mapped[Flag]
