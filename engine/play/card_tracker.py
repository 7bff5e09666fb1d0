"""Where every card that the log has shown is now."""

from typing import Final

from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.game import Game
from handaudit.engine.play.judgement import Judgement

# Places that are not players' hands. No name holds a line break.
BOARD: Final = "\non the board"
BURNT: Final = "\namong the burnt cards"
EXPOSED: Final = "\nexposed and out of play"
DISCARDS: Final = "\namong the discards"
OWN: Final = "\nin the hand of whoever saved the log"
FLUFFED: Final = "\namong the fluffer's hands"


class KnownHand:
    """What is known of one player's hand."""

    def __init__(self, cards: Cards, perhaps: Cards = (), perhaps_gone: int = 0) -> None:
        self.cards = cards
        self.perhaps = perhaps
        self.perhaps_gone = perhaps_gone
        """They held the cards in `perhaps`, and have since thrown away up to this many unseen."""


NOTHING_KNOWN: Final = KnownHand(())


class Sighting(Judgement):
    """The judgement on some cards, and what is then known."""

    def __init__(self) -> None:
        super().__init__()
        self.placed: dict[str, tuple[str, int]] = {}
        """Each card's place, and the line that puts it there."""
        self.doubted: list[str] = []
        self.misdrawn = ""
        self.tabled = ""
        """A player whose draw was wrong, and one whose whole hand is now on the table."""
        self.holder = ""
        self.held: KnownHand | None = None
        self.board_number = 0
        self.board: Cards | None = None


class CardTracker:
    """What is known of each hand, each board and the rest of the deck."""

    def __init__(self, game: Game, players: int) -> None:
        self.game = game
        self.placed: dict[str, tuple[str, int]] = {}
        self.held: dict[str, KnownHand] = {}
        self.seen: list[tuple[str, Cards]] = []
        """Each player's known cards, every time that more of them became known."""
        self.boards: list[Cards] = [()]
        self.doubted: set[str] = set()
        """The players, or the board, whose cards a fault has left in doubt."""
        self._misdrawn: set[str] = set()
        """Those in doubt only through a draw, whose cards will speak if they are shown."""
        self.hole_cards = game.hole_cards
        """One fewer, once a stud hand's last card is shared."""
        self.stub = len(game.deck) - players * game.hole_cards_by(0)
        """The fewest cards that can be left to deal."""
        self.dealt: dict[str, dict[int, Cards]] = {}
        """In stud and draw, each player's new cards in each round."""
        self.discarded: dict[str, int] = {}
        """How many cards each player is to be dealt in this draw, where that is known."""
        self.dealt_each = game.hole_cards_by(0)
        self.given_up: dict[str, int] = {}
        """Where hands change size: the cards dealt to each so far, and each player's discards."""

    def hand_size(self, name: str) -> int:
        if not self.game.hands_resize:
            return self.hole_cards
        return self.dealt_each - self.given_up.get(name, 0)

    def discard_unseen(self, name: str, in_all: int) -> None:
        """The player has now given up so many cards, whether or not the log names them."""
        unnamed, held = in_all - self.given_up.get(name, 0), self.of(name)
        if unnamed > 0:
            self.held[name] = KnownHand((), held.cards + held.perhaps, held.perhaps_gone + unnamed)
            self.given_up[name] = in_all

    def of(self, name: str) -> KnownHand:
        return self.held.get(name, NOTHING_KNOWN)

    def last_dealt(self, name: str) -> int:
        return max(self.dealt.get(name, {}), default=-1)

    def showing(self, name: str, index: int) -> Cards:
        """A stud player's up-cards as far as this round, with `??` for those not logged."""
        dealt, rounds = self.dealt.get(name, {}), self.game.rounds
        return tuple(
            [(dealt.get(at) or (UNKNOWN,))[-1] for at in range(index + 1) if rounds[at].up]
        )

    def up_cards(self, name: str, index: int) -> Cards | None:
        """The same, if they are known for certain."""
        cards = self.showing(name, index)
        return None if UNKNOWN in cards or name in self.doubted else cards

    def note(self, sighting: Sighting) -> None:
        self.placed.update(sighting.placed)
        if sighting.doubted:
            self.doubted.update(sighting.doubted)
            self._misdrawn.difference_update(sighting.doubted)
            if sighting.misdrawn:
                self._misdrawn.add(sighting.misdrawn)
        elif sighting.tabled in self._misdrawn:
            self.doubted.discard(sighting.tabled)
        if sighting.held is not None:
            self.held[sighting.holder] = sighting.held
            self.seen.append((sighting.holder, sighting.held.cards))
        if sighting.board is not None:
            self.boards[sighting.board_number] = sighting.board

    def draw_unseen(self, name: str) -> None:
        """The player may have changed any of their cards."""
        held = self.of(name)
        cards = held.cards + held.perhaps
        self.held[name] = KnownHand((), cards, len(cards))
        self.stub -= self.hole_cards

    def reshuffle(self, live: list[str]) -> None:
        """Any card that is not surely in a live hand may be dealt again."""
        kept = {card for name in live for card in self.of(name).cards}
        self.placed = {card: where for card, where in self.placed.items() if card in kept}

    def reshuffle_burns(self) -> None:
        self.placed = {card: where for card, where in self.placed.items() if where[0] != BURNT}

    def any_exposed(self) -> bool:
        return any(where[0] == EXPOSED for where in self.placed.values())

    def add_board(self, shared: int) -> None:
        self.boards.append((self.boards[0] + (UNKNOWN,) * shared)[:shared])

    def fill_boards(self) -> bool:
        """Finish each board with unseen cards, and say whether any was short."""
        size = self.game.board_cards
        if self.dealt_out():
            return False
        self.boards = [(board + (UNKNOWN,) * size)[:size] for board in self.boards]
        return True

    def dealt_out(self) -> bool:
        for board in self.boards:
            if len(board) < self.game.board_cards:
                return False
        return True
