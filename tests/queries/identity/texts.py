"""Small nights at a table of three, and the parts that they make without a store."""

from datetime import datetime
from pathlib import Path

import pytest

from handaudit.engine.core.money import format_machine
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.formats.registry import detect
from handaudit.parsers.pipeline.chunks import audit_chunk
from handaudit.parsers.pipeline.conversion import Converter
from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.parts import Log, LogPart, PartNames
from handaudit.queries.store.journal import Entry
from tests.support.formats import piece_of, pokernow_csv, pokernow_hands
from tests.support.logs import lines_of, traced

FRIDAY, SATURDAY, NEXT_WEEK = "2026-03-06", "2026-03-07", "2026-03-13"
STRANGERS = "Dee Eli Fay"
WALK = "all fold"
GONE = str(Path(__file__).with_name("gone.hands"))


def cases(table):
    """Each row is a test, under the rule that it shows."""
    return pytest.mark.parametrize("case", table.values(), ids=list(table))


def steal(to):
    """One wager, and no cards."""
    return f"UTG r {to}; all fold"


def flop(which, bet=4):
    """Two wagers, and three cards."""
    rank = "23456789TJQ"[which]
    return f"UTG f; SB c; BB x; flop As Kd {rank}c; SB b {bet}; BB f"


def river(which):
    """One wager, and five cards. Nobody shows."""
    checks = "checks through"
    return f"{flop(which).partition('; SB b')[0]}; {checks}; turn 2h; {checks}; river 3h; {checks}"


def reworded(text):
    return text.replace("UTG f", "UTG folds").replace("all fold", "folds around")


def flops(*which):
    return [flop(one) for one in which]


def steals(*sizes):
    return [steal(size) for size in sizes]


LONG = flops(0, 1, 2, 3, 4, 5)
RISING = [f"blinds {n // 3}/{2 * (n // 3)}; {WALK}" for n in range(3, 18)]


def night(
    hands,
    *,
    day=FRIDAY,
    table="Kitchen",
    names="Ann Ben Cy",
    stacks=None,
    skip=0,
    first=None,
    at=None,
    blinds="1/2",
    settings="",
):
    """The first `skip` hands were played, but are not in this text. `at` is when it begins."""
    stacks = stacks or [100] * len(names.split())
    if skip:
        players = traced(night(hands[:skip], names=names, stacks=stacks))[-1].players
        left = {player.name: player.seat.stack + player.net for player in players}
        stacks = stacks if "?" in stacks else [format_machine(left[n]) for n in names.split()]
    lines = [table and f"table {table}", day and f"date {day}", f"game holdem no-limit {blinds}"]
    lines.append(settings)
    for place, hand in enumerate(hands[skip:]):
        number = place + (skip + 1 if first is None else first)
        lines.append(f"hand {number} {at}" if at else f"hand {number}")
        if place == 0:
            seats = enumerate(zip(names.split(), stacks, strict=True), 1)
            lines += [f"seat {seat} {name} {stack}" for seat, (name, stack) in seats]
            lines.append(f"button {skip % len(stacks) + 1}")
        lines.append(hand)
    return lines_of(*filter(None, lines))


def converted(text, to="pokerstars", skip=0):
    converter = Converter(to)
    return "".join(piece_of(converter, "log", audit) for audit in traced(text)[skip:])


def download(text, start=0, stop=None, later=0, cut=0):
    """Some hands of a night from PokerNow, `later` by some seconds and less their first rows."""
    hands = pokernow_hands(text)
    rows = [row for hand in hands[start:stop] for row in hand]
    return pokernow_csv(rows[cut:], later + cut + sum(map(len, hands[:start])))


def audits_by_part(text, path):
    chunk = Chunk(detect(path, text).name, path, text, path, document_id=text)
    names, found = PartNames(), {}
    for audit in audit_chunk(chunk):
        found.setdefault(names.of(audit.record), []).append((chunk, audit))
    return found


def parts_of(text, number=1, path=None):
    """The games of the text that came at this turn. Its file exists, as if in an archive."""
    path = path if path in (GONE, "-") else f"{__file__}/{path or number}"
    parts = []
    for name, hands in audits_by_part(text, path).items():
        log = Log.of(hands[0][0], name)
        log.part_id, log.seen = number, number
        parts.append(LogPart(log, hands))
    for part in parts:
        if part.first.is_typed:
            part.openings = {one.opening for one in parts}
    return parts


def files(*texts):
    """One part from each. A text may come with its path, and otherwise has one of its own."""
    named = [(None, text) if isinstance(text, str) else text for text in texts]
    return [parts_of(text, number, path)[0] for number, (path, text) in enumerate(named, 1)]


def mine(text):
    """The next version of one file."""
    return "mine", text


def said(*answers):
    """Each is a kind, and the turns at which its two parts came."""
    return Answers(
        [
            Entry(1, datetime(2026, 3, 7), kind, {"parts": [[one], [other]]}, False)
            for kind, one, other in answers
        ]
    )
