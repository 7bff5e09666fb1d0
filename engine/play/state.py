"""The state of a hand in replay, and the findings made so far."""

from handaudit.engine.audit import Decision
from handaudit.engine.core.findings import ERROR, Code, Finding, Severity
from handaudit.engine.core.games import game_of
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import Action, Award, Event, PlayerEvent, Show
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import clockwise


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


class Hand:
    def __init__(self, record: HandRecord, rules: HouseRules, button: int) -> None:
        self.record = record
        self.rules = rules
        self.stakes = record.stakes
        self.game = game_of(record.game, record.variant)
        self.rounds = self.game.rounds
        self.button = button
        cap = self.stakes.cap
        seats = clockwise(record.seats, button)
        self.players = [Player(seat, index, cap) for index, seat in enumerate(seats)]
        self.by_name = {player.name: player for player in self.players}
        self.live = len(self.players)

        self.pot = 0
        """Everything put in so far, with the bets of this round."""
        self.antes = 0
        self.house_money = 0
        self.collections: list[Collection] = []
        self.uncalled: list[Uncalled] = []
        self.keeps_uncalled = False
        self.grain = 0
        """The greatest chip that divides every wager."""
        self.decisions: list[Decision] = []

        self.findings: list[Finding] = []
        self.readings: dict[Finding, list[HandRecord]] = {}
        """For a fault, the hands that the log may have been meant to record."""
        self.wrong_sizes: dict[Finding, tuple[Action, int]] = {}
        """For a bet of an illegal size, the least that it could have been."""
        self.gaps: list[int] = []
        """By how much each figure that does not fit is out."""
        self.money_in_doubt = 0
        self.order_in_doubt = 0
        """Each is the place of the line that first put it in doubt, or 0."""
        self.amounts_unknown = False

    def report(
        self,
        code: Code,
        line: int,
        message: str,
        player: str | None = None,
        severity: Severity = ERROR,
        readings: list[HandRecord] | None = None,
    ) -> Finding:
        finding = Finding(code, severity, line, message, player)
        self.findings.append(finding)
        if readings:
            self.readings[finding] = readings
        return finding

    def reread(self, line: int, reading: HandRecord) -> None:
        """Offer one more reading of the error on this line, if there is one."""
        for finding in self.findings:
            if finding.line == line and finding.severity == ERROR:
                self.readings.setdefault(finding, []).append(reading)

    def doubt_money(self, line: int) -> None:
        place = self.record.place(line)
        self.money_in_doubt = min(self.money_in_doubt or place, place)

    def doubt_order(self, line: int) -> None:
        self.order_in_doubt = self.order_in_doubt or self.record.place(line)

    def take_out(self, player: Player, line: int) -> None:
        player.live = False
        player.left_at = line
        self.live -= 1

    def after(self, event: Event) -> list[Event]:
        events = self.record.events
        return events[events.index(event) + 1 :]

    def acts_after(self, player: Player, event: Event) -> bool:
        return any(isinstance(e, Action) and e.player == player.name for e in self.after(event))

    def plays_on(self, player: Player, event: Event) -> bool:
        """Whether the log has the player still in the hand, at this event or later."""
        return any(
            isinstance(later, PlayerEvent)
            and later.player == player.name
            and isinstance(later, (Action, Show, Award))
            for later in [event, *self.after(event)]
        )
