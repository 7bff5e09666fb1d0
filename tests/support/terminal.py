"""`deal` in a real pseudo-terminal of 80 by 24, with its screen as a user would see it."""

import os
import re
import sys
import time
from contextlib import suppress
from decimal import Decimal

import pexpect
import pyte
import pytest


class Terminal:
    def __init__(self, *arguments):
        if not hasattr(pexpect, "spawn"):
            pytest.skip("Windows has no pseudo-terminals")
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self._screen)
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = ["-m", "handaudit.cli", "deal", *arguments]
        self.process = pexpect.spawn(
            sys.executable, command, dimensions=(24, 80), env=environment, encoding="utf-8"
        )
        self.process.delaybeforesend = None
        self.wait_for("Ctrl-D leave")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display)

    def wait_for(self, words):
        """The timeout only keeps a broken program from hanging the tests."""
        deadline = time.monotonic() + 30
        while True:
            try:
                self._stream.feed(self.process.read_nonblocking(65536, 0.02))
            except pexpect.TIMEOUT:
                if words in " ".join(self.text.split()):
                    return self.text
                assert time.monotonic() < deadline, f"No {words!r} in:\n{self.text}"

    def press(self, keys, then):
        self.process.send(keys)
        return self.wait_for(then)

    def enter(self, entry, then):
        return self.press(f"{entry}\r", then)

    def seats(self):
        """Each player's stack and bet."""
        rows = re.findall(
            r"(?m)^[> ] +\d+  (\w+) +(?:BTN|SB|BB)? +([\d,]+)(?: +([\d,]+)\b)?", self.text
        )
        return {name: (_figure(stack), _figure(bet)) for name, stack, bet in rows}

    def pot(self):
        return _figure(re.search(r"Pot ([\d,]+)(?: |$)", self.text, re.MULTILINE)[1])

    def finish(self):
        with suppress(pexpect.EOF):
            while True:
                self._stream.feed(self.process.read_nonblocking(65536, 60))
        self.process.close()
        return self.process.exitstatus


def _figure(text):
    return Decimal(text.replace(",", "") or 0)
