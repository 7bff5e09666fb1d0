"""The current format's summary: the pots, and a line of sums for each player."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.parsers.common import line_handlers
from handaudit.parsers.common.line_patterns import CARDS, NAME, HandReading, Lines, ignore
from handaudit.parsers.common.locales import local_amount, local_cards
from handaudit.parsers.formats.partypoker.rounding import ROUNDED, is_rounded

_POT: Final = re.compile(r"(Pot(?: \d+)?|Rake): ?(\S+)")
_FIGURE: Final = re.compile(r"(bet|collected|lost|net) \+?([^\s\[]*\d[^\s\[]*)")
_HELD: Final = re.compile(r"\[([^\]]{4,40})\]")
_BALANCE: Final = " balance "
_RESULTS: Final = ("bet", "lost", "didn", "sits", "coll")


class _Result(NamedTuple):
    """What the words after a balance say."""

    gain: int
    bet: int
    collected: int | None
    sits_out: bool


def _pots(hand: HandReading, match: re.Match[str]) -> None:
    parts = _POT.findall(match[0])
    rake = sum([local_amount(amount) for name, amount in parts if name == "Rake"])
    hand.add(ev.PotTotal(hand.line, sum([local_amount(amount) for _, amount in parts])))
    hand.add(ev.Rake(hand.line, rake))


@lru_cache(maxsize=1 << 12)
def _result(words: str) -> _Result:
    figures = {word: local_amount(amount.rstrip(",")) for word, amount in _FIGURE.findall(words)}
    gain = figures.get("net", 0) - figures.get("lost", 0)
    return _Result(gain, figures.get("bet", 0), figures.get("collected"), "sits out" in words)


def _plain_balance(hand: HandReading, text: str) -> bool:
    """Balances never repeat, so no match of theirs is worth remembering."""
    name, _, rest = text.partition(_BALANCE)
    balance, _, words = rest.partition(", ")
    if name not in hand.seats or " " in balance or not words.startswith(_RESULTS):
        return False
    hand.name = name
    _balance(hand, local_amount(balance), words, False)
    return True


def _balance(hand: HandReading, balance: int, words: str, cashed_out: bool) -> None:
    line, name, result = hand.line, hand.name, _result(words)
    adds_up = _check_sums(hand, balance, result)
    if "[" in words and (held := _HELD.search(words)) is not None:
        hand.add(ev.Show(line, name, local_cards(held[1])))
        line_handlers.best_five(hand, words.rpartition(" -- ")[2].rstrip(" ]"))
    if result.collected is not None and cashed_out:
        hand.add(ev.CashOut(line, name, result.collected))
    elif result.collected is not None:
        hand.add(ev.Award(line, name, result.collected))
    if adds_up and not result.sits_out and not cashed_out:
        hand.add(ev.FinalStack(line, name, balance))
    hand.summed_up.add(name)
    hand.complete = len(hand.summed_up) == len(hand.seats)


def _check_sums(hand: HandReading, balance: int, result: _Result) -> bool:
    """The line repeats its own sums, so each is held to the others. True if the balance follows."""
    stack = hand.seats[hand.name].stack or 0
    gain = result.gain if result.collected is None else result.collected - result.bet
    if gain == result.gain and balance == stack + gain:
        return True
    largest = max(stack, balance)
    # A loss is printed without its sign, so it is rounded the other way.
    gain_fits = is_rounded(gain, result.gain, largest) or is_rounded(result.gain, gain, largest)
    ends_on = stack + gain
    if gain_fits and (
        is_rounded(ends_on, balance, largest) or is_rounded(balance, ends_on, largest)
    ):
        line_handlers.habit(hand, hand.line, ROUNDED)
    elif gain_fits and balance > ends_on and result.collected is None:
        message = Words(
            "The site gives {name} a balance of {chips}, where the play leaves {chips}. It may "
            "count chips that they bought during the hand.",
            hand.name,
            balance,
            ends_on,
        )
        line_handlers.misprint(hand, hand.line, message)
    else:
        line_handlers.contradiction(
            hand, f"{hand.name}'s balance does not follow from their stack and result."
        )
    return balance == ends_on


def everyone_is_summed_up(hand: HandReading) -> None:
    """No line ends the summary, and those who took no part may be left out of it."""
    if hand.summed_up and not hand.complete:
        playing = {e.player for e in hand.events if isinstance(e, (ev.Post, ev.Action))}
        hand.record.cut = not playing <= hand.summed_up


SUMMARY: Final = Lines(
    (r"Main Pot: .*", _pots),
    (rf"{NAME} Cash-out Premium .*", ignore),
    (rf"Board: {CARDS}", line_handlers.board_recap),
    (
        rf"{NAME}( Cashed out)?{_BALANCE}(\S{{1,24}}?),? ((?:{'|'.join(_RESULTS)}).*)",
        lambda hand, m: _balance(hand, local_amount(m[2]), m[3], bool(m[1])),
    ),
    shortcut=_plain_balance,
)
