"""Rich text, Word documents, spreadsheets and e-mails, as plain lines."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime, time
from typing import BinaryIO


def rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    text = rtf_to_text(data.decode("latin-1"), errors="replace")  # type: ignore[no-untyped-call]
    # TextEdit writes a line separator for Shift and Return.
    return str(text).replace("\u2028", "\n")


def word_text(stream: BinaryIO) -> str:
    import docx
    from docx.table import Table

    document = docx.Document(stream)
    # The library would leave out what was inserted while changes were tracked.
    for run in document.element.xpath("//w:ins/w:r | //w:moveTo/w:r"):
        run.getparent().addprevious(run)
    return "".join(
        _rows([cell.text for cell in row.cells] for row in part.rows)
        if isinstance(part, Table)
        else f"{part.text}\n"
        for part in document.iter_inner_content()
    )


def sheet_text(stream: BinaryIO) -> str:
    import openpyxl

    sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
    for sheet in sheets:
        # Some programs state a size that is smaller than the sheet.
        sheet.reset_dimensions()
    return "".join(
        _rows(map(_cell, row) for row in sheet.iter_rows(values_only=True)) for sheet in sheets
    )


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _rows(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def mail_text(data: bytes) -> str:
    """The plain text of a saved e-mail, and of any text files attached to it."""
    import email.policy

    parts = email.message_from_bytes(data, policy=email.policy.default).walk()
    return "\n".join(p.get_content() for p in parts if p.get_content_type() == "text/plain")
