"""A hand in play as its dealer sees it: the table, and what is needed next."""

from enum import Enum, auto
from typing import NamedTuple

from handaudit.engine.audit import Audit, Choices, Pot
from handaudit.engine.core.cards import Cards, known
from handaudit.engine.floor.interpreter import Interpreter
from handaudit.engine.floor.progress import is_over
from handaudit.engine.floor.sheet import Sheet
from handaudit.engine.play.player import Player
from handaudit.engine.record.hand_record import Seat
from handaudit.engine.settlement.pots import build_pots


class Need(Enum):
    GAME = auto()
    STAKES = auto()
    PLAYERS = auto()
    ACTION = auto()
    STREET = auto()
    UP_CARDS = auto()
    DRAW = auto()
    SHOW = auto()
    NOTHING = auto()


class Place(NamedTuple):
    seat: int
    name: str
    stack: int | None
    bet: int = 0
    position: str = ""
    state: str = ""
    cards: Cards = ()
    """Those that are face up."""
    bought: tuple[str, ...] = ()


class Glance(NamedTuple):
    need: Need
    places: list[Place]
    players: tuple[str, ...] = ()
    """Those whom the need concerns, in order."""
    choices: Choices | None = None
    street: str = ""
    next_street: str = ""
    """The next that has board cards."""
    all_in: bool = False
    """The betting has ended for good."""
    boards: tuple[Cards, ...] = ()
    pots: tuple[Pot, ...] = ()


def glance_at(audit: Audit) -> Glance:
    seats = audit.record.seats
    if not audit.players:
        places = [_away(audit, seat) for seat in seats]
        return Glance(Need.NOTHING if is_over(audit) else Need.PLAYERS, places)
    interpreter = Interpreter.of(audit)
    sheet, game = interpreter.sheet, interpreter.sheet.hand.game
    sheet.open_next_round(0)
    betting, boards = sheet.betting, sheet.cards.boards
    streets = [spec.name for spec in game.rounds[betting.index + 1 :] if spec.board]
    all_in = sheet.due() is None and betting.with_chips < 2
    run_due = all_in and interpreter.runs_again and len(boards) < 2 and sheet.hand.live > 1
    short = any(len(board) < game.board_cards for board in boards) and sheet.hand.live > 1
    players: list[Player]
    if run_due and not short:
        need, players = Need.STREET, []
    elif is_over(audit) and (audit.awards_logged or not short or audit.record.void):
        need, players = Need.NOTHING, []
    else:
        need, players = _needed(audit, sheet, short)
    gathered = sheet.gathered()
    by_name = (gathered if sheet.waited_for() is None else sheet).hand.by_name
    return Glance(
        need,
        [_at(sheet, by_name[s.name]) if s.name in by_name else _away(audit, s) for s in seats],
        tuple(player.name for player in players),
        betting.choices(players[0]) if need is Need.ACTION else None,
        betting.name,
        streets[0] if streets else "",
        all_in,
        tuple(board for board in boards if board),
        tuple(build_pots(gathered.hand)),
    )


def _needed(audit: Audit, sheet: Sheet, short_board: bool) -> tuple[Need, list[Player]]:
    betting, due = sheet.betting, sheet.waited_for()
    live = [player for player in sheet.hand.players if player.live and not player.mucked]
    if due is not None and (to_draw := betting.yet_to_draw()):
        return Need.DRAW, to_draw
    if due is not None and sheet.hand.game.rounds[betting.index].up and not betting.actions:
        waiting = [p for p in live if sheet.cards.last_dealt(p.name) < betting.index]
        if waiting:
            return Need.UP_CARDS, waiting
    if due is not None:
        return Need.ACTION, [due]
    if short_board:
        return Need.STREET, []
    unseen = {name for pot in audit.pots for name in pot.unseen}
    hidden = [p for p in live if (p.name in unseen if audit.finished else not p.shown)]
    first = 0 if betting.aggressor is None else betting.aggressor.index
    hidden.sort(key=lambda player: (player.index < first, player.index))
    return Need.SHOW, hidden or live


def _at(sheet: Sheet, player: Player) -> Place:
    game, index = sheet.hand.game, sheet.betting.index
    waits = sheet.due() is not None and (player.pending or player.in_round)
    settled = range(index + (not waits))
    bought = [
        game.rounds[at].name
        for at in settled
        if game.rounds[at].purchase and not player.declined >> at & 1 and player.live
    ]
    state = "all-in" if not player.stack else "declines" if not player.in_round else ""
    return Place(
        player.seat.number,
        player.name,
        player.stack if player.stack_known else None,
        player.bet if sheet.waited_for() else 0,
        player.position,
        "mucked" if player.mucked else state if player.live else "folded",
        sheet.cards.of(player.name).cards
        if player.shown
        else known(sheet.cards.showing(player.name, index)),
        tuple(bought),
    )


def _away(audit: Audit, seat: Seat) -> Place:
    state = "no chips" if seat.stack == 0 else "" if seat.dealt_in else "sitting out"
    state = "fluffer" if seat.name == audit.record.fluffer else state
    return Place(seat.number, seat.name, seat.stack, state=state)
