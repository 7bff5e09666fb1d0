"""CoinPoker: PokerStars' layout, with words of its own. Opponents are hashed afresh each hand."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.money import apportion, format_amount
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import NO_LIMIT, HandRecord
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.headings import YEAR_FIRST, set_stakes, take_header
from handaudit.parsers.common.line_handlers import FIGURE, adds
from handaudit.parsers.common.line_patterns import (
    NAME,
    HandReading,
    Lines,
    Plays,
    ignore,
)
from handaudit.parsers.common.locales import currency_in, local_amount
from handaudit.parsers.common.results import entry_terms
from handaudit.parsers.formats.pokerstars.reader import POKERSTARS

_HEADER: Final = re.compile(
    r"CoinPoker Hand #(?P<number>\w{1,30}): (?P<game>.{1,60}?) ?\((?P<stakes>[^)]{1,80})\) "
    rf"{YEAR_FIRST} ?(?P<zone>\w*)"
)
# A tournament's name begins with its price, unless that figure is of what it pays or leads to.
_PRICE_IN_NAME: Final = re.compile(
    r"(?i)(?!.*(?:free|\bsats?\b|satel|step))₮[\d.]+(?= (?!gtd|guar))"
)
_ALL_IN: Final = r"( ALLIN)?"


def _is_older(text: str) -> bool:
    """Before 2026 the site wrote PokerStars' own header, with no sign for its money."""
    return " Limit (" in text.partition("\n")[0]


def _header(record: HandRecord, line: str) -> None:
    match = None if _is_older(line) else _HEADER.match(line)
    if match is None:
        POKERSTARS.read_header(record, line)
        if record.play_money:
            record.currency, record.play_money = "USDT", False
        return
    take_header(record, match, NO_LIMIT)
    sizes = [local_amount(size) for size in match["stakes"].split("/")]
    if len(sizes) > 1:
        set_stakes(record, sizes[0], sizes[1])
    else:
        set_stakes(record, 0, sizes[0])
    record.currency = currency_in(match["stakes"])


def _tournament(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.tournament = record.table = match[2] or match[1]
    record.currency = None
    record.table_size, record.button = int(match[3]), int(match[4])
    if (price := _PRICE_IN_NAME.match(match[1])) is not None:
        record.terms = entry_terms(price[0])


def _late_blind(hand: HandReading, match: re.Match[str]) -> None:
    """A newcomer's blind is printed after the cards."""
    posts = len(hand.posts())
    hand.events.insert(posts, ev.Post(hand.line, hand.name, ev.BIG_BLIND, local_amount(match[1])))
    hand.late_posts[hand.name] = local_amount(match[1])


def _totals_without_the_late_blind(hand: HandReading) -> None:
    if not hand.late_posts:
        return
    for event in hand.events:
        if isinstance(event, ev.Board):
            return
        if (
            isinstance(event, ev.Action)
            and event.to is not None
            and event.player in hand.late_posts
        ):
            event.to, event.by = event.to + hand.late_posts.pop(event.player), None
            line_handlers.habit(hand, event.line, "The site leaves a blind out of this total.")


def _blinds_that_nobody_had(hand: HandReading) -> None:
    """A player who is all-in on the ante is shown posting a blind, which is not in the pot."""
    posts = hand.posts()
    spent = {post.player for post in posts if post.kind is ev.ANTE and post.all_in}
    for post in [post for post in posts if post.player in spent and post.kind is not ev.ANTE]:
        hand.events.remove(post)
        line_handlers.misprint(
            hand, post.line, f"The site shows a blind from {post.player}, who was all-in."
        )


def _splash_is_paid_apart(record: HandRecord) -> list[HandRecord]:
    """A splash is in the total pot and in nobody's award. It goes with the main pot."""
    splashes = [event for event in record.events if isinstance(event, ev.HouseMoney)]
    if not splashes:
        return []
    dry = record.copy()
    dry.events = [event for event in record.events if event not in splashes]
    pots = other_readings.by_its_awards(dry).pots
    if not pots or not pots[0].right:
        return []
    splash, shares = sum([event.amount for event in splashes]), pots[0].right
    why = Words("The site leaves the splash of {chips} out of the awards.", splash)
    reading = other_readings.reread(record, splashes[0].line, why)
    extra = apportion(splash, list(shares.values()))
    other_readings.add_to_awards(reading, dict(zip(shares, extra, strict=True)))
    return [reading]


def _all_in_gives_its_rise(record: HandRecord) -> list[HandRecord]:
    """Before 2026 an all-in raise has one figure, which is not always the chips added."""
    all_ins = [
        event
        for event in record.events
        if isinstance(event, ev.Action) and event.verb is ev.ALL_IN
        if ": raises " in record.line_text(event.line)
    ]
    if not all_ins:
        return []
    why = Words("The site gives this all-in by its rise or its total, and not the chips added.")
    rises, totals = (other_readings.reread(record, all_ins[0].line, why) for _ in range(2))
    for one in all_ins:
        rise = ev.Action(one.line, one.player, ev.RAISE, None, None, one.added, True)
        total = ev.Action(one.line, one.player, ev.RAISE, None, one.added, None, True)
        other_readings.put_in_place(rises, one, rise)
        other_readings.put_in_place(totals, one, total)
    return [rises, totals]


def _recap_of_one_pot(hand: HandReading) -> None:
    """The summary may give only the first of a player's awards."""
    for recap in hand.every(ev.WonRecap):
        own = [award.amount for award in hand.every(ev.Award) if award.player == recap.player]
        if len(own) > 1 and recap.amount == own[0]:
            hand.events.remove(recap)
            line_handlers.habit(hand, recap.line, "The site gives only the first award here.")


def _cash_out_goes_unprinted(hand: HandReading) -> None:
    """With cards to come, a winner who is paid well short of the pot has taken a cash-out."""
    events = hand.events
    awards = hand.every(ev.Award)
    actions = hand.every(ev.Action)
    if hand.record.tournament is not None or len({a.player for a in awards}) != 1 or not actions:
        return
    if _is_older(hand.record.text):
        return
    to_come = any(isinstance(event, ev.Board) and event.line > actions[-1].line for event in events)
    pot = sum(event.amount for event in events if isinstance(event, ev.PotTotal))
    apart = (ev.Rake, ev.Fee, ev.HouseMoney)
    due = pot - sum(event.amount for event in events if isinstance(event, apart))
    award, paid = awards[0], sum(award.amount or 0 for award in awards)
    if to_come and 0 < paid < due - due // 20:
        events[events.index(award)] = ev.CashOut(award.line, award.player, paid)
        events[:] = [event for event in events if not isinstance(event, (ev.Award, ev.WonRecap))]
        message = (
            f"{award.player} is paid {format_amount(paid)} of {format_amount(due)}. It is taken "
            "for a cash-out, which the site does not print."
        )
        line_handlers.misprint(hand, award.line, message)


READER: Final = replace(
    POKERSTARS,
    name="coinpoker",
    conventions=Conventions(own_cards_only=True, names_hidden=True, silent_muck=True),
    header=re.compile(first_words.COINPOKER),
    read_header=_header,
    tidy=lambda text: (
        text.replace("[ ", "[").replace(" ]", "]").replace("Board []", "Hand was run")
    ),
    seating=Lines(
        (r"Tournament '(.*?)'(?: '(\d+)')? (\d\d?)-max Seat #(\d\d?) is the button", _tournament),
        *POKERSTARS.seating.rows,
    ),
    plays=Plays(
        (rf"ALLIN {FIGURE}", adds(ev.ALL_IN, all_in=True)),
        (rf"raises {FIGURE} and is all-in", adds(ev.ALL_IN, all_in=True)),
        (rf"posts small blind \(dead\) {FIGURE}{_ALL_IN}", adds(ev.DEAD)),
        (rf"posts ante {FIGURE}{_ALL_IN}", adds(ev.ANTE)),
        (rf"posts small blind {FIGURE}{_ALL_IN}", adds(ev.SMALL_BLIND)),
        (rf"posts (?:auto )?big blind {FIGURE}{_ALL_IN}", adds(ev.BIG_BLIND)),
        (rf"STRADDLE {FIGURE}{_ALL_IN}", adds(ev.STRADDLE)),
        *POKERSTARS.plays.rows,
    ),
    lines=Lines(
        (rf"{NAME}: RETURN {FIGURE}", line_handlers.payment(ev.Refund)),
        (rf"{NAME}: AUTOBB {FIGURE}", _late_blind),
        (rf"(?:MEGA )?SPLASH dropped {FIGURE}", line_handlers.figure(ev.HouseMoney)),
        *POKERSTARS.lines.rows,
    ),
    summary=Lines(
        (
            r"Game ended: .*|Hand was run|Seat \d\d?: \S+ (?:didn't show|folded before Flop.*)",
            ignore,
        ),
        *POKERSTARS.summary.rows,
    ),
    habits=(
        _totals_without_the_late_blind,
        _blinds_that_nobody_had,
        _recap_of_one_pot,
        _cash_out_goes_unprinted,
        corrections.bomb_pot,
        corrections.boards_side_by_side,
        corrections.hides(r"[0-9a-f]{8}"),
    ),
    other_readings=(
        other_readings.button_one_player_out,
        other_readings.streets_left_empty,
        _all_in_gives_its_rise,
        _splash_is_paid_apart,
    ),
).reader()
