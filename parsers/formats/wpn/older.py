"""The format before 2019. Every amount is the chips added, and the awards are in the summary."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, HandRecord
from handaudit.parsers.common import corrections, first_words, line_handlers, other_readings
from handaudit.parsers.common.format import unsupported
from handaudit.parsers.common.headings import (
    YEAR_FIRST,
    in_header,
    set_game,
    set_number,
    set_stakes,
    set_time,
    usual_structure,
)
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
from handaudit.parsers.common.locales import local_amount, local_cards
from handaudit.parsers.formats.wpn.current import caps

_JACKPOT_FEE: Final = 25
_RESULT: Final = r"\.? ?Bets: (\S+?)\. Collects: (\S+?)\. (Wins|Loses): (\S+?)\.?"


def _header(record: HandRecord, line: str) -> None:
    set_time(record, in_header(re.search(YEAR_FIRST, line), "has no date and time").groups())


def _game(hand: HandReading, match: re.Match[str]) -> None:
    record, (number, lower, upper, table, game) = hand.record, match.groups()
    set_number(record, number)
    record.table = " ".join(table.split()) or None
    event = re.fullmatch(r"(.*), Table \d+", table)
    record.tournament, record.currency = (event[1], None) if event else (None, "USD")
    set_game(record, game, usual_structure(game))
    set_stakes(record, local_amount(lower), local_amount(upper))


def _card(hand: HandReading, match: re.Match[str]) -> None:
    """Cards come one to a line. Those of one deal are put together."""
    card = local_cards(match[1] or "X")
    for event in reversed(hand.events):
        if isinstance(event, (ev.Action, ev.Board)):
            break
        if isinstance(event, ev.Dealt) and event.player == hand.name:
            event.cards += card
            return
    hand.add(ev.Dealt(hand.line, hand.name, card))


def _pot(hand: HandReading, match: re.Match[str]) -> None:
    pot, rake, fee = (local_amount(figure or "0") for figure in match.groups())
    hand.add(ev.PotTotal(hand.line, pot + rake + fee))
    if match[2]:
        hand.add(ev.Rake(hand.line, rake))
    if fee:
        hand.add(ev.Fee(hand.line, fee))


def _result(hand: HandReading, match: re.Match[str]) -> None:
    line, name, words = hand.line, hand.name, match[1]
    bet, won, net = (local_amount(match[at]) for at in (2, 3, 5))
    # Data miners fill in only what was collected.
    if (bet or net) and won - bet != (net if match[4] == "Wins" else -net):
        line_handlers.contradiction(
            hand, f"{name}'s result does not follow from their bets and winnings."
        )
    if (held := re.search(r"\[([^\]]*)\]", words)) is not None:
        kind = ev.Show if words.startswith("shows") else ev.Muck
        hand.add(kind(line, name, local_cards(held[1])))
    if won:
        hand.add(ev.Award(line, name, won))


def _structure_by_the_blinds(hand: HandReading) -> None:
    """The structure is not printed. In fixed-limit, the big blind is the lower of the stakes."""
    stakes = hand.record.stakes
    blinds = [post.amount for post in hand.posts(ev.BIG_BLIND)]
    smalls = [post.amount for post in hand.posts(ev.SMALL_BLIND)]
    lower = stakes.small_blind
    if blinds[:1] == [lower] and smalls[:1] != [lower] and lower < stakes.big_blind:
        hand.record.stakes = replace(stakes, structure=FIXED_LIMIT)
        set_stakes(hand.record, stakes.small_blind, stakes.big_blind)


def _no_limit_by_the_play(hand: HandReading) -> None:
    """Omaha is taken for pot-limit, where no raise adds more than three times the pot."""
    stakes = hand.record.stakes
    pot = stakes.big_blind + sum(post.amount or 0 for post in hand.posts())
    for action in hand.every(ev.Action):
        if stakes.structure == POT_LIMIT and action.all_in and (action.added or 0) > 3 * pot:
            hand.record.stakes = replace(stakes, structure=NO_LIMIT)
        pot += action.added or 0


def _disconnected(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.problems.unsupported = unsupported(hand.line, corrections.DISCONNECTED_ALL_IN)


def _jackpot_goes_unprinted(hand: HandReading) -> None:
    """In the oldest files, a jackpot table's fee is only missing from the pot."""
    totals = hand.every(ev.PotTotal)
    if re.search(r"\(JP\)|Beast", hand.record.table or "") and totals and not hand.every(ev.Fee):
        bets = re.findall(r"Bets: (\S+?)\. Collects", hand.record.text)
        if sum(map(local_amount, bets)) == totals[0].amount + _JACKPOT_FEE:
            totals[0].amount += _JACKPOT_FEE
            hand.add(ev.Fee(totals[0].line, _JACKPOT_FEE))
            line_handlers.habit(
                hand, totals[0].line, "The site leaves out its jackpot fee of 0.25."
            )


def _blinds_all_in(hand: HandReading) -> None:
    """A blind that takes a player's last chips is printed as any all-in is."""
    stakes, events = hand.record.stakes, hand.events
    for at, event in enumerate(events):
        if isinstance(event, ev.Post):
            continue
        kinds = {post.kind for post in events if isinstance(post, ev.Post)}
        if not isinstance(event, ev.Action) or event.verb is not ev.ALL_IN or not stakes.big_blind:
            return
        later = {post.kind for post in events[at:] if isinstance(post, ev.Post)}
        kind = ev.SMALL_BLIND if ev.BIG_BLIND in later else ev.BIG_BLIND
        if kind in kinds or (event.added or 0) > stakes.big_blind:
            return
        events[at] = ev.Post(event.line, event.player, kind, event.added, True)


def _first_round_is_lost(hand: HandReading) -> None:
    """The site may lose the betting before the flop, and run the later rounds together."""
    play = [event for event in hand.events if isinstance(event, (ev.Action, ev.Board))]
    if len(play) > 1 and isinstance(flop := play[0], ev.Board) and not flop.cards:
        if flop.street == "flop" and isinstance(play[1], ev.Action):
            message = "The site has lost the flop and some betting, so the hand cannot be judged."
            line_handlers.garbled(hand.record, flop.line, message)


OLDER: Final = Site(
    name="wpn",
    conventions=Conventions(
        button_stays=True,
        small_posts_live=True,
        own_cards_only=True,
        silent_muck=True,
        most_rake_percent=6,
    ),
    header=re.compile(first_words.WPN_OLDER),
    read_header=_header,
    tidy=lambda text: re.sub(r"(?m)^ ?\*?Player ", "", text),
    seating=Lines(
        (
            r"Game ID: (\d{1,20}) ([^/]{1,20})/(\S{1,20}) (.{0,200}?) ?\(([^()]{1,40})\)[^()]{0,9}",
            _game,
        ),
        (r"Seat (\d\d?) is the button", line_handlers.button),
        (r"Seat (\d\d?): (.{1,100}) \(([^()]{1,24})\)\.?", line_handlers.seat),
    ),
    after_name=" ",
    plays=Plays(
        *line_handlers.PLAYS_IN_BRACKETS,
        (rf"allin{IN_BRACKETS}", adds(ev.ALL_IN, all_in=True)),
        (rf"bring in{IN_BRACKETS}", adds(ev.BRING_IN)),
        (rf"(?:posts )?ante{IN_BRACKETS}", adds(ev.ANTE)),
        (rf"has small blind{IN_BRACKETS}", adds(ev.SMALL_BLIND)),
        (rf"(?:has big blind|posts){IN_BRACKETS}", adds(ev.BIG_BLIND)),
        (rf"posts{IN_BRACKETS} as a dead bet", adds(ev.DEAD)),
        (rf"straddle{IN_BRACKETS}", adds(ev.STRADDLE)),
    ),
    lines=Lines(
        (
            r"\*\*\* (FLOP|TURN|RIVER|Third|Fourth|Fifth|Sixth)(?: street)? \*\*\*(.*)",
            line_handlers.named_street,
        ),
        (rf"{NAME} received (?:a )?card(?:\.|: {CARDS})", _card),
        (rf"Uncalled bet \(([^)]{{1,24}})\) returned to {NAME}", line_handlers.payment(ev.Refund)),
        (rf"{NAME} is disconnected and ALL IN\.", _disconnected),
        (rf"{NAME} caps{IN_BRACKETS}", caps),
        (rf"{NAME} (?:mucks cards|is timed out\.|sitting out|wait BB)", ignore),
    ),
    ignored=re.compile(r" (?:sitting out|wait BB)$|^is timed out|^sitting out"),
    damaged=re.compile(
        r"^Seat |^Uncalled |(?:^| )(?:calls|bets|raises|posts|allin|ante|has \w+ blind|Collects:)"
    ),
    summary_mark="------ Summary ------",
    summary=Lines(
        (r"Pot: (\S+?)\.?(?: Rake (\S+?)\.?)?(?: JP fee (\S+))?", _pot),
        (rf"Board: {CARDS}", line_handlers.board_recap),
        (rf"{NAME} ((?:shows|mucks|does).{{0,200}}?){_RESULT}", _result),
        (r".{1,100}[ .]Bets: 0\. Collects: 0\. (?:Wins|Loses): 0\.", ignore),
        (r"Game ended at: .*", line_handlers.ends),
    ),
    marks=("------ Summary ------", " received a card"),
    last_words=re.compile(r"Game ended at: .*$"),
    habits=(
        _first_round_is_lost,
        _blinds_all_in,
        _jackpot_goes_unprinted,
        corrections.nobody_took_the_big_blind,
        _structure_by_the_blinds,
        _no_limit_by_the_play,
        corrections.stakes_from_the_play,
        corrections.posts_by_their_size,
    ),
    other_readings=(other_readings.button_one_player_out, other_readings.streets_left_empty),
    nameless=re.compile(r"(?m)^Player  (?:has|ante|posts|calls|bets|raises|allin|folds|checks)"),
)
