"""Where a jotted hand seems to break a rule, but may only have been told or read wrongly."""

from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import Code, Finding
from handaudit.engine.core.money import format_amount
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.record import events as ev
from handaudit.parsers.formats.dealer_log.cast import Person
from handaudit.parsers.formats.dealer_log.grammar.line import Jot

_OF_ORDER: Final = (Code.OUT_OF_TURN, Code.EARLY_CARD, Code.MISSING_STREET)
_OF_SIZE: Final = (Code.BET_TOO_SMALL, Code.BET_TOO_LARGE, Code.WRONG_CALL)


def require_a_sure_reading(audit: Audit, jot: Jot, people: list[Person]) -> None:
    """Raises UnclearError, so that nobody is accused on a guess."""
    for error in audit.errors:
        if advice := _advice_on(error, audit):
            raise UnclearError(error.line, f"As the hand is read: {error.message} {advice}")
    nets = audit.known_nets()
    for person in people:
        for stated in person.nets:
            if nets.get(person.name, stated.net) != stated.net and not audit.errors:
                read = format_amount(nets[person.name])
                cause = f"As the hand is read, {person.name}'s result is {read}, and not this."
                raise UnclearError(stated.line, cause)


def _advice_on(error: Finding, audit: Audit) -> str:
    record = audit.record
    conventions, typed = record.conventions, record.typed or []
    if error.code is Code.AMOUNT_MISMATCH:
        return "Check the stacks and the amounts."
    if error.code in _OF_SIZE and _is_in_other_units(error, audit):
        return "Give every amount in the same units."
    is_guessed = conventions.blinds_unknown and record.stakes.small_bet != record.stakes.big_blind
    if error.code in _OF_SIZE and is_guessed and _is_preflop(error, audit):
        return "That depends on the blinds. Give them first, like `1/2`."
    if not conventions.loosely_told:
        return ""
    if error.code in _OF_ORDER and _goes_on_after(error, audit):
        return "Is an action missing? If it happened so, add `out of turn` or `early` to it."
    has_folded = any(
        isinstance(event, ev.Action) and event.verb is ev.FOLD and event.player == error.player
        for event in typed
    )
    if error.code is Code.INACTIVE_PLAYER and (not has_folded or _goes_on_after(error, audit)):
        return "Is an action missing, or a name wrong?"
    return ""


def _goes_on_after(error: Finding, audit: Audit) -> bool:
    """A dispute stops at its fault. A hand that is told to its end had none."""
    later = [event for event in audit.record.events if event.line >= error.line]
    streets = [at for at, event in enumerate(later) if isinstance(event, ev.Board)]
    played_on = (
        any(isinstance(event, ev.Action) for event in later[streets[0] :]) if streets else False
    )
    return played_on or any(isinstance(event, (ev.Show, ev.Muck, ev.Award)) for event in later)


def _is_preflop(error: Finding, audit: Audit) -> bool:
    first_round = audit.record.played.rounds[0].name
    return any(d.line == error.line and d.street == first_round for d in audit.decisions)


def _is_in_other_units(error: Finding, audit: Audit) -> bool:
    """After `opens 4.5k`, a raise to `14` is no raise of fourteen chips."""
    big_blind = audit.record.stakes.big_blind
    actions = [e for e in audit.record.events if isinstance(e, ev.Action) and e.line == error.line]
    return any(0 < 4 * (action.to or action.added or 0) < big_blind for action in actions)
