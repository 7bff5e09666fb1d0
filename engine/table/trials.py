"""The audit of one hand under each reading that its table leaves open.

The rules, the players, a stack and the button may each be in doubt. A trial changes nothing: it
says what follows from its reading, and the table adopts the best one.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.citations import Tda, citation
from handaudit.engine.core.findings import ERROR, UNREADABLE, WARNING, Code, Finding
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.floor.live_hand import audit_live
from handaudit.engine.floor.places import names_a_place
from handaudit.engine.judging.auditor import audit_hand
from handaudit.engine.judging.readings import best_reading
from handaudit.engine.record.edits import with_stack
from handaudit.engine.record.hand_record import HandRecord, Seat
from handaudit.engine.table.button import Button, Layout, button_after, layouts_for, waiting_on
from handaudit.engine.table.chair import Chair
from handaudit.engine.table.stacks import Seating

_MOST_LEEWAYS: Final = 3


class Leeway(NamedTuple):
    """A difference from a player's book, which an earlier slip explains and the play bears out."""

    chair: Chair
    gap: int


class Trial:
    """One reading of a hand: its audit, and what it would change at the table."""

    def __init__(self, audit: Audit, button: Button, findings: list[Finding]) -> None:
        self.audit = audit
        self.button = button
        """Where the hand leaves the button."""
        self.findings = findings
        """What the table has to report, beside the audit's own findings."""
        self.leeway: Leeway | None = None

    @property
    def errors(self) -> list[Finding]:
        """The table's findings count against a reading too, and so does an unreadable hand."""
        errors = self.audit.errors + self.findings
        if self.audit.verdict is UNREADABLE:
            errors += self.audit.findings[:1]
        return errors

    def finds_a_fault(self) -> bool:
        """A warning, or a hand that cannot be read, accuses nobody."""
        return any(finding.severity == ERROR for finding in self.errors)


def audit_one(record: HandRecord, rules: HouseRules | None, trace: bool = False) -> Audit:
    """Audit a hand by itself, with nothing carried over from the hand before."""
    if not record.kept_by_a_dealer:
        return audit_hand(record, rules, trace)
    audit = audit_live(record, rules or record.rules, trace)
    if rules is None and record.conventions.either_rules and audit.errors:
        return best_reading(audit, [audit_live(record, STANDARD, trace)])
    return audit


def best_trial(
    record: HandRecord, rules: HouseRules, seating: Seating, button: Button, trace: bool
) -> Trial:
    """Audit a hand with the stacks and the button that the hand before left."""
    usual = _try_stacks(record, rules, seating, button, trace)
    if not record.conventions.either_rules and not record.absent:
        return usual
    best = best_reading(usual, _tournament_trials(record, rules, seating, button, trace))
    if record.absent and not best.audit.record.absent:
        message = Words(
            "The hand is played without {names}. In a tournament, a player who is "
            "away is dealt in, posts, and is folded ({}).",
            list(record.absent),
            citation(Tda.ABSENT_PLAYER),
        )
        best.findings.append(Finding(Code.WRONG_BLIND, WARNING, record.line, message))
    return best


def _tournament_trials(
    record: HandRecord, rules: HouseRules, seating: Seating, button: Button, trace: bool
) -> Iterator[Trial]:
    """A tournament may be under the standard rules, and may play on without the absent."""
    may_be_standard = record.conventions.either_rules and rules is record.rules
    if may_be_standard:
        yield _try_stacks(record, STANDARD, seating, button, trace)
    if record.absent:
        present = _without_the_absent(record)
        yield _try_stacks(present, rules, seating, button, trace)
        if may_be_standard:
            yield _try_stacks(present, STANDARD, seating, button, trace)


def _without_the_absent(record: HandRecord) -> HandRecord:
    seats = []
    for seat in record.seats:
        dealt_in = seat.dealt_in and seat.name not in record.absent
        seats.append(Seat(seat.line, seat.number, seat.name, seat.stack, dealt_in, seat.key))
    return replace(record, seats=seats, absent=())


def _try_stacks(
    record: HandRecord, rules: HouseRules, seating: Seating, button: Button, trace: bool
) -> Trial:
    """A reported slip leaves a stack with two possible figures. The play may show which."""
    trial = _try_buttons(record, rules, button, trace)
    if not trial.audit.errors:
        return trial
    others = _with_other_stacks(trial.audit.record, rules, seating)
    best = best_reading(trial.audit, others, only_if_legal=True)
    if best is trial.audit:
        return trial
    trial = _try_buttons(replace(record, seats=best.record.seats), rules, button, trace)
    for booked, played in zip(record.seats, best.record.seats, strict=True):
        gap = (played.stack or 0) - (booked.stack or 0)
        if gap:
            chair = seating.seated[booked.key]
            trial.leeway = Leeway(chair, gap)
            trial.findings = chair.notes_on_leeway(gap, record.line) + trial.findings
    return trial


def _with_other_stacks(record: HandRecord, rules: HouseRules, seating: Seating) -> Iterator[Audit]:
    for seat in record.seats:
        for gap in seating.seated[seat.key].possible_gaps()[:_MOST_LEEWAYS]:
            if seat.stack is not None and seat.stack + gap > 0:
                yield audit_one(with_stack(record, seat.name, seat.stack + gap), rules)


def _try_buttons(record: HandRecord, rules: HouseRules, button: Button, trace: bool) -> Trial:
    """Audit the hand with the button where the log or the last hand puts it."""
    if record.conventions.site_moves_button:
        return Trial(audit_one(record, rules, trace), button, [])
    if record.is_supported and not record.played.has_button:
        # The button waits where it is through the stud hands of a mixed game.
        if record.button is not None:
            button = Button([waiting_on(record, record.button)], sure=False)
        return Trial(audit_one(record, rules, trace), button, [])
    layouts, findings = layouts_for(record, rules, button)
    audit = _best_layout(record, rules, layouts, trace)
    if not button.sure and record.button is None and any(map(names_a_place, record.typed or [])):
        message = Words(
            "The positions take the button to be on seat {}. State it.", audit.record.button
        )
        findings.append(Finding(Code.WRONG_BUTTON, WARNING, record.line, message))
    if record.stakes_in_doubt and layouts:
        audit = audit_one(replace(audit.record, stakes_in_doubt=True), rules, trace)
    # After a finding about the button, the next hand may follow from any of its possible seats.
    other_seats = [layout.button for layout in layouts] if findings else []
    return Trial(audit, button_after(audit, button, record.button, other_seats), findings)


def _best_layout(
    record: HandRecord, rules: HouseRules, layouts: list[Layout], trace: bool
) -> Audit:
    if not layouts:
        return audit_one(record, rules, trace)
    usual = audit_one(_laid_out(record, layouts[0]), rules, trace)
    if len(layouts) == 1:
        return usual
    return best_reading(usual, _with_other_layouts(record, rules, layouts[1:], trace))


def _with_other_layouts(
    record: HandRecord, rules: HouseRules, layouts: list[Layout], trace: bool
) -> Iterator[Audit]:
    for layout in layouts:
        yield audit_one(_laid_out(record, layout), rules, trace)


def _laid_out(record: HandRecord, layout: Layout) -> HandRecord:
    placed = record.copy()
    placed.button, placed.small_blind_dead = layout.button, layout.small_blind_dead
    # Where the stakes are in doubt, any blind is excused, and so any button would seem to fit.
    placed.stakes_in_doubt = False
    return placed
