"""One round of betting: whose turn it is, what they may do, and what their action changes."""

from math import gcd

from handaudit.engine.audit import Choices, Decision
from handaudit.engine.play.forced_bets import Blinds
from handaudit.engine.play.player import BOTTOMLESS, NOT_ACTED, Player
from handaudit.engine.play.state import Collection, Hand, Uncalled
from handaudit.engine.record.events import BET, CALL, CHECK, FOLD, RAISE, Action, Event, Verb
from handaudit.engine.record.hand_record import FIXED_LIMIT, POT_LIMIT, POT_LIMIT_PREFLOP


class BettingRound:
    def __init__(self, hand: Hand, index: int, before: "BettingRound | None") -> None:
        self.hand = hand
        self.index = index
        spec = hand.rounds[index]
        self.name = spec.name
        self.purchase = spec.purchase
        stakes = hand.stakes
        structure = stakes.structure
        self.fixed = structure == FIXED_LIMIT
        self.pot_limit = structure == POT_LIMIT or (structure == POT_LIMIT_PREFLOP and index == 0)

        self.price = 0
        self.opening_price = 0
        self.other_price = 0
        """After a wrong amount, the other price that a call may fairly meet."""
        self.increment = stakes.big_bet if spec.big_bet else stakes.small_bet
        self.whole_price = 0
        """Fixed-limit: the price at the last bet that counted as a whole one."""
        self.reopened_at = 0
        """The price at the last bet that reopened the betting for everyone."""
        self.whole_bets = 0
        self.limit_padding = 0
        """Pot-limit: what is counted in the pot without being there, or the reverse."""
        self.turn = 0
        self.dead: list[int] = []
        self.last_bet: Action | None = None
        self.closed = False

        self.raises = 0
        self.callers = 0
        self.entered = 0
        self.opener: Player | None = None
        self.aggressor: Player | None = None
        self.leader: Player | None = None
        """The last aggressor of the round before, leaving out purchase rounds."""
        self.leader_rounds = 0
        """For how many rounds running they have led, unraised after the flop."""
        if before is not None:
            self._follow(before)

        self.players = 0
        self.with_chips = 0
        for player in hand.players:
            player.in_round = player.live
            player.pending = player.live and player.stack > 0
            player.acted_at = NOT_ACTED
            player.last_verb = None
            if player.live:
                self.players += 1
                if player.pending:
                    self.with_chips += 1
        self.uncapped = hand.rules.heads_up_uncapped != "never" and self.with_chips == 2
        if self.purchase and self.with_chips > 1 and not hand.rules.all_in_gets_cards:
            self._deny_card_to_all_ins()

    def _follow(self, before: "BettingRound") -> None:
        if before.purchase:
            self.leader, self.leader_rounds = before.leader, before.leader_rounds
            return
        self.leader = before.aggressor
        if self.leader is None:
            return
        if before.index == 0:
            self.leader_rounds = 1
        elif before.raises == 1 and before.leader is self.leader:
            self.leader_rounds = before.leader_rounds + 1

    def _deny_card_to_all_ins(self) -> None:
        hand = self.hand
        purchases = sum(spec.purchase for spec in hand.rounds[: self.index])
        for player in hand.players:
            if 0 <= player.all_in_round < len(hand.collections) - purchases:
                player.declined |= 1 << self.index

    def start_from(self, blinds: Blinds) -> None:
        hand = self.hand
        self.price = self.whole_price = self.opening_price = blinds.price
        self.other_price = blinds.short_price
        self.increment = blinds.increment
        self.whole_bets = 1 if blinds.price else 0
        self.dead = blinds.dead
        self.turn = (blinds.last.index + 1) % len(hand.players) if blinds.price else 0
        ignored = 0 if hand.rules.pot_limit_counts_antes else hand.antes
        self.limit_padding = blinds.unposted - ignored
        if hand.stakes.bomb_pot:
            for player in hand.players:
                player.pending = False

    def to_act(self) -> Player | None:
        """Whose turn it is, passing over players who have been skipped once already."""
        if self.players < 2:
            return None
        players = self.hand.players
        count = len(players)
        at = self.turn
        for _ in range(count):
            player = players[at]
            if player.pending and not player.excused:
                lone = self.with_chips == 1 and player.bet >= self.top_bet_against(player)
                return None if lone else player
            at = at + 1 if at + 1 < count else 0
        return None

    def top_bet_against(self, player: Player) -> int:
        top = 0
        for other in self.hand.players:
            if other.in_round and other is not player and other.bet > top:
                top = other.bet
        return top

    def to_call(self, player: Player) -> int:
        owed = self.price - player.bet
        return min(owed, player.stack) if owed > 0 else 0

    def can_be_answered(self, player: Player) -> bool:
        """Whether any opponent has chips beyond the price."""
        for other in self.hand.players:
            if other.in_round and other is not player and other.stack + other.bet > self.price:
                return True
        return False

    def capped(self) -> bool:
        cap = self.hand.rules.raise_cap
        return self.fixed and cap is not None and not self.uncapped and self.whole_bets > cap

    def open_to(self, player: Player) -> bool:
        """Whether the betting is open to this player, or has been reopened since they acted."""
        if player.acted_at < self.reopened_at or player.acted_at == NOT_ACTED or not self.price:
            return True
        return self.counts_as_whole(self.price - player.acted_at)

    def counts_as_whole(self, rise: int) -> bool:
        if self.fixed and self.hand.rules.limit_reopen == "half":
            return 2 * rise >= self.increment
        return rise >= self.increment

    def covers_everyone(self, player: Player, total: int) -> bool:
        """Whether this total is all that any opponent can call."""
        others = [p for p in self.hand.players if p.in_round and p is not player]
        return all(other.stack + other.bet <= total for other in others)

    def least_total(self) -> int:
        if self.raises and not self.reopened_at and not self.fixed:
            if self.hand.rules.short_open_raise == "matching":
                return max(self.opening_price + self.increment, 2 * self.price - self.opening_price)
        return (self.whole_price if self.fixed else self.price) + self.increment

    def greatest_total(self, player: Player) -> int:
        if self.fixed:
            # Where only a full bet reopens, a short all-in may be completed or raised in full.
            full = self.hand.rules.limit_reopen == "full"
            return (self.price if full else self.whole_price) + self.increment
        if self.pot_limit:
            return max(self.price + self.pot_after_call(player), self.least_total())
        return BOTTOMLESS

    def pot_after_call(self, player: Player) -> int:
        return self.hand.pot + self.limit_padding + self.price - player.bet

    def most_to_put(self, player: Player) -> int:
        """The greatest total that the player's stack allows."""
        keeps = 0
        if self.purchase and not self.hand.rules.purchase_all_in:
            keeps = self.hand.stakes.chip or 1
        return player.bet + player.stack - keeps

    def can_raise(self, player: Player) -> bool:
        return (
            player.stack + player.bet > self.price
            and self.open_to(player)
            and not self.capped()
            and self.can_be_answered(player)
        )

    def choices(self, player: Player) -> Choices:
        reach = self.most_to_put(player)
        all_in_allowed = reach == player.bet + player.stack
        raises: tuple[int, int | None] | None = None
        if self.can_raise(player) and (all_in_allowed or reach >= self.least_total()):
            most = min(self.greatest_total(player), reach)
            least = min(self.least_total(), reach)
            if self.hand.rules.short_opponent_lowers_minimum:
                others = [p for p in self.hand.players if p.in_round and p is not player]
                least = min(least, max(other.stack + other.bet for other in others))
            raises = (least, most if most < BOTTOMLESS // 2 else None)
        to_call = self.to_call(player)
        can_call = player.bet + to_call <= reach
        return Choices(player.name, to_call, can_call, raises, not self.price, self.purchase)

    def apply(self, action: Action, player: Player, verb: Verb, added: int) -> None:
        """Follow an action, legal or not."""
        hand = self.hand
        self._record(action.line, player, verb, added)
        player.pending = player.excused = False
        player.last_verb = verb
        self.turn = player.index + 1 if player.index + 1 < len(hand.players) else 0
        if verb == FOLD:
            self.withdraw(player, action.line)
            return
        self.entered += 1
        if added:
            all_in_unseen = action.all_in and not player.stack_known
            player.put_in(added)
            if all_in_unseen:
                player.stack = 0
            player.bet += added
            hand.pot += added
            hand.grain = gcd(hand.grain, added)
            if not player.stack:
                self.with_chips -= 1
        if verb == CALL:
            self.callers += 1
        elif verb != CHECK and player.bet > self.price:
            self._raise_price(player)
            self.last_bet = action
        player.acted_at = self.price
        if verb != CHECK and player.stack:
            player.called_to = self.price

    def _raise_price(self, player: Player) -> None:
        total = player.bet
        rise = total - (self.whole_price if self.fixed else self.price)
        if rise >= self.increment or player.stack:
            self.reopened_at = total
        if self.counts_as_whole(rise) or player.stack:
            self.whole_price = total
            self.whole_bets += 1
        if not self.fixed and rise > self.increment:
            self.increment = rise
        self.price = total
        self.other_price = self.callers = 0
        self.raises += 1
        self.aggressor = player
        if self.opener is None:
            self.opener = player
        for other in self.hand.players:
            if other.in_round and other.stack and other.bet < total:
                other.pending = True

    def withdraw(self, player: Player, line: int) -> None:
        """A fold, which in a purchase round gives up only the card."""
        player.in_round = player.pending = False
        self.players -= 1
        if player.stack:
            self.with_chips -= 1
        if self.purchase:
            player.declined |= 1 << self.index
        else:
            self.hand.take_out(player, line)
        if self.with_chips == 2 and self.hand.rules.heads_up_uncapped == "before_cap":
            self.uncapped = not self.capped()

    def _record(self, line: int, player: Player, verb: Verb, added: int) -> None:
        opener, aggressor, leader = self.opener, self.aggressor, self.leader
        may_raise = verb in (BET, RAISE) or self.can_raise(player)
        d = Decision(
            line,
            player.seat.number,
            self.name,
            self.purchase,
            verb,
            added,
            self.to_call(player),
            self.hand.pot,
            may_raise,
        )
        d.raises, d.callers, d.entered = self.raises, self.callers, self.entered
        d.last_action, d.leader_rounds = player.last_verb, self.leader_rounds
        d.opener = 0 if opener is None else opener.seat.number
        d.aggressor = 0 if aggressor is None else aggressor.seat.number
        d.leader = 0 if leader is None else leader.seat.number
        d.leader_behind = leader is not None and leader is not player and leader.pending
        self.hand.decisions.append(d)

    def skip(self, until: Player | None) -> list[Player]:
        """Excuse the players whose turn comes before this one's, or all who have yet to act."""
        players = self.hand.players
        skipped = []
        for step in range(len(players)):
            player = players[(self.turn + step) % len(players)]
            if player is until:
                break
            if player.pending and not player.excused:
                player.excused = True
                skipped.append(player)
        return skipped

    def close(self, event: Event | None) -> None:
        """Give back what was not called, and gather the bets. `event` is what ends the round."""
        if self.closed:
            return
        self.closed = True
        hand = self.hand
        for player in hand.players:
            if player.excused and player.pending:
                self._settle_skipped(player, event)
        if not hand.keeps_uncalled and (
            not self.purchase or hand.rules.uncalled_purchase == "returned"
        ):
            self._return_uncalled()
        collection = len(hand.collections)
        hand.collections.append(Collection([player.bet for player in hand.players], self.dead))
        for player in hand.players:
            player.bet = player.called_to = 0
            player.pending = False
            if not player.stack and player.all_in_round < 0:
                player.all_in_round = collection

    def _settle_skipped(self, player: Player, event: Event | None) -> None:
        """A player who never took their turn has left the hand, or has paid a sum not logged."""
        if player.bet >= self.price or self.players < 2:
            return
        if event is not None and self.hand.plays_on(player, event):
            self.hand.doubt_money(self.last_bet.line if self.last_bet else event.line)
        else:
            self.withdraw(player, event.line if event else self.hand.record.last_line())

    def _return_uncalled(self) -> None:
        if not self.price:
            return
        players = self.hand.players
        top = self.aggressor
        if top is None:
            top = players[0]
            for player in players:
                if player.bet > top.bet:
                    top = player
        matched = 0
        for player in players:
            if player is not top:
                covered = max(player.bet, player.called_to)
                matched = max(matched, covered)
        amount = min(top.bet, self.price) - matched
        if amount > 0:
            self.hand.uncalled.append(Uncalled(top, amount, top.bet, self.last_bet))
            top.bet -= amount
            top.paid -= amount
            top.stack += amount
            top.refund_due += amount
            self.hand.pot -= amount
