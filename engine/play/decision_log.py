"""Each decision of a hand, with the context that statistics are counted from."""

from handaudit.engine.audit import NOBODY, Decision
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import BET, CALL, FOLD, RAISE, Verb


class DecisionLog:
    """Each action of a hand, with what the player was facing."""

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self._callers = 0
        self._entered = 0
        self._opener = NOBODY
        self._leader: Player | None = None
        """The last aggressor of the round before, leaving out purchase rounds."""
        self._leader_rounds = 0
        """For how many rounds running they have led, unraised after the first."""

    def round_ends(self, betting: BettingRound) -> None:
        self._callers, self._entered, self._opener = 0, 0, NOBODY
        if betting.purchase:
            return
        leader = betting.aggressor
        if leader is not None and betting.index == 0:
            self._leader_rounds = 1
        elif leader is not None and betting.raises == 1 and leader is self._leader:
            self._leader_rounds += 1
        else:
            self._leader_rounds = 0
        self._leader = leader

    def enter(
        self, betting: BettingRound, line: int, player: Player, verb: Verb, added: int
    ) -> None:
        """Before the action is followed."""
        aggressive = verb is BET or verb is RAISE
        decision = Decision(
            line,
            player.seat.number,
            betting.name,
            betting.purchase,
            verb,
            added,
            betting.to_call(player),
            betting.hand.pot,
            aggressive or betting.can_raise(player),
        )
        decision.raises = betting.raises
        decision.callers = self._callers
        decision.entered = self._entered
        decision.last_action = player.last_verb
        decision.opener = self._opener
        decision.leader_rounds = self._leader_rounds
        aggressor, leader = betting.aggressor, self._leader
        if aggressor is not None:
            decision.aggressor = aggressor.seat.number
        if leader is not None:
            decision.leader = leader.seat.number
            decision.leader_behind = leader is not player and leader.pending
        self.decisions.append(decision)

        if verb is not FOLD:
            self._entered += 1
        if verb is CALL:
            self._callers += 1
        elif aggressive and player.bet + added > betting.price:
            self._callers = 0
            if not betting.raises:
                self._opener = player.seat.number
