"""The showdown: who wins each pot, on each board, high and low."""

from typing import Final

from handaudit.engine.audit import Contest, PlayerResult, Pot
from handaudit.engine.core.cards import LOW_RANK_OF, RANK_OF, SUIT_OF, UNKNOWN, Cards
from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.game import LOW
from handaudit.engine.core.hand_orders import HandOrder
from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.core.words import Words, list_of
from handaudit.engine.play.card_tracker import BOARD, CardTracker
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import Show
from handaudit.engine.settlement.claims import PotJudgement

NOT_KNOWN: Final = Words("not known for certain, so the winner could not be verified.")


class Showdown:
    """Reads the hands that are left, and decides each pot between them."""

    def __init__(
        self, out: PotJudgement, hand: HandState, cards: CardTracker, possible: list[Cards]
    ) -> None:
        self._out = out
        self._hand = hand
        self._boards = cards.boards
        self._parts = hand.game.ranked_by(hand.rules.trips_beat_straight)
        self._values: dict[str, list[list[int]]] = {}
        """For each hand that is known: its value on each board, for each part of the pot."""
        self._board_known = True
        self._possible = [] if cards.doubted else possible
        if hand.live > 1:
            unseen = BOARD in cards.doubted or any(UNKNOWN in board for board in cards.boards)
            self._board_known = not unseen
            for player in hand.players:
                player.showdown = player.live
                if player.live and self._board_known and self._is_known(player, cards):
                    self._values[player.name] = self._rank(player, player.cards)

    def _is_known(self, player: PlayerResult, cards: CardTracker) -> bool:
        if player.name in cards.doubted or len(player.cards) != cards.hole_cards:
            return False
        game = self._hand.game
        if game.has_button or not any(part.face_down for part in self._parts):
            return True
        player.up_cards = cards.up_cards(player.name, len(game.rounds) - 1) or ()
        return bool(player.up_cards)

    def _rank(self, player: PlayerResult, hole: Cards) -> list[list[int]]:
        game, up = self._hand.game, player.up_cards
        usable = [game.usable_board(player.declined, board) for board in self._boards]
        return [[part.value(hole, board, up) for part in self._parts] for board in usable]

    def _is_outclassed(self, name: str, standing: list[str]) -> bool:
        """Whether each hand that this player can have held loses to one that was shown."""
        player = self._hand.by_name[name]
        others = {
            card for other in self._hand.players if other is not player for card in other.cards
        }
        for hole in self._possible:
            if others.isdisjoint(hole) and set(player.cards) <= set(hole):
                for board, values in enumerate(self._rank(player, hole)):
                    for part, value in enumerate(values):
                        shown = self._among(standing, board, part).values()
                        if value != NO_LOW and value >= max(shown, default=value):
                            return False
        return True

    def decide(self, line: int) -> None:
        pots = self._out.pots
        for pot in pots:
            standing = self._standing(pot)
            if len(standing) == 1:
                values = self._among(standing, 0, 0)
                pot.contests = [Contest(0, False, self._parts[0], standing, values)]
                continue
            pot.unseen = [name for name in standing if name not in self._values]
            if self._possible and self._board_known and len(pot.unseen) < len(standing):
                pot.outclassed = [n for n in pot.unseen if self._is_outclassed(n, standing)]
                pot.unseen = [name for name in pot.unseen if name not in pot.outclassed]
            for board in range(len(self._boards)):
                for part in range(len(self._parts)):
                    self._contest(pot, board, part, self._among(standing, board, part))
        if self._hand.live > 1:
            self._remark(pots, line)

    def _standing(self, pot: Pot) -> list[str]:
        """Those who have not thrown their hand away; failing that, the last to do so."""
        if len(pot.contenders) == 1:
            return pot.contenders
        players = [self._hand.by_name[name] for name in pot.contenders]
        standing = [player for player in players if not player.mucked]
        if self._hand.conventions.silent_muck:
            standing = [player for player in standing if player.shown] or standing
        return [p.name for p in standing or [self._hand.last_to_leave(players)]]

    def _among(self, names: list[str], board: int, part: int) -> dict[str, int]:
        values = {name: self._values[name][board][part] for name in names if name in self._values}
        return {name: value for name, value in values.items() if value != NO_LOW}

    def _contest(self, pot: Pot, board: int, part: int, values: dict[str, int]) -> None:
        if not values:
            return
        hand, order, best = self._hand, self._parts[part].order, max(values.values())
        winners = [name for name, value in values.items() if value == best]
        if not hand.game.has_button and hand.rules.stud_odd_chip == "high_card":
            winners.sort(key=lambda name: self._top_card(name, order, best), reverse=True)
        is_low = part > 0 and self._parts[part].name == LOW
        pot.contests.append(Contest(board, is_low, self._parts[part], winners, values))

    def _top_card(self, name: str, order: HandOrder, value: int) -> int:
        """The highest card, by rank and then suit, in a winning five. In a low the ace is low."""
        cards = self._hand.by_name[name].cards + self._boards[0]
        fives = [five for five in order.hands(cards) if order.value(five) == value]
        rank_of = LOW_RANK_OF if order.is_low else RANK_OF
        return max(4 * rank_of[card] + SUIT_OF[card] for five in fives for card in five)

    def _doubt_who_showed(self) -> None:
        """A player who has folded shows, and one who is all-in does not: the name may be wrong."""
        hand = self._hand
        silent = [p for p in hand.players if p.live and not (p.stack or p.shown or p.mucked)]
        for event in hand.record.events if silent else []:
            player = hand.by_name.get(event.player) if isinstance(event, Show) else None
            if player is not None and not player.live:
                message = Words(
                    "{name} has folded and shows, and {name} does not.", player.name, silent[0].name
                )
                self._out.report(Code.INACTIVE_PLAYER, event.line, message, player.name, WARNING)

    def _remark(self, pots: list[Pot], line: int) -> None:
        unseen = list(dict.fromkeys(name for pot in pots for name in pot.unseen))
        if unseen:
            whose = list_of([Words("{name}'s", name) for name in unseen])
            what = Words("{} cards are", whose) if self._board_known else "The board is"
            message = Words("{} {}", what, NOT_KNOWN)
            self._out.report(Code.UNVERIFIED_SHOWDOWN, line, message, severity=NOTE)
        if self._hand.conventions.silent_muck:
            self._doubt_who_showed()
        noted: set[str] = set()
        for pot in pots:
            best = pot.contests[0].values if pot.contests else {}
            for name in pot.contenders if best else []:
                if name in best or name in noted:
                    continue
                value = self._among([name], 0, 0).get(name, 0)
                if value >= max(best.values()):
                    noted.add(name)
                    player, held = self._hand.by_name[name], self._parts[0].order.name(value)
                    message = Words(
                        "{name} threw away {cards}, {}, which was not beaten. A mucked "
                        "hand cannot win.",
                        name,
                        player.cards,
                        held,
                    )
                    self._out.report(
                        Code.MUCKED_WINNER, player.left_at or line, message, name, NOTE
                    )
