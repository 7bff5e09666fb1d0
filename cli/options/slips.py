"""Slips in a command's options: another tracker's word for one, or one that is given twice."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from typing import Any, Final

_OTHER_NAMES: Final = {
    "--me": ("--hero", "--mine"),
    "--date today": ("--today",),
    "--date yesterday": ("--yesterday",),
    "--date 2026-03-06": ("--day", "--on"),
    "--date 2026-03": ("--month",),
    "--date 2026": ("--year",),
    "--last": ("--tonight", "--session", "--latest"),
    "--position BTN": ("--pos", "--seat"),
    "--cards AKs": ("--hand", "--hole", "--holecards", "--hole-cards", "--range"),
    "--play flop:x-r": ("--line", "--action", "--actions", "--check-raise"),
    "--flop paired": ("--board", "--texture"),
    "--pot-type 3bet": ("--3bet-pot", "--3bet-pots"),
    "--did 3bet": ("--3bet",),
    "--street showdown": ("--showdown",),
    "--vs NAME": ("--villain", "--opponent", "--against"),
    "--columns vpip,3bet": ("--stat", "--stats", "--show"),
    "--by position": ("--group", "--group-by"),
    "--sort net": ("--biggest-losses", "--losers", "--worst"),
    "--sort net --descending": ("--biggest-wins", "--winners", "--best"),
    "--limit 10": ("--top", "--count"),
    "--write pokerstars --output FILE": ("--export", "--save"),
}
_GUESSES: Final = {guess: meant for meant, guesses in _OTHER_NAMES.items() for guess in guesses}


def guessed_option(words: Sequence[str], known: Collection[str]) -> str | None:
    """Says what to type, if one of the words stands for an option that is `known`."""
    for word in takewhile(lambda word: word != "--", words):
        option = word.partition("=")[0]
        meant = _GUESSES.get(option)
        if meant is not None and option not in known and meant.split()[0] in known:
            return f"There is no option {option}. Try `{meant}`."
    return None


def repeated_option(given: Iterable[Any], may_be_overridden: Collection[str]) -> str | None:
    """`given` has each parameter as often as it was typed. The parser would keep only the last."""
    for parameter, times in Counter(given).items():
        if times == 1 or parameter.multiple or parameter.is_flag:
            continue
        if (name := parameter.opts[0]) not in may_be_overridden:
            return f"{name} is given more than once, and takes one value."
    return None
