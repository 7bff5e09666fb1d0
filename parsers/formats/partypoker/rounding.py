"""The current format passes its figures through floats of 24 bits, so large ones come out wrong."""

# Not compiled: few hands need it.

from itertools import combinations
from typing import Final

from handaudit.engine.core.money import UNIT
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.other_readings import reread, with_exact_sums

# Such a float holds any whole number of chips exactly, in hundredths, up to this.
_LARGEST_EXACT: Final = 1 << 26
# By this year, only the sums on a player's line in the summary are rounded.
_EXACT_FROM: Final = 2025
_BITS_KEPT: Final = 22
_MOST_WAGERS_TRIED: Final = 4
ROUNDED: Final = Words(
    "The site rounds figures as large as this hand's, and some are a little out."
)


def is_rounded(true: int, printed: int, largest: int) -> bool:
    """Whether a sum of figures up to `largest` may be printed so. Fractions are cut off."""
    if largest <= _LARGEST_EXACT:
        return true == printed
    drift = (largest // UNIT >> _BITS_KEPT) * UNIT
    return -drift <= true - printed <= drift + UNIT


def _rounds_to(true: int, printed: int) -> bool:
    return is_rounded(true, printed, true)


def large_figures_are_rounded(record: HandRecord) -> list[HandRecord]:
    """A wager and its calls may all be a chip short. The pot and the awards then show which."""
    stacks = [seat.stack or 0 for seat in record.seats]
    if record.tournament is None or not record.conventions.names_hidden:
        return []
    if sum(stacks) <= _LARGEST_EXACT or record.day is None or record.day.year >= _EXACT_FROM:
        return []
    actions = [event for event in record.events if isinstance(event, ev.Action)]
    wagers = [one for one in actions if one.verb in (ev.BET, ev.RAISE) and not one.all_in]
    large = [one for one in wagers if (one.to or one.added or 0) > _LARGEST_EXACT]
    large = large[-_MOST_WAGERS_TRIED:]
    for count in range(len(large) + 1):
        for short in combinations(large, count):
            reading = reread(record, record.line, ROUNDED)
            # The summary may have said so already.
            remarks = [one for one in record.problems.remarks if one.words != ROUNDED]
            reading.problems.remarks[:-1] = remarks
            _make_wagers_exact(reading, short)
            if with_exact_sums(reading, _rounds_to):
                return [reading]
    return []


def _make_wagers_exact(record: HandRecord, short: tuple[ev.Action, ...]) -> None:
    """An all-in is the rest of a stack, a call is the price, and those in `short` gain a chip."""
    stacks = {seat.name: seat.stack or 0 for seat in record.seats}
    left, bets = dict(stacks), dict.fromkeys(stacks, 0)
    for at, event in enumerate(record.events):
        if isinstance(event, ev.Board):
            bets = dict.fromkeys(stacks, 0)
        elif isinstance(event, ev.Post) and event.player in stacks:
            left[event.player] -= event.amount or 0
            bets[event.player] += 0 if event.kind is ev.ANTE else event.amount or 0
        elif isinstance(event, ev.Action) and event.added and event.player in stacks:
            name, added = event.player, event.added
            if event.all_in:
                exact, largest = left[name], stacks[name]
            else:
                largest = max(bets.values()) if event.verb is ev.CALL else event.to or 0
                largest = max(largest, bets[name] + added) if event.to else largest
                exact = largest - bets[name]
            added = exact if is_rounded(exact, added, largest) else added
            added += UNIT if event in short else 0
            left[name] -= added
            bets[name] += added
            to = event.to
            if to is not None and is_rounded(bets[name], to, max(largest, to)):
                to = bets[name]
            record.events[at] = ev.Action(
                event.line, name, event.verb, added, to, None, event.all_in
            )
