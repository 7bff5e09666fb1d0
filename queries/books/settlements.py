"""What each person is due from each game, and what the recorded payments have left of that.

Games that a payment covered are settled together from then on. Amounts are in hundredths.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Final, NamedTuple

from handaudit.engine.core.money import hundredths
from handaudit.engine.core.names import plain_name
from handaudit.engine.core.rate import Rate
from handaudit.engine.record.hand_record import BANKER, TOURNAMENT_CHIPS
from handaudit.queries.books.booking import open_books_of
from handaudit.queries.store import journal
from handaudit.queries.store.store import Store

HOUSE_ID: Final = 0
Balances = Counter[int]
"""Each person has a balance. Whoever is above nothing is owed money."""


@dataclass
class Dues:
    """The results of one game in one unit."""

    as_paid: Balances = field(default_factory=Counter)
    corrections: Balances = field(default_factory=Counter)
    settled_by_site: bool = False
    cash: Balances = field(default_factory=Counter)
    """What each has handed to the banker already, and against the banker all that they hold."""
    banker: int | None = None

    def to_settle(self, corrected: bool, per_chip: Fraction) -> Balances:
        return add_up([self.balances(corrected, per_chip), at_rate(self.cash, per_chip)])

    def balances(self, corrected: bool, per_chip: Fraction) -> Balances:
        """Each game is rounded by itself, so that it comes to the same in any company."""
        chips = add_up([self.as_paid, self.corrections] if corrected else [self.as_paid])
        return at_rate(chips, per_chip)


class RecordedPayment(NamedTuple):
    """One that the journal holds."""

    entry: int
    recorded: datetime
    payer: int
    payee: int
    amount: int
    per_chip: Fraction
    unit: str
    games: set[int]
    corrected: bool


@dataclass(eq=False)
class SettledGames:
    """Games that are settled together, and what is left to pay at the rate of the last payment."""

    unit: str
    games: set[int]
    payments: list[RecordedPayment]
    left: Balances
    per_chip: Fraction
    banker: int | None = None
    """The one banker of all these games, if they have one."""

    def left_at(self, per_chip: Fraction) -> Balances:
        return at_rate(self.left, per_chip / self.per_chip)


def add_up(balances: list[Balances]) -> Balances:
    total: Balances = Counter()
    for one in balances:
        total.update(one)
    return total


def at_rate(balances: Balances, per_chip: Fraction) -> Balances:
    """The players' amounts still add up to what they did, and the house takes up the rest."""
    if per_chip == 1:
        return balances
    rate, people = Rate(per_chip, ""), sorted(balances.keys() - {HOUSE_ID})
    money = Counter(dict(zip(people, rate.of_all([balances[one] for one in people]), strict=True)))
    money[HOUSE_ID] = rate.of(balances.total()) - money.total()
    return money


def dues_of_games(store: Store, of_sites_too: bool) -> dict[tuple[int, str], Dues]:
    """The dues of the open books are keyed by game and unit."""
    dues: dict[tuple[int, str], Dues] = defaultdict(Dues)
    rows = store.run("ledger.dues", of_sites_too=of_sites_too)
    for game, unit, person, as_paid, correction, by_site in rows:
        one = dues[game, unit]
        one.as_paid[person] += hundredths(as_paid)
        one.corrections[person] += hundredths(correction)
        one.settled_by_site |= by_site
    for game, unit, person, kind, amount in store.run("ledger.bank"):
        if kind == BANKER:
            dues[game, unit].banker = person
        else:
            dues[game, unit].cash[person] += hundredths(amount)
    for one in dues.values():
        if one.cash:
            one.banker = HOUSE_ID if one.banker is None else one.banker
            one.cash[one.banker] -= one.cash.total()
    return dict(dues)


def settlements(store: Store) -> list[SettledGames]:
    """The payments are made again in their order, each against what the ledger then showed."""
    payments = _payments(store)
    if not payments:
        return []
    open_books_of(store, {game for payment in payments for game in payment.games})
    dues = dues_of_games(store, of_sites_too=True)
    payments = [_in_todays_seats(store, _in_todays_unit(one, dues), dues) for one in payments]
    corrected = {(game, one.unit) for one in payments if one.corrected for game in one.games}
    of_game: dict[tuple[int, str], SettledGames] = {}
    for payment in payments:
        keys, per_chip = [(game, payment.unit) for game in sorted(payment.games)], payment.per_chip
        earlier = list(dict.fromkeys(of_game[key] for key in keys if key in of_game))
        unpaid = [key for key in keys if key not in of_game and key in dues]
        left = add_up(
            [one.left_at(per_chip) for one in earlier]
            + [dues[key].to_settle(key in corrected, per_chip) for key in unpaid]
        )
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
        games = payment.games.union(*(one.games for one in earlier))
        made = sorted([payment, *(old for one in earlier for old in one.payments)])
        bankers = {dues[one, payment.unit].banker for one in games if (one, payment.unit) in dues}
        banker = bankers.pop() if len(bankers) == 1 else None
        settlement = SettledGames(payment.unit, games, made, left, per_chip, banker)
        of_game.update({(game, payment.unit): settlement for game in games})
    return list(dict.fromkeys(of_game.values()))


def _payments(store: Store) -> list[RecordedPayment]:
    entries = journal.entries(store, journal.Kind.PAYMENT)
    if not entries:
        return []
    people = dict(store.run("ledger.joined_players"))
    payments = []
    for entry, recorded, _, details, _ in entries:
        payer, payee = (details[side] or HOUSE_ID for side in ("payer_id", "payee_id"))
        payments.append(
            RecordedPayment(
                entry,
                recorded,
                people.get(payer, payer),
                people.get(payee, payee),
                hundredths(Decimal(details["amount"])),
                Fraction(details["rate"] or 1),
                details["unit"],
                set(details["games"] or ()),
                details.get("corrected", False),
            )
        )
    return payments


def _in_todays_unit(payment: RecordedPayment, dues: dict[tuple[int, str], Dues]) -> RecordedPayment:
    """A correction may have given the games the currency that they were paid in all along."""
    if any((game, payment.unit) in dues for game in payment.games):
        return payment
    units = {unit for game, unit in dues if game in payment.games} - {TOURNAMENT_CHIPS}
    return payment._replace(unit=units.pop(), per_chip=Fraction(1)) if len(units) == 1 else payment


def _in_todays_seats(
    store: Store, payment: RecordedPayment, dues: dict[tuple[int, str], Dues]
) -> RecordedPayment:
    """A conversion may have given way to its original, which knows the same people by their ids."""
    games = [dues.get((game, payment.unit)) for game in payment.games]
    seated = {
        person for game in games if game for person in [*game.as_paid, game.banker or HOUSE_ID]
    }
    seated.discard(HOUSE_ID)
    absent = {payment.payer, payment.payee} - seated - {HOUSE_ID}
    if not absent or None in games:
        return payment
    people = store.records("ledger.people", ids=list(seated | absent))
    names = {row["person_id"]: plain_name(row["player"]) for row in people}

    def today(person: int) -> int:
        namesakes = [one for one in seated if names.get(one) == names.get(person)]
        return namesakes[0] if person in absent and len(namesakes) == 1 else person

    return payment._replace(payer=today(payment.payer), payee=today(payment.payee))
