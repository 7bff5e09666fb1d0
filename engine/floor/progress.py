"""How far the last hand of a growing log has got, so that it is not judged before its time."""

# Not compiled: it serves only what is shown to people.

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PAYOUT_CODES, Finding
from handaudit.engine.record.events import Chop
from handaudit.engine.record.spoken import PLAY


def has_begun(audit: Audit) -> bool:
    events = audit.record.typed or audit.record.events
    return any(isinstance(event, PLAY) or isinstance(event, Chop) for event in events)


def is_being_paid(audit: Audit) -> bool:
    """Some of the awards are written, and rightly, and the others may be about to be."""
    owed, pots = audit.shortfalls or {}, audit.pots
    if audit.awards_logged and any(pot.unseen for pot in pots):
        paid, due = sum(p.won for p in audit.players), sum(pot.amount for pot in pots) - audit.rake
        return paid < due and (len(pots) > 1 or 3 * paid <= 2 * due)
    if not owed or not audit.awards_logged or min(owed.values()) < 0:
        return False
    in_parts = sum(len(pot.contests) or 1 for pot in audit.pots) > 1
    return in_parts or not any(player.won for player in audit.players if player.name in owed)


def sure_errors(audit: Audit) -> list[Finding]:
    """The errors that no later line of the hand would take away."""
    paying = is_being_paid(audit)
    return [error for error in audit.errors if not (paying and error.code in PAYOUT_CODES)]


def is_over(audit: Audit) -> bool:
    """A hand is over when its pots have their owners."""
    unseen = any(pot.unseen for pot in audit.pots)
    unseen = unseen and (not audit.awards_logged or is_being_paid(audit))
    return audit.record.void or (audit.finished and not unseen)
