"""What PokerNow prints otherwise than it was played."""

from itertools import pairwise
from typing import Final

from handaudit.engine.core.findings import NOTE, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.edits import with_stack
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_from_posts
from handaudit.parsers.common.other_readings import posts_in, reread
from handaudit.parsers.formats.pokernow.blinds import posted

_SEATS: Final = 10

Change = tuple[int, int]
"""A blind's old and new size."""
Changes = dict[int, Change]
"""By the hand after each."""


def say(record: HandRecord, line: int, message: str) -> None:
    record.problems.remarks.append(Finding(Code.SITE_MISPRINT, NOTE, line, message))


def unswap_notices(records: list[HandRecord], small: Changes, big: Changes) -> None:
    """Old logs announce a change of each blind under the other's name."""
    for at in sorted(small.keys() | big.keys()):
        if _are_swapped(records[:at], small.get(at), big.get(at)):
            as_small, as_big = small.pop(at, None), big.pop(at, None)
            small |= {} if as_big is None else {at: as_big}
            big |= {} if as_small is None else {at: as_small}
            for record in records[at : at + 1]:
                say(record, record.line, "The site's notices swap the words big and small.")


def _are_swapped(earlier: list[HandRecord], small: Change | None, big: Change | None) -> bool:
    """The small blind is then the larger, or a lone notice starts from the other blind's size."""
    if small is not None and big is not None:
        return small != big and small[0] >= big[0] and small[1] >= big[1]
    if not earlier:
        return False
    last_small, last_big = (posted(earlier[-1], kind) for kind in (ev.SMALL_BLIND, ev.BIG_BLIND))
    if not 0 < last_small < last_big:
        return False
    return (small is not None and small[0] == last_big) or (
        big is not None and big[0] == last_small
    )


def option_printed_as_a_call(record: HandRecord) -> None:
    """Its figure is the total, which a player who has posted that much had in already."""
    put_up: dict[str, int] = {}
    for at, event in enumerate(record.events):
        if isinstance(event, ev.Post) and event.kind is not ev.ANTE and event.kind is not ev.DEAD:
            put_up[event.player] = event.amount or 0
        elif isinstance(event, ev.Action) and event.verb is ev.CALL and event.player in put_up:
            if event.to == put_up[event.player] == max(record.stakes.big_blind, *put_up.values()):
                record.events[at] = ev.Action(event.line, event.player, ev.CHECK)
                say(record, event.line, "The site prints a blind's check as a call.")
        elif isinstance(event, ev.Board):
            return
        elif isinstance(event, ev.Action) and event.verb in (ev.BET, ev.RAISE):
            return


def listed_before_joining(record: HandRecord, late: set[str]) -> set[str]:
    """Old logs list the stacks of those who are `late` to join. Give the keys of any here."""
    playing = {event.player for event in record.events if isinstance(event, ev.PlayerEvent)}
    for seat in record.seats:
        if seat.key in late and seat.name not in playing:
            seat.dealt_in = False
            say(record, seat.line, f"The site lists {seat.name}, who has not yet joined.")
    return {seat.key for seat in record.seats if not seat.dealt_in}


def stacks_come_after_dead_blinds(record: HandRecord) -> None:
    """The JSON lists a player's stack once their missed small blind has been taken from it."""
    for post in posts_in(record, ev.DEAD):
        for seat in record.seats:
            if seat.name == post.player and seat.stack is not None:
                seat.stack += post.amount or 0
                say(record, seat.line, "The site gives this stack less its player's dead blind.")


def stacks_come_after_antes(record: HandRecord) -> list[HandRecord]:
    """An ante is dead money too, so the JSON may take it off in the same way."""
    antes = posts_in(record, ev.ANTE)
    if not antes:
        return []
    reading = reread(record, antes[0].line, Words("The site gives the stacks less their antes."))
    for ante in antes:
        stack = next(seat.stack for seat in reading.seats if seat.name == ante.player)
        reading = with_stack(reading, ante.player, (stack or 0) + (ante.amount or 0))
    return [reading]


def shows_before_awards(record: HandRecord) -> None:
    """The JSON may pay the main pot before the winner of a side pot has shown."""
    awards = [event for event in record.events if isinstance(event, ev.Award)]
    if len(awards) < 2:
        return
    first = record.events.index(awards[0])
    winners = {award.player for award in awards[1:]}
    later = record.events[first:]
    held = [one for one in later if isinstance(one, ev.Holding) and one.player in winners]
    if held:
        say(record, held[0].line, "The site pays the main pot before these cards are shown.")
    shows = [ev.Show(one.line, one.player, one.cards) for one in held]
    record.events[first:] = [*shows, *(event for event in later if event not in held)]


def _missed_blind_adds_nothing(record: HandRecord) -> list[HandRecord]:
    """Where the blinds are equal, a missed big blind from the small one is not always taken."""
    smalls, size = posts_in(record, ev.SMALL_BLIND), record.stakes.big_blind
    paid_up = [post.player for post in smalls if post.amount == size]
    missed = [post for post in posts_in(record, ev.BIG_BLIND) if post.player in paid_up]
    if not missed:
        return []
    why = Words("The site prints a missed big blind, which {name} had in already.", paid_up[0])
    reading = reread(record, missed[0].line, why)
    reading.events.remove(missed[0])
    return [reading]


def _dead_button_is_further_back(record: HandRecord) -> list[HandRecord]:
    """The log does not name its seat, and a newcomer may sit between it and the blinds."""
    usual = button_from_posts(record)
    if record.button is not None or usual is None:
        return []
    seats = {seat.number: seat for seat in record.seats}
    back = [(usual - step - 1) % _SEATS + 1 for step in range(_SEATS)]
    readings = []
    for number, before in pairwise(back):
        if number in seats and before not in seats:
            why = Words("The site does not say that the dead button is before seat {}.", number)
            readings.append(reread(record, record.line, why))
            readings[-1].button = before
    return readings[:2]


OTHER_READINGS: Final = (_missed_blind_adds_nothing, _dead_button_is_further_back)
