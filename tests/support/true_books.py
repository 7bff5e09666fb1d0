"""Home games, their logs and the debts that they leave, summed without handaudit's help."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tests.support.formats import pokernow_csv, pokernow_hands

FIRST_DAY = date(2026, 3, 6)
# No two days are neighbours, so a night that passes midnight never meets the next.
DAYS = [str(FIRST_DAY + timedelta(days=gap)) for gap in range(0, 60, 4)]


def plain(name):
    return name.casefold().replace(" ", "").replace("’", "'")


@dataclass(frozen=True)
class Hand:
    """Players are seat numbers. At most one raises, and only the big blind may call."""

    seats: tuple[int, ...]  # Clockwise from the button.
    raiser: int | None = None
    raise_to: int = 0
    board: tuple[str, ...] = ()
    winner: int | None = None
    shown: tuple[str, ...] = ()  # The winner's cards come first.
    rebuys: tuple[int, ...] = ()
    leavers: tuple[int, ...] = ()

    @property
    def blinds(self):
        return self.seats if len(self.seats) == 2 else self.seats[1:3]

    def nets(self):
        small, big = self.blinds
        put_in = {small: 1, big: 2}
        if self.raiser:
            put_in[self.raiser] = self.raise_to
        if self.board:
            put_in[big] = self.raise_to
        nets = Counter({seat: -amount for seat, amount in put_in.items()})
        nets[self.winner or self.raiser or big] += sum(put_in.values())
        return nets

    def lines(self, names):
        small, big = self.blinds
        after_big = self.seats.index(big) + 1
        for seat in self.seats[after_big:] + self.seats[:after_big]:
            if seat == self.raiser:
                yield f"{names[seat]}: raises to {self.raise_to}"
            elif seat != big or self.raiser:
                yield f"{names[seat]}: {'calls' if seat == big and self.board else 'folds'}"
        if not self.board:
            return
        small_is_first = self.raiser == small and len(self.seats) > 2
        first, second = (small, big) if small_is_first else (big, self.raiser)
        loser = first if self.winner == second else second
        streets = [" ".join(self.board[:3]), *self.board[3:]]
        for street, cards in zip(("flop", "turn", "river"), streets, strict=False):
            yield f"{street} {cards}"
            if self.shown:
                yield from (f"{names[first]}: checks", f"{names[second]}: checks")
        if self.shown:
            for seat, cards in zip((self.winner, loser), self.shown, strict=True):
                yield f"{names[seat]}: shows {cards}"
            return
        if loser == first:
            yield f"{names[first]}: checks"
        yield from (f"{names[self.winner]}: bets {self.raise_to}", f"{names[loser]}: folds")


def random_hand(rng, seats):
    hand = Hand(seats)
    (kind,) = rng.choices(["walk", "steal", "flop", "showdown"], [3, 3, 2, 2])
    if kind == "walk":
        return hand
    big = hand.blinds[1]
    raiser = rng.choice([seat for seat in seats if seat != big])
    hand = replace(hand, raiser=raiser, raise_to=rng.choice([4, 5, 6, 6, 6, 8, 11]))
    if kind == "steal":
        return hand
    # With no five, no ten and no three of a suit on the board, the higher pocket pair wins.
    ranks = "2346789JQKA"
    drawn = rng.sample(ranks, 7)
    board = tuple(map("".join, zip(drawn, rng.sample("ccddhhss", 5), strict=False)))
    hand = replace(hand, winner=rng.choice([raiser, big]))
    if kind == "flop":
        return replace(hand, board=board[:3])
    pairs = sorted(drawn[5:], key=ranks.index, reverse=True)
    return replace(hand, board=board, shown=tuple(f"{rank}h {rank}s" for rank in pairs))


@dataclass(frozen=True)
class Game:
    """A game as the host believed it to be at one time. A correction makes a new revision."""

    id: int
    names: tuple[str, ...]
    stacks: tuple[int, ...]
    day: str | None
    table: str | None
    minute: int | None
    currency: str | None
    online: bool
    counts_every_hand: bool
    hands: tuple[Hand, ...] = ()
    first_number: int = 1
    revision: int = 0

    def played_on(self, rng, count):
        hands = list(self.hands)
        for _ in range(count):
            seats = tuple(range(1, len(self.names) + 1))
            if hands:
                turned = hands[-1].seats[1:] + hands[-1].seats[:1]
                seats = tuple(seat for seat in turned if seat not in hands[-1].leavers)
            hand, luck = random_hand(rng, seats), rng.random()
            # The PokerNow writer has no row for a top-up.
            if luck < 0.06 and not self.online:
                hand = replace(hand, rebuys=(rng.choice(seats),))
            elif luck < 0.12 and len(seats) > 3:
                # The button is the one player who can leave without disturbing the blinds.
                hand = replace(hand, leavers=seats[:1])
            hands.append(hand)
        return replace(self, hands=tuple(hands))

    def cashed_out(self):
        last = replace(self.hands[-1], leavers=self.hands[-1].seats, rebuys=())
        return replace(self, hands=(*self.hands[:-1], last))

    @property
    def is_over(self):
        return self.hands[-1].leavers == self.hands[-1].seats

    def stacks_before(self, at):
        stacks = Counter(dict(enumerate(self.stacks, 1)))
        for hand in self.hands[:at]:
            stacks.update(hand.nets())
            stacks.update(dict.fromkeys(hand.rebuys, 50))
        return stacks

    def whole(self):
        return Part(self, range(len(self.hands)))


class Part(NamedTuple):
    game: Game
    hands: range

    @property
    def is_distinctive(self):
        """No other game could have had this play by chance."""
        cards = sum(len(self.game.hands[at].board) for at in self.hands)
        return len(self.hands) >= 3 and cards >= 8

    def play(self):
        """One line for each hand, which leaves out all that a copy may change."""
        names = dict(enumerate(map(plain, self.game.names), 1))
        return "".join(f"\n{list(self.game.hands[at].lines(names))}" for at in self.hands) + "\n"

    def text(self):
        game = self.game
        if not game.online:
            return self._dealer_log()
        entries = pokernow_hands(game.whole()._dealer_log())
        # The rows count from 19:00 in UTC, and midday there is the same date almost everywhere.
        second = (date.fromisoformat(game.day) - FIRST_DAY).days * 86400 + (game.id - 16) * 1800
        second += sum(map(len, entries[: self.hands.start]))
        return pokernow_csv([entry for at in self.hands for entry in entries[at]], second)

    def _dealer_log(self):
        game = self.game
        names = dict(enumerate(game.names, 1))
        settings = {"table": game.table, "date": game.day, "currency": game.currency}
        lines = [f"{setting} {value}" for setting, value in settings.items() if value]
        lines.append("game holdem no-limit 1/2")
        for at in self.hands:
            hand, clock = game.hands[at], ""
            if game.minute is not None:
                hour, minute = divmod(game.minute + 3 * at, 60)
                clock = f" {hour % 24:02}:{minute:02}"
            lines += ["", f"hand {game.first_number + at}{clock}"]
            if at == self.hands.start or game.counts_every_hand:
                stacks = game.stacks_before(at)
                lines += [f"seat {n} {names[n]} {stacks[n]}" for n in sorted(hand.seats)]
                lines.append(f"button {hand.seats[0]}")
            lines += hand.lines(names)
            lines += [f"{names[seat]}: buys in 50" for seat in hand.rebuys]
            left = game.stacks_before(at + 1)
            lines += [f"{names[seat]}: cashes out {left[seat]}" for seat in hand.leavers]
        return "\n".join(lines) + "\n\n"


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal
    games: frozenset[int]


@dataclass
class Books:
    """What is truly owed, given the files that were ingested and the payments that were made."""

    games: dict[int, Game] = field(default_factory=dict)
    given: list[tuple[str, Part]] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
    joins: dict[str, str] = field(default_factory=dict)

    def person(self, name):
        return self.joins.get(plain(name), plain(name))

    def is_current(self, part):
        return part.game.revision == self.games[part.game.id].revision

    def hands(self, game, without=None):
        """The places of the game's hands that count, or that would count without a file."""
        parts = [part for name, part in self.given if part.game.id == game and name != without]
        return {at for part in parts if self.is_current(part) for at in part.hands}

    def counted(self):
        return {game for game in self.games if self.hands(game)}

    def removed_but_paid(self):
        return {game for payment in self.payments for game in payment.games} - self.counted()

    def settled_with(self, games):
        games = set(games)
        while more := {g for p in self.payments if p.games & games for g in p.games} - games:
            games |= more
        return games

    def due(self, chosen, held=()):
        """What each person is still owed, which is negative for those who owe."""
        games = self.settled_with(chosen) - self.settled_with(held)
        due = Counter()
        for game in map(self.games.get, games):
            for at in self.hands(game.id):
                for seat, net in game.hands[at].nets().items():
                    due[self.person(game.names[seat - 1])] += net
        for payment in self.payments:
            if payment.games & games:
                due[self.person(payment.payer)] += payment.amount
                due[self.person(payment.payee)] -= payment.amount
        return {person: amount for person, amount in due.items() if amount}

    def settled_by(self, transfers):
        sums = Counter()
        for transfer in transfers:
            sums[self.person(transfer["to"])] += Decimal(transfer["amount"])
            sums[self.person(transfer["from"])] -= Decimal(transfer["amount"])
        return {person: amount for person, amount in sums.items() if amount}
