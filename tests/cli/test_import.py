import pytest

from scorekeeper.club.backups.club_files import export_club
from scorekeeper.club.transfer.importing.sources import read_source
from scorekeeper.exchange.progress import watching
from tests.old_sheet import AFTER_TWO, FIRST, SECOND, bring_in, games_and_totals, sheet
from tests.table import PACHUNKA, TOPEKA, play

TALLIES = b"Date,Round,Team,Clean,Dirty,Card points\n1/13/2026,1,Ada,1,1,200\n1/13/2026,1,Ben,0,1,100"


@pytest.fixture
def words(club, tmp_path):
    """The words that import a file with this content into the season Winter."""

    def make(content, *more, name="old.csv"):
        (tmp_path / name).write_bytes(content)
        return ["import", tmp_path / name, "--season", "Winter", "--data", club, *more]

    return make


def test_a_dry_run_stores_nothing_and_a_repeat_adds_nothing(scorekeeper, words):
    answers = [scorekeeper.answer(*words(sheet(FIRST, SECOND), *more)) for more in (["--dry-run"], [], [])]
    assert [(answer["added"], answer["skipped"]) for answer in answers] == [(2, 0), (2, 0), (0, 2)]
    assert games_and_totals() == AFTER_TWO


@pytest.mark.parametrize(
    ("content", "flag", "answer"),
    [
        (sheet("1/2/2026,Ada,900,Ben,700"), "--dates", ["dmy"]),
        (sheet("Jan 13,Ada,900,Ben,700"), "--year", ["2026"]),
        (b"Game,Name,Books,Bonus\n1,Ada,900,20\n1,Ben,700,50", "--score", ["Books+Bonus"]),
        (b"Round,Ada,Ben\n1,1000,900\n2,2100,2000\n3,3300,3100\n4,4500,4000", "--no-running", []),
        (TALLIES, "--rules", ["topeka"]),
    ],
)
def test_each_ambiguity_names_the_flag_that_settles_it(scorekeeper, words, content, flag, answer):
    message = scorekeeper.refusal(*words(content))
    assert flag in message
    assert "old.csv: " in message
    assert scorekeeper.answer(*words(content, flag, *answer))["added"] == 1


def test_a_sheet_without_rules_takes_those_last_played_and_says_so(scorekeeper, words):
    play(rules=PACHUNKA)
    assert "read by the Pachunka rules" in scorekeeper.answer(*words(TALLIES))["warnings"][0]


def test_a_changed_score_names_its_flag(scorekeeper, words):
    bring_in(sheet(FIRST))
    changed = sheet(FIRST.replace("9000", "9500"))
    assert "--changed correction" in scorekeeper.refusal(*words(changed, "--dry-run"))
    assert scorekeeper.answer(*words(changed, "--changed", "correction"))["corrected"] == 1


def test_a_near_name_that_may_hide_a_game_already_here_is_refused(scorekeeper, words):
    scorekeeper.answer(*words(sheet("1/13/2026,Dev,900,Cleo,700")))
    again = b"Player,1/13/2026,1/20/2026\nDevon,900,\nCleo,700,400"
    assert '--player "Devon=Dev"' in scorekeeper(*words(again, name="other.csv")).stderr
    assert scorekeeper.answer(*words(again, "--player", "Devon=Dev"))["added"] == 1


def test_a_near_name_is_warned_of_with_the_flag_that_joins_it(scorekeeper, words):
    bring_in(sheet(FIRST))
    slip = sheet(SECOND.replace("Cleo", "Cloe"))
    assert '--player "Cloe=Cleo"' in scorekeeper(*words(slip, "--dry-run")).stdout
    scorekeeper.answer(*words(slip, "--player", "Cloe=Cleo"))
    assert games_and_totals() == AFTER_TWO


def test_one_bad_file_keeps_the_others_out(scorekeeper, words, tmp_path):
    (tmp_path / "good.csv").write_bytes(sheet(SECOND))
    assert '"9o00"' in scorekeeper.refusal(
        *words(sheet(FIRST.replace("9000", "9o00")), tmp_path / "good.csv")
    )
    assert scorekeeper.answer(*words(sheet(SECOND)))["added"] == 1


def test_a_whole_club_is_joined(scorekeeper, words, tmp_path):
    bring_in(sheet(FIRST, SECOND))
    assert (
        scorekeeper.answer(*words(export_club(), "--data", tmp_path / "other", name="club.json"))["added"]
        == 2
    )


def test_a_long_file_reports_its_progress(club):
    reports = []
    with watching(lambda *report: reports.append(report)):
        read_source("old.csv", sheet(*[FIRST] * 600), TOPEKA)
    assert ("Reading the games", 500, 600) in reports
