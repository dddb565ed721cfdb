"""Changes the settings that a person chooses."""

from scorekeeper.club.records.changes import record_change
from scorekeeper.club.records.settings import put_setting
from scorekeeper.game.names import tidy_name, tidy_text
from scorekeeper.game.refusal import Refused, did_you_mean, quoted
from scorekeeper.reports.printing import PAPERS
from scorekeeper.store.database import writing

SCORES_KEPT = {"paper": "On paper", "tables": "As we play"}


def set_preferences(club_name: str, paper: str) -> None:
    if paper not in PAPERS:
        raise Refused(f"{quoted(paper)} is not a paper size. {did_you_mean(paper, PAPERS)}", ("paper",))
    with writing() as session:
        put_setting(session, "club_name", tidy_name(club_name) if tidy_text(club_name) else "")
        put_setting(session, "paper", paper)
        record_change(session, "settings", "Set the group's name and paper size")


def set_scores_kept(way: str) -> None:
    if way not in SCORES_KEPT:
        raise Refused("Choose how the scores are kept.")
    with writing() as session:
        put_setting(session, "scores_kept", way)
        record_change(session, "settings", f"Chose to keep score {SCORES_KEPT[way].lower()}")
