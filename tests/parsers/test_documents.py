"""A dealer log as a spreadsheet or a word processor saves it."""

from datetime import datetime
from pathlib import Path

import docx
import openpyxl
import pytest

from handaudit.parsers import limits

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
    """The last figure of each line was typed while changes were tracked."""
    document = docx.Document()
    for row in WORDS:
        paragraph = document.add_paragraph(" ".join(row)[:-1])
        inserted = docx.oxml.OxmlElement("w:ins")
        inserted.append(paragraph.add_run(row[-1][-1]).element)
        paragraph._p.append(inserted)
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
        paragraphs,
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


def test_a_document_over_the_limit_is_refused(desk, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT", 1_000)
    spreadsheet("night.xlsx")
    assert "save it as CSV" in desk.run("check", "night.xlsx", status=2).err
