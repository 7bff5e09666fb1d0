"""The ruling that the book gives for each fault in the cards."""

from handaudit.engine.core.cards import JOKER, UNKNOWN, lacks_suit
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import Code
from handaudit.engine.core.words import Words
from handaudit.engine.floor.rulings.remedies import Case, Due, Remedy, only
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.playback import PlacedError, Playback
from handaudit.engine.record.events import (
    Action,
    Board,
    Boxed,
    Burn,
    Dealt,
    Draw,
    Event,
    Exposed,
    Holding,
)
from handaudit.engine.record.spoken import Decree, Ruling


def early_card(fault: Case) -> Due | None:
    board = fault.event
    if not isinstance(board, Board) or not board.cards:
        return None
    if fault.hand.moved_on(fault.at):
        return fault.stands(f"The early {board.street}")
    waiting = Words("{names}", [player.name for player in fault.betting.yet_to_act()])
    sentence = Words(
        "The {} came before {} had acted, and does not play. Finish the {} betting, "
        "shuffle it back into the stub, and deal the {} again",
        board.street,
        waiting,
        fault.betting.name,
        board.street,
    )
    back, stands = fault.ruling(Decree.TAKES_BACK, board.street), fault.ruling(Decree.STANDS)
    if fault.hand.has_substantial_action(since=fault.at):
        return only(sentence, back, Tda.EARLY_BOARD_CARD).or_else(stands)
    return only(sentence, back, Tda.EARLY_BOARD_CARD)


def card_count(fault: Case) -> Due | None:
    event, game = fault.event, fault.hand.state.game
    if isinstance(event, Board):
        return _board_count(fault, event)
    if isinstance(event, Burn):
        return fault.stands("The extra burn") if fault.hand.moved_on(fault.at) else None
    if not isinstance(event, Holding):
        return None
    if isinstance(event, Dealt) and _is_the_button_short(fault, event):
        return _short_button(fault, event.player)
    what = Words("{name} has the wrong number of cards", event.player)
    if fault.hand.is_under_way():
        sentence = Words(
            "{}, after substantial action: the hand is dead, and nothing is refunded", what
        )
        dead = fault.ruling(Decree.DEAD, event.player)
        return only(sentence, dead, Tda.MISDEALS, Tda.CARDS_AFTER_ACTION)
    if not isinstance(event, Dealt) and not game.board_cards:
        return None
    sentence = Words(
        "{}, before substantial action: it is a misdeal, and every chip goes back", what
    )
    return only(sentence, fault.ruling(Decree.VOID), Tda.MISDEALS)


def _is_the_button_short(fault: Case, dealt: Dealt) -> bool:
    """The last card of the deal is the button's, so it can be given without changing any other."""
    state = fault.hand.state
    if not state.game.has_button or fault.hand.betting.index:
        return False
    is_short = len(dealt.cards) < fault.then.cards.hand_size(dealt.player)
    return is_short and state.players[-1].name == dealt.player


def _short_button(fault: Case, name: str) -> Due:
    if fault.hand.last_action(name) is not None:
        sentence = Words("{name} acted on too few cards, so the hand is dead", name)
        return only(sentence, fault.ruling(Decree.DEAD, name), Tda.BUTTON_SHORT_OF_CARDS)
    sentence = Words("{name} is on the button and has not acted, so is dealt what is missing", name)
    return only(sentence, fault.ruling(Decree.GETS_A_CARD, name), Tda.BUTTON_SHORT_OF_CARDS)


def _board_count(fault: Case, board: Board) -> Due | None:
    index = fault.hand.state.game.round_named(board.street)
    if index is None or index <= fault.betting.index or board.board:
        return None
    one_too_many = len(board.cards) == fault.hand.state.game.rounds[index].board + 1
    if not one_too_many or fault.hand.moved_on(fault.at):
        return None
    again, choices = [fault.ruling(Decree.TAKES_BACK, board.street)], []
    for at, card in enumerate(board.cards):
        rest = board.cards[:at] + board.cards[at + 1 :]
        burn = Words("{card} is the next burn, and the {} is {cards}.", card, board.street, rest)
        choices.append(Remedy(burn, again, Board(board.line, board.street, rest)))
    preface = (
        f"The {board.street} has a card too many. The floor picks one, face down and at random"
    )
    return Due(choices, preface=cited(preface, Tda.FOUR_CARD_FLOP))


def card_twice(fault: Case) -> Due:
    sentence = (
        "One card is there twice. It may be a slip of the keys; but if the deck held both, "
        "the hand is void and every bet goes back"
    )
    return only(sentence, fault.ruling(Decree.VOID), Tda.FOULED_DECK)


def foreign_card(fault: Case) -> Due | None:
    card = _foreign_card_in(fault.hand, fault.event)
    if card is None:
        return None
    sentence = Words(
        "{} is foreign to the game. If the deck held it, the hand is void whenever it is found, "
        "and every bet goes back",
        "A joker" if card == JOKER else Words("{card}", card),
    )
    return only(sentence, fault.ruling(Decree.VOID), Tda.FOULED_DECK)


def is_deck_fouled(hand: Playback) -> bool:
    return any(fouls_the_deck(hand, slip) for slip in hand.slips)


def fouls_the_deck(hand: Playback, slip: PlacedError) -> bool:
    if slip.finding.code is Code.CARD_MISMATCH and slip.at >= 0:
        return _foreign_card_in(hand, hand.events[slip.at]) is not None
    return slip.finding.code is Code.DUPLICATE_CARD


def _foreign_card_in(hand: Playback, event: Event) -> str | None:
    cards = event.cards if isinstance(event, (Holding, Board, Burn, Draw)) else ()
    whole = [card for card in cards if card != UNKNOWN and not lacks_suit(card)]
    return next((card for card in whole if card not in hand.state.game.deck), None)


def misdeal_due(hand: Playback) -> Due | None:
    """Cards that were seen in the deal are no fault in the log, but may call for a misdeal."""
    seen: list[Exposed] = []
    for event in hand.events:
        if isinstance(event, (Action, Board)):
            break
        if isinstance(event, Exposed):
            seen.append(event)
    if not seen or hand.is_under_way():
        return None
    boxed = sum(len(event.cards) for event in seen if isinstance(event, Boxed))
    exposed = sum(len(event.cards) for event in seen) - boxed if hand.state.game.board_cards else 0
    void, rule = Ruling(seen[-1].line, Decree.VOID), Tda.CARDS_SEEN_IN_THE_DEAL
    if boxed > 1 or exposed > 1:
        what = "Two cards were boxed" if boxed > 1 else "The dealer exposed two hole cards"
        return only(f"{what} in the deal: it is a misdeal, and every chip goes back", void, rule)
    if not exposed:
        return None
    sentence = "One exposed card is a misdeal only if it was one of the first two dealt"
    return Due([Remedy(cited(sentence, rule), [])])
