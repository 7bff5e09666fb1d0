"""The showdown: who wins each pot, on each board, high and low."""

from handaudit.engine.audit import Contest, Pot
from handaudit.engine.core.cards import UNKNOWN, spell
from handaudit.engine.core.findings import NOTE, Code
from handaudit.engine.core.hand_names import hand_name
from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.core.wording import listed
from handaudit.engine.play.card_tracker import BOARD, Deck
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import Hand


class Showdown:
    def __init__(self, hand: Hand, deck: Deck) -> None:
        self._hand = hand
        self._boards = deck.boards
        self._orders = hand.game.ranked_by(hand.rules.trips_beat_straight)
        self._highs: list[dict[str, int]] = [{} for _ in deck.boards]
        self._lows: list[dict[str, int]] = [{} for _ in deck.boards]
        self._board_known = BOARD not in deck.doubted and all(UNKNOWN not in b for b in deck.boards)
        if hand.live > 1:
            for player in hand.players:
                player.showdown = player.live
                if player.live and self._board_known and player.name not in deck.doubted:
                    self._rank(player)

    def _rank(self, player: Player) -> None:
        game = self._hand.game
        if len(player.cards) < game.hole_cards:
            return
        orders = self._orders
        for at, board in enumerate(self._boards):
            usable = game.usable_board(player.declined, board)
            self._highs[at][player.name] = game.value(orders[0], player.cards, usable)
            if game.low:
                self._lows[at][player.name] = game.value(orders[1], player.cards, usable)

    def decide(self, pots: list[Pot], line: int) -> None:
        for pot in pots:
            standing = self._standing(pot)
            if len(standing) == 1:
                pot.contests = [
                    Contest(
                        0, False, self._orders[0], standing, self._among(self._highs[0], standing)
                    )
                ]
                continue
            pot.unseen = [name for name in standing if name not in self._highs[0]]
            for board in range(len(self._boards)):
                self._contest(pot, board, False, self._among(self._highs[board], standing))
                self._contest(pot, board, True, self._among(self._lows[board], standing))
        if self._hand.live > 1:
            self._remark(pots, line)

    def _standing(self, pot: Pot) -> list[str]:
        """Those who have not thrown their hand away; failing that, the last to do so."""
        if len(pot.contenders) == 1:
            return pot.contenders
        players = [self._hand.by_name[name] for name in pot.contenders]
        standing = [player for player in players if not player.mucked]
        if self._hand.record.conventions.silent_muck:
            standing = [player for player in standing if player.shown] or standing
        place = self._hand.record.place
        return [p.name for p in standing or [max(players, key=lambda p: place(p.left_at))]]

    @staticmethod
    def _among(values: dict[str, int], names: list[str]) -> dict[str, int]:
        return {name: values[name] for name in names if values.get(name, NO_LOW) != NO_LOW}

    def _contest(self, pot: Pot, board: int, low: bool, values: dict[str, int]) -> None:
        if values:
            best = max(values.values())
            winners = [name for name, value in values.items() if value == best]
            pot.contests.append(Contest(board, low, self._orders[low], winners, values))

    def _remark(self, pots: list[Pot], line: int) -> None:
        hand = self._hand
        unseen = list(dict.fromkeys(name for pot in pots for name in pot.unseen))
        if unseen:
            whose = listed([f"{name}'s" for name in unseen])
            what = f"{whose} cards are" if self._board_known else "The board is"
            message = f"{what} not known for certain, so the winner could not be verified."
            hand.report(Code.UNVERIFIED_SHOWDOWN, line, message, severity=NOTE)
        noted: set[str] = set()
        for pot in pots:
            best = pot.contests[0].values if pot.contests else {}
            for name in pot.contenders if best else []:
                value = self._highs[0].get(name, 0)
                if name not in best and name not in noted and value >= max(best.values()):
                    noted.add(name)
                    player = hand.by_name[name]
                    message = (
                        f"{name} threw away {spell(player.cards)}, {hand_name(value)}, which was "
                        "not beaten. A mucked hand cannot win."
                    )
                    hand.report(Code.MUCKED_WINNER, player.left_at or line, message, name, NOTE)
