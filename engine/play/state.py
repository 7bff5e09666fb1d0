"""The table during a hand: the players and the chips."""

from math import gcd

from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.play.finding_log import FindingLog
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import Action
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.lookahead import Lookahead
from handaudit.engine.record.seating import button_of, clockwise


class Collection:
    """The bets gathered at the end of a round, by player. Dead bets go whole into its first pot."""

    def __init__(self, bets: list[int], dead: list[int]) -> None:
        self.bets = bets
        self.dead = dead


class Uncalled:
    """A refund that is due, and the bet that it comes from."""

    def __init__(self, player: Player, amount: int, total: int, bet: Action | None) -> None:
        self.player = player
        self.amount = amount
        self.total = total
        self.bet = bet


class HandState:
    """The players and the pot, which last from one betting round to the next."""

    def __init__(self, record: HandRecord, rules: HouseRules, keeps_uncalled: bool) -> None:
        self.record = record
        self.rules = rules
        self.stakes = record.stakes
        self.conventions = record.conventions
        self.game = record.played
        self.button = button_of(record) or 0
        self.keeps_uncalled = keeps_uncalled
        self.ahead = Lookahead(record.events)
        self.log = FindingLog(record)

        cap = self.stakes.cap
        seats = clockwise(record.seats, self.button)
        self.players = [Player(seat, index, cap) for index, seat in enumerate(seats)]
        self.by_name = {player.name: player for player in self.players}
        self.live = len(self.players)
        self._leavers = 0

        self.house_money = self.ahead.house_money
        self.pot_is_unknown = self.conventions.pot_unknown and not self.house_money
        self.pot = self.house_money
        """Everything put in so far, with the bets of this round."""
        self.collections: list[Collection] = []
        self.uncalled: list[Uncalled] = []
        self.grain = 0
        """The greatest chip that divides every wager."""

    def put_in(self, player: Player, amount: int) -> None:
        player.paid += amount
        player.stack = player.stack - amount if amount < player.stack else 0
        self.pot += amount
        if not self.grain or amount % self.grain:
            self.grain = gcd(self.grain, amount)

    def give_back(self, uncalled: Uncalled) -> None:
        player, amount = uncalled.player, uncalled.amount
        self.uncalled.append(uncalled)
        player.bet -= amount
        player.paid -= amount
        player.stack += amount
        player.refund_due += amount
        self.pot -= amount

    def take_out(self, player: Player, line: int, round_index: int) -> None:
        player.live = False
        player.left_in = round_index
        self.note_leaving(player, line)
        self.live -= 1

    def note_leaving(self, player: Player, line: int) -> None:
        player.left_at, player.left_after = line, self._leavers
        self._leavers += 1

    def last_to_leave(self, players: list[Player]) -> Player:
        return max(players, key=lambda one: (self.record.place(one.left_at), one.left_after))
