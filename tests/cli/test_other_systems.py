"""What Windows and macOS do differently, brought about on any system."""

import errno
import io
import os
import sys
from contextlib import closing
from pathlib import Path

import portalocker
import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.cli.output.shell import shell_words


def test_a_log_that_is_being_dealt_is_not_locked_against_readers(desk):
    with closing(DealSession("night.hands")), open("night.hands", "rb") as reader:
        portalocker.lock(reader, portalocker.LOCK_SH | portalocker.LOCK_NB)
    assert os.listdir() == ["night.hands"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_pipe_is_read_alike_whatever_the_code_page(desk, monkeypatch, encoding):
    entries = "nl holdem 1/2\nJosé 100\nBen 100\n\nf\n".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(entries), encoding="cp1252"))
    desk.run("deal", "night.hands")
    assert "José" in Path("night.hands").read_text(encoding="utf-8")


@pytest.mark.parametrize("failing", ["write", "flush"])
def test_a_closed_pipe_ends_quietly_by_any_name(desk, monkeypatch, failing):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", type("Pipe", (io.StringIO,), {failing: fail})())
        assert desk.run("rules", status=141).err == ""


def test_a_suggested_command_is_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = [r"C:\logs\José.hands", "Mary Jo", "a&b", "O'Neil", 'say "x"', "my logs\\"]
    assert shell_words(words) == (
        r'''C:\logs\José.hands "Mary Jo" "a&b" "O'Neil" "say ""x""" "my logs\\"'''
    )
