"""Actions, gestures and rulings in the words of a dealer log."""

from typing import Final

from handaudit.engine.core.money import format_machine
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    BRING_IN,
    CALL,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Post,
)
from handaudit.engine.record.spoken import Decree, Gesture, Ruling

FLOOR_RULES: Final = "The floor rules: "


def action_words(action: Action | Post) -> str:
    """What follows the name."""
    all_in = " all-in" * action.all_in
    if isinstance(action, Post):
        return f"posts {action.kind}{_figure(' ', action.amount)}{all_in}"
    if action.verb is ALL_IN:
        return "is all-in"
    if action.verb in (CALL, CHECK_OR_CALL, BRING_IN):
        verb = "brings in" if action.verb is BRING_IN else "calls"
        return f"{verb}{_figure(' ', action.added)}{all_in}"
    if action.verb is RAISE:
        return f"raises{_figure(' by ', action.by)}{_figure(' to ', action.to)}{all_in}"
    if action.verb in (BET, BET_OR_RAISE):
        return f"{'bets' if action.verb is BET else 'makes it'}{_figure(' ', action.to)}{all_in}"
    return "folds" if action.verb is FOLD else "checks"


def _figure(before: str, amount: int | None) -> str:
    return "" if amount is None else before + format_machine(amount)


def gesture_words(gesture: Gesture) -> str:
    parts = []
    if gesture.said or gesture.amount is not None:
        parts.append(f"says {gesture.said}{_figure(' ' * bool(gesture.said), gesture.amount)}")
    if gesture.chips:
        chips = " ".join(map(format_machine, gesture.chips))
        parts.append(f"puts in chip{'s' * (len(gesture.chips) > 1)} {chips}")
    elif gesture.pushed is not None:
        parts.append(f"puts in {format_machine(gesture.pushed)}")
    return " and ".join(parts)


def ruling_words(ruling: Ruling) -> str:
    """What follows `floor:`."""
    if ruling.action is not None:
        return f"{ruling.subject} {action_words(ruling.action)}"
    if ruling.decree is Decree.DEAD:
        return f"{ruling.subject} is dead"
    return f"{ruling.decree} {ruling.subject}".strip()


def cited(sentence: str, rule: str) -> str:
    """`rule` is of the Poker TDA's, or empty where the book is silent."""
    return f"{sentence} ({f'TDA {rule}' if rule else 'our ruling: no rulebook covers it'})."
