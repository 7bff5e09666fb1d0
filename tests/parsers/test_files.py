"""Files are found, unpacked and decoded, and a bad one is refused with its cause."""

import bz2
import gzip
import io
import zipfile
from pathlib import Path

import pytest

from handaudit.parsers import audit_file
from handaudit.parsers.input import decoding
from handaudit.parsers.input.decoding import text_blocks
from tests.conftest import SAMPLES

TEXT = (SAMPLES / "pokerstars.txt").read_bytes()


def test_archives_are_read_in_place(desk):
    Path("a.gz").write_bytes(gzip.compress(TEXT))
    with zipfile.ZipFile("b.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("March/one.txt", TEXT)
        archive.writestr("readme.txt", "Thank you for playing.")
    result = desk.run("check", "a.gz", "b.zip")
    assert "8 hands in 2 files: 8 valid" in result.out
    assert "skipped b.zip/readme.txt" in result.err
    assert desk.json("check", "b.zip")[0]["source"] == "b.zip/March/one.txt"


def test_standard_input(desk, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(TEXT))))
    assert len(desk.json("check", "-")) == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "the file is empty"),
        (bytes(range(256)) * 9 + b"\0" * 3, "not a hand history"),
        (b"Dear diary", "not a hand history in a known format"),
        (gzip.compress(TEXT)[:200], "damaged"),
        (b"Rar!\x1a\x07\x01\x00", "a RAR archive: only zip and gzip are read"),
        (gzip.compress(b"a.txt".ljust(257, b"\0") + b"ustar\0" + TEXT), "a tar archive"),
        (bz2.compress(TEXT), "a bzip2 archive"),
        (b"%PDF-1.7\n", "a PDF document: copy the hands"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"<!DOCTYPE html>\n<body>" + TEXT.replace(b"\n", b"<br>\n"), "a web page"),
        (
            b"PokerStars - $0.50 NL - Holdem - 2 players\nHand converted by PokerTracker 4\n",
            "converted for a forum",
        ),
        (
            b"Full Tilt Poker Game #1: Table Oak",
            "Full Tilt cannot be read yet",
        ),
    ],
)
def test_a_bad_file_gets_one_line_and_the_rest_go_on(desk, content, cause):
    if content is not None:
        Path("bad").write_bytes(content)
    result = desk.run("check", "bad", SAMPLES / "pokerstars.txt", status=2)
    (line,) = result.err.splitlines()
    assert line.startswith("handaudit: bad: ")
    assert cause in line
    assert "4 valid" in result.out


@pytest.mark.parametrize("name", ["pokerstars.txt", "study-hands.phhs", "open-hand-history.ohh"])
def test_where_a_file_is_cut_into_blocks_changes_nothing(desk, monkeypatch, name):
    Path("long").write_bytes((SAMPLES / name).read_bytes().replace(b"\n", b"\r\n") * 30)
    whole = desk.json("check", "long")
    for size in (1_001, 25_000):
        monkeypatch.setattr(decoding, "BLOCK", size)
        assert desk.json("check", "long") == whole


@pytest.mark.parametrize("name", ["pokerstars.txt", "ggpoker.txt", "pokernow.csv", "fluffer.hands"])
def test_text_copied_from_a_web_page(desk, name):
    text, results = (SAMPLES / name).read_text(encoding="utf-8"), []
    for space in " \xa0":
        Path("copy").write_text(text.replace(" ", space), encoding="utf-8")
        results.append(desk.json("check", "copy"))
    assert results[0] == results[1]


def test_no_hand_in_another_format_or_language_vanishes(desk):
    stars = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    log = "game holdem nl 1/2; hand 1; seat 1 Ann 50; seat 2 Ben 50; button 1; Ann: folds"
    result = desk.run("check", desk.write("both.txt", stars, "", log))
    assert result.out == "5 hands in 1 file: 5 valid.\n"
    spanish = "Mano n.º 7 de PokerStars:  Hold'em No Limit; Asiento 1: Ann (5 $ en fichas)"
    more = "Asiento 2: Ben (5 $ en fichas); Ann: pone la ciega pequeña 0,05 $; Ann: se retira"
    result = desk.run("check", desk.write("two.txt", stars, "\n\n", spanish, more), status=1)
    assert "1 unreadable" in result.out


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("early", ["", "é"])
def test_the_encoding_is_told_wherever_the_first_accent_falls(encoding, early):
    for at in range(65_528, 65_540):
        text = f"{early}{'Ann folds. ' * 7_000}"[:at] + "€5 for Zoë\n"
        assert "".join(text_blocks(io.BytesIO(text.encode(encoding)).read)) == text


@pytest.mark.parametrize("block", [24, 1_000])
@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_mixed_file_keeps_its_names_and_currency(monkeypatch, block, first):
    monkeypatch.setattr(decoding, "BLOCK", block)
    pieces = [("Zoë bets €5\n", first), ("Ann folds\n" * 5, "ascii"), ("José: €1, ", "cp1252")]
    pieces += [("Łukasz calls €5\n", "utf-8"), ("Chloé", "cp1252")]
    data = b"".join(text.encode(encoding) for text, encoding in pieces)
    assert "".join(text_blocks(io.BytesIO(data).read)) == "".join(text for text, _ in pieces)


def test_a_letter_that_was_half_encoded_again_is_put_together():
    """The site took the middle byte of a dagger for a euro sign, and wrote that as UTF-8."""
    data = "Zoë and ".encode() + b"X\xe2\xe2\x82\xac\xa0Y fold"
    assert "".join(text_blocks(io.BytesIO(data).read)) == "Zoë and X†Y fold"


def test_utf8_is_read_after_blocks_of_plain_ascii(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 16)
    text = "Ann folds\n" * 9 + "Пётр bets €5\n"
    assert "".join(text_blocks(io.BytesIO(text.encode()).read)) == text


RUSSIAN = "game holdem nl 1/2\nhand 1\nseat 1 Пётр 50\nseat 2 Ben 50\nbutton 1\nПётр: folds\n"


@pytest.mark.parametrize(
    "command",
    [["check", "--format", "json"], ["replay"], ["ledger"], ["convert", "--to", "phh"]],
    ids=lambda command: command[0],
)
def test_the_user_names_an_old_code_page(desk, command):
    Path("old.hands").write_bytes(RUSSIAN.encode("cp1251"))
    assert "Пётр" in desk.run(*command, "old.hands", "--encoding", "windows-1251").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_code_page_leaves_unicode_files_alone(tmp_path, encoding):
    (tmp_path / "new.hands").write_bytes(RUSSIAN.encode(encoding))
    (audit,) = audit_file(tmp_path, encoding="cp1251")
    assert set(audit.net) == {"Пётр", "Ben"}


@pytest.mark.parametrize("name", ["klingon", "base64", "utf-16"])
def test_only_a_code_page_can_be_named(desk, name):
    assert "such as cp1251" in desk.run("check", SAMPLES, "--encoding", name, status=2).err
