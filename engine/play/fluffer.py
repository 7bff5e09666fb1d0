"""Fluffer: one player sits out, is offered two hands for each of the others, and keeps half."""

from typing import Final

from handaudit.engine.core.cards import UNKNOWN, Cards, known
from handaudit.engine.core.findings import ERROR, NOTE, Code, Finding
from handaudit.engine.core.wording import counted
from handaudit.engine.core.words import Words
from handaudit.engine.play import card_checks
from handaudit.engine.play.card_tracker import FLUFFED, CardTracker, Sighting
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import FlufferHands, Holding
from handaudit.engine.record.hand_record import HandRecord

_BURNS: Final = 3


class Offer(Sighting):
    """The hands that a fluffer kept and offered, with any faults in them."""

    def __init__(self) -> None:
        super().__init__()
        self.sources: dict[str, list[Cards]] = {}
        """The hands `kept` and `offered`, where they are sound enough to hold the players to."""

    def possible_hands(self) -> list[Cards]:
        """Every player holds one of these. None are given unless all are known."""
        whole = [hands for hands in self.sources.values() if hands]
        return next((hands for hands in whole if all(UNKNOWN not in one for one in hands)), [])


def judge_offer(hand: HandState, cards: CardTracker) -> Offer:
    """The offer and the choice, before any hand is revealed."""
    out, players = Offer(), len(hand.players)
    offers = [line for line in hand.ahead.fluffed if not line.kept]
    keeps = [line for line in hand.ahead.fluffed if line.kept]
    for line in offers or keeps:
        for one in line.hands:
            card_checks.place(out, cards, line.line, FLUFFED, one)
    _check_deck(out, hand)
    offered = _count(out, hand, offers, 2 * players, "is offered")
    kept = _count(out, hand, keeps, players, "keeps")
    chosen = [(line.line, one) for line in keeps for one in line.hands if known(one)]
    if not out.doubted:
        out.sources = {"kept": kept, "offered": offered}
        drawn: dict[str, int] = {}
        for at, (number, one) in enumerate(chosen):
            if offered and not _draw(offered, drawn, str(at), one):
                name = hand.record.fluffer
                message = Words(
                    "{name} keeps {cards}, which is not one of the hands offered.", name, one
                )
                out.report(Code.FLUFFER_CARD, number, message, name)
                break
    kept_cards = [(card, number) for number, one in chosen for card in known(one)]
    for card, number in kept_cards:
        out.placed.setdefault(card, (FLUFFED, number))
    names = [card for card, _ in kept_cards]
    if len(set(names)) < len(names) and not out.doubted:
        twice = next(card for card in names if names.count(card) > 1)
        message = Words("{card} is kept twice.", twice)
        card_checks.report(out, cards, Code.DUPLICATE_CARD, keeps[-1].line, message, FLUFFED)
    return out


def judge_hand(
    hand: HandState, cards: CardTracker, offer: Offer, holding: Holding, held: Cards
) -> Sighting:
    """Whether a revealed hand is one that the fluffer could have passed on."""
    out = Sighting()
    drawn: dict[str, dict[str, int]] = {word: {} for word in offer.sources}
    lacking = None
    for name, one in [*cards.seen, (holding.player, held)]:
        lacking = None
        for word, hands in offer.sources.items():
            if hands and not _draw(hands, drawn[word], name, one):
                lacking = word
                break
    if lacking is not None:
        out.doubted.append(holding.player)
        if not hand.log.has(Code.FLUFFER_CARD):
            message = Words(
                "{name} holds {cards}, which is not one of the hands {}.",
                holding.player,
                held,
                lacking,
            )
            out.report(Code.FLUFFER_CARD, holding.line, message, holding.player)
    return out


def judge_turn(record: HandRecord, name: str, waiting: list[str]) -> Finding:
    """`waiting` have been at the table since this fluffer's last turn, and have not had one."""
    message = Words(
        "{name} is the fluffer again, but {names} {} not had a turn since their last.",
        name,
        waiting,
        "has" if len(waiting) == 1 else "have",
    )
    severity = NOTE if record.problems.unread else ERROR
    return Finding(Code.FLUFFER_ROTATION, severity, record.fluffer_line, message, name)


def _draw(hands: list[Cards], drawn: dict[str, int], holder: str, cards: Cards) -> bool:
    """Match the cards to one of the hands, each of which can be drawn once."""
    seen = set(known(cards))
    drawn.pop(holder, None)
    for at, hand in enumerate(hands):
        if not seen.isdisjoint(hand):
            drawn[holder] = at
            return len(seen.union(known(hand))) <= len(hand)
    for at, hand in enumerate(hands):
        if hand.count(UNKNOWN) >= len(seen) and at not in drawn.values():
            drawn[holder] = at
            return True
    return False


def _check_deck(out: Offer, hand: HandState) -> None:
    game, hands = hand.game, 2 * len(hand.players)
    needed = hands * game.cards_dealt + game.board_cards + _BURNS
    if needed > len(game.deck):
        message = Words(
            "{} hands, the board and three burns need {} cards, and the deck has {}.",
            hands,
            needed,
            len(game.deck),
        )
        out.report(Code.FLUFFER_COUNT, hand.record.fluffer_line, message, hand.record.fluffer)


def _count(
    out: Offer, hand: HandState, lines: list[FlufferHands], due: int, verb: str
) -> list[Cards]:
    """The hands on these lines, unless some are missing or misshapen."""
    name, size = hand.record.fluffer, hand.game.hole_cards_by(0)
    hands = [cards for line in lines for cards in line.hands]
    for line in lines:
        for cards in line.hands:
            if len(cards) != size:
                message = Words(
                    "{cards} is {}; a hand has {}.", cards, counted(len(cards), "card"), size
                )
                out.report(Code.WRONG_CARD_COUNT, line.line, message, name)
                return []
    reported = any(fault.finding.code is Code.FLUFFER_COUNT for fault in out.faults)
    if lines and len(hands) != due and not reported:
        message = Words(
            "{name} {} {}; with {} players it must be {}.",
            name,
            verb,
            counted(len(hands), "hand"),
            len(hand.players),
            due,
        )
        out.report(Code.FLUFFER_COUNT, lines[-1].line, message, name)
    return hands if len(hands) >= due else []
