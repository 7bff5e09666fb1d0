"""Suggesting a command that the user's shell will take as it is printed."""

import re
import shlex
import sys
from collections.abc import Iterable
from typing import Final

_PLAIN_ON_WINDOWS: Final = re.compile(r"[\w+:./\\-]+")


def shell_word(word: str) -> str:
    """cmd.exe knows no single quotes. It and PowerShell both take double ones."""
    if sys.platform == "win32":
        return word if _PLAIN_ON_WINDOWS.fullmatch(word) else _in_double_quotes(word)
    return shlex.quote(word)


def shell_words(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))


def _in_double_quotes(word: str) -> str:
    # A backslash that comes before a quote would escape it, as at the end of a folder's name.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
