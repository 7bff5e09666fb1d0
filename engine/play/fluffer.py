"""Fluffer: one player sits out, is offered two hands for each of the others, and keeps half."""

from typing import Final

from handaudit.engine.core.cards import UNKNOWN, Cards, known, spell
from handaudit.engine.core.findings import Code
from handaudit.engine.core.wording import counted
from handaudit.engine.play.state import Hand
from handaudit.engine.record.events import FlufferHands, Holding

_BURNS: Final = 3


class _Pool:
    """Hands that others must come from, each of which can be drawn once."""

    def __init__(self, hands: list[Cards]) -> None:
        self._hands = hands
        self._drawn: dict[str, int] = {}

    def draw(self, holder: str, cards: Cards) -> bool:
        seen = set(known(cards))
        self._drawn.pop(holder, None)
        for at, hand in enumerate(self._hands):
            if not seen.isdisjoint(hand):
                self._drawn[holder] = at
                return len(seen.union(known(hand))) <= len(hand)
        for at, hand in enumerate(self._hands):
            if hand.count(UNKNOWN) >= len(seen) and at not in self._drawn.values():
                self._drawn[holder] = at
                return True
        return False


class Fluffer:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._name = hand.record.fluffer
        lines = [event for event in hand.record.events if isinstance(event, FlufferHands)]
        self.offered = [line for line in lines if not line.kept]
        self.kept = [line for line in lines if line.kept]
        self._sources: list[tuple[str, _Pool]] = []
        self._faulted = False

    def check(self, offer_is_sound: bool) -> None:
        """Judge the offer and the choice, before any hand is revealed."""
        players = len(self._hand.players)
        self._check_deck(players)
        offered = self._count(self.offered, 2 * players, "is offered")
        kept = self._count(self.kept, players, "keeps")
        if not offer_is_sound:
            return
        if offered:
            choice = _Pool(offered)
            for line in self.kept:
                for at, cards in enumerate(line.hands):
                    if known(cards) and not choice.draw(f"{line.line}.{at}", cards):
                        self._fault(line.line, f"{self._name} keeps {spell(cards)}", "offered")
        pools = (("kept", kept), ("offered", offered))
        self._sources = [(word, _Pool(hands)) for word, hands in pools if hands]

    def allows(self, holding: Holding, cards: Cards) -> bool:
        """Whether a revealed hand is one that the fluffer could have passed on."""
        for word, pool in self._sources:
            if not pool.draw(holding.player, cards):
                self._fault(holding.line, f"{holding.player} holds {spell(cards)}", word, holding)
                return False
        return True

    def _check_deck(self, players: int) -> None:
        hand = self._hand
        needed = 2 * players * hand.game.hole_cards + hand.game.board_cards + _BURNS
        if needed > len(hand.game.deck):
            message = (
                f"{2 * players} hands, the board and three burns need {needed} cards, "
                f"and the deck has {len(hand.game.deck)}."
            )
            hand.report(Code.FLUFFER_COUNT, hand.record.fluffer_line, message, self._name)

    def _count(self, lines: list[FlufferHands], due: int, verb: str) -> list[Cards]:
        """The hands on these lines, unless some are missing or misshapen."""
        hand = self._hand
        hands = [cards for line in lines for cards in line.hands]
        size = hand.game.hole_cards
        for line in lines:
            for cards in line.hands:
                if len(cards) != size:
                    message = f"{spell(cards)} is {counted(len(cards), 'card')}; a hand has {size}."
                    hand.report(Code.WRONG_CARD_COUNT, line.line, message, self._name)
                    return []
        if (
            lines
            and len(hands) != due
            and not any(f.code == Code.FLUFFER_COUNT for f in hand.findings)
        ):
            message = (
                f"{self._name} {verb} {counted(len(hands), 'hand')}; "
                f"with {len(hand.players)} players it must be {due}."
            )
            hand.report(Code.FLUFFER_COUNT, lines[-1].line, message, self._name)
        return hands if len(hands) >= due else []

    def _fault(self, line: int, what: str, source: str, holding: Holding | None = None) -> None:
        if not self._faulted:
            self._faulted = True
            player = self._name if holding is None else holding.player
            message = f"{what}, which is not one of the hands {source}."
            self._hand.report(Code.FLUFFER_CARD, line, message, player)
