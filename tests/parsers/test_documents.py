"""A dealer log as a spreadsheet or a word processor saves it."""

import csv
import random
import zipfile
from datetime import datetime
from pathlib import Path

import docx
import openpyxl
import pytest
import xlwt

from handaudit.engine.core.findings import VERDICTS
from handaudit.parsers import FileError, audit_file, limits
from tests.conftest import SAMPLES
from tests.parsers.test_fuzz import ROUNDS, SEED

ROWS = [
    ["date", datetime(2026, 3, 6)],
    ["game", "holdem", "no-limit", "0.5/1"],
    ["hand", 1],
    ["seat", 1, "Zoë O’Neil", 100],
    ["seat", 2, "Ben", 80.1],
    ["button", 1],
    ["Zoë O'Neil", "raises to", 2.3],
    ["Ben", "folds"],
]
WORDS = [[str(cell).removesuffix(" 00:00:00") for cell in row] for row in ROWS]


def spreadsheet(path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(path)


def old_spreadsheet(path, rows=ROWS):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Friday")
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            shown_as = "YYYY-MM-DD" if isinstance(cell, datetime) else "General"
            sheet.write(at, column, cell, xlwt.easyxf(num_format_str=shown_as))
    book.save(path)


def open_document(path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in WORDS]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="Friday">{"".join(rows)}</table:table>'
        )


def paragraphs(path):
    document = docx.Document()
    for row in WORDS:
        document.add_paragraph(" ".join(row))
    document.save(path)


def word_table(path):
    document = docx.Document()
    table = document.add_table(0, 4)
    for row in WORDS:
        for cell, text in zip(table.add_row().cells, row, strict=False):
            cell.text = text
    document.save(path)


def tracked_changes(path):
    """Each line had its end typed again, and a word moved away, while changes were tracked."""
    document = docx.Document()
    for row in WORDS:
        paragraph = document.add_paragraph(" ".join(row)[:-1])
        for change, text in (("w:del", "7"), ("w:ins", row[-1][-1]), ("w:moveFrom", " folds")):
            paragraph._p.append(docx.oxml.OxmlElement(change))
            paragraph._p[-1].append(paragraph.add_run(text).element)
    document.save(path)


def one_paragraph(path):
    document = docx.Document()
    document.add_paragraph("\n".join(map(" ".join, WORDS)), style="List Bullet")
    document.save(path)


def soft_breaks(path):
    rich_text(path)
    Path(path).write_text(Path(path).read_text().replace("\\par\n", "\\uc0\\u8232 "))


def rich_text(path):
    text = "\\par\n".join(map(" ".join, WORDS)).replace("ë", "\\'eb").replace("’", "\\rquote ")
    Path(path).write_text(f"{{\\rtf1\\ansi\\ansicpg1252 {text}}}", encoding="ascii")


def cells(mark):
    def save(path):
        rows = [mark.join([*row, "", "", ""][:4]) for row in WORDS]
        Path(path).write_text("\r\n".join(rows), encoding="utf-8-sig")

    return save


@pytest.mark.parametrize(
    "save",
    [
        spreadsheet,
        old_spreadsheet,
        open_document,
        paragraphs,
        one_paragraph,
        word_table,
        tracked_changes,
        rich_text,
        soft_breaks,
        *map(cells, ",;\t"),
    ],
)
def test_it_reads_as_the_plain_log_does(desk, save):
    save("night")
    (hand,) = desk.json("check", "night")
    assert (hand["verdict"], hand["findings"]) == ("valid", [])
    assert hand["net"] == {"Zoë O’Neil": "1.00", "Ben": "-1.00"}


COUNTS = [["Name", "Buy-in", "Rebuy", "Cash-out"], ["Ann Lee", 50, 20, 95], ["Ben", 50, "n/a", 25]]


def sheet_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("counts.xlsx")
    return "counts.xlsx"


@pytest.mark.parametrize(
    "rows",
    [
        [[], *([None, *row] for row in COUNTS)],
        [COUNTS[0], ["Ann\nLee", 50, 20, 95], COUNTS[2]],
        [["Ann Lee in 70 out 95\nBen in 50 out 25"]],
    ],
    ids=["away from the corner", "a line break in a name", "all in one cell"],
)
def test_counts_as_people_lay_them_out(desk, rows):
    (night,) = audit_file(sheet_of(rows))
    won = {entry.name: entry.amount for entry in night.ledger if entry.kind == "play"}
    assert (night.findings, won) == ([], {"Ann Lee": 2_500, "Ben": -2_500})


def test_a_formulas_error_is_not_an_empty_cell(desk):
    rows = [COUNTS[0], ["Ann", 70, "#DIV/0!", 95], COUNTS[2]]
    assert "`#DIV/0!` is not an amount" in desk.run("check", sheet_of(rows), status=1).out


def test_a_row_that_is_broken_over_two_lines_books_nothing(desk):
    path = desk.write("counts.csv", "Name,Buy-in,Rebuy,Cash-out", '"Ann', 'Lee",50,20,95')
    assert "has a line break in it" in desk.run("check", path, status=1).out


def test_a_log_in_a_chats_code_fence(desk):
    (hand,) = desk.json("check", desk.write("chat.txt", "```text", *map(" ".join, WORDS), "```"))
    assert (hand["verdict"], hand["findings"]) == ("valid", [])


def test_pokernows_log_saved_from_excel(desk):
    with (SAMPLES / "pokernow.csv").open(encoding="utf-8") as file:
        titles, *rows = csv.reader(file)
    old_spreadsheet("log.xls", [titles, *([entry, at, int(order)] for entry, at, order in rows)])
    saved, plain = (desk.json("check", path) for path in ("log.xls", SAMPLES / "pokernow.csv"))
    assert [hand | {"source": ""} for hand in saved] == [hand | {"source": ""} for hand in plain]


@pytest.mark.parametrize("save", [spreadsheet, old_spreadsheet, open_document])
@pytest.mark.parametrize("limit", ["DOCUMENT", "CELLS"])
def test_a_document_over_a_limit_is_refused(desk, monkeypatch, save, limit):
    monkeypatch.setattr(limits, limit, 10)
    save("night")
    assert " of over 10 " in desk.run("check", "night", status=2).err


@pytest.mark.parametrize("save", [spreadsheet, old_spreadsheet, open_document, word_table])
def test_a_damaged_document_is_read_or_refused_by_name(tmp_path, save):
    path, rng = tmp_path / "night", random.Random(SEED)
    save(str(path))
    whole = path.read_bytes()
    for _ in range(ROUNDS):
        damaged = bytearray(whole)
        for at in rng.sample(range(8, len(whole)), 8):
            damaged[at] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            assert all(audit.verdict in VERDICTS for audit in audit_file(path))
        except FileError as error:
            assert str(error).startswith(str(path))
