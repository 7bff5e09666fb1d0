"""Whether two records with one identity tell the same story."""

from typing import Final

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.core.findings import Code
from handaudit.engine.record.hand_record import OWNER

# These depend on the hands before, which only one of the logs may have.
_ACROSS_HANDS: Final = (
    *(Code.STACK_MISMATCH, Code.WRONG_BUTTON, Code.WRONG_BUY_IN, Code.FLUFFER_ROTATION),
    Code.TOO_MANY_PLAYERS,
)


def same_play(one: Audit, other: Audit) -> bool:
    """True for one hand as two players saw it, or as two programs wrote it down."""
    if not one.players or not other.players:
        alike = one.verdict == other.verdict and not one.record.problems.unread
        return alike and one.record.conventions.own_cards_only
    if _story(one) != _story(other):
        return False
    if one.record.format == other.record.format and _context(one) != _context(other):
        return False
    if not _same_people(one, other):
        return False
    return all(_agree(*pair) for pair in zip(one.players, other.players, strict=True))


def _story(audit: Audit) -> object:
    places: dict[object, int] = {player.seat.number: player.index for player in audit.players}
    decisions = [(places[d.seat], d.street, d.action, d.amount) for d in audit.decisions]
    errors = [error.code for error in audit.errors if error.code not in _ACROSS_HANDS]
    return len(places), decisions, audit.boards, audit.finished, errors, audit.rake


def _context(audit: Audit) -> object:
    record = audit.record
    if record.conventions.own_cards_only:
        return record.game
    return record.game, record.stakes, record.number, record.day, record.dealer, record.unit


def _same_people(one: Audit, other: Audit) -> bool:
    """Some sites and programs give players other names, but none exchanges two."""
    pairs = [(a.seat.key, b.seat.key) for a, b in zip(one.players, other.players, strict=True)]
    differing = [pair for pair in pairs if pair[0] != pair[1] and OWNER not in pair]
    if one.record.format == other.record.format and not one.record.conventions.names_hidden:
        return not differing
    return not {a for a, _ in differing} & {b for _, b in differing}


def _agree(one: PlayerResult, other: PlayerResult) -> bool:
    stacks = {one.seat.stack, other.seat.stack} - {None}
    cards = {*one.cards, *other.cards}
    if len(one.cards) == len(other.cards) == 1:
        cards = set(one.cards)
    whole_hand = max(len(one.cards), len(other.cards))
    return len(stacks) < 2 and one.net == other.net and len(cards) <= whole_hand
