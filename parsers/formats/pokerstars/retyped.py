"""Converters and other brands borrow PokerStars' layout, and mean other things by some figures."""

from dataclasses import replace

from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.other_readings import add_to_awards, posts_in, put_in_place, reread


def _is_retyped(record: HandRecord) -> bool:
    """The site's own text is known by its header, or by how it names a tournament's table."""
    if record.site != "pokerstars":
        return True
    if record.tournament is not None:
        return not (record.table or "").startswith(record.tournament)
    header = record.text[: record.text.find("\n")]
    return ":  " not in header.replace("\xa0", " ") and not header.rstrip().endswith(
        (" ET", " ET]")
    )


def first_figures_of_raises(hand: HandReading) -> None:
    """WePlay's is the chips added, and some converters' is the total again."""
    record = hand.record
    if _is_retyped(record):
        for event in record.events:
            if isinstance(event, ev.Action) and (event.by == event.to or record.site == "weplay"):
                event.by = None


def raises_give_the_chips_added(record: HandRecord) -> list[HandRecord]:
    raises = [event for event in record.events if isinstance(event, ev.Action) and event.by]
    if not raises or not _is_retyped(record):
        return []
    why = Words("The first figure of a raise is the chips added here, and not the rise.")
    reading = reread(record, raises[0].line, why)
    for one in raises:
        added = ev.Action(one.line, one.player, one.verb, one.by, one.to, None, one.all_in)
        put_in_place(reading, one, added)
    return [reading]


def second_small_blind_is_live(record: HandRecord) -> list[HandRecord]:
    posts = posts_in(record, ev.SMALL_BLIND)
    if len(posts) < 2 or not _is_retyped(record):
        return []
    why = Words("A newcomer's small blind counts towards their call here.")
    reading = reread(record, posts[1].line, why)
    reading.conventions = replace(record.conventions, small_posts_live=True)
    return [reading]


def walk_returns_the_whole_blind(record: HandRecord) -> list[HandRecord]:
    """The part of it that the small blind matched is then missing from the pot and the award."""
    refunds = [event for event in record.events if isinstance(event, ev.Refund)]
    played = any(isinstance(e, ev.Action) and e.verb is not ev.FOLD for e in record.events)
    if played or len(refunds) != 1 or not _is_retyped(record):
        return []
    refund, matched = refunds[0], record.stakes.small_blind
    if refund.amount != record.stakes.big_blind:
        return []
    why = Words("The whole big blind is given back here, and is left out of the pot.")
    reading = reread(record, refund.line, why)
    put_in_place(reading, refund, ev.Refund(refund.line, refund.player, refund.amount - matched))
    add_to_awards(reading, {refund.player: matched})
    _add_to_the_total(reading, matched)
    return [reading]


def pot_is_after_the_rake(record: HandRecord) -> list[HandRecord]:
    rakes = [event for event in record.events if isinstance(event, ev.Rake) and event.amount]
    if not rakes or not _is_retyped(record):
        return []
    reading = reread(record, rakes[0].line, Words("The total pot is given after the rake here."))
    _add_to_the_total(reading, rakes[0].amount)
    return [reading]


def _add_to_the_total(record: HandRecord, amount: int) -> None:
    for total in [event for event in record.events if isinstance(event, ev.PotTotal)]:
        put_in_place(record, total, ev.PotTotal(total.line, total.amount + amount))
