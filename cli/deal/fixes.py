"""Putting one line of an earlier hand right, with all that `deal` worked out after it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from handaudit.cli.deal.full_words import award_lines, in_full, rake_lines
from handaudit.cli.deal.growing_log import GrowingLog, hand_starts, starts_a_hand
from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import NOTE, UNREADABLE, Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import listed, quoted
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import Move
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword
from handaudit.parsers.formats.dealer_log.table import TableReading
from handaudit.parsers.formats.dealer_log.text import tidy
from handaudit.parsers.formats.dealer_log.unread import facts_of, first_facts

FIX: Final = re.compile(r"(?i)fix (?:hand )?#?(\w{1,20})[:,]? (.+)")
FIX_OF_COUNTS: Final = re.compile(r"(?i)fix:? (.+)")
_CALL: Final = re.compile(r"(.*: calls) [\d.]+(?: all-in)?( # .*)?")
_ALL_IN: Final = re.compile(r"(.*:) (?:bets|raises to|completes to) [\d.]+ all-in( # .*)?")
_AWARD: Final = re.compile(r"(.*: wins) [\d.]+( from (?:main|side) pot.*)?")
_RAKE: Final = re.compile(r"rake [\d.]+")
_WAGERS: Final = (ev.BET, ev.RAISE, ev.BET_OR_RAISE, ev.ALL_IN)


class Reworked(NamedTuple):
    """The whole log after a fix, and what there is to say of it."""

    lines: list[str]
    sentences: list[str]


def lines_meant(lines: list[str], number: str, statement: str, table: TableReading) -> list[int]:
    """The places of the lines of that hand which the statement is most like."""
    starts = hand_starts(lines)
    named = [at for at in starts if re.findall(r"\w+", lines[at])[1] == number]
    if not named:
        raise UnreadLineError(f"There is no hand {number} in this log.")
    facts = facts_of(statement, table)
    if facts is None:
        # This raises the cause, such as a misspelt name.
        first_facts(statement, table)
    if facts is None or len(facts) != 1:
        raise UnreadLineError("Give one line in full, like `fix hand 3: Ann raises to 21`.")
    start = named[-1]
    end = next((at for at in starts if at > start), len(lines))
    before = max((at for at in starts if at < start), default=0)
    is_money = isinstance(facts[0], Move)
    # A buy-in may be thought of as a part of the hand that follows it.
    for places in (range(start + 1, end), range(before, start) if is_money else ()):
        if found := _most_like(facts[0], lines, places, table):
            return found
    raise UnreadLineError(f"Hand {number} has no line like {quoted(statement)}.")


def counts_meant(lines: list[str], statement: str, table: TableReading) -> list[int]:
    """The same, in a log with no hands."""
    fact = first_facts(statement, table)[0]
    if found := _most_like(fact, lines, range(len(lines)), table):
        return found
    raise UnreadLineError(f"There is no line like {quoted(statement)} to put right.")


def _most_like(
    fact: Fact, lines: list[str], places: Sequence[int], table: TableReading
) -> list[int]:
    likeness = {at: _likeness(fact, lines[at], table) for at in places}
    best = max(likeness.values(), default=0)
    return [at for at in places if best and likeness[at] == best]


def _likeness(new: Fact, line: str, table: TableReading) -> int:
    """It is 0 for a line that the new fact cannot stand for."""
    facts = facts_of(tidy(line, table.known), table)
    if not facts:
        return 0
    old = facts[0]
    if isinstance(new, Move) and isinstance(old, Move):
        return int((new.kind, new.key) == (old.kind, old.key))
    if isinstance(new, Keyword) and isinstance(old, Keyword):
        return int(new.word == old.word)
    if isinstance(new, ev.Board) and isinstance(old, ev.Board):
        return int((new.street, new.board) == (old.street, old.board))
    if isinstance(new, ev.PlayerEvent) and isinstance(old, ev.PlayerEvent):
        return _likeness_of_play(new, old)
    return int(isinstance(new, ev.Figure) and type(new) is type(old))


def _likeness_of_play(new: ev.PlayerEvent, old: ev.PlayerEvent) -> int:
    if isinstance(new, ev.Award) and isinstance(old, ev.Award):
        return 2 if new.player == old.player else 1
    if new.player != old.player:
        return 0
    if isinstance(new, ev.Action) and isinstance(old, ev.Action):
        if new.verb is old.verb:
            return 3
        return 2 if new.verb in _WAGERS and old.verb in _WAGERS else 1
    are_cards = isinstance(new, (ev.Show, ev.Muck)) and isinstance(old, (ev.Show, ev.Muck))
    return int(are_cards or type(new) is type(old))


def reworked(log: GrowingLog, at: int, new_lines: list[str], replaces: bool) -> Reworked:
    """Put these lines at that place. Raises UnreadLineError if the play after them cannot stand."""
    old_audits = log.from_the_start().judged(log.lines).audits
    lines = _loosened(log.lines, at, old_audits)
    lines[at : at + 1 if replaces else at] = [_Line(line, is_loose=True) for line in new_lines]
    starts = hand_starts([line.text for line in lines])
    first = max((place for place in starts if place <= at), default=0)
    new = log.from_the_start()
    new.add([line.text for line in lines[:first]])
    for start, end in pairwise([first, *(one for one in starts if one > first), len(lines)]):
        new.add(_worked_out(new, lines[start:end]))
    new_audits = log.from_the_start().judged(new.lines).audits
    doubts = _new_faults(old_audits, new_audits)
    return Reworked(new.lines, [_changes(old_audits, new_audits), *doubts])


class _Line(NamedTuple):
    text: str
    is_loose: bool = False
    """It is to be written in full, once the figures are known."""
    pays: bool = False
    """It is empty, and the rake and the awards go here."""


def _loosened(lines: list[str], at: int, audits: list[Audit]) -> list[_Line]:
    """Take out each later figure that was right, as it followed from the lines before it."""
    loose = [_Line(line) for line in lines]
    for audit in audits:
        faulty = {finding.line for finding in audit.findings if finding.severity is not NOTE}
        is_paid_rightly = not audit.owed and not any((audit.shortfalls or {}).values())
        for number in {event.line for event in audit.record.typed or audit.record.events}:
            if number - 1 > at and number not in faulty:
                loose[number - 1] = _without_its_figure(lines[number - 1], audit, is_paid_rightly)
    return loose


def _without_its_figure(line: str, audit: Audit, is_paid_rightly: bool) -> _Line:
    if (call := _CALL.fullmatch(line)) is not None:
        return _Line(call[1] + (call[2] or ""), is_loose=True)
    if (shove := _ALL_IN.fullmatch(line)) is not None:
        return _Line(f"{shove[1]} all-in{shove[2] or ''}", is_loose=True)
    if (award := _AWARD.fullmatch(line)) is not None and is_paid_rightly:
        if any(pot.unseen for pot in audit.pots):
            # Only this line says who won.
            return _Line(award[1] + (award[2] or ""))
        return _Line("", pays=True)
    is_by_schedule = _RAKE.fullmatch(line) and audit.rules.rake is not None and is_paid_rightly
    return _Line("", pays=True) if is_by_schedule else _Line(line)


def _worked_out(log: GrowingLog, lines: list[_Line]) -> list[str]:
    """One hand, and the lines that follow it before the next."""
    texts = [line.text for line in lines]
    audits = log.judged(texts).audits if any(map(starts_a_hand, texts)) else []
    if not audits or not audits[-1].players:
        return [line.text for line in lines if not line.pays]
    audit, written = audits[-1], []
    is_paid = False
    for at, line in enumerate(lines):
        if line.pays and not is_paid:
            rake, is_paid = rake_lines(audit), True
            raked = log.judged([*texts[:at], *rake, *texts[at:]]).audits[-1] if rake else audit
            written += rake + award_lines(raked)
        elif line.is_loose:
            full = in_full(audit, len(log.lines) + at + 1) or [line.text.partition(" # ")[0]]
            written += [*full[:-1], "".join([full[-1], *line.text.partition(" # ")[1:]])]
        elif not line.pays:
            written.append(line.text)
    return written


def _new_faults(old_audits: list[Audit], new_audits: list[Audit]) -> list[str]:
    """A count that no longer fits is only told of, as it may be the next slip to be fixed."""
    doubts = []
    for old, new in zip(old_audits, new_audits, strict=True):
        name, known = f"hand {new.record.number}", Counter(error.code for error in old.errors)
        fresh = Counter(error.code for error in new.errors) - known
        faults = [error for error in new.errors if error.code in fresh]
        doubts += [f"In {name}: {one.message}" for one in faults if one.code is Code.STACK_MISMATCH]
        faults = [one for one in faults if one.code is not Code.STACK_MISMATCH]
        is_spoilt = new.verdict is UNREADABLE and old.verdict is not UNREADABLE
        if faults or is_spoilt or (old.finished and not new.finished):
            cause = (faults or new.findings)[0].message
            raise UnreadLineError(f"Then {name} could not have been played as it is. {cause}")
    return doubts


def _changes(old_audits: list[Audit], new_audits: list[Audit]) -> str:
    changes: Counter[str] = Counter()
    for old, new in zip(old_audits, new_audits, strict=True):
        changes.subtract(old.known_nets())
        changes.update(new.known_nets())
    parts = [
        f"{name} {'+' if change > 0 else ''}{format_amount(change)}"
        for name, change in changes.items()
        if change
    ]
    return f"The change in the results: {listed(parts)}." if parts else "No hand's result changes."
