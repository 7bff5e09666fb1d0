"""A hand told with no seats: who played is taken from the story, and so is the order."""

import re
from dataclasses import replace
from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import NOTE, UNREADABLE, Code, Finding
from handaudit.engine.core.games import STREETS
from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.core.wording import listed
from handaudit.engine.floor.live_hand import audit_live
from handaudit.engine.floor.places import PLACES
from handaudit.engine.record.events import (
    BET,
    CALL,
    CHECK,
    Action,
    Award,
    Board,
    Dealt,
    Event,
    Figure,
    Holding,
    HouseMoney,
    PlayerEvent,
    Post,
    PotTotal,
    Refund,
    Show,
)
from handaudit.engine.record.hand_record import NO_LIMIT, HandRecord, Move, Seat, Stakes
from handaudit.engine.record.spoken import BY_PLACE, Around, Gesture, Ruling, WholeBoard
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.formats.dealer_log.keys import is_nameless
from handaudit.parsers.formats.dealer_log.phrases import match_phrase
from handaudit.parsers.formats.dealer_log.statements import position_of
from handaudit.parsers.formats.dealer_log.table_phrases import match_table_phrase
from handaudit.parsers.formats.dealer_log.typed_cards import held_cards

MOST_LINES: Final = 80
_ENTERING: Final = lazy_pattern(r"(?im)^ {0,9}entry\W{1,3}\d")
_SEATING: Final = lazy_pattern(r"(?im)^\W{0,9}seat\W{1,9}\d+\W|(?:buys?|bought)[ -]?in")
_HAND_LINE: Final = lazy_pattern(r"(?im)(?:^|; )\W{0,9}hand\b")
_STREET: Final = lazy_pattern(r"(?i)(?:flop|turn|river|pot)\b")
_STAKES: Final = lazy_pattern(r"\d/\W?\d")
_NOT_NAMES: Final = lazy_pattern(
    r"(?i)(?:floor|note|game|blinds|ante|flop|turn|river|pot|and|then|says?|who|dealer)\b"
)


def is_told(text: str) -> bool:
    return (
        text.count("\n") < MOST_LINES
        and len(_HAND_LINE.findall(text)) < 2
        and not _SEATING.search(text)
        and not _ENTERING.search(text)
    )


def has_hand_line(text: str) -> bool:
    return bool(_HAND_LINE.search(text))


def in_the_third_person(text: str) -> str:
    return re.sub(r"\bI(?:['’]m)?(?= [a-z])", "Hero", text)


def may_be_play(title: str) -> bool:
    return bool(
        re.search(r"(?i)\b(?:ha(?:s|ve|d)|show|bet|call|raise|fold|check)|\b[AKQJT]{2}", title)
    )


def teller_of(statement: str) -> str | None:
    """The name or position that a statement starts with, if a known phrase follows it."""
    if match_table_phrase(statement) or _NOT_NAMES.match(statement):
        return None
    words = statement.replace(": ", " ").split(" ")
    for count in range(1, min(len(words), 4)):
        name = " ".join(words[:count])
        if (count < 3 or position_of(name)) and match_phrase(" ".join(words[count:])):
            return None if is_nameless(statement) else name
    return None


def is_a_story(head: str) -> bool:
    """Most of it is play, and it is short."""
    lines = [line for line in head.split("\n") if line.strip() and not line.startswith("#")]
    if len(lines) >= MOST_LINES or len(head) > 100 * MOST_LINES:
        return False
    pieces = [piece.strip() for line in lines for piece in re.split(r"[;,.] ", line)]
    plays = sum(teller_of(piece) is not None for piece in pieces)
    others = sum(bool(_STREET.match(piece) or match_table_phrase(piece)) for piece in pieces)
    others += bool(pieces and _STAKES.search(pieces[0]))
    flops = any(piece.lower().startswith("flop ") for piece in pieces[1:2])
    return (plays > 0 or flops) and plays + others > max(1, len(pieces) / 2)


def seat_the_story(
    record: HandRecord, counts: dict[str, Move], early: list[str], blinds_known: bool
) -> None:
    """`counts` are by name, with "" for everyone's. `early` acted out of turn."""
    events = record.events
    stacks = _stacks(counts, events)
    _put_in_order(events)
    plays = [e for e in events if isinstance(e, (Post, Action, Gesture, Around, Board, WholeBoard))]
    first = plays[0] if plays else None
    midway = first is None or isinstance(first, (Board, WholeBoard)) or _opens_a_later_round(first)
    names = _in_turn(_players(events), early)
    if midway and len(names) < 2:
        names += ["the other player"] if names else ["a player", "another player"]
    lacking = []
    if not record.played.board_cards:
        midway = False
    if not blinds_known:
        _guess_stakes(record, midway)
        lacking += [] if midway else ["the blinds"]
    if midway:
        lacking += _start_midway(record, first)
    record.conventions = replace(
        record.conventions, carries_over=False, folds_implied=True, from_memory=True
    )
    placed = set(names) <= set(PLACES)
    if not placed and not midway and not isinstance(first, Post) and record.played.has_button:
        lacking.append("who was in the blinds")
    figures = any(isinstance(event, Award) and event.amount for event in events)
    if figures and midway and not lacking:
        lacking.append("the hand from its start")
    if lacking or midway:
        _without_sums(record)
    rings = _rings(names, placed, midway or not record.played.has_button, isinstance(first, Post))
    ring = min(rings, key=lambda ring: _misfit(_seated(record, ring, stacks)))
    _seated(record, ring, stacks)
    unseen = [name for name in ring if name not in names]
    remarks = [f"The sums cannot be checked without {lacking[0]}."] if lacking else []
    if unseen and placed:
        remarks.append(f"{listed(unseen)} must have folded.")
    record.problems.remarks += [
        Finding(Code.UNVERIFIED_AMOUNTS, NOTE, record.line, r) for r in remarks
    ]


def _stacks(counts: dict[str, Move], events: list[Event]) -> dict[str, int]:
    """Where the others have cards, `Bob has 77` is a pair."""
    holders = {event.player for event in events if isinstance(event, Holding)}
    stacks = {}
    for name, count in counts.items():
        figure = format_machine(count.amount or 0)
        if name and holders and name not in holders and re.fullmatch("[2-9]{2}", figure):
            later = next((at for at, e in enumerate(events) if e.line >= count.line), len(events))
            events.insert(later, Dealt(count.line, name, held_cards(figure)))
        else:
            stacks[name] = count.amount or 0
    return stacks


def _in_turn(names: list[str], early: list[str]) -> list[str]:
    """Whoever acted out of turn sits behind those who are first heard of after them."""
    if not early or set(names) <= set(PLACES) or early[0] not in names:
        return names
    passed = ["the player passed over"] if names[-1] == early[0] else []
    return [*(name for name in names if name != early[0]), *passed, early[0]]


def _put_in_order(events: list[Event]) -> None:
    """People give the board last, and say what each `has` when they mean the showdown."""
    whole = next((e for e in events if isinstance(e, WholeBoard) and len(e.cards) == 5), None)
    streets = [event for event in events if isinstance(event, Board)]
    if whole is not None and streets and all(set(one.cards) == {UNKNOWN} for one in streets):
        cards = dict(
            zip(STREETS, (whole.cards[:3], whole.cards[3:4], whole.cards[4:]), strict=True)
        )
        first = STREETS.index(streets[0].street) if streets[0].street in cards else 0
        for street in streets:
            street.cards = cards.get(street.street, street.cards)
        at = events.index(streets[0])
        events[at:at] = [Board(streets[0].line, name, cards[name]) for name in STREETS[:first]]
        if streets[-1].street == STREETS[-1]:
            events.remove(whole)
    if not any(isinstance(event, (Action, Gesture, Around)) for event in events):
        if whole is not None or any(street.street == STREETS[-1] for street in streets):
            events[:] = [
                Show(e.line, e.player, e.cards) if isinstance(e, Dealt) else e for e in events
            ]


def _opens_a_later_round(first: Event) -> bool:
    return isinstance(first, (Action, Around)) and first.verb in (BET, CHECK)


def _players(events: list[Event]) -> list[str]:
    """In the order in which they first act."""
    acting = [e.player for e in events if isinstance(e, (Post, Action, Gesture))]
    others = [e.player for e in events if isinstance(e, PlayerEvent)]
    others += [e.until for e in events if isinstance(e, Around) and e.until]
    others += [e.subject for e in events if isinstance(e, Ruling) and e.subject in PLACES]
    return [name for name in dict.fromkeys(acting + others) if not name.startswith(BY_PLACE)]


def _guess_stakes(record: HandRecord, midway: bool) -> None:
    """Blinds so small that they accuse nobody."""
    events = record.events
    figures = [e.to for e in events if isinstance(e, Action) and e.to]
    figures += [e.pushed for e in events if isinstance(e, Gesture) and e.pushed]
    posts = [e.amount for e in events if isinstance(e, Post) and e.amount]
    big = max(posts, default=min([2 * UNIT, *(figure // 2 or 1 for figure in figures)]))
    small = min(posts) if len(posts) > 1 else big // 2
    record.stakes = Stakes(NO_LIMIT, small, big, big, big)
    if any(isinstance(e, Holding) and len(e.cards) == 4 for e in events):
        record.game = "omaha"
    for event in [] if midway or posts else events:
        if isinstance(event, (Board, WholeBoard)):
            break
        if isinstance(event, Action) and event.verb is CALL and not event.all_in:
            event.added = None


def _start_midway(record: HandRecord, first: Event | None) -> list[str]:
    """With no blinds, as in a bomb pot. A `pot` line before any action is what was in it."""
    events = record.events
    if isinstance(first, (Action, Around)):
        events.insert(events.index(first), Board(first.line, "flop", (UNKNOWN,) * 3))
    record.stakes = replace(record.stakes, bomb_pot=True, ante=0)
    for at, event in enumerate(events):
        if isinstance(event, (Action, Gesture, Around)):
            break
        if isinstance(event, PotTotal):
            events[at] = HouseMoney(event.line, event.amount)
            return []
    return ["what was in the pot before, as `pot X`"]


def _without_sums(record: HandRecord) -> None:
    record.conventions = replace(record.conventions, pot_unknown=True)
    record.events[:] = [
        Award(e.line, e.player, None, e.pot) if isinstance(e, Award) else e
        for e in record.events
        if isinstance(e, HouseMoney) or not isinstance(e, (Figure, Refund))
    ]


def _rings(names: list[str], placed: bool, no_blinds: bool, posted: bool) -> list[list[str]]:
    """The orders that could be, from the left of the button, the likeliest first."""
    if placed:
        added = [[]] if no_blinds else [["SB", "BB"], ["SB", "BB", "BTN"]]
        rings = [sorted({*names, *more}, key=PLACES.index) for more in added]
        heads_up = [
            ["BB", name] for name in names if name in ("SB", "BTN") and {*names} <= {"BB", name}
        ]
        return rings if no_blinds else [ring for ring in rings if len(ring) > 2] + heads_up
    if no_blinds or (posted and len(names) > 2):
        return [names]
    if posted:
        return [names[::-1], [*names, "the button"]]
    small, big = "the small blind", "the big blind"
    return [
        [small, big, *names],
        [small, *names[-1:], *names[:-1]],
        [*names[-1:], big, *names[:-1]],
        [*names[-2:], *names[:-2]] if len(names) > 2 else names[::-1],
    ]


def _seated(record: HandRecord, ring: list[str], stacks: dict[str, int]) -> HandRecord:
    record.seats = [
        Seat(record.line, at, name, stacks.get(name, stacks.get("")), key=name.casefold())
        for at, name in enumerate(ring, 1)
    ]
    record.button, record.typed = len(ring), record.events
    return record


def _misfit(record: HandRecord) -> tuple[bool, int]:
    audit = audit_live(record, record.rules)
    return audit.verdict is UNREADABLE, len(audit.errors)
