"""Writing a hand line for line, where a transcript would lose its rulings, gestures or cards."""

from collections.abc import Iterator

from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.money import format_machine
from handaudit.engine.floor.interpreter import Interpreter
from handaudit.engine.floor.wording import action_words, gesture_words, ruling_words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    FINISH,
    HAS,
    LEAVE_TABLE,
    LOAN,
    PAYMENT,
    SIT_IN,
    SIT_OUT,
    TIME_CHARGE,
    TIP,
    HandRecord,
    Move,
)
from handaudit.engine.record.spoken import Gesture, NoFlush, Ruling
from handaudit.engine.record.vague_cards import is_vague
from handaudit.engine.table.charges import CHARGES
from handaudit.parsers.formats.dealer_log.typed_cards import spell_told

_OWN_WORDS = (Gesture, Ruling, NoFlush, ev.Interlude, ev.Exposed, ev.Drop)
_FIGURES = {ev.PotTotal: "pot", ev.Rake: "rake", ev.Drop: "drop"}
_MOVES = {
    BUY_IN: "buys in",
    CASH_OUT: "cashes out",
    SIT_OUT: "sits out",
    SIT_IN: "sits in",
    HAS: "has",
    CHANGE_SEAT: "moves to",
    LEAVE_TABLE: "moves to table",
    TIP: "tips",
    TIME_CHARGE: "pays time",
    LOAN: "lends",
    PAYMENT: "pays",
    FINISH: "finishes",
}
_HOLDINGS = {ev.Dealt: "dealt", ev.Show: "shows"}


def needs_own_words(audit: Audit) -> bool:
    record = audit.record
    if record.stakes.kill or record.void or (audit.reading or Reading()).table_put_right:
        return True
    if record.played.board_cards and record.played.last_change:
        return True
    events = [event for event in record.typed or record.events if not isinstance(event, ev.Undealt)]
    return any(isinstance(event, _OWN_WORDS) or is_vague(event) for event in events)


def lines_as_written(audit: Audit) -> Iterator[str]:
    record, run = audit.record, 0
    for event in Interpreter.of(audit).written:
        if isinstance(event, ev.Board) and event.board != run and not record.double_board:
            run = event.board
            yield f"run {run + 1}"
        if line := line_of(event, record):
            yield line
    if record.void:
        yield "misdeal"


def line_of(event: ev.Event, record: HandRecord) -> str:
    if isinstance(event, ev.Post) and event.kind is ev.KILL:
        return f"kill {event.player} {format_machine(record.stakes.kill)}"
    if isinstance(event, ev.PlayerEvent):
        return f"{event.player}: {_players_words(event)}".strip()
    if isinstance(event, Ruling):
        return f"floor: {ruling_words(event)}"
    if isinstance(event, ev.Board):
        which = "second " if record.double_board and event.board else ""
        return f"{which}{event.street} {spell_told(event.cards)}".strip()
    if isinstance(event, ev.Burn | ev.BoardRecap):
        word = (
            "exposed"
            if isinstance(event, ev.Exposed)
            else "burn"
            if isinstance(event, ev.Burn)
            else "board"
        )
        return f"{word} {spell_told(event.cards)}"
    if isinstance(event, ev.Figure):
        return f"{_FIGURES.get(type(event), 'pot')} {format_machine(event.amount)}"
    if isinstance(event, ev.Note):
        return f"note {event.said}"
    return "chop" if isinstance(event, ev.Chop) else "no flush" * isinstance(event, NoFlush)


def _players_words(event: ev.PlayerEvent) -> str:
    if isinstance(event, ev.Action | ev.Post):
        return str(action_words(event))
    if isinstance(event, Gesture):
        return str(gesture_words(event))
    if isinstance(event, ev.Holding):
        return f"{_HOLDINGS.get(type(event), 'mucks')} {spell_told(event.cards)}"
    if isinstance(event, ev.Draw):
        return f"discards {spell_told(event.cards)}" if event.cards else f"draws {event.count}"
    if isinstance(event, ev.Pip):
        return f"pips {event.street}"
    if isinstance(event, ev.Award):
        amount = "" if event.amount is None else f" {format_machine(event.amount)}"
        return f"wins{amount}{pot_words(event)}"
    assert isinstance(event, ev.Refund)
    return f"returned {format_machine(event.amount)}"


def pot_words(award: ev.Award) -> str:
    if award.pot is None:
        return ""
    return f" from side pot {award.pot}" if award.pot else " from main pot"


def charge_lines(record: HandRecord) -> Iterator[str]:
    """Tips, time, loans and repayments, which a hand that stands alone keeps."""
    return (move_line(move) for move in (*record.before, *record.after) if move.kind in CHARGES)


def move_line(move: Move) -> str:
    words = [move.sale.verb] if move.sale else [_MOVES[move.kind], move.other]
    if move.sale is not None and (price := move.sale.price) is not None:
        words += ["+".join(map(format_machine, price if price.fee else price[:1])), "for"]
    words += [] if move.place is None else [str(move.place), "wins" * (move.amount is not None)]
    words += [] if move.amount is None else [format_machine(move.amount)]
    words += [] if move.seat is None else [f"seat {move.seat}"]
    words += [] if move.hand is None else [f"for hand {move.hand}"]
    return f"{move.name}: {' '.join(filter(None, words))}"
