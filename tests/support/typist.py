"""Types a logged night into `deal` as briefly as a dealer who knows it would."""

import re

from handaudit.engine.audit import Need

_ACTION = re.compile(r"(.*): (folds|declines|checks|calls|bets|raises to) ?([\d.]*)( all-in)?")
_KEYS = {"folds": "f", "declines": "f", "checks": "x", "calls": "c", "bets": "b", "raises to": "r"}
_SUPPLIED = re.compile(
    r"hand \d|pot \d|final|burn|offered|kept|.*: (posts (?!straddle|dead)|returned|wins|pips|dealt)"
)


def entry_for(line, session):
    """None for a line that `deal` supplies by itself, or can do without."""
    line, now = line.partition("#")[0].strip(), session.status
    due = now.glance.players[0] if now.glance.players else None
    counts = line.startswith(("seat ", "button ")) and now.last is not None
    if not line or counts or _SUPPLIED.match(line):
        return None
    if (action := _ACTION.fullmatch(line)) and action[1] == due:
        key, fixed = _KEYS[action[2]], now.hand.record.stakes.structure == "fixed-limit"
        return key if key not in "br" else "a" if action[4] else key + action[3] * (not fixed)
    if street := re.fullmatch(r"(?:flop|turn|river) (.*)", line):
        return street[1]
    if shown := re.fullmatch(r"(.*): (?:shows (.*)|mucks)", line):
        return (shown[2] or "m") if session.need is Need.SHOW and shown[1] == due else line
    return f"fluffer {line[8:]}".removesuffix(f" {now.fluffer}") if line[:8] == "fluffer " else line


def type_in(lines, session):
    """Gives each line that was typed, with its entry."""
    typed = []
    for line in lines:
        if (entry := entry_for(line, session)) is not None:
            reply = session.enter(entry)
            assert reply.taken, (line, entry, reply)
            typed.append((line, entry))
    return typed


def is_action(line):
    return _ACTION.fullmatch(line.partition("#")[0].strip()) is not None
