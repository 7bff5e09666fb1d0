"""Those whom a list of only some seats leaves out. Until they play, they may have gone."""

from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.words import Words
from handaudit.engine.record.events import PlayerEvent
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.table.chair import Chair
from handaudit.engine.table.stacks import Seating
from handaudit.engine.table.trials import Trial


def note_who_is_left_off(seating: Seating, record: HandRecord) -> None:
    for key, line in record.problems.left_off:
        if key in seating.seated:
            seating.seated[key].left_off = line


def not_seen_since(seating: Seating, record: HandRecord) -> list[Chair]:
    """Return those who are still in doubt. A line of their own in this hand ends the doubt."""
    in_doubt = [chair for chair in seating.seated.values() if chair.left_off]
    if not in_doubt:
        return in_doubt
    seen = {event.player for event in record.events if isinstance(event, PlayerEvent)}
    for chair in in_doubt:
        if chair.name in seen or chair.name == record.fluffer:
            chair.left_off = 0
    return [chair for chair in in_doubt if chair.left_off]


def may_rest_on(trial: Trial, unseen: list[Chair]) -> bool:
    """Whether a fault, or a blind that they are charged, may come only of dealing them in."""
    names = {chair.name for chair in unseen}
    players = [player for player in trial.audit.players if player.name in names]
    is_charged = any((player.net or 0) < 0 for player in players)
    return bool(players) and (is_charged or trial.finds_a_fault())


def who_had_left(record: HandRecord, unseen: list[Chair]) -> Finding:
    message = Words(
        "It is not clear whether {names} had left. The list of seats on line {} has only some of "
        "the players, and nothing since shows them at the table. List every seat, or write the "
        "newcomer's `buys in` and any `cashes out` in its place.",
        [chair.name for chair in unseen],
        min(chair.left_off for chair in unseen),
    )
    return Finding(Code.UNREAD_LINE, WARNING, record.line, message)
