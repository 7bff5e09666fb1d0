"""The splitting into hands that the formats share, and the limits that each hand is held to."""

import hashlib
from collections.abc import Callable, Iterator
from typing import Final

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.session import our_fault
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, unread
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.not_read import site_not_read
from handaudit.parsers.common.translations import IN_ENGLISH, is_translated
from handaudit.parsers.errors import UnreadLineError

# What hand histories have in any language or layout: seats, street headings, cards and plays.
_PLAY: Final = lazy_pattern(
    r"(?im)^ {0,9}(?:[^\W\d]{2,12} \d{1,4} ?[:. ].{1,80}\d|\*{2,3} ?[^\W\d].{1,60}\*\*)"
    r"|\[(?:10|[2-9tjqka])[cdhs][ ,\]]|\b(?:folds|calls|raises)\b"
    r'|"(?:action|starting_stack)" ?:|^(?:actions|starting_stacks) ?=|<(?:action|player) '
)
_STAMP: Final = lazy_pattern(r"#\D{0,12}\d|\d{8}|\d:\d\d?:\d|Game \d")


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def hand_texts(chunk: Chunk, starts: list[int]) -> Iterator[tuple[int, str, bool]]:
    """The first line and text of each hand, and whether it ends the file.

    Any text before the first hand comes first, so that a reader can account for it.
    """
    text, line, at = chunk.text, chunk.line, 0
    for end in [*starts, len(text)]:
        if end > at:
            yield line, text[at:end], chunk.at_end and end == len(text)
            line += text.count("\n", at, end)
        at = end


def fill_record(
    record: HandRecord, fill: Callable[[HandRecord], None], long_lines: bool = False
) -> HandRecord:
    """Have `fill` read the record's text. Whatever goes wrong costs this hand only."""
    try:
        _check_size(record, long_lines)
        fill(record)
    except UnreadLineError as error:
        record.problems.unread.append(unread(error.line or record.line, str(error)))
    except Exception as error:
        record.problems.unread.append(our_fault(record.line, error))
    check_counts(record)
    record.identity = record.identity or f"{record.format}|{fingerprint(record.text)[:32]}"
    return record


def _check_size(record: HandRecord, long_lines: bool) -> None:
    if len(record.text) <= limits.LINE:
        return
    if not long_lines:
        for line, text in record.numbered_lines():
            if len(text) > limits.LINE:
                raise UnreadLineError(line_too_long(), line)
    if len(record.text) > limits.HAND and not record.problems.unread:
        raise UnreadLineError(f"The hand is over the limit of {limits.HAND:,} characters.")


def line_too_long() -> str:
    return f"The line is over the limit of {limits.LINE:,} characters."


def check_counts(record: HandRecord) -> None:
    if len(record.seats) > limits.SEATS:
        cause = f"The hand has more than the limit of {limits.SEATS} seats."
        record.problems.unread.append(unread(record.seats[limits.SEATS].line, cause))
        record.seats = []
    if len(record.events) > limits.EVENTS:
        cause = f"The hand has more than the limit of {limits.EVENTS:,} actions."
        record.problems.unread.append(unread(record.events[limits.EVENTS].line, cause))
        record.events = []
    del record.problems.unread[limits.SEATS :]


def has_a_stamp(text: str) -> bool:
    """Whether it has a hand's number or a time, as every site's header does."""
    return _STAMP.search(text) is not None


def holds_play(text: str) -> bool:
    return len(_PLAY.findall(text)) > 1


def leftovers(name: str, line: int, text: str, marks: tuple[str, ...]) -> Iterator[HandRecord]:
    """Text between a format's hands, if it holds play. With a mark, it is a piece of one."""
    own = any(mark in text for mark in marks)
    if own or holds_play(text):
        line += text.count("\n", 0, len(text) - len(text.lstrip()))
        record = HandRecord(name, name, line, Conventions(), text=text.strip())
        # A piece of a site's hand has most of the words of a jotted one.
        record.foreign = not own or "***" not in text or has_a_stamp(text)
        record.problems.unread.append(unread(line, _why_left_over(text, own)))
        yield fill_record(record, lambda _: None)


def _why_left_over(text: str, is_of_this_format: bool) -> str:
    if (site := site_not_read(text)) is not None:
        return f"{site} cannot be read yet."
    if is_translated(text):
        return f"These lines are a hand in another language: {IN_ENGLISH}."
    if not is_of_this_format:
        return "These lines are a hand in another language or format."
    if has_a_stamp(text.strip().partition("\n")[0]):
        return "This hand's first line is damaged, or has other text in front of it."
    return "These lines are part of a hand, but its start is missing."
