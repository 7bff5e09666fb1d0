"""888poker and its skins. Amounts are the chips added; no refund, pot or rake is printed."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.findings import WARNING
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.headings import in_header, set_game, set_number, set_stakes, set_time
from handaudit.parsers.common.line_handlers import IN_BRACKETS, adds
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Plays,
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import currency_in, local_amount, with_english_cards
from handaudit.parsers.common.results import entry_terms

_NUMBER: Final = re.compile(r"(?:No ?:|for Game) (\d{1,20})")


def _header(record: HandRecord, line: str) -> None:
    number = in_header(_NUMBER.search(line), "has no hand number")
    set_number(record, number[1])


def _banner(hand: HandReading, match: re.Match[str]) -> None:
    if match[1] != hand.record.number:
        line_handlers.contradiction(
            hand, "This line and the one before give different hand numbers."
        )


def _game(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    set_game(record, match[3].replace("Fix Limit", "limit").replace("HL", " hi-lo"))
    small, big = local_amount(match[1]), local_amount(match[2])
    # A lottery that runs out of time is settled by antes, with its prize in place of the blinds.
    set_stakes(record, small if big else 0, big or 1)
    if not big:
        record.stakes = replace(record.stakes, bomb_pot=True)
    record.currency = currency_in(match[1])
    if match[4]:
        set_time(record, (match[6], match[5], match[4], *match.groups()[6:]))


def _table(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.table, record.table_size = match[2], int(match[3]) if match[3] else None
    if match[1]:
        table = re.search(r"Table #(\d+)", match[2])
        record.tournament, record.currency = match[1], None
        record.terms = entry_terms(match[2].partition(" - ")[0])
        record.table = f"{match[1]} {table[1] if table else ''}".strip()
    elif "Practice" in match[4] or record.currency is None:
        record.currency, record.play_money = None, True
        record.conventions = replace(record.conventions, most_rake_percent=10)


def _dead_blind(hand: HandReading, match: re.Match[str]) -> None:
    dead, live = local_amount(match[1]), local_amount(match[2])
    for kind, amount in ((ev.DEAD, dead), (ev.BIG_BLIND, live)):
        if amount:
            hand.add(ev.Post(hand.line, hand.name, kind, amount))


def _folds_before_the_deal(hand: HandReading, match: re.Match[str]) -> None:
    """A fold before the deal is how the site says that a player would not post, and sat out."""
    posted = {event.player for event in hand.events if isinstance(event, ev.Post)}
    for action in hand.every(ev.Action):
        if action.verb is ev.FOLD and action.player not in posted:
            hand.events.remove(action)
            message = Words("The site shows a fold for {name}, who would not post.", action.player)
            line_handlers.habit(hand, action.line, message)
    if hand.record.stakes.bomb_pot and not posted:
        least = min((seat.stack or 0 for seat in hand.record.seats), default=0)
        hand.events += [ev.Post(hand.line, name, ev.ANTE, least) for name in hand.seats]
    elif hand.record.stakes.bomb_pot and len(posted) > 1:
        second, top = sorted(hand.posts(), key=lambda post: post.amount or 0)[-2:]
        if unmatched := (top.amount or 0) - (second.amount or 0):
            hand.add(ev.Refund(hand.line, top.player, unmatched))


def _winners_have_shown(hand: HandReading) -> None:
    """Whoever is beaten for the main pot is said to muck, even if they win a side pot."""
    paid = {event.player for event in hand.events if isinstance(event, ev.Award)}
    for at, event in enumerate(hand.events):
        if isinstance(event, ev.Muck) and event.player in paid and len(paid) > 1:
            hand.events[at] = ev.Show(event.line, event.player, event.cards)
            message = Words("The site says that {name} mucks, who wins a side pot.", event.player)
            line_handlers.habit(hand, event.line, message)


def _quarter_stakes(hand: HandReading) -> None:
    """The heading halves 0.25 as 0.12. The small blind is then 0.10, or the big bet 0.25."""
    record, stakes = hand.record, hand.record.stakes
    smalls = hand.posts(ev.SMALL_BLIND)
    if (stakes.structure, stakes.big_blind) == (FIXED_LIMIT, 12):
        record.stakes = replace(stakes, big_bet=25)
    elif (stakes.small_blind, stakes.big_blind) == (12, 25) and smalls and smalls[0].amount == 10:
        record.stakes = replace(stakes, small_blind=10)
    if record.stakes is not stakes:
        line_handlers.habit(hand, record.line, "The site's heading gives half of 0.25 as 0.12.")


def _cancelled(hand: HandReading) -> None:
    if hand.posts(ev.BIG_BLIND):
        return
    actions = hand.every(ev.Action)
    only_folds = all(action.verb is ev.FOLD for action in actions)
    if hand.complete and only_folds and hand.posts() == hand.posts(ev.SMALL_BLIND):
        hand.events[:] = [event for event in hand.events if event not in actions]
        corrections.nobody_took_the_big_blind(hand)


def _small_blind_from_the_button(record: HandRecord) -> list[HandRecord]:
    """A player who has the button may be charged the small blind too, and it counts to the call."""
    on_the_button = [seat.name for seat in record.seats if seat.number == record.button]
    posts = other_readings.posts_in(record, ev.SMALL_BLIND)[:1]
    if not posts or [posts[0].player] != on_the_button:
        return []
    why = Words("The site takes the small blind from {name}, who has the button.", posts[0].player)
    reading = other_readings.reread(record, posts[0].line, why, WARNING)
    reading.conventions = replace(record.conventions, small_posts_live=True)
    return [reading]


def _uncalled_bet_is_taken_off_twice(record: HandRecord) -> list[HandRecord]:
    """In hi-lo, a side pot that all the others have left is printed less its winner's last bet."""
    if not record.played.low:
        return []
    audit = other_readings.by_its_awards(record)
    uncalled = {player.name: player.refund_due for player in audit.players if player.refund_due}
    awards = [e for e in record.events if isinstance(e, ev.Award) and e.player in uncalled]
    if len(audit.pots) < 2 or not awards or audit.shortfalls != uncalled:
        return []
    why = Words("The site prints {name}'s side pot less their uncalled bet.", awards[0].player)
    reading = other_readings.reread(record, awards[0].line, why, WARNING)
    other_readings.add_to_awards(reading, uncalled)
    return [reading]


READER: Final = Site(
    name="888poker",
    conventions=Conventions(
        uncalled_in_pot=True,
        button_stays=True,
        most_rake_percent=7,
        rake_needs_a_flop=True,
        no_end_mark=True,
        own_cards_only=True,
        silent_muck=True,
    ),
    header=re.compile(first_words.POKER888),
    header_mark=" Hand History for Game ",
    read_header=_header,
    seating=Lines(
        (r"Seat (\d\d?): (.{1,100}) \( (.{1,40}) \)", line_handlers.seat),
        (first_words.POKER888_BANNER, _banner),
        (
            r"([^/]{1,30})/(.{1,30}?) Blinds (.{1,60}) [-–] \*\*\*"
            r"(?: (\d\d?) (\d\d?) (\d{4}) (\d\d?):(\d\d):(\d\d))?",
            _game,
        ),
        (r"(?:Tournament #(\d{1,20}) |Table )(.{1,200}?)(?: (\d\d?) Max)? \((.{1,20})\)", _table),
        (r"Seat (\d\d?) is the button", line_handlers.button),
        (r"Total number of players : (\d\d?)", ignore),
    ),
    after_name=" ",
    plays=Plays(
        *line_handlers.PLAYS_IN_BRACKETS,
        (rf"posts ante{IN_BRACKETS}", adds(ev.ANTE)),
        (rf"posts small blind{IN_BRACKETS}", adds(ev.SMALL_BLIND)),
        (rf"posts big blind{IN_BRACKETS}", adds(ev.BIG_BLIND)),
        (rf"posts straddle{IN_BRACKETS}", adds(ev.STRADDLE)),
    ),
    lines=Lines(
        (r"\*\* Dealing down cards \*\*", _folds_before_the_deal),
        (r"\*\* Dealing (flop|turn|river) \*\* (.*)", line_handlers.named_street),
        (rf"Dealt to {NAME}() {CARDS}", line_handlers.dealt),
        (rf"{NAME} posts dead blind \[([^+\]]{{1,30}})\+([^\]]{{1,30}})\]", _dead_blind),
    ),
    damaged=re.compile(r"^Seat |^Dealt to |(?:^| )(?:calls|bets|raises|posts|shows|collected) \[?"),
    summary_mark="** Summary **",
    summary=Lines(
        (rf"{NAME} shows {CARDS}", line_handlers.cards(ev.Show)),
        (rf"{NAME} mucks {CARDS}", line_handlers.cards(ev.Muck)),
        (rf"{NAME} did not show h\w\w hand", ignore),
        (rf"{NAME} collected{IN_BRACKETS}", line_handlers.final_award),
        (r"\((?:Hi|Lo): .*", ignore),
    ),
    marks=("** Dealing down cards **", "** Summary **"),
    tidy=with_english_cards,
    last_words=re.compile(r"\]$"),
    habits=(
        _cancelled,
        corrections.stakes_from_the_play,
        _quarter_stakes,
        _winners_have_shown,
        corrections.level_runs_ahead,
        corrections.newcomer_behind_the_button,
    ),
    other_readings=(
        other_readings.button_one_player_out,
        _small_blind_from_the_button,
        other_readings.streets_left_empty,
        _uncalled_bet_is_taken_off_twice,
    ),
    nameless=re.compile(r"(?m)^Seat \d\d?:  ?\( "),
).reader()
