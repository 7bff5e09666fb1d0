"""Deals random hands and writes them as a dealer would. It shares no code with the engine.

Amounts are whole chips. With `cheat`, one player breaks that rule once, and play goes on from it.
"""

from dataclasses import dataclass

from tests.support import evaluator


@dataclass(frozen=True)
class Game:
    structure: str = "no-limit"
    name: str = "holdem"
    small_blind: int = 5
    big_blind: int = 10
    ante: int = 0
    buying: bool = False
    straddles: bool = False
    rake_percent: int = 0
    rake_cap: int = 12

    def settings(self):
        limit = self.structure == "fixed-limit"
        sizes = (
            (self.big_blind, 2 * self.big_blind) if limit else (self.small_blind, self.big_blind)
        )
        lines = [f"game {self.name} {self.structure} {sizes[0] or 1}/{sizes[1]}", "chip 1"]
        lines += [f"blinds {self.big_blind}"] if not self.small_blind else []
        lines += [f"ante {self.ante}"] if self.ante else []
        return lines + (["variant buying-the-river"] if self.buying else [])


class Player:
    def __init__(self, name, stack):
        self.name, self.start, self.stack = name, stack, stack
        self.cards, self.board = [], []
        self.live = self.in_round = True
        self.bet, self.acted_at = 0, None
        self.bets = []


@dataclass(frozen=True)
class Turn:
    player: str
    to_call: int
    can_call: bool
    raises: tuple[int, int] | None


@dataclass(frozen=True)
class Spot:
    """The rest of what a player faced, and the place of their line."""

    at: int
    bet: int
    stack: int
    price: int
    bar: str | None
    most: int


def at_random(rng, deal, player, turn):
    """None to fold, 0 to check or call, or else the total to bet."""
    roll = rng.random()
    if turn.raises and roll < deal.aggression:
        least, most = turn.raises
        return rng.choice([least, least, most, rng.randint(least, min(most, 3 * least))])
    return None if turn.to_call and (roll > 0.78 or not turn.can_call) else 0


class Deal:
    cards_logged = 0.5

    def __init__(self, rng, game, stacks, fluffer=None, cheat=None, policy=at_random):
        """`stacks` is by name, from the left of the button round to it."""
        self.rng, self.game, self.cheat, self.policy = rng, game, cheat, policy
        self.players = [Player(name, stack) for name, stack in stacks.items()]
        self.deck = evaluator.DECK[16 * (game.name == "short-deck") :]
        rng.shuffle(self.deck)
        self.aggression = rng.choice([0.15, 0.3, 0.6])
        self.lines, self.turns, self.moves, self.board = [], [], [], []
        self.cheated_on, self.spots, self.winners = None, [], {}
        self.rake, self.short_all_in = 0, False
        self._deal_holes(fluffer)
        self._play()
        self._pay()
        self.nets = {player.name: player.stack - player.start for player in self.players}

    @property
    def live(self):
        return [player for player in self.players if player.live]

    @property
    def pot(self):
        return sum(sum(player.bets) + player.bet for player in self.players)

    def _draw(self, count):
        return [self.deck.pop() for _ in range(count)]

    def _deal_holes(self, fluffer):
        size = 4 if self.game.name.startswith("omaha") else 2
        hands = [self._draw(size) for _ in range(len(self.players) * (2 if fluffer else 1))]
        kept = self.rng.sample(hands, len(self.players))
        if fluffer:
            self.lines.append(f"fluffer {fluffer}")
            for word, some in (("offered", hands), ("kept", sorted(kept))):
                self.lines.append(" ".join([word, *map("".join, some)]))
        for player, cards in zip(self.players, kept, strict=True):
            player.cards = cards

    def _put(self, player, amount):
        amount = min(amount, player.stack)
        player.stack -= amount
        player.bet += amount
        return amount

    def _post(self, player, kind, amount):
        if player.stack and amount:
            self.lines.append(f"{player.name}: posts {kind} {self._put(player, amount)}")

    def _play(self):
        game, players = self.game, self.players
        for player in players:
            self._post(player, "ante", game.ante)
        self._collect(refund=False)
        heads_up = len(players) == 2
        small = 1 if heads_up else 0
        big = 0 if heads_up or not game.small_blind else 1
        self._post(players[small], "small blind", game.small_blind)
        self._post(players[big], "big blind", game.big_blind)
        first, price = big + 1, game.big_blind
        if game.straddles and len(players) > 3 and players[first].stack > 2 * price:
            if self.rng.random() < 0.3:
                self._post(players[first], "straddle", 2 * price)
                first, price = first + 1, 2 * price
        for player in players:
            if self.rng.random() < self.cards_logged:
                self.lines.append(f"{player.name}: dealt {' '.join(player.cards)}")
        self._round(first, price, game.big_blind, purchase=False)
        for street, count in (("flop", 3), ("turn", 1), ("river", 1), ("final", 0)):
            if len(self.live) < 2 or (street == "final" and not game.buying):
                return
            cards = self._draw(count)
            self.board += cards
            self.lines.append(" ".join([street, *cards]))
            self.moves.append(("board", cards))
            purchase = game.buying and count == 1
            self._round(0, 0, game.big_blind * (1 if street == "flop" else 2), purchase)
            for player in self.live:
                if player.in_round:
                    player.board += cards
                    if purchase and self.rng.random() < 0.3:
                        self.lines.append(f"{player.name}: pips {street}")

    def _round(self, first, price, fixed_bet, purchase):
        players = self.players
        self.price = self.last_full = price
        self.limit = self.game.structure == "fixed-limit"
        self.step = fixed_bet if self.limit else max(price, self.game.big_blind)
        self.full_bets, self.purchase, self.preflop = int(price > 0), purchase, price > 0
        for player in players:
            player.in_round, player.acted_at = player.live, None
        at = first
        while self._anyone_to_act():
            player = players[at % len(players)]
            if self._must_act(player):
                self._act(player)
            at += 1
        self._collect(refund=not purchase)

    def _anyone_to_act(self):
        return any(self._must_act(player) for player in self.players)

    def _must_act(self, player):
        others = [other for other in self.players if other.in_round and other is not player]
        if not player.in_round or not player.stack or not others:
            return False
        if not any(other.stack for other in others):
            return player.bet < max(other.bet for other in others)
        return player.acted_at is None or player.acted_at < self.price

    def _turn(self, player):
        """What is legal, and if no raise is, the rule that one would break."""
        reach = player.bet + player.stack - self.purchase
        to_call = min(self.price - player.bet, player.stack)
        least = most = self.last_full + self.step
        if not self.limit:
            least, most = self.price + self.step, reach
        if self.game.structure == "pot-limit":
            blinds = self.game.small_blind + self.game.big_blind
            posted = sum(int(ln.split()[-1]) for ln in self.lines if " blind " in ln)
            short = blinds - posted if self.preflop else 0
            most = max(least, self.price + self.pot + short + self.price - player.bet)
        rise = None if player.acted_at is None else self.price - player.acted_at
        bar = None
        if (
            not any(
                other.in_round and other is not player and other.bet + other.stack > self.price
                for other in self.players
            )
            or reach <= self.price
            or (self.purchase and reach < least)
        ):
            bar = "no chips"
        elif self.limit and self.full_bets > 3:
            bar = "raise-cap"
        elif rise is not None and rise * (2 if self.limit else 1) < self.step:
            bar = "raise-not-open"
        raises = None if bar else (min(least, reach), min(most, reach))
        return Turn(player.name, to_call, player.bet + to_call <= reach, raises), bar, least, most

    def _cheating(self, player, turn, bar, least, most):
        """A total to bet that breaks the chosen rule and no other, if there is one."""
        reach = player.bet + player.stack
        if self.cheat == bar and least < reach:
            return least
        if self.cheat == "purchase-all-in" and self.purchase and turn.raises and reach <= most + 1:
            return reach if not self.limit and reach <= max(most, least) else None
        if self.cheat == "purchase-all-in" and self.purchase and not turn.can_call:
            return 0
        if self.cheat == "bet-too-small" and turn.raises and self.price + 1 < least < reach:
            return self.rng.randint(self.price + 1, least - 1)
        if self.cheat == "bet-too-large" and turn.raises and most + 2 < reach:
            return self.rng.randint(most + 1, min(reach - 2, 2 * most))
        return None

    def _act(self, player):
        turn, bar, least, most = self._turn(player)
        self.turns.append(turn)
        self.spots.append(Spot(len(self.lines), player.bet, player.stack, self.price, bar, most))
        total = self._cheating(player, turn, bar, least, most) if self.cheat else None
        if total is not None and (self.cheat == bar or self.rng.random() < 0.4):
            self.cheat, self.cheated_on = None, len(self.lines)
        else:
            total = self.policy(self.rng, self, player, turn)
        self.moves.append((player.name, total))
        if total is None:
            player.in_round, player.live = False, self.purchase
            words = "declines" if self.purchase and self.rng.random() < 0.5 else "folds"
        elif not total:
            words = f"calls {self._put(player, turn.to_call)}" if turn.to_call else "checks"
        else:
            words = f"{'raises to' if self.price else 'bets'} {total}"
            self._put(player, total - player.bet)
            self._raise_to(total)
        player.acted_at = self.price
        self.lines.append(f"{player.name}: {words}{' all-in' if not player.stack else ''}")

    def _raise_to(self, total):
        if self.limit:
            self.short_all_in |= total - self.last_full < self.step
            if 2 * (total - self.last_full) >= self.step:
                self.last_full, self.full_bets = total, self.full_bets + 1
        else:
            self.short_all_in |= total - self.price < self.step
            self.step = max(self.step, total - self.price)
        self.price = total

    def _collect(self, refund):
        top, second = sorted(self.players, key=lambda player: -player.bet)[:2]
        if refund and top.bet > second.bet:
            back = top.bet - second.bet
            self.lines.append(f"{top.name}: returned {back}")
            top.bet, top.stack = second.bet, top.stack + back
        for player in self.players:
            player.bets.append(player.bet)
            player.bet = 0

    def _claim(self, player):
        """The most a player can win: all of earlier rounds, and what they matched in their last."""
        if player.stack:
            return self.pot
        last = max(at for at, bet in enumerate(player.bets) if bet)
        return sum(
            sum(other.bets[:last]) + min(other.bets[last], player.bets[last])
            for other in self.players
        )

    def _pay(self):
        live, game = self.live, self.game
        if len(live) > 1:
            self.lines += [f"{player.name}: shows {' '.join(player.cards)}" for player in live]
        claims = {player: self._claim(player) for player in live}
        levels = sorted(set(claims.values()))
        self.lines.append(f"pot {self.pot}")
        self.rake = min(self.pot * game.rake_percent // 100, game.rake_cap)
        self.lines += [f"rake {self.rake}"] if self.rake else []
        rake = self.rake
        for number, (below, level) in enumerate(zip([0, *levels], levels, strict=False)):
            taken = min(rake, level - below)
            rake -= taken
            shares = self._divide(level - below - taken, [p for p in live if claims[p] >= level])
            self.winners |= {p.name: [w.name for w in shares] for p in live if claims[p] >= level}
            which = f" from side pot {number}" if number else " from main pot" * (len(levels) > 1)
            for player, share in shares.items():
                player.stack += share
                self.lines += [f"{player.name}: wins {share}{which}"] if share else []

    def _divide(self, amount, contenders):
        if len(contenders) == 1:
            return {contenders[0]: amount}
        halves = []
        for value in (evaluator.high, evaluator.low):
            values = {p: value(self.game.name, p.cards, p.board) for p in contenders}
            best = max(filter(None, values.values()), default=None)
            halves += [[p for p in contenders if values[p] == best]] if best else []
        shares = {}
        for half, winners in zip(_split(amount, len(halves)), halves, strict=True):
            for player, share in zip(winners, _split(half, len(winners)), strict=True):
                shares[player] = shares.get(player, 0) + share
        return shares


def _split(amount, ways):
    return [amount // ways + amount % ways, *[amount // ways] * (ways - 1)]
