"""Where a jotted hand seems to break a rule, but may only have been told or read wrongly."""

from typing import Final

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.core.findings import Code, Finding
from handaudit.engine.core.money import format_amount
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import BY_PLACE, NEXT, Shorthand, Slang
from handaudit.parsers.formats.dealer_log.grammar.line import About
from handaudit.parsers.formats.dealer_log.jotted.cast import Person

_OF_ORDER: Final = (Code.OUT_OF_TURN, Code.EARLY_CARD, Code.MISSING_STREET)
_OF_SIZE: Final = (Code.BET_TOO_SMALL, Code.BET_TOO_LARGE, Code.WRONG_CALL)


def require_a_sure_reading(audit: Audit, people: list[Person]) -> None:
    """Raises UnclearError, so that nobody is accused on a guess."""
    for error in audit.errors:
        if advice := _advice_on(error, audit):
            raise UnclearError(error.line, f"As the hand is read: {error.message} {advice}")
    players = {player.name: player for player in audit.players if not audit.errors}
    for person in people:
        for stated in person.nets if person.name in players else []:
            _require_the_result(stated, players[person.name], audit.record.stakes.big_blind)


def require_a_fault_of_order(audit: Audit) -> None:
    """The hand says `out of turn` or `early`, which must not be lost among implied folds."""
    if audit.players and not any(finding.code in _OF_ORDER for finding in audit.findings):
        cause = "Something came out of turn, but it is not clear whose turn it was."
        raise UnclearError(audit.record.last_line(), f"{cause} Add that, like `skipping CO`.")


def _require_the_result(stated: About, player: PlayerResult, big_blind: int) -> None:
    if player.net is None:
        return
    if stated.net not in (None, player.net):
        cause = f"As the hand is read, {player.name}'s result is {format_amount(player.net)}."
        raise UnclearError(stated.line, cause)
    if stated.last_stack is not None and player.seat.stack is not None:
        left = player.seat.stack + player.net
        if abs(stated.last_stack.chips(big_blind) - left) > stated.last_stack.rounded_to:
            cause = f"As the hand is read, it leaves {player.name} with {format_amount(left)}."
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
    if error.code is Code.OVER_STACK and not record.stakes.cap and _goes_on_after(error, audit):
        return "Check the stacks and the amounts."
    if error.code is Code.CARD_MISMATCH:
        return "Say whose each hand is, and write `board` before the board."
    if error.code in _OF_SIZE + _OF_ORDER and _is_a_figure_alone(error, typed):
        return "If that figure is a bet, give it a verb."
    if error.code in _OF_ORDER and _goes_on_after(error, audit):
        return "Is an action missing? If it happened so, add `out of turn` or `early` to it."
    own = [e.verb for e in typed if isinstance(e, ev.Action) and e.player == error.player]
    has_folded = ev.FOLD in own[:-1]
    if error.code is Code.INACTIVE_PLAYER and (not has_folded or _goes_on_after(error, audit)):
        return "Is an action missing, or a name wrong?"
    return ""


def _is_a_figure_alone(error: Finding, typed: list[ev.Event]) -> bool:
    actions = [e for e in typed if isinstance(e, ev.Action) and e.line == error.line]
    own = [action for action in actions if action.player in (error.player, BY_PLACE + NEXT)]
    return any(isinstance(action, Shorthand) and action.slang is Slang.BARE for action in own)


def _goes_on_after(error: Finding, audit: Audit) -> bool:
    """A dispute stops at its fault. A hand that is told to its end had none."""
    later = [event for event in audit.record.events if event.line >= error.line]
    streets = [at for at, event in enumerate(later) if isinstance(event, ev.Board)]
    played_on = bool(streets) and any(isinstance(one, ev.Action) for one in later[streets[0] :])
    return played_on or any(isinstance(event, (ev.Show, ev.Muck, ev.Award)) for event in later)


def _is_preflop(error: Finding, audit: Audit) -> bool:
    first_round = audit.record.played.rounds[0].name
    return any(d.line == error.line and d.street == first_round for d in audit.decisions)


def _is_in_other_units(error: Finding, audit: Audit) -> bool:
    """After `opens 4.5k`, a raise to `14` is no raise of fourteen chips."""
    big_blind = audit.record.stakes.big_blind
    actions = [e for e in audit.record.events if isinstance(e, ev.Action) and e.line == error.line]
    return any(0 < 4 * (action.to or action.added or 0) < big_blind for action in actions)
