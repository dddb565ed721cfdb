import datetime
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select, update

from scorekeeper.club.access.pairing import make_link, pair_device, visitor_with
from scorekeeper.club.backups import copies
from scorekeeper.club.backups.automatic import backup_folder, second_folder
from scorekeeper.club.backups.club_files import export_club, read_other_copy
from scorekeeper.club.backups.restoring import MovedOn, preview_restore, restore_club
from scorekeeper.club.backups.soundness import check_club
from scorekeeper.club.play.game_views import get_game
from scorekeeper.club.play.games import bin_game
from scorekeeper.club.play.rounds import RESTORED
from scorekeeper.club.records.drafts import get_draft, put_draft
from scorekeeper.club.records.rule_sets import find_rules
from scorekeeper.club.records.settings import club_settings, put_setting
from scorekeeper.club.transfer.merging.merge import merge_club
from scorekeeper.exchange.game_file import read_game_file
from scorekeeper.game.refusal import Refused
from scorekeeper.game.scoring import score_game
from scorekeeper.store.database import reading, writing
from scorekeeper.store.files import backups_in
from scorekeeper.store.models import Device, Link, Setting
from tests.table import KNOWN_ROUND, play, save, totals

EXPORT = Path(__file__).parents[2] / "fixtures" / "club-0001.json"
DATABASE = EXPORT.with_suffix(".sqlite3")
BOTH_KINDS = pytest.mark.parametrize("as_json", [True, False])


def restore(content, **more):
    restore_club(read_other_copy(content), **more)


def edited(change):
    """As another program might write it: with no checksum."""
    data = json.loads(EXPORT.read_bytes())
    del data["checksum"]
    change(data)
    return json.dumps(data).encode()


def after_sql(folder, script):
    (path := folder / "edited.sqlite3").write_bytes(DATABASE.read_bytes())
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path.read_bytes()


def test_a_restored_club_exports_the_very_same_file(club):
    restore(DATABASE.read_bytes())
    exported = export_club()
    for content in (exported, EXPORT.read_bytes()):
        play(totals(1, 2), sides=[["Ada"], ["Someone else"]])
        restore(content)
        assert export_club() == exported


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_again_by_an_editor_is_the_same_export(club, encoding):
    restore(EXPORT.read_bytes())
    text = json.dumps(json.loads(export_club()), indent=2, ensure_ascii=False)
    play(totals(1, 2))
    restore(text.replace("\n", "\r\n").encode(encoding))
    assert json.loads(export_club()) == json.loads(text)


def test_an_export_s_games_are_a_game_file(club):
    game_id = play(KNOWN_ROUND)
    [game] = read_game_file(json.dumps(json.loads(export_club())["games"]).encode(), find_rules).games
    assert (game.id, score_game(game).totals) == (game_id, (3150, 1335))


@BOTH_KINDS
def test_a_copy_holds_no_secret_even_where_one_was_deleted(club, as_json):
    play()
    with writing() as session:
        for _ in range(60):
            pair_device(make_link(), "A tablet")
        put_setting(session, "secret_key", "hush-hush")
        secrets = [*session.scalars(select(Link.token_hash)), *session.scalars(select(Device.token_hash))]
        session.execute(Link.__table__.delete())
    content, _ = copies.download_copy(as_json=as_json)
    assert [secret for secret in (*secrets, "hush-hush") if secret.encode() in content] == []


def test_a_restore_leaves_this_laptop_s_devices_secrets_drafts_and_second_folder(club, tmp_path):
    kept, revoked = pair_device(make_link(), "Kept"), pair_device(make_link(), "Revoked")
    with writing() as session:
        session.execute(update(Device).where(Device.name == "Revoked").values(revoked=True))
        put_setting(session, "secret_key", "ours")
    put_draft("half typed", {"melded": "68"})
    copies.choose_second_folder(str(tmp_path))
    restore(after_sql(tmp_path, "INSERT INTO settings VALUES ('secret_key', 'theirs')"))
    assert (visitor_with(kept).name, visitor_with(revoked)) == ("Kept", None)
    assert (get_draft("half typed").typed, second_folder().parent) == ({"melded": "68"}, tmp_path)
    with reading() as session:
        assert session.get(Setting, "secret_key").value == "ours"
        assert sorted(session.scalars(select(Device.name))) == ["Kept", "Revoked"]


def test_a_save_typed_before_a_restore_has_to_be_confirmed(club):
    game_id = play()
    for _ in range(2):
        before = club_settings()
        restore(export_club())
        assert save(game_id, 1, totals(1, 2), epoch=before.epoch).notices == (RESTORED,)
        assert club_settings().revision != before.revision


@BOTH_KINDS
def test_the_preview_names_the_games_that_would_go_or_change(club, as_json):
    changing = play(totals(10, 20))
    play(totals(1, 1))
    content, _ = copies.fresh_copy(as_json=as_json)
    save(changing, 2, totals(5, 5))
    play(totals(30, 40), sides=[["Eve"], ["Gus"]])
    preview = preview_restore(read_other_copy(content))
    assert (preview.holds.games, preview.holds.players, preview.coming) == (2, 4, 0)
    assert [game.split(": ")[1] for game in preview.going] == ["Eve 30, Gus 40 after hand 1"]
    assert [[game.split(": ")[1] for game in pair] for pair in preview.changing] == [
        ["Ada & Ben 15, Cleo & Dev 25 after hand 2", "Ada & Ben 10, Cleo & Dev 20 after hand 1"]
    ]


def test_a_club_of_several_batches_is_previewed_latest_first_and_restored_whole(club, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.rows._ROWS_AT_A_TIME", 2)
    empty = read_other_copy(export_club())
    for day in (2, 5, 1, 4, 3):
        play(totals(day, 0), date=datetime.date(2026, 1, day))
    bin_game(play(totals(6, 0)))
    assert [game.split(",")[0] for game in preview_restore(empty).going] == [
        f"January {day}" for day in (5, 4, 3, 2, 1)
    ]
    restore(before := export_club())
    assert export_club() == before


def test_a_restore_is_undone_by_the_backup_made_before_it(club):
    play(KNOWN_ROUND)
    before = export_club()
    restore(EXPORT.read_bytes())
    restore(backups_in(backup_folder())[0].path.read_bytes())
    assert export_club() == before


def test_a_save_made_after_the_preview_stops_the_restore(club):
    game_id = play()
    other = read_other_copy(export_club())
    seen = preview_restore(other).revision
    save(game_id, 1, KNOWN_ROUND)
    with pytest.raises(MovedOn):
        restore_club(other, revision=seen)
    assert get_game(game_id).score.totals == (3150, 1335)


def test_a_wrong_cached_total_in_a_file_gives_way_to_the_tallies(club, tmp_path):
    other = read_other_copy(after_sql(tmp_path, "UPDATE sides SET total = 1 WHERE total = 6150"))
    assert other.recounted == ("January 13, 2026: Ada & Ben 6,150, Cleo & Zoë 4,335",)
    restore_club(other)
    assert check_club().miscounted == {}


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (lambda: b"", "It is empty"),
        (lambda: b"Ada,Ben\n1,2\n", "imported, not restored"),
        (lambda: b'{"sides": [["Ada"]], "totals": [1]}', "imported, not restored"),
        (lambda: EXPORT.read_bytes()[:5000], "damaged"),
        (lambda: DATABASE.read_bytes()[:50_000], "damaged"),
        (lambda: EXPORT.read_bytes().replace(b":685", b":695"), "changed since it was saved"),
        (lambda: EXPORT.read_bytes().replace(b'"format": 1', b'"format": 2'), "newer scorekeeper"),
        (lambda: edited(lambda data: data.update(schema="9999")), "newer scorekeeper"),
        (lambda: edited(lambda data: data["tables"].update(devices=[])), '"devices" is not known'),
        (lambda: EXPORT.read_bytes()[:60] + b"[]," * 2_600_000, "far more than any club"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused(content, says):
    with pytest.raises(Refused, match=says):
        read_other_copy(content())


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("DROP TABLE round_versions", "another program's database"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer scorekeeper"),
        ("DROP TABLE seats; CREATE VIEW seats AS SELECT 1", '"seats" is missing'),
        ("DELETE FROM players WHERE name = 'Ben'", "not among its players"),
        ("UPDATE players SET merged_into_id = id WHERE name = 'Ben'", "merged too"),
        ("UPDATE players SET name = x'ff'", "can't be its name"),
        ("UPDATE games SET date = '2026-02-30'", "can't be its date"),
        ("UPDATE seats SET credited = 0", "exactly one player"),
        ("UPDATE sides SET given_total = NULL WHERE given_total = 7420", "Only some of its sides"),
        ("UPDATE sides SET given_total = 1e9 WHERE given_total = 7420", "too large"),
        ("DELETE FROM round_versions WHERE number = 3", "saves is missing"),
        ("UPDATE round_versions SET tallies = replace(tallies, 'clean', 'claen')", "not something that"),
        ("UPDATE rule_versions SET content = replace(content, '500', '900')", "rules have changed"),
        ("""UPDATE seasons SET ranking = '{"min_games": "3"}'""", "ranking can't be read"),
    ],
)
def test_a_backup_that_breaks_a_rule_of_the_club_is_refused(tmp_path, script, says):
    with pytest.raises(Refused, match=says):
        read_other_copy(after_sql(tmp_path, script))


ODD_VALUES = [None, True, -1, 0, 7, 2**40, 1.5, "", "x", "\0", "2026-01-13", [], [[]], [{}], {}, {"a": 1}]


def spoil(value, chance):
    """Put an odd value somewhere inside."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.9:
        spoil(value[key], chance)
    else:
        value[key] = chance.choice(ODD_VALUES)


def test_any_odd_value_in_an_export_is_refused_or_gives_a_sound_club(club):
    chance, refused = random.Random(1), 0
    for _ in range(120):
        content = edited(lambda data: spoil(data["tables"], chance))
        try:
            other = read_other_copy(content)
        except Refused:
            refused += 1
            continue
        merge_club(other, dry_run=True)
        restore_club(other)
        assert check_club().faults == ()
    assert 60 < refused < 120
