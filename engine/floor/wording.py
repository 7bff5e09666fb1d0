"""Actions, gestures and rulings in the words of a dealer log."""

# Not compiled: it serves only what is shown to people.

from handaudit.engine.audit import Choices
from handaudit.engine.core.citations import Tda, citation
from handaudit.engine.core.words import Text, Words, joined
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
from handaudit.engine.record.spoken import EVERY_CHIP, Decree, Gesture, Ruling


def action_words(action: Action | Post, choices: Choices | None = None) -> Text:
    """What follows the name."""
    all_in = " all-in" if action.all_in else ""
    if isinstance(action, Post):
        return Words("posts {}{}{}", action.kind, _figure(" ", action.amount), all_in)
    if action.verb is ALL_IN:
        return "is all-in"
    if action.verb in (CALL, CHECK_OR_CALL, BRING_IN):
        verb = "brings in" if action.verb is BRING_IN else "calls"
        return verb + _figure(" ", action.added) + all_in
    if action.verb in (BET, RAISE) and choices and (choices.completes or choices.bring_in):
        return "completes" + _figure(" to ", action.to) + all_in
    if action.verb is RAISE:
        return "raises" + _figure(" by ", action.by) + _figure(" to ", action.to) + all_in
    if action.verb in (BET, BET_OR_RAISE):
        verb = "bets" if action.verb is BET else "makes it"
        return verb + _figure(" ", action.to) + all_in
    if action.verb is FOLD:
        return "declines" if choices and choices.purchase else "folds"
    return "checks"


def _figure(before: str, amount: int | None) -> Words:
    return Words() if amount is None else Words("{}{figure}", before, amount)


def gesture_words(gesture: Gesture) -> Words:
    parts: list[Text] = []
    if gesture.said or gesture.amount is not None:
        parts.append(joined(["says", gesture.said, _figure("", gesture.amount)]))
    if gesture.pulled == EVERY_CHIP:
        parts.append("pulls back their chips")
    elif gesture.pulled:
        parts.append(Words("pulls back {figure}", gesture.pulled))
    if gesture.chips:
        noun = "chips" if len(gesture.chips) > 1 else "chip"
        parts.append(joined(["puts in", noun, *(_figure("", chip) for chip in gesture.chips)]))
    elif gesture.pushed is not None:
        parts.append(Words("puts in {figure}", gesture.pushed))
    return joined(parts, " and ")


def ruling_words(ruling: Ruling) -> Words:
    """What follows `floor:`."""
    if ruling.action is not None:
        return Words("{name} {}", ruling.subject, action_words(ruling.action))
    if ruling.decree in (Decree.DEAD, Decree.NO_RAISE, Decree.GETS_A_CARD):
        return Words("{name} {}", ruling.subject, ruling.decree)
    if ruling.decree is Decree.BACK_TO:
        return Words("{} {name}", ruling.decree, ruling.subject)
    return joined([ruling.decree, ruling.subject])


def cited(sentence: Text, *rules: Tda) -> Words:
    """No rule is given where the book is silent."""
    return Words("{} ({}).", sentence, citation(*rules))
