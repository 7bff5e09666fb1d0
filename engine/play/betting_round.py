"""One round of betting: whose turn it is, what they may do, and what their action changes."""

from handaudit.engine.audit import Choices
from handaudit.engine.core.game import Opener
from handaudit.engine.play import buying_the_river
from handaudit.engine.play.forced_bets import ForcedBets
from handaudit.engine.play.judgement import Wager
from handaudit.engine.play.player import BOTTOMLESS, NOT_ACTED, Player
from handaudit.engine.play.state import Collection, HandState, Uncalled
from handaudit.engine.record.events import BRING_IN, CALL, CHECK, FOLD, Action
from handaudit.engine.record.hand_record import FIXED_LIMIT, POT_LIMIT, POT_LIMIT_PREFLOP


class BettingRound:
    """The betting of one round. It alone decides whose turn it is."""

    def __init__(self, hand: HandState, index: int) -> None:
        self.hand = hand
        self.index = index
        spec = self.spec = hand.game.rounds[index]
        self.name = spec.name
        stakes = hand.stakes
        structure = stakes.structure
        self.fixed = structure == FIXED_LIMIT
        limited = structure == POT_LIMIT or (structure == POT_LIMIT_PREFLOP and index == 0)
        self.pot_limit = limited and not hand.pot_is_unknown
        self.most_bet = stakes.most_bet
        self.purchase = spec.purchase
        self.must_keep = buying_the_river.chips_to_keep(hand) if self.purchase else 0

        self.price = 0
        self.opening_price = 0
        self.other_price = 0
        """After a wrong amount, the other price that a call may fairly meet."""
        self.increment = stakes.big_bet if spec.big_bet else stakes.small_bet
        self.may_double = False
        """Fixed-limit stud: the big bet is allowed in place of the small one."""
        self.whole_price = 0
        """Fixed-limit: the price at the last bet that counted as a whole one."""
        self.completion = 0
        """Fixed-limit: the total that completes a short all-in which counted as a whole bet."""
        self.reopened_at = 0
        """The price at the last bet that reopened the betting for everyone."""
        self.whole_bets = 0
        self.limit_padding = 0
        self.dead: list[int] = []
        self.raises = 0
        self.aggressor: Player | None = None
        self.last_bet: Action | None = None

        self.turn = 0
        self.first_lap: list[Player] = []
        """Where the turn skips a button who has straddled: the order, up to the button."""
        self.actions = 0
        self.openers: list[Player] = []
        """In stud, until the first action: those who may take it."""
        self.bring_in_due = not index and spec.opener is Opener.BRING_IN
        self.price_unknown = False
        """A bring-in of no stated size was all-in, so the first call shows the price."""
        self.to_draw: list[Player] = []
        self.may_yet_draw: list[Player] = []
        self.draws = 0
        self.anyone_excused = False
        self.closed = False

        self.players = 0
        self.with_chips = 0
        for player in hand.players:
            player.in_round = player.live
            player.pending = player.live and player.stack > 0
            player.acted_at = NOT_ACTED
            player.last_verb = None
            self.anyone_excused = self.anyone_excused or player.excused
            if player.live:
                self.players += 1
                if player.pending:
                    self.with_chips += 1
        self.uncapped = False
        if self.fixed and self.with_chips == 2:
            lifted = hand.rules.heads_up_uncapped
            self.uncapped = len(hand.players) == 2 if lifted == "last_two" else lifted != "never"
        if spec.draw:
            self.to_draw = [player for player in hand.players if player.live]
        if self.purchase and self.with_chips > 1:
            for player in buying_the_river.denied_the_card(hand, index):
                player.declined |= 1 << index

    def start_from(self, forced: ForcedBets) -> None:
        hand = self.hand
        self.price = self.whole_price = self.opening_price = forced.price
        self.other_price = forced.short_price
        self.increment = forced.increment
        self.whole_bets = 1 if forced.price else 0
        self.dead = forced.dead
        self.turn = (forced.last + 1) % len(hand.players) if forced.price else 0
        if forced.first_to_act is not None:
            self._start_before_the_button(forced.first_to_act)
        if self.most_bet:
            self.increment = min(max(self.increment, hand.stakes.big_blind), self.most_bet)
        self.limit_padding = forced.limit_padding
        if hand.stakes.bomb_pot:
            for player in hand.players:
                player.pending = False

    def _start_before_the_button(self, first: int) -> None:
        """The button has straddled, and the house does not start with the small blind."""
        self.turn, button = first, self.hand.players[-1]
        if self.hand.rules.button_straddle != "in_turn":
            self.first_lap = [*[p for p in self.in_order() if p is not button], button]

    def in_order(self) -> list[Player]:
        """Every player, in the order in which the turn will come to them."""
        players = self.hand.players
        if self.first_lap:
            return self.first_lap + [player for player in players if player not in self.first_lap]
        return players[self.turn :] + players[: self.turn]

    def to_act(self) -> Player | None:
        """Whose turn it is, passing over players who have been skipped once already."""
        if self.players < 2:
            return None
        players = self.hand.players
        count = len(players)
        at = self.turn
        if self.first_lap:
            players, at = self.in_order(), 0
        for _ in range(count):
            player = players[at]
            if player.pending and not player.excused:
                lone = self.with_chips == 1 and player.bet >= self.top_bet_against(player)
                return None if lone else player
            at = at + 1 if at + 1 < count else 0
        return None

    def passed_over_in_the_draw(self) -> list[Player]:
        """Those who may still draw, as nothing has been bet or shown since."""
        if not self.draws or self.actions or any(player.shown for player in self.hand.players):
            return []
        return self.may_yet_draw

    def yet_to_draw(self) -> list[Player]:
        """Those who were passed over come first."""
        return [*self.passed_over_in_the_draw(), *self.to_draw]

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
        return not self.covers_everyone(player, self.price)

    def capped(self) -> bool:
        return not self.completion and self._at_the_cap()

    def _at_the_cap(self) -> bool:
        if not self.fixed or self.uncapped:
            return False
        cap = self.hand.rules.raise_cap
        return cap is not None and self.whole_bets > cap

    def open_to(self, player: Player) -> bool:
        """Whether the betting is open to this player, or has been reopened since they acted."""
        if player.barred is not None:
            return False
        if player.acted_at < self.reopened_at or player.acted_at == NOT_ACTED or not self.price:
            return True
        if not player.acted_at and self.hand.rules.short_open_raise == "matching":
            return True
        return self.counts_as_whole(self.price - player.acted_at)

    def counts_as_whole(self, rise: int) -> bool:
        if self.fixed and self.hand.rules.limit_reopen != "full":
            return 2 * rise >= self.increment
        return rise >= self.increment

    def covers_everyone(self, player: Player, total: int) -> bool:
        """Whether this total is all that any opponent can call."""
        for other in self.hand.players:
            if other.in_round and other is not player and other.stack + other.bet > total:
                return False
        return True

    def lowers_minimum(self, player: Player, total: int) -> bool:
        lowers = self.hand.rules.short_opponent_lowers_minimum
        return lowers and self.covers_everyone(player, total)

    def is_fair_price(self, player: Player, total: int) -> bool:
        """Short of the price, yet enough: all that an all-in blind can win, or a miscounted bet."""
        if self.other_price and total == self.other_price:
            return True
        if self.price_unknown and self.price < total < self.increment:
            return True
        if total < self.price and self.lowers_minimum(player, total):
            return True
        return self.with_chips == 1 and total == max(player.bet, self.top_bet_against(player))

    def may_be_completed(self) -> bool:
        """Whether the next bet is the first full one of a round that has a bring-in."""
        return not self.whole_bets and not self.index and not self.hand.game.has_button

    def larger_total(self) -> int:
        """Fixed-limit: where there is a choice of two sizes, the larger total; else 0."""
        if self.completion:
            as_whole = self.hand.rules.limit_reopen == "half_as_whole"
            base = self.completion if as_whole else self.whole_price
            return 0 if self._at_the_cap() else base + self.increment
        return self.whole_price + self.hand.stakes.big_bet if self.may_double else 0

    def least_total(self) -> int:
        if self.may_be_completed():
            return self.increment
        if self.completion:
            return self.completion
        if self.raises and not self.reopened_at and not self.fixed:
            if self.hand.rules.short_open_raise == "matching":
                return max(self.opening_price + self.increment, 2 * self.price - self.opening_price)
        return (self.whole_price if self.fixed else self.price) + self.increment

    def greatest_total(self, player: Player) -> int:
        if self.completion:
            return self.completion
        if self.fixed:
            # Where only a full bet reopens, a short all-in may be completed or raised in full.
            full = self.hand.rules.limit_reopen == "full"
            return (self.price if full else self.whole_price) + self.increment
        if self.most_bet:
            return (0 if self.may_be_completed() else self.price) + self.most_bet
        if self.pot_limit:
            return max(self.price + self.pot_after_call(player), self.least_total())
        return BOTTOMLESS

    def pot_after_call(self, player: Player) -> int:
        return self.hand.pot + self.limit_padding + self._rounding(player) + self.price - player.bet

    def _rounding(self, player: Player) -> int:
        """Some houses count the small blind as a big one, until the big blind has acted."""
        hand = self.hand
        if self.index or not hand.rules.small_blind_counts_as_big:
            return 0
        blinds = {other.position: other for other in hand.players}
        small, big = blinds.get("SB"), blinds.get("BB")
        if small is None or big is None or small is player or big.last_verb is not None:
            return 0
        return max(0, hand.stakes.big_blind - max(small.bet, hand.stakes.small_blind))

    def most_to_put(self, player: Player) -> int:
        """The greatest total that the player's stack allows."""
        return player.bet + player.stack - self.must_keep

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
            most = min(self.larger_total() or self.greatest_total(player), reach)
            least = min(self.least_total(), reach)
            if self.hand.rules.short_opponent_lowers_minimum:
                others = [p for p in self.hand.players if p.in_round and p is not player]
                least = min(least, max(other.stack + other.bet for other in others))
            raises = (least, most if most < BOTTOMLESS // 2 else None)
        to_call = self.to_call(player)
        can_call = player.bet + to_call <= reach
        bring_in = 0
        if self.bring_in_due:
            bring_in = min(self.hand.stakes.bring_in or self.increment, player.stack)
        opens, completes = not self.price, self.may_be_completed()
        has_blinds = self.index > 0 or not self.hand.conventions.blinds_unknown
        is_a_blind = player.position in ("SB", "BB") and player.last_verb is None
        return Choices(
            player.name,
            to_call,
            can_call,
            raises,
            opens,
            self.purchase,
            bring_in,
            completes,
            self.fixed,
            call_is_known=has_blinds or (self.raises > 0 and not is_a_blind),
            raise_is_known=has_blinds or self.raises > 1,
        )

    def follow(self, action: Action, player: Player, wager: Wager) -> None:
        """Follow an action, legal or not."""
        hand, verb, added = self.hand, wager.verb, wager.added
        if wager.may_reopen:
            others = [p for p in hand.players if p.in_round and p.stack and p is not player]
            self.excuse([other for other in others if not other.pending])
        player.pending = player.excused = self.bring_in_due = False
        player.barred = None
        self.actions += 1
        self._pass_the_turn(player)
        if verb is not BRING_IN:
            player.last_verb = verb
        if verb is FOLD:
            if added:
                hand.put_in(player, added)
                player.bet += added
            self.withdraw(player, action.line)
            return
        if added:
            all_in_unseen = action.all_in and not player.counted
            hand.put_in(player, added)
            if all_in_unseen:
                player.stack = 0
            player.bet += added
            if not player.stack:
                self.with_chips -= 1
        if verb is BRING_IN:
            self._bring_in(player)
            self.last_bet = action
        elif verb is not CALL and verb is not CHECK and player.bet > self.price:
            self._raise_price(player)
            self.last_bet = action
        elif verb is CALL and self.price_unknown and player.stack:
            self.price, self.price_unknown = max(self.price, player.bet), False
        player.acted_at = self.price
        if verb is not CHECK and player.stack:
            player.called_to = self.price

    def _pass_the_turn(self, player: Player) -> None:
        self.turn = player.index + 1 if player.index + 1 < len(self.hand.players) else 0
        lap = self.first_lap
        if lap:
            self.first_lap = lap[lap.index(player) + 1 :] if player in lap else []

    def _bring_in(self, player: Player) -> None:
        """It is no bet, and so reopens nothing. If it is short, the others may pay either sum."""
        size = self.hand.stakes.bring_in
        self.price = self.opening_price = max(player.bet, size or 0)
        self.price_unknown = size is None and not player.stack
        self.other_price = min(player.bet, size or 0) if player.bet != size else 0
        if self.most_bet and self.price >= self.increment:
            # In spread-limit it is often the least bet, and then there is nothing to complete.
            self.whole_bets, self.whole_price = 1, self.price

    def _raise_price(self, player: Player) -> None:
        total = player.bet
        rise = total - (self.whole_price if self.fixed or self.may_be_completed() else self.price)
        if self.may_double and total == self.larger_total():
            self.increment, self.may_double = self.hand.stakes.big_bet, False
        if rise >= self.increment or player.stack:
            self.reopened_at = total
        if total <= self.completion:
            self.whole_price = total
            if total == self.completion:
                self.completion = 0
        elif self.counts_as_whole(rise) or player.stack:
            short = self.fixed and rise < self.increment and not player.stack
            completes = short and self.hand.rules.limit_reopen not in ("half", "full")
            self.completion = self.whole_price + self.increment if completes else 0
            self.whole_price = total
            self.whole_bets += 1
        if not self.fixed and rise > self.increment:
            self.increment = min(rise, self.most_bet or rise)
        if self.first_lap and self.hand.rules.button_straddle == "last_unless_raised":
            self.first_lap = []
        self.price = total
        self.other_price, self.price_unknown = 0, False
        self.raises += 1
        self.aggressor = player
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
            self.hand.take_out(player, line, self.index)
        if self.with_chips == 2 and self.hand.rules.heads_up_uncapped == "before_cap":
            self.uncapped = not self.capped()

    def yet_to_act(self, until: Player | None = None) -> list[Player]:
        """Those whose turn comes before this player's, or all who have one to come."""
        waiting = []
        for player in self.in_order():
            if player is until:
                break
            if player.pending and not player.excused:
                waiting.append(player)
        return waiting

    def excuse(self, players: list[Player]) -> None:
        for player in players:
            player.pending = player.excused = self.anyone_excused = True

    def close(self) -> None:
        """Give back what was not called, and gather the bets."""
        self.closed = True
        hand = self.hand
        uncalled = self.uncalled()
        if uncalled is not None:
            hand.give_back(uncalled)
        collection = len(hand.collections)
        hand.collections.append(Collection([player.bet for player in hand.players], self.dead))
        for player in hand.players:
            player.bet = player.called_to = 0
            player.pending = False
            if not player.stack and player.all_in_round < 0:
                player.all_in_round = collection

    def uncalled(self) -> Uncalled | None:
        """What would go back if the round ended now."""
        hand = self.hand
        if not self.price or hand.keeps_uncalled:
            return None
        if self.purchase and not buying_the_river.returns_uncalled(hand):
            return None
        top = self.aggressor
        if top is None:
            top = hand.players[0]
            for player in hand.players:
                if player.bet > top.bet:
                    top = player
        matched = 0
        for player in hand.players:
            if player is not top:
                covered = max(player.bet, player.called_to)
                matched = max(matched, covered)
        amount = min(top.bet, self.price) - matched
        return Uncalled(top, amount, top.bet, self.last_bet) if amount > 0 else None
