"""What may be repeated of a log's lines, and of the findings on them, to those at the table."""

# Not compiled: it serves only what is shown to people.

import re
from typing import Final

from handaudit.engine.core.findings import Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.privacy.sight import Sight
from handaudit.engine.record.events import SeatRecap

LINE_LEFT_OUT: Final = "[left out]"
RESTS_ON_HIDDEN_CARDS: Final = (
    "The details rest on cards that the table did not see: --all-cards shows them."
)
_NOT_READ: Final = "This line could not be read, and may name cards: --all-cards shows it."
_FAULTS: Final = {
    Code.DUPLICATE_CARD: "A card is in two places.",
    Code.WRONG_CARD_COUNT: "The number of cards is wrong.",
    Code.CARD_MISMATCH: "The log's cards do not agree.",
    Code.WRONG_DRAW: "A draw is wrong.",
    Code.FLUFFER_CARD: "A hand is not one that the fluffer had.",
    Code.MUCKED_WINNER: "A hand was thrown away, and a mucked hand cannot win.",
    Code.WRONG_SUMMARY: "The summary differs from the play.",
}
_WITH_COMMENTS: Final = ("dealer-log", "phh")
_COMMENT: Final = re.compile(r"(?i)(?<!^hand )#.*")
# The dealer may give a reason for a misdeal, in any words.
_REASON: Final = re.compile(r"(?i)\b(misdeal|void)\b\W*\w.*")
_RANK: Final = "10|[2-9TJQKA]"
_CARD: Final = re.compile(rf"(?i)({_RANK})([cdhs♣♦♥♠])|([cdhs])({_RANK})")
_RUN_OF_CARDS: Final = re.compile(
    rf"(?i)(?<![^\W_])(?:(?:(?:{_RANK})[cdhs♣♦♥♠]|\?\?)+|[cdhs](?:{_RANK}))(?![^\W_])"
)
_SUIT_LETTERS: Final = str.maketrans("♣♦♥♠", "cdhs")


def quoted_line(sight: Sight, line: int, text: str) -> str:
    """The line less any comment, or a stand-in unless it is known to give nothing away."""
    record = sight.audit.record
    if line in sight.private_lines or _is_unread(sight, line) or _sums_up_a_secret(sight, line):
        return LINE_LEFT_OUT
    if record.format in _WITH_COMMENTS:
        text = _COMMENT.sub(f"# {LINE_LEFT_OUT}", text)
    if line == record.void_line and record.format == "dealer-log":
        text = _REASON.sub(rf"\1 {LINE_LEFT_OUT}", text)
    # A reader passes over some cards, such as those of a folded hand in a summary.
    allowed = sight.seen if line in sight.open_lines else sight.seen - sight.hidden
    words = text
    for seat in record.seats:
        # Part of a name, as in `KC le requin`, is no card. A name that is all card may be one.
        if not _RUN_OF_CARDS.fullmatch(seat.name) and _RUN_OF_CARDS.search(seat.name):
            words = words.replace(seat.name, " ")
    return text if _cards_spelt_in(words) <= allowed else LINE_LEFT_OUT


def told_words(sight: Sight, finding: Finding) -> Words:
    """A finding's words, or others that name only the fault."""
    is_unread = finding.code in (Code.UNREAD_LINE, Code.INTERNAL_ERROR)
    if is_unread and "`" in finding.message:
        # A reader has quoted part of a line that nobody has made sense of.
        return Words(_NOT_READ)
    return Words(fault_alone(finding.code)) if _gives_away(sight, finding) else finding.words


def fault_alone(code: str) -> str:
    faults = [sentence for fault, sentence in _FAULTS.items() if fault == code]
    return " ".join([*faults, RESTS_ON_HIDDEN_CARDS])


def _gives_away(sight: Sight, finding: Finding) -> bool:
    if finding.code is Code.WRONG_SUMMARY and finding.player in sight.hiding:
        # At a showdown the words may name their hand, with none of its cards.
        if any(one.showdown for one in sight.audit.players if one.name == finding.player):
            return True
    quoted = [_cards_spelt_in(text) for text in finding.words.quotes()]
    return not sight.hidden.isdisjoint(finding.words.cards().union(*quoted))


def _is_unread(sight: Sight, line: int) -> bool:
    problems = sight.audit.record.problems
    findings = [
        *sight.audit.findings,
        *problems.unread,
        *problems.stray,
        *problems.asides,
        *problems.notices,
    ]
    if problems.unsupported is not None:
        return True
    return any(one.code is Code.UNREAD_LINE and one.line == line for one in findings)


def _sums_up_a_secret(sight: Sight, line: int) -> bool:
    """A summary may name the hand that a player made, with none of its cards."""
    return any(
        isinstance(event, SeatRecap)
        and event.line == line
        and event.player in sight.hiding
        and event.story.category is not None
        for event in sight.audit.record.events
    )


def _cards_spelt_in(text: str) -> set[str]:
    """In any site's spelling: `Td`, `10♦`, `D10`, `7c2d`."""
    cards = set()
    for run in _RUN_OF_CARDS.findall(text):
        if run == "as":
            continue
        for match in _CARD.finditer(run):
            rank, suit = match[1] or match[4], match[2] or match[3]
            cards.add(rank.upper().replace("10", "T") + suit.lower().translate(_SUIT_LETTERS))
    return cards
