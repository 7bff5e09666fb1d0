"""The one speller of the dealer log: an event or a move, as the line that says it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from handaudit.engine.audit import Choices
from handaudit.engine.core.cards import known
from handaudit.engine.core.money import format_machine
from handaudit.engine.floor.wording import action_words, gesture_words, ruling_words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import (
    BANKER,
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    CHOP,
    DIFFERENCE,
    FINISH,
    GAP,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    LOAN,
    PAYMENT,
    PENALTY,
    RAKE,
    REMOVAL,
    RENAME,
    RESULT,
    SIDE_GAME,
    SIT_IN,
    SIT_OUT,
    SWAP_SEATS,
    TIME_CHARGE,
    TIP,
    TO_STACK,
    TO_TOTAL,
    HandRecord,
    Move,
)
from handaudit.engine.record.spoken import Gesture, NoFlush, Ruling
from handaudit.parsers.formats.dealer_log.grammar.cards import spell_told

_FIGURES = {ev.PotTotal: "pot", ev.Rake: "rake", ev.Drop: "drop"}
_MOVES = {
    BUY_IN: "buys in",
    CASH_OUT: "cashes out",
    SIT_OUT: "sits out",
    SIT_IN: "sits in",
    HAS: "has",
    CHANGE_SEAT: "moves to",
    LEAVE_TABLE: "moves to table",
    JOIN_TABLE: "arrives from another table",
    TIP: "tips",
    TIME_CHARGE: "pays time",
    LOAN: "lends",
    PAYMENT: "pays",
    FINISH: "finishes",
    PENALTY: "is penalized",
    REMOVAL: "is removed",
}
_UP_TO = {TO_STACK: "tops up to", TO_TOTAL: "is in for"}
_SENTENCES = {
    GAP: "gap",
    CHOP: "chop by {other}",
    RESULT: "{other}: wins {amount} from {name}",
    SIDE_GAME: "everyone pays {name} {amount}",
    RAKE: "rake {amount}",
    BANKER: "banker {name}",
    DIFFERENCE: "difference to {name}",
    SWAP_SEATS: "{name} and {other} swap seats",
    RENAME: "{name}: is now {other}",
}
_WITH_NO_NAME = {BANKER: "banker none", DIFFERENCE: "difference shared"}
_CARDS = {
    ev.Exposed: "exposed",
    ev.Boxed: "boxed",
    ev.Burn: "burn",
    ev.SpentBurn: "burn",
    ev.BoardRecap: "board",
}
_HOLDINGS = {ev.Dealt: "dealt", ev.Show: "shows"}


def lines_of(events: Iterable[ev.Event], record: HandRecord) -> Iterator[str]:
    run = 0
    for event in events:
        if isinstance(event, ev.Board) and event.board != run and not record.double_board:
            run = event.board
            yield f"run {run + 1}"
        if line := line_of(event, record):
            yield line


def line_of(event: ev.Event, record: HandRecord, choices: Choices | None = None) -> str:
    """With the `choices` that its player had, an action gets the word that fits them."""
    if isinstance(event, ev.Action):
        if choices is not None:
            return f"{event.player}: {action_words(event, choices)}"
        words = _action_words(event.verb, event.added, event.to, event.by, event.all_in)
        return f"{event.player}: {words}"
    if isinstance(event, ev.Post) and event.kind is ev.KILL:
        return f"kill {event.player} {format_machine(record.stakes.kill)}"
    if isinstance(event, ev.PlayerEvent):
        return f"{event.player}: {_players_words(event, record)}".strip()
    if isinstance(event, Ruling):
        return f"floor: {ruling_words(event)}"
    if isinstance(event, ev.Board):
        which = "second " if record.double_board and event.board else ""
        return f"{which}{event.street} {spell_told(event.cards)}".strip()
    if isinstance(event, ev.Burn | ev.BoardRecap):
        return f"{_CARDS[type(event)]} {spell_told(event.cards)}"
    if isinstance(event, ev.Figure):
        return f"{_FIGURES.get(type(event), 'pot')} {format_machine(event.amount)}"
    if isinstance(event, ev.Note):
        return f"note {event.said}"
    if isinstance(event, ev.Chop):
        return "chop"
    return "no flush" if isinstance(event, NoFlush) else ""


@lru_cache(maxsize=1 << 12)
def _action_words(
    verb: ev.Verb, added: int | None, to: int | None, by: int | None, all_in: bool
) -> str:
    """Filling in `Words` is slow, and most of a log's actions and posts repeat."""
    return str(action_words(ev.Action(0, "", verb, added, to, by, all_in)))


@lru_cache(maxsize=1 << 10)
def _post_words(kind: ev.PostKind, amount: int | None, all_in: bool) -> str:
    return str(action_words(ev.Post(0, "", kind, amount, all_in)))


def _players_words(event: ev.PlayerEvent, record: HandRecord) -> str:
    if isinstance(event, ev.Post):
        return _post_words(event.kind, event.amount, event.all_in)
    if isinstance(event, Gesture):
        return str(gesture_words(event))
    if isinstance(event, ev.Holding):
        return f"{_HOLDINGS.get(type(event), 'mucks')} {spell_told(event.cards)}"
    if isinstance(event, ev.Draw):
        return _draw_words(event, record)
    if isinstance(event, ev.Pip):
        return f"pips {event.street}"
    if isinstance(event, ev.Award):
        amount = "" if event.amount is None else f" {format_machine(event.amount)}"
        return f"wins{amount}{_pot_words(event)}"
    assert isinstance(event, ev.Refund)
    return f"returned {format_machine(event.amount)}"


def _draw_words(draw: ev.Draw, record: HandRecord) -> str:
    if known(draw.cards):
        return f"discards {spell_told(draw.cards)}"
    if not draw.count:
        return "stands pat"
    return f"{'discards' if record.played.has_discards else 'draws'} {draw.count}"


def _pot_words(award: ev.Award) -> str:
    if award.pot is None:
        return ""
    return f" from side pot {award.pot}" if award.pot else " from main pot"


def move_line(move: Move) -> str:
    if move.kind in _WITH_NO_NAME and not move.name:
        return _WITH_NO_NAME[move.kind]
    if move.kind in _SENTENCES:
        amount = format_machine(move.amount or 0)
        return _SENTENCES[move.kind].format(name=move.name, other=move.other, amount=amount)
    verb = _UP_TO.get(move.up_to) or _MOVES[move.kind]
    words = [move.sale.verb] if move.sale else [verb, move.other]
    if move.sale is not None and (price := move.sale.price) is not None:
        words += ["+".join(map(format_machine, price if price.fee else price[:1])), "for"]
    if move.place is not None:
        words.append(str(move.place) if move.amount is None else f"{move.place} wins")
    words += [] if move.amount is None else [format_machine(move.amount)]
    words += ["cash"] if move.in_cash else []
    words += [] if move.seat is None else [f"seat {move.seat}"]
    words += [] if move.hand is None else [f"for hand {move.hand}"]
    return f"{move.name}: {' '.join(filter(None, words))}"
