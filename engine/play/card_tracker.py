"""Following every card that the log shows: each comes once, in the right number, and stays put."""

from typing import Final

from handaudit.engine.core.cards import UNKNOWN, Cards, known, spell
from handaudit.engine.core.findings import Code
from handaudit.engine.core.wording import counted
from handaudit.engine.play.fluffer import Fluffer
from handaudit.engine.play.state import Hand
from handaudit.engine.record.events import Board, BoardRecap, Burn, Dealt, Holding, OwnCards

# Places that are not players' hands. No name holds a line break.
BOARD: Final = "\non the board"
_BURNT: Final = "\namong the burnt cards"
_OWN: Final = "\nin the hand of whoever saved the log"
_FLUFFED: Final = "\namong the fluffer's hands"


class Deck:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._places: dict[str, str] = {}
        self._lines: dict[str, int] = {}
        self._held: dict[str, Cards] = {}
        self.boards: list[Cards] = [()]
        self.doubted: set[str] = set()
        """The players, or the board, whose cards a fault has left in doubt."""
        self._fluffer: Fluffer | None = None
        if hand.record.fluffer is not None:
            self._fluff(Fluffer(hand))

    def _fluff(self, fluffer: Fluffer) -> None:
        for line in fluffer.offered or fluffer.kept:
            for cards in line.hands:
                self._place(line.line, _FLUFFED, cards)
        fluffer.check(offer_is_sound=not self.doubted)
        for line in fluffer.kept:
            for cards in line.hands:
                for card in known(cards):
                    self._places.setdefault(card, _FLUFFED)
                    self._lines.setdefault(card, line.line)
        kept = [card for line in fluffer.kept for cards in line.hands for card in known(cards)]
        if len(set(kept)) < len(kept) and not self.doubted:
            twice = next(card for card in kept if kept.count(card) > 1)
            self._fault(
                Code.DUPLICATE_CARD, fluffer.kept[-1].line, f"{twice} is kept twice.", _FLUFFED
            )
        self._fluffer = fluffer

    def burn(self, burn: Burn) -> None:
        if len(burn.cards) != 1:
            message = f"{counted(len(burn.cards), 'card')} are burnt; a burn is one card."
            self._fault(Code.WRONG_CARD_COUNT, burn.line, message, _BURNT)
        self._place(burn.line, _BURNT, burn.cards)

    def set_aside(self, own: OwnCards) -> None:
        game = self._hand.game
        if len(own.cards) != game.hole_cards:
            count = counted(len(own.cards), "card")
            message = f"The hand has {count}; a hand of {game.title} has {game.hole_cards}."
            self._fault(Code.WRONG_CARD_COUNT, own.line, message, _OWN)
        self._place(own.line, _OWN, own.cards)

    def reveal(self, holding: Holding) -> None:
        cards, name = holding.cards, holding.player
        if not cards:
            return
        size = self._hand.game.hole_cards
        if len(cards) > size or (len(cards) < size and isinstance(holding, Dealt)):
            self.miscounted(holding)
            return
        before = self._held.get(name, ())
        if cards == before:
            return
        new = known(cards)
        if before:
            new = tuple(card for card in new if card not in before)
            if len(before) + len(new) > size:
                message = (
                    f"{name}'s cards are given as {spell(cards)} here, "
                    f"but as {spell(before)} on line {self._lines.get(before[0], 0)}."
                )
                self._fault(Code.CARD_MISMATCH, holding.line, message, name)
                return
        if not new:
            return
        held = self._held[name] = before + new
        if self._fluffer is not None and not self._fluffer.allows(holding, held):
            self.doubted.add(name)
        self._place(holding.line, name, new)
        player = self._hand.by_name.get(name)
        if player is not None:
            player.cards = held

    def miscounted(self, holding: Holding) -> None:
        game = self._hand.game
        message = (
            f"{holding.player} has {counted(len(holding.cards), 'card')}; "
            f"a hand of {game.title} has {game.hole_cards}."
        )
        self._fault(Code.WRONG_CARD_COUNT, holding.line, message, holding.player)

    def deal(self, event: Board, start: int, count: int) -> None:
        """Lay a street's `count` cards from place `start` of its board."""
        cards, board = event.cards, self.boards[event.board]
        if len(cards) != count:
            message = (
                f"The {event.street} has {counted(len(cards), 'card')}; it should have {count}."
            )
            self._fault(Code.WRONG_CARD_COUNT, event.line, message, BOARD)
            cards = (cards + (UNKNOWN,) * count)[:count]
        if event.earlier and not _agree(event.earlier, board[:start]):
            self._board_differs(event.line, event.earlier, board[:start])
        there = board[start : start + count]
        if known(there):
            if there != cards:
                message = f"The {event.street} is dealt again; it was {spell(there)}."
                self._fault(Code.WRONG_CARD_COUNT, event.line, message, BOARD)
            return
        self._place(event.line, BOARD, cards)
        gap = (UNKNOWN,) * (start - len(board))
        self.boards[event.board] = board[:start] + gap + cards + board[start + count :]

    def recap(self, recap: BoardRecap) -> None:
        board = self.boards[recap.board] if recap.board < len(self.boards) else ()
        # A later board may be summarised by only the cards that it does not share.
        dealt = board[-len(recap.cards) :] if recap.board else board
        if not _agree(recap.cards, dealt) and not self._street_missing():
            self._board_differs(recap.line, recap.cards, board)

    def _street_missing(self) -> bool:
        return any(finding.code == Code.MISSING_STREET for finding in self._hand.findings)

    def _board_differs(self, line: int, stated: Cards, dealt: Cards) -> None:
        if not self._street_missing():
            was = spell(dealt) or "not dealt"
            message = f"The board is given as {spell(stated)} here, but it was {was}."
            self._fault(Code.CARD_MISMATCH, line, message, BOARD)

    def _place(self, line: int, place: str, cards: Cards) -> None:
        game = self._hand.game
        for card in cards:
            first = self._places.get(card)
            if first is not None and (first != _FLUFFED or place[0] == "\n"):
                where = first[1:] if first[0] == "\n" else f"in {first}'s hand"
                message = f"{card} is already {where}, on line {self._lines[card]}."
                self._fault(Code.DUPLICATE_CARD, line, message, place, first)
            elif card in game.deck:
                self._places[card] = place
                self._lines[card] = line
            elif card != UNKNOWN:
                message = f"{card} is not in the deck for {game.title}."
                self._fault(Code.CARD_MISMATCH, line, message, place)

    def _fault(self, code: Code, line: int, message: str, *places: str) -> None:
        """One slip shows wherever the same cards are repeated, so each place is reported once."""
        if self.doubted.isdisjoint(places):
            self._hand.report(code, line, message, None if places[0][0] == "\n" else places[0])
        self.doubted.update(places)


def _agree(stated: Cards, dealt: Cards) -> bool:
    if stated == dealt:
        return True
    return len(stated) == len(dealt) and len({*known(stated), *known(dealt)}) <= len(dealt)
