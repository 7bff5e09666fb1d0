"""What a hand may have been, where a site is known to misprint it.

The engine tries these only on a hand that has errors as it is printed, and takes one only if the
whole hand is then legal. Each gives no reading where its misprint cannot be, and changes nothing in
the record that it is given.
"""

# Not compiled: few hands need it.

from collections.abc import Callable

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import NOTE, WARNING, Code, Finding, Severity
from handaudit.engine.core.games import STREETS
from handaudit.engine.core.words import Words
from handaudit.engine.judging.follow_on_errors import judge
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_from_posts, clockwise

_PLACES_ON_THE_BOARD = {"flop": (0, 3), "turn": (3, 4), "river": (4, 5)}


def reread(record: HandRecord, line: int, why: Words, severity: Severity = NOTE) -> HandRecord:
    """A copy that may be changed, and that says which misprint it puts right."""
    reading = record.copy()
    reading.events = list(record.events)
    reading.problems = record.problems.with_remark(Finding(Code.SITE_MISPRINT, severity, line, why))
    return reading


def put_in_place(record: HandRecord, old: ev.Event, *new: ev.Event) -> None:
    at = record.events.index(old)
    record.events[at : at + 1] = new


def posts_in(record: HandRecord, kind: ev.PostKind) -> list[ev.Post]:
    return [event for event in record.events if isinstance(event, ev.Post) and event.kind is kind]


def by_its_awards(record: HandRecord) -> Audit:
    """The hand as it is judged without the lines that only repeat its sums."""
    bare = record.copy()
    repeats = (ev.PotTotal, ev.WonRecap, ev.FinalStack)
    bare.events = [event for event in record.events if not isinstance(event, repeats)]
    return judge(bare, record.rules, False)


def add_to_awards(record: HandRecord, extra: dict[str, int]) -> None:
    """Each player's first award is raised, and so is any summary of it."""
    unpaid = dict(extra)
    for at, event in enumerate(record.events):
        if isinstance(event, ev.Award) and event.player in unpaid:
            amount = (event.amount or 0) + unpaid.pop(event.player)
            record.events[at] = ev.Award(event.line, event.player, amount, event.pot)
        elif isinstance(event, ev.WonRecap) and event.player in extra:
            amount = event.amount + extra[event.player]
            record.events[at] = ev.WonRecap(event.line, event.player, amount)


def with_exact_sums(record: HandRecord, rounds_to: Callable[[int, int], bool]) -> list[HandRecord]:
    """The copy with the sums that its wagers make, if each `rounds_to` the one printed."""
    audit = by_its_awards(record)
    if audit.shortfalls is None:
        return []
    awards = [event for event in record.events if isinstance(event, ev.Award)]
    for name, gap in audit.shortfalls.items():
        printed = sum([award.amount or 0 for award in awards if award.player == name])
        if not rounds_to(printed + gap, printed):
            return []
    pot = sum([one.amount for one in audit.pots])
    if record.conventions.uncalled_in_total:
        pot += sum([player.refund_due for player in audit.players])
    if any(isinstance(e, ev.PotTotal) and not rounds_to(pot, e.amount) for e in record.events):
        return []
    record.events = [e for e in record.events if not isinstance(e, (ev.PotTotal, ev.FinalStack))]
    add_to_awards(record, audit.shortfalls)
    return [record]


def button_one_player_out(record: HandRecord) -> list[HandRecord]:
    """As players come and go, the stated button may be one player from where the blinds put it."""
    small, big = posts_in(record, ev.SMALL_BLIND), posts_in(record, ev.BIG_BLIND)
    button = button_from_posts(record)
    if not small or not big or button is None or record.button in (None, button):
        return []
    names = [seat.name for seat in clockwise(record.seats, record.button or 0)]
    blinds = [small[0].player, big[0].player]
    if blinds not in (names[1:3], [names[-1], names[0]], names if len(names) == 2 else []):
        return []
    why = Words(
        "The site gives seat {} the button, but the blinds put it on seat {}.",
        record.button,
        button,
    )
    reading = reread(record, small[0].line, why, WARNING)
    reading.button = button
    return [reading]


def streets_left_empty(record: HandRecord) -> list[HandRecord]:
    """A street's line may lack its cards. They are the summary's, or else are not known."""
    boards = [e for e in record.events if isinstance(e, ev.Board) and e.street in STREETS]
    empty = [board for board in boards if not board.cards]
    if not empty:
        return []
    why = Words("The site leaves out the {}'s cards here.", empty[0].street)
    reading = reread(record, empty[0].line, why, WARNING)
    recaps = {e.board: e.cards for e in record.events if isinstance(e, ev.BoardRecap)}
    for board in boards[boards.index(empty[0]) :]:
        start, end = _PLACES_ON_THE_BOARD[board.street]
        cards = board.cards or (recaps.get(board.board, ()) + (UNKNOWN,) * 5)[start:end]
        put_in_place(reading, board, ev.Board(board.line, board.street, cards, board.board))
    return [reading]
