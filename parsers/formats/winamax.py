"""Winamax. No refund is printed, and the total pot is after the rake."""

import re
from itertools import pairwise
from typing import Final

from handaudit.engine.core.findings import WARNING
from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import clockwise
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.headings import YEAR_FIRST, in_header, set_stakes, take_header
from handaudit.parsers.common.line_handlers import AND_ALL_IN, FIGURE, adds
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Play,
    Plays,
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import currency_in, local_amount, local_cards
from handaudit.parsers.common.results import entry_terms
from handaudit.parsers.errors import UnreadLineError

_HEADER: Final = re.compile(
    r"Winamax Poker - (?P<event>.{1,400}) - HandId: #(?P<number>[\d-]{1,60}) - (?P<game>.{1,60}?)"
    rf" ?\((?P<stakes>[^)]{{1,80}})\) - {YEAR_FIRST} ?(?P<zone>\w*)"
)
_DRAWS: Final = {"FIRST": "first draw", "SECOND": "second draw", "THIRD": "third draw"}
_AWAY: Final = " out of position"


def _header(record: HandRecord, line: str) -> None:
    match = in_header(_HEADER.match(line))
    take_header(record, match)
    sizes = [local_amount(size) for size in match["stakes"].split("/")]
    if len(sizes) < 2:
        raise UnreadLineError("The hand's first line does not give the stakes.")
    set_stakes(record, sizes[-2], sizes[-1])
    record.tournament = "" if match["event"].startswith("Tournament") else None
    record.currency = None if record.tournament == "" else currency_in(match["stakes"])
    if (entry := re.search(r"buyIn: (.+?) level", match["event"])) is not None:
        record.terms = entry_terms(entry[1])


def _table(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.table, record.table_size = match[1], int(match[2])
    record.button = int(match[4]) if match[4] else None
    if record.tournament is not None:
        event = re.search(r"\((\d+)\)#\d+$", match[1])
        record.tournament = event[1] if event else match[1]
    elif match[3] == "play":
        record.currency, record.play_money = None, True


def _draw_round(hand: HandReading, match: re.Match[str]) -> None:
    single = GAMES[hand.record.game].round_named("draw") is not None
    hand.add(ev.Board(hand.line, "draw" if single else _DRAWS[match[1]], ()))


def _dealt(hand: HandReading, match: re.Match[str]) -> None:
    """Others' hands are printed face down."""
    if match[1] or set(match[2].split()) != {"X"}:
        line_handlers.dealt(hand, match)


def _total(hand: HandReading, match: re.Match[str]) -> None:
    rake, hand.complete = local_amount(match[2] or "0"), True
    # Old files round a large pot to thousands.
    if not match[1].endswith(("k", "M")):
        hand.add(ev.PotTotal(hand.line, local_amount(match[1]) + rake))
    hand.add(ev.Rake(hand.line, rake))


def _recap(hand: HandReading, number: int, match: re.Match[str]) -> None:
    places, fate, held, won = match["places"], match["fate"], match["cards"], match["won"]
    if not any(isinstance(e, (ev.Post, ev.Action)) and e.player == hand.name for e in hand.events):
        if fate.startswith("folded"):
            # So the site says of a player who was away, and not dealt in.
            return
    named = tuple(re.findall(r"\(([a-z ]+)\)", places))
    story = ev.SeatStory(named, fate.startswith("folded") or None, None, None, None)
    hand.add(ev.SeatRecap(hand.line, number, hand.name, story))
    if held:
        hand.add(ev.Holding(hand.line, hand.name, local_cards(held)))
    if won:
        # The high and the low each have a line.
        half = [e for e in hand.events if isinstance(e, ev.WonRecap) and e.player == hand.name]
        if half and GAMES[hand.record.game].low:
            half[0].amount += local_amount(won)
        else:
            hand.add(ev.WonRecap(hand.line, hand.name, local_amount(won)))


def _dead_small_blinds(hand: HandReading) -> None:
    """A newcomer's small blind is dead, yet its player's totals before the flop count it."""
    for small, big in pairwise(hand.posts()):
        # Both blinds may be printed on the first of their lines.
        if small.kind is ev.DEAD and small.player == big.player and big.amount == 0:
            big.amount = min(hand.record.stakes.big_blind, small.amount or 0)
            small.amount = (small.amount or 0) - big.amount
            line_handlers.habit(hand, small.line, "The site prints both blinds on this line.")
    dead = {post.player: post.amount or 0 for post in hand.posts(ev.DEAD)}
    if not dead:
        return
    for event in hand.events:
        if isinstance(event, ev.Board):
            return
        if isinstance(event, ev.Action) and event.to is not None:
            event.to, event.by = event.to - dead.get(event.player, 0), None
            if event.player in dead:
                line_handlers.habit(hand, event.line, "The site counts a dead blind in this total.")


def _rises_over_short_blinds(hand: HandReading) -> None:
    """A rise is counted from a big blind that is all-in for less, and not from a bring-in."""
    stud = not GAMES[hand.record.game].has_button
    if stud or any(isinstance(e, ev.Post) and e.all_in for e in hand.events):
        raises = [event for event in hand.events if isinstance(event, ev.Action) and event.by]
        for event in raises[:1]:
            event.by = None


def _raise_printed_as_a_bet(hand: HandReading) -> None:
    """Old files have the big blind bet, where they raise before the flop."""
    for event in hand.events if GAMES[hand.record.game].has_button else ():
        if isinstance(event, ev.Board):
            return
        if isinstance(event, ev.Action) and event.verb is ev.BET:
            event.verb = ev.RAISE
            line_handlers.habit(hand, event.line, "The site prints this raise as a bet.")


def _half_chips_are_rounded(record: HandRecord) -> list[HandRecord]:
    """Old tournaments let a player bet half a chip, and print each award as a whole number."""
    wagers = [e.to or e.added or 0 for e in record.events if isinstance(e, ev.Action)]
    awards = [event for event in record.events if isinstance(event, ev.Award)]
    if record.tournament is None or not awards or not any(wager % UNIT for wager in wagers):
        return []
    why = Words("The site rounds its awards to whole chips.")
    reading = other_readings.reread(record, awards[0].line, why)
    return other_readings.with_exact_sums(reading, lambda true, shown: abs(true - shown) < UNIT)


def _small_blind_under_a_newcomers_name(record: HandRecord) -> list[HandRecord]:
    """The small blind's line may name a newcomer, whose own post is lost or printed as a raise."""
    smalls = other_readings.posts_in(record, ev.SMALL_BLIND)
    if len(smalls) != 1 or record.button is None or record.tournament is not None:
        return []
    small, owner = smalls[0], clockwise(record.seats, record.button)[0].name
    if small.player == owner:
        return []
    why = Words("The site prints {name}'s small blind as {name}'s.", owner, small.player)
    reading = other_readings.reread(record, small.line, why, WARNING)
    own = ev.Post(small.line, small.player, ev.DEAD, small.amount)
    first = record.events[0]
    if isinstance(first, ev.Action) and first.player == small.player and first.to is not None:
        own = ev.Post(first.line, small.player, ev.BOTH_BLINDS, first.to)
        reading.events.remove(first)
        # The next rise is counted from that figure.
        raises = [e for e in reading.events if isinstance(e, ev.Action) and e.by]
        for one in raises[:1]:
            total = ev.Action(one.line, one.player, one.verb, None, one.to, None, one.all_in)
            other_readings.put_in_place(reading, one, total)
    blind = ev.Post(small.line, owner, ev.SMALL_BLIND, small.amount)
    other_readings.put_in_place(reading, small, blind, own)
    return [reading]


READER: Final = Site(
    name="winamax",
    conventions=Conventions(
        button_stays=True,
        uncalled_in_awards=True,
        uncalled_in_total=True,
        own_cards_only=True,
        silent_muck=True,
    ),
    header=re.compile(first_words.WINAMAX),
    read_header=_header,
    seating=Lines(
        (
            r"Table:? '(.*)' (\d\d?)-max \((real|play) money\)(?: Seat #?0*(\d\d?) is the button)?",
            _table,
        ),
        (r"Seat (\d\d?): (.{1,100}) \(([^(]{1,24}?)(?:, [^(]{1,40})?\)", line_handlers.seat),
        (r"Seat \d\d?: .{1,100} \(\)", ignore),
    ),
    after_name=" ",
    plays=Plays(
        *line_handlers.PLAYS_WITH_FIGURES,
        (
            rf"raises {FIGURE} to {FIGURE}{AND_ALL_IN}",
            lambda m: Play(ev.RAISE, None, local_amount(m[2]), local_amount(m[1]), bool(m[3])),
        ),
        (
            rf"(?:completes?(?: it)?|raises) to {FIGURE}{AND_ALL_IN}",
            lambda m: Play(ev.RAISE, to=local_amount(m[1]), all_in=bool(m[2])),
        ),
        # The site's misprint for an all-in over a completed bet: the second figure is added.
        (rf"raises -\S+ to {FIGURE}{AND_ALL_IN}", adds(ev.ALL_IN, all_in=True)),
        (rf"(?:brings in|bring-in) {FIGURE}{AND_ALL_IN}", adds(ev.BRING_IN)),
        (rf"posts ante {FIGURE}{AND_ALL_IN}", adds(ev.ANTE)),
        (rf"posts small blind {FIGURE}{AND_ALL_IN}", adds(ev.SMALL_BLIND)),
        (rf"posts small blind {FIGURE}{_AWAY}{AND_ALL_IN}", adds(ev.DEAD)),
        (rf"posts big blind {FIGURE}(?:{_AWAY})?{AND_ALL_IN}", adds(ev.BIG_BLIND)),
        (rf"(?:posts )?straddles? {FIGURE}{AND_ALL_IN}", adds(ev.STRADDLE)),
    ),
    lines=Lines(
        (r"\*\*\* (?:ANTE/BLINDS|PRE-FLOP|SHOW DOWN|[A-Z]{5,6}-BET) \*\*\*", ignore),
        (
            rf"\*\*\* ({'|'.join((*STREETS, *line_handlers.STUD_STREETS)).upper()}) \*\*\*(.*)",
            line_handlers.named_street,
        ),
        (r"\*\*\* ([3-7])\w\w STREET \*\*\*", line_handlers.numbered_street),
        (r"\*\*\* (FIRST|SECOND|THIRD)-DRAW \*\*\*", _draw_round),
        (rf"Dealt to {NAME}(?: {CARDS})? {CARDS}", _dealt),
        (rf"{NAME} shows {CARDS}(?: .*)?", line_handlers.cards(ev.Show)),
        (
            rf"{NAME} collected {FIGURE} from (?:(main|side) )?pot(?: (\d\d?))? ?(?:\([HILO]+\))?",
            line_handlers.award,
        ),
        (rf"{NAME} discards? (\d) cards?(?: {CARDS})?", line_handlers.discards()),
        (rf"{NAME} stands pat.*", lambda hand, m: hand.add(ev.Draw(hand.line, hand.name, 0))),
        (rf"{NAME} denies (?:small|big) blind", ignore),
        (rf"(?:Hold-up|Escape) to Pot: total {FIGURE}", line_handlers.figure(ev.HouseMoney)),
    ),
    damaged=re.compile(r"^Seat |^Dealt to | (?:calls|bets|raises|posts|shows|collected) "),
    summary_mark="*** SUMMARY ***",
    summary=Lines(
        (rf"Total pot (\S{{1,24}}) \| (?:No rake|Rake {FIGURE})", _total),
        (rf"Board: {CARDS}", line_handlers.board_recap),
        *line_handlers.each_seat(
            r"(?P<places>(?:\([a-z ]{6,11}\) )*)(?P<fate>folded(?: on the [a-z-]+)?|mucked"
            r"|showed \[(?P<cards>[^\]]{0,40})\] and (?=won|lost)|(?=won))"
            r"(?:won (?P<won>\S{1,24})|lost)?(?: with .*)?",
            _recap,
        ),
    ),
    marks=("*** ANTE/BLINDS ***", "*** PRE-FLOP ***"),
    habits=(
        corrections.stakes_from_the_play,
        corrections.newcomer_behind_the_button,
        _dead_small_blinds,
        _rises_over_short_blinds,
        _raise_printed_as_a_bet,
        corrections.hides(r"Incognito \d+"),
    ),
    other_readings=(
        other_readings.button_one_player_out,
        other_readings.streets_left_empty,
        _small_blind_under_a_newcomers_name,
        _half_chips_are_rounded,
    ),
).reader()
