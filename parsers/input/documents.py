"""Rich text, Word documents, spreadsheets and e-mails, as plain lines."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime, time
from typing import TYPE_CHECKING, BinaryIO

from handaudit.parsers import limits

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def rich_text(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    text = rtf_to_text(data.decode("latin-1"), errors="replace")  # type: ignore[no-untyped-call]
    # TextEdit writes a line separator for Shift and Return.
    return str(text).replace("\u2028", "\n")


def word_text(stream: BinaryIO) -> str:
    """The text with its tracked changes accepted: a line for each paragraph, or row of a table."""
    from xml.etree import ElementTree

    import mammoth

    page = mammoth.convert_to_html(
        stream,
        include_default_style_map=False,
        include_embedded_style_map=False,
        ignore_empty_paragraphs=False,
        convert_image=lambda image: [],
    ).value.replace("<br />", "\n")
    return "".join(
        _rows([_words(cell) for cell in row] for row in part.iter("tr"))
        if part.tag == "table"
        else "".join(part.itertext()) + "\n"
        for part in ElementTree.fromstring(f"<body>{page}</body>")
    )


def _words(cell: "Element") -> str:
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell)


def sheet_text(stream: BinaryIO) -> str:
    """Every sheet of an xls, xlsx, xlsb or ods file, as CSV."""
    from python_calamine import load_workbook

    book = load_workbook(stream)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
    if sum(sheet.total_height * sheet.total_width for sheet in sheets) > limits.CELLS:
        raise OverflowError(f"a spreadsheet of over {limits.CELLS:,} cells")
    return "".join(
        _rows(
            map(_cell, row) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
        )
        for sheet in sheets
    )


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"
    # An error, such as #DIV/0!, has its text as its value.
    return str(getattr(value, "value", value))


def _rows(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for cells in map(list, rows):
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and "\n" in filled[0]:
            # A whole log may be pasted into one cell.
            text.write(f"{filled[0]}\n")
        else:
            writer.writerow([cell.replace("\n", " ") for cell in cells])
    return text.getvalue()


def mail_text(data: bytes) -> str:
    """The plain text of a saved e-mail, and of any text files attached to it."""
    import email.policy

    parts = email.message_from_bytes(data, policy=email.policy.default).walk()
    return "\n".join(p.get_content() for p in parts if p.get_content_type() == "text/plain")
