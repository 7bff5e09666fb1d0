"""What PokerNow prints otherwise than it was played."""

from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord

Changes = dict[int, tuple[int, int]]
"""A blind's old and new size, by the hand after the change."""


def _say(record: HandRecord, line: int, message: str) -> None:
    record.problems.remarks.append(Finding(Code.SITE_MISPRINT, NOTE, line, message))


def unswap_notices(small: Changes, big: Changes) -> None:
    """Old logs announce a change of each blind under the other's name."""
    for hand in small.keys() & big.keys():
        if small[hand][0] > big[hand][0] and small[hand][1] > big[hand][1]:
            small[hand], big[hand] = big[hand], small[hand]


def option_printed_as_a_call(record: HandRecord) -> None:
    """Its figure is the total, which the big blind had in already."""
    blinds: dict[str, int | None] = {}
    for at, event in enumerate(record.events):
        if isinstance(event, ev.Post) and event.kind is ev.BIG_BLIND:
            blinds[event.player] = event.amount
        elif isinstance(event, ev.Action) and event.verb is ev.CALL:
            if event.to == blinds.get(event.player) == record.stakes.big_blind:
                record.events[at] = ev.Action(event.line, event.player, ev.CHECK)
                _say(record, event.line, "The site prints the big blind's check as a call.")
        elif isinstance(event, ev.Action) and event.verb in (ev.BET, ev.RAISE):
            return
        elif isinstance(event, ev.Board) or (
            isinstance(event, ev.Post) and event.kind is ev.STRADDLE
        ):
            return


def listed_before_joining(record: HandRecord, late: set[str]) -> None:
    """`late` has the keys of those who join after the hand. Old logs list their stacks in it."""
    playing = {event.player for event in record.events if isinstance(event, ev.PlayerEvent)}
    for seat in record.seats:
        if seat.key in late and seat.name not in playing:
            seat.dealt_in = False
            _say(record, seat.line, f"The site lists {seat.name}, who has not yet joined.")


def shows_before_awards(record: HandRecord) -> None:
    """The JSON may pay the main pot before the winner of a side pot has shown."""
    awards = [event for event in record.events if isinstance(event, ev.Award)]
    if len(awards) < 2:
        return
    first = record.events.index(awards[0])
    winners = {award.player for award in awards[1:]}
    later = record.events[first:]
    held = [one for one in later if isinstance(one, ev.Holding) and one.player in winners]
    shows = [ev.Show(one.line, one.player, one.cards) for one in held]
    record.events[first:] = [*shows, *(event for event in later if event not in held)]
