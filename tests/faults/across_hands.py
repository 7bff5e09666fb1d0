"""Faults against a table's rules, planted in a whole night. They yield as those in `slips` do."""

import re

from tests.faults.slips import insert, put


def _matching(subject, pattern):
    return [(at, m) for at, line in enumerate(subject.lines) if (m := re.fullmatch(pattern, line))]


def _after_the_first_hand(subject, pattern):
    second = subject.audits[1].record.line
    return [(at, match) for at, match in _matching(subject, pattern) if at >= second]


def _miscount(subject, rng):
    for at, match in _after_the_first_hand(subject, r"(seat \d+ .*|.*: cashes out) (\d+)"):
        wrong = int(match[2]) + rng.choice([-10, -1, 1, 5, 100])
        if min(wrong, int(match[2])) > 0:
            yield from put(subject, at, f"{match[1]} {wrong}")


def _wrong_button(subject, rng):
    for audit in subject.audits[1:]:
        record = audit.record
        others = [s.number for s in record.seats if s.dealt_in and s.number != record.button]
        if subject.lines[record.button_line - 1].startswith("button "):
            yield from put(subject, record.button_line - 1, f"button {rng.choice(others)}")


def _short_buy_in(subject, rng):
    """A newcomer leaves again before they are dealt in."""
    for audit in subject.audits[1:]:
        at, short = audit.record.line - 1, rng.randint(1, 99)
        lines = [f"Zed: buys in {short} seat 10", "Zed: sits out"]
        if audit is subject.audits[-1] and not any(s.line for s in audit.record.seats):
            yield insert(subject, at, *lines)


def _crowd(subject, rng):
    for audit in subject.audits[-1:]:
        record = audit.record
        lines = []
        for number in range(11 - len(record.seats)):
            lines += [f"Guest{number}: buys in 500 seat {11 + number}", f"Guest{number}: sits out"]
        at = record.line - 1
        if not any(seat.line for seat in record.seats):
            yield insert(subject, at, *lines)[0], at + len(lines) - 2


PLANTERS = {
    "stack-mismatch": _miscount,
    "wrong-button": _wrong_button,
    "wrong-buy-in": _short_buy_in,
    "too-many-players": _crowd,
}


def _wrong_place(subject, rng):
    for at, match in _matching(subject, r"(.* finishes) (\d+)( wins .*)"):
        yield from put(subject, at, f"{match[1]} {int(match[2]) + rng.choice([3, 5])}{match[3]}")


def _wrong_prize(subject, rng):
    for at, match in _matching(subject, r"(.* finishes \d+ wins) (\d+)(.*)"):
        yield from put(subject, at, f"{match[1]} {int(match[2]) + rng.choice([1, 5])}{match[3]}")


IN_TOURNAMENTS = {
    "wrong-place": _wrong_place,
    "wrong-prize": _wrong_prize,
    "stack-mismatch": _miscount,
}
