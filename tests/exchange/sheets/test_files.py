import datetime
import io
import re
import zipfile
from pathlib import Path

import pytest

from scorekeeper.exchange.sheets import limits
from tests.exchange.sheets.reading import games, read, workbook

ROWS = [["Name", "Score"], ["José", 900]]
SAVED = {kind: Path(__file__).with_name(f"made-up.{kind}").read_bytes() for kind in ("xls", "ods")}
"""Saved by LibreOffice. "Scores" has a date and =600+100, "Errors" has =1/0, and "Missing" has =NA()."""


def repacked(content, part, change):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return saved.getvalue()


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Scores">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


def ods_row(*cells, repeat=""):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    return f"<table:table-row {repeat}>{''.join(map(text.format, cells))}</table:table-row>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_usual_encoding_and_separator_gives_the_same_games(encoding, separator):
    assert games(f'Name{separator}Score\r\nJosé{separator}"1,250"\r\n'.encode(encoding)) == ["José 1250"]


@pytest.mark.parametrize("name", ["Muñoz", "Zoë", "Müller", "François"])
@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_one_accented_name_in_an_older_encoding_keeps_its_letters(name, encoding):
    assert games(f"Name,Score\n{name},900".encode(encoding)) == [f"{name} 900"]


def test_commas_inside_pasted_cells_do_not_part_them():
    assert games("Name\tScore | Lee, Ann\t1,250 | Ray, Al\t2,500") == ["Lee, Ann 1250", "Ray, Al 2500"]


@pytest.mark.parametrize("name", ["Núñez", "Ibáñez", "Ordóñez"])
def test_two_accents_together_are_not_taken_for_another_script(name):
    assert games(f"Player,Score\n{name},900\nBen,800".encode("cp1252")) == [f"{name} 900", "Ben 800"]


def test_names_in_another_script_keep_their_letters():
    sheet = "Name;Score\nЛюдмила Петрова;900\nАлександр Иванов;700\n".encode("cp1251")
    assert games(sheet) == ["Людмила Петрова 900", "Александр Иванов 700"]


def test_a_workbook_date_needs_no_question():
    rows = [
        ["Date", "Name", "Score"],
        [datetime.datetime(2025, 3, 4, 23, 30), "Al", 900.0],
        [None, "Cy", 700],
    ]
    assert games(workbook(Scores=rows)) == ["03-04 Al 900", "03-04 Cy 700"]


def test_each_worksheet_may_be_one_pad_named_for_its_date():
    pad = [["", "Al", "Cy"], *([f"Round {n}", 500 - n, 100] for n in (1, 2, 3, 4))]
    content = workbook(
        **{"Mar 17 2025": pad, "Mar 24 2025": pad, "Phones": [["Name", "Phone"], ["Al", "none"]]}
    )
    assert games(content) == ["03-17 Al 1990 v Cy 400", "03-24 Al 1990 v Cy 400"]
    assert ["Phones" in warning for warning in read(content).warnings] == [True]
    assert games(content, worksheet="Mar 24 2025") == ["03-24 Al 1990 v Cy 400"]


def test_a_copy_of_a_worksheet_is_asked_about_and_a_part_of_one_is_reported():
    assert 'Worksheet "Copy"' in read(workbook(Scores=ROWS, Copy=ROWS)).refusal.message
    assert (
        '"More" repeats' in read(workbook(Scores=[*ROWS, ["Cy", 50]], More=[*ROWS, ["Al", 70]])).warnings[-1]
    )


@pytest.mark.parametrize("cell", ["#REF!", "=SUM(Z1:Z2)"])
def test_an_error_or_a_formula_with_no_result_is_not_taken_for_an_absence(cell):
    assert f'row 3, column B: "{cell}"' in read(workbook(Scores=[*ROWS, ["Cy", cell]])).refusal.message


def test_a_sum_that_was_never_worked_out_is_added_up():
    assert games(workbook(Scores=[ROWS[0], ["Cy", "=600+300"]])) == ["Cy 900"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (limits.FILE_BYTES + 1), "20 MB"),
        (lambda: b"a,1\n" * (limits.ROWS + 1), "rows"),
        (lambda: b"a," * (limits.COLUMNS + 1), "columns"),
        (lambda: b"a," * 999 + b"\n1" * 5000, "cells"),
        (lambda: b"Name,Score\n" + b"a" * (limits.CELL_LENGTH + 1) + b",1", "too long"),
        (lambda: b"%PDF-1.7\n", "not a spreadsheet"),
        (lambda: bytes(range(256)) * 4, "not a spreadsheet"),
        (lambda: workbook(Scores=ROWS)[:-100], "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (lambda: ods(ods_row(*"ab" * 50, repeat='table:number-rows-repeated="999999999"')), "large|smaller"),
        (
            lambda: repacked(
                workbook(Scores=ROWS), "sheet1.xml", lambda xml: xml.replace(b'"B2"', b'"XFD1048576"')
            ),
            "too large",
        ),
    ],
)
def test_a_file_past_a_limit_or_beyond_reading_is_refused(make, cause):
    assert re.search(cause, read(make()).refusal.message)


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    content = repacked(workbook(Scores=ROWS), "sheet1.xml", lambda xml: xml + b" " * 1_000_000)
    assert "unpacks to more than 1 MB" in read(content).refusal.message


@pytest.mark.parametrize("kind", SAVED)
def test_a_workbook_of_another_format_is_read(kind):
    assert games(SAVED[kind], worksheet="Scores") == ["03-04 José 900", "03-04 Cy 700"]


@pytest.mark.parametrize("kind", SAVED)
@pytest.mark.parametrize(
    ("worksheet", "cell"), [("Errors", 'row 3, column B: "#DIV/0!"'), ("Missing", 'row 4, column B: "#N/A"')]
)
def test_an_error_in_another_format_is_not_taken_for_an_absence(kind, worksheet, cell):
    assert f'"{worksheet}", {cell}' in read(SAVED[kind], worksheet=worksheet).refusal.message


def test_an_error_that_an_ods_workbook_saves_as_zero_is_no_score():
    broken = ods_row("Cy", "#REF!").replace('"string"><text:p>#', '"float" office:value="0"><text:p>#')
    reading = read(ods(ods_row("Name", "Score") + ods_row("Al", "900") + broken))
    assert 'row 3, column B: "#REF!"' in reading.refusal.message


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ("Name,Score | Al,900 | #N/A,700", "Row 3, column A"),
        ("Table,Name,Score | 1,Al,900 | #REF!,Cy,700", "Row 3, column A"),
        ("Date,Al,Cy | 3/17/2025,900,#REF! | 3/24/2025,800,#REF!", "Row 2, column C"),
        ("Date,Al,#REF! | 3/17/2025,900,700", "Row 2, column C"),
        ("Name,3/17/2025,#REF! | Al,900,700", "Row 1, column C"),
        (",Al,Cy | ,500,200 | ,#REF!,#REF!", "Row 3, column B"),
        ("Date,Name,R1,R2,Total | 3/17/2025,Al,500,400,900 | 3/17/2025,Cy,,,#VALUE!", "Row 3, column E"),
    ],
)
def test_an_error_is_refused_wherever_it_would_change_a_result(sheet, place):
    assert re.match(f"{place}: .* has failed", read(sheet).refusal.message)


def test_an_error_in_a_column_that_is_not_used_does_no_harm():
    assert games("Name,3/17/2025,Average | Al,900,900 | Cy,,#DIV/0!") == ["03-17 Al 900"]
