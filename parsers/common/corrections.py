"""What only a whole hand settles, where several sites have the same habit."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Final

from handaudit.engine.core.findings import Code
from handaudit.engine.core.games import GAMES
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BOTH_BLINDS,
    BRING_IN,
    RAISE,
    SMALL_BLIND,
    Action,
    Award,
    Board,
    Dealt,
    Post,
    Refund,
)
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    OWNER,
    POOLED,
    HandRecord,
    Stakes,
    stakes_of,
)
from handaudit.engine.record.seating import clockwise
from handaudit.parsers.common.headings import set_stakes
from handaudit.parsers.common.line_handlers import misprint, note
from handaudit.parsers.common.line_patterns import HandReading

DISCONNECTED_ALL_IN: Final = "an all-in that is granted to a disconnected player"


def hides(hidden: str, owner: str = OWNER) -> Callable[[HandReading], None]:
    """The names that match `hidden` are no people."""
    is_hidden, is_owner = re.compile(hidden).fullmatch, re.compile(owner).fullmatch

    def hide(hand: HandReading) -> None:
        for one in hand.record.seats:
            if is_owner(one.name):
                one.key = OWNER
            elif is_hidden(one.name):
                one.key = POOLED

    return hide


def bomb_pot(hand: HandReading) -> None:
    """Everyone antes, nobody posts a blind, and the flop comes at once."""
    record, antes = hand.record, False
    for event in hand.events:
        if isinstance(event, Board):
            if antes and GAMES[record.game].has_button and record.tournament is None:
                record.stakes = replace(record.stakes, bomb_pot=True)
            return
        if isinstance(event, Action) or (isinstance(event, Post) and event.kind is not ANTE):
            return
        antes = antes or isinstance(event, Post)


def boards_side_by_side(hand: HandReading) -> None:
    """Two boards that are dealt street by street, with betting after them, are not a second run."""
    second = False
    for event in hand.events:
        if isinstance(event, Board):
            if second and not event.board:
                hand.record.double_board = True
            second = second or event.board > 0
        elif second and isinstance(event, Action):
            hand.record.double_board = True


def level_runs_ahead(hand: HandReading) -> None:
    """If a tournament's level changes during a hand, the header gives the new blinds."""
    record, stakes = hand.record, hand.record.stakes
    if record.tournament is None or stakes.structure == FIXED_LIMIT:
        return
    posts = {e.kind: e for e in reversed(record.events) if isinstance(e, Post) and not e.all_in}
    if SMALL_BLIND in posts and BIG_BLIND in posts:
        small, big = posts[SMALL_BLIND].amount or 0, posts[BIG_BLIND].amount or 0
        one_level_lower = small < stakes.small_blind and big < stakes.big_blind <= 2 * big
        in_proportion = small < big <= 3 * small
        if one_level_lower and in_proportion:
            record.stakes = stakes_of(stakes.structure, small, big)
            message = "Both blinds are below the header's, as when the level changes during a hand."
            note(hand, Code.WRONG_BLIND, posts[SMALL_BLIND].line, message)


def posts_by_their_size(hand: HandReading) -> None:
    """The site has one word for a newcomer's post, be it a small blind, a big one, or both."""
    stakes, seats = hand.record.stakes, hand.seats
    for post in sorted(hand.posts(BIG_BLIND), key=lambda post: hand.record.place(post.line))[1:]:
        spent = post.all_in or (post.player in seats and seats[post.player].stack == post.amount)
        if post.amount == stakes.small_blind + stakes.big_blind and stakes.small_blind:
            post.kind = BOTH_BLINDS
        elif post.amount == stakes.small_blind < stakes.big_blind and not spent:
            post.kind = SMALL_BLIND


def nobody_took_the_big_blind(hand: HandReading) -> None:
    """The hand is not played then, and the small blind goes back."""
    played = [e for e in hand.events if isinstance(e, (Post, Action, Board, Dealt))]
    back = [(e.player, e.amount) for e in hand.events if isinstance(e, (Award, Refund))]
    if len(played) == 1 and isinstance(post := played[0], Post) and post.kind is SMALL_BLIND:
        if hand.complete and back == [(post.player, post.amount)]:
            hand.record.void, hand.record.void_line = True, post.line
            hand.events.clear()


def newcomer_behind_the_button(hand: HandReading) -> None:
    """One who sits down between the button and the blinds may be dealt in, and then acts last."""
    record = hand.record
    blinds = {e.kind: e.player for e in reversed(hand.events) if isinstance(e, Post)}
    if record.button is None or not {SMALL_BLIND, BIG_BLIND} <= blinds.keys():
        return
    ring = clockwise(record.seats, record.button)
    names = [seat.name for seat in ring[1:3]]
    if names == [blinds[SMALL_BLIND], blinds[BIG_BLIND]] and ring[0].number != record.button:
        message = f"The site gives seat {record.button} the button, but {ring[0].name} has it."
        misprint(hand, ring[0].line, message)
        record.button = ring[0].number


def stakes_from_the_play(hand: HandReading) -> None:
    """Take the stakes from the play, if the heading has none or may give blinds for bets."""
    record, stakes = hand.record, hand.record.stakes
    if stakes.big_blind and stakes.structure != FIXED_LIMIT:
        return
    if not GAMES[record.game].has_button:
        if not stakes.small_bet:
            _stud_stakes(record)
        return
    whole, short = _first_posts(record)
    small, big = whole.get(SMALL_BLIND, 0), whole.get(BIG_BLIND, 0)
    if not stakes.big_blind:
        record.stakes_in_doubt = not big
        big = big or max(2 * small, *short.values(), 1)
        small = small or _unposted_small_blind(record, big, short.get(SMALL_BLIND, 0))
    else:
        are_blinds = big == stakes.big_bet or (not big and small == stakes.small_bet)
        big = stakes.big_bet if are_blinds else stakes.big_blind
        if small >= big or 4 * small < big:
            small = big // 2
    record.stakes = _with_blinds(stakes, small, big)


@lru_cache(maxsize=1 << 8)
def _with_blinds(stakes: Stakes, small: int, big: int) -> Stakes:
    big_bet = 2 * big if stakes.structure == FIXED_LIMIT else big
    return replace(stakes, small_blind=small, big_blind=big, small_bet=big, big_bet=big_bet)


def _first_posts(record: HandRecord) -> tuple[dict[str, int], dict[str, int]]:
    """The first post of each kind: among the whole posts, and among those that were all-in."""
    stacks = {seat.name: seat.stack for seat in record.seats}
    spent: dict[str, int] = {}
    whole: dict[str, int] = {}
    short: dict[str, int] = {}
    for post in [event for event in record.events if isinstance(event, Post)]:
        amount = post.amount or 0
        spent[post.player] = spent.get(post.player, 0) + amount
        if post.all_in or spent[post.player] == stacks.get(post.player):
            short.setdefault(post.kind, amount)
        else:
            whole.setdefault(post.kind, amount)
    return whole, short


def _unposted_small_blind(record: HandRecord, big: int, short: int) -> int:
    """A newcomer's post may show it. It is a third to two thirds of the big blind."""
    posts = [e.amount or 0 for e in record.events if isinstance(e, Post) and e.kind is not ANTE]
    shown = [size for post in posts for size in (post, post - big) if big <= 3 * size <= 2 * big]
    return max(shown[0] if shown else big // 2, short)


def _stud_stakes(record: HandRecord) -> None:
    """Any one bet gives both sizes. The least is taken, as fourth street allows either."""
    wagers = [
        event
        for event in record.events
        if isinstance(event, Action) and event.verb in (BET, RAISE) and not event.all_in
    ]
    sizes = [wager.to or wager.added or 0 for wager in wagers]
    late = [size for wager, size in zip(wagers, sizes, strict=True) if _comes_late(record, wager)]
    brought = [e.added or 0 for e in record.events if isinstance(e, Action) and e.verb is BRING_IN]
    small = min(sizes, default=4 * max(brought, default=1))
    if small in late:
        set_stakes(record, small // 2, small)
    else:
        set_stakes(record, small, 2 * small)
    record.stakes_in_doubt = True


def _comes_late(record: HandRecord, wager: Action) -> bool:
    """Whether it is made on fifth street or later."""
    before = record.events[: record.events.index(wager)]
    return len([e for e in before if isinstance(e, Dealt) and e.player == wager.player]) > 2
