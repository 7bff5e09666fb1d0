"""What `deal` writes: a statement in full words, and the lines that end a hand."""

from typing import Final

from handaudit.engine.audit import Audit, Step
from handaudit.engine.core.findings import Code
from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.floor.progress import is_being_paid
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.spoken import Around, Gesture, Ruling
from handaudit.parsers.formats.dealer_log.speller import line_of

OF_AN_OPEN_HAND: Final = (Code.TRUNCATED, Code.UNVERIFIED_SHOWDOWN)
"""Any hand that is still in play has these."""
_REWORDED: Final = (
    ev.Action,
    ev.Board,
    ev.Holding,
    ev.Draw,
    ev.Award,
    ev.Pip,
    ev.Post,
    Gesture,
    Ruling,
)


def in_full(audit: Audit, line: int) -> list[str]:
    """Empty where the line is best left as it was typed."""
    events = [event for event in audit.written if event.line == line]
    down = any(isinstance(e, Around) and e.to_the_end for e in audit.record.typed or [])
    if down or not all(isinstance(event, _REWORDED) for event in events):
        return []
    steps = [s for s in audit.steps if s.event.line == line and isinstance(s.event, ev.Action)]
    plain = all(isinstance(event, ev.Action) for event in events) and len(steps) == len(events)
    if plain and not any(f.line == line and f.code not in OF_AN_OPEN_HAND for f in audit.findings):
        return [_action(step, audit.record) for step in steps]
    return [line_of(event, audit.record) for event in events]


def _action(step: Step, record: HandRecord) -> str:
    """The action is written as it was played, with the figure that the table saw."""
    assert isinstance(step.event, ev.Action)
    name, choices = step.event.player, step.choices
    verb = step.verb if isinstance(step.verb, ev.Verb) else ev.CHECK
    all_in = name in step.all_in and verb not in (ev.FOLD, ev.CHECK)
    action = ev.Action(0, name, verb, step.added, step.bets.get(name), all_in=all_in)
    return line_of(action, record, choices)


def rake_lines(audit: Audit) -> list[str]:
    """What the house's schedule takes, if the dealer has not said."""
    schedule = audit.rules.rake
    if schedule is None or audit.awards_logged:
        return []
    if any(isinstance(event, ev.Rake | ev.Chop) for event in audit.record.events):
        return []
    whole = all(player.paid % UNIT == 0 for player in audit.players)
    chip = audit.record.stakes.chip or (UNIT if whole else 1)
    saw_flop = any(player.saw_flop for player in audit.players)
    due = schedule.due(sum(pot.amount for pot in audit.pots), chip, saw_flop)
    return [f"rake {format_machine(due)}"] if due else []


def award_lines(audit: Audit) -> list[str]:
    """Those that are not yet written."""
    if audit.shortfalls and is_being_paid(audit):
        awards = [ev.Award(0, name, due) for name, due in audit.shortfalls.items()]
    elif audit.awards_logged or any(isinstance(event, ev.Chop) for event in audit.record.events):
        awards = []
    else:
        awards = [
            ev.Award(0, name, share, number if len(audit.pots) > 1 else None)
            for number, pot in enumerate(audit.pots)
            for name, share in pot.right.items()
            if share
        ]
    return [line_of(award, audit.record) for award in awards]
