"""The books: what each player put on the table and took off it, and who pays whom."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Final

from handaudit.engine.core.money import decimal
from handaudit.engine.core.rate import Rate
from handaudit.engine.core.transfers import Transfer
from handaudit.engine.record.hand_record import HOME_GAME_SITES, PLAY_MONEY, TOURNAMENT_CHIPS
from handaudit.queries.analysis.people import lookalikes
from handaudit.queries.analysis.player_labels import HOUSE, labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.books.bankers import through_bankers
from handaudit.queries.books.booking import open_books, rate_for, worth
from handaudit.queries.books.doubts import Held, held_games
from handaudit.queries.books.settlements import (
    HOUSE_ID,
    Balances,
    Dues,
    SettledGames,
    add_up,
    dues_of_games,
    settlements,
)
from handaudit.queries.books.site_ledgers import compare_site_ledgers
from handaudit.queries.books.unexplained import tournament_doubts, unexplained
from handaudit.queries.row import Row

_NOTHING: Final = Decimal("0.00")
_MOSTLY_NOTHING: Final = (
    "rake",
    "recounts",
    "owed",
    "tips",
    "time",
    "payments",
    "borrowed",
    "unlogged",
    "difference",
)
_HOUSE_FIGURES: Final = ("rake", "drop", "time", "tips", "house")


@dataclass
class BookDebts:
    """What a book's transfers settle: its games, and any that were settled together with them."""

    unit: str
    """This is the unit as it is stored, which a rate does not change."""
    rate: Rate | None
    games: set[int] = field(default_factory=set)
    due: Balances = field(default_factory=Counter)
    by_banker: dict[int | None, Balances] = field(default_factory=dict)
    """`due` in its parts, each of which goes through one banker, or with None through nobody."""
    transfers: list[Transfer] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    settlements: list[SettledGames] = field(default_factory=list)

    @property
    def per_chip(self) -> Fraction:
        return self.rate.per_chip if self.rate else Fraction(1)


@dataclass
class Book:
    """The books for one unit."""

    unit: str
    hands: int
    players: list[Row]
    rake: Decimal
    drop: Decimal
    time: Decimal
    tips: Decimal
    house: Decimal
    """The house has those four, less what it added to pots or paid beside them."""
    imbalance: Decimal
    """This is the sum of the players' results and the house's, which should be nothing."""
    recounts: Decimal
    wrongly_paid: int
    unknown: int
    """This many hands have results that are not known."""
    settled_by_site: int
    """This many hands were played where the site holds the money."""
    fees: Decimal
    """Tournament fees are part of `house`, as is any part of a pool that is not paid out."""
    transfers: list[Row] = field(default_factory=list)
    unsettled: list[Row] = field(default_factory=list)
    unexplained: list[str] = field(default_factory=list)
    site_ledger: list[Row] = field(default_factory=list)
    """Each player's net by the site's own ledger, and by ours."""
    paid: list[Row] = field(default_factory=list)
    """The payments that were recorded, and that `transfers` allows for."""
    settled_with: list[int] = field(default_factory=list)
    """The games out of scope that those payments covered too."""
    bankers: list[str] = field(default_factory=list)
    """Those whose games have something left to pay."""
    partly_banked: bool = False
    """Something is left to pay of games with no banker, too."""
    rate: str | None = None
    paid_for_removed: int = 0
    """This many of `paid` covered a game that has been removed."""
    held: int = 0
    """This many of the games in scope are left out, because they are held."""

    def __post_init__(self) -> None:
        self.debts = BookDebts(self.unit, None)

    @property
    def adds_up(self) -> bool:
        return not self.imbalance and not self.unexplained

    @property
    def balances(self) -> bool:
        return self.adds_up and not self.held


@dataclass
class Ledger:
    """A book for each unit, and what has to be answered before all of them can be settled."""

    books: list[Book]
    held: list[Held]
    waiting: list[int]
    """The games in scope that were settled together with a held one."""
    held_elsewhere: int
    lookalikes: list[list[str]]
    """The names that seem to be one person's."""
    starts_midway: bool
    """The hands in scope leave out the start of a game."""

    @property
    def balances(self) -> bool:
        return not self.held and all(book.adds_up for book in self.books)


def ledger(scope: Scope, corrected: bool, settle: bool = False, rate: Rate | None = None) -> Ledger:
    """Naming players picks their rows and transfers. It does not change the books.

    `settle` asks for transfers even for play money, and where a site has made them already.
    """
    store = scope.store
    doubts, paid = held_games(store), settlements(store)
    games = set(store.column("ledger.games_in_scope") if doubts or paid else [])
    held = {doubt.game for doubt in doubts}
    paid = [one for one in paid if one.games & games and scope.filters.keeps_unit(one.unit)]
    stuck = {game for one in paid if one.games & held for game in one.games}
    asked = [doubt for doubt in doubts if doubt.game in games | stuck]
    open_books(store, corrected, left_out=held)
    books = _Books(scope, corrected, settle, rate, [one for one in paid if not one.games & held])
    made = books.make(left_out=stuck, in_scope=games)
    for book in made:
        book.held = len(asked)
    return Ledger(
        made,
        asked,
        sorted(stuck & games - held),
        len(doubts) - len(asked),
        lookalikes(scope) if any(row["site"] in HOME_GAME_SITES for row in books.rows) else [],
        bool(store.value("ledger.starts_midway")),
    )


class _Books:
    def __init__(
        self,
        scope: Scope,
        corrected: bool,
        settle: bool,
        rate: Rate | None,
        paid: list[SettledGames],
    ) -> None:
        self._store = store = scope.store
        self._corrected, self._settle, self._rate, self._paid = corrected, settle, rate, paid
        self.rows = store.records("ledger.players")
        for row in self.rows:
            row.update({key: _NOTHING for key in _MOSTLY_NOTHING if row[key] is None})
        self._chosen = set(scope.people_of(scope.player_ids))

    def make(self, left_out: set[int], in_scope: set[int]) -> list[Book]:
        store = self._store
        totals, compared = store.records("ledger.totals"), compare_site_ledgers(store)
        units = dict.fromkeys(
            [*(total["unit"] for total in totals), *(one.unit for one in self._paid)]
        )
        rates = {unit: rate_for(store, unit, self._rate) for unit in units}
        doubts = unexplained(store, totals, compared, rates)
        events = store.records("ledger.tournaments")
        dues = dues_of_games(store, of_sites_too=self._settle or self._rate is not None)
        removed = set(store.column("ledger.removed_games") if self._paid else [])
        books = []
        for unit, rate in rates.items():
            total = next((one for one in totals if one["unit"] == unit), None) or _no_hands(unit)
            rows = [row for row in self.rows if row["unit"] == unit]
            own_events = [event for event in events if event["unit"] == unit]
            own_dues = {game: one for (game, its_unit), one in dues.items() if its_unit == unit}
            _add_tournaments(total, own_events, self._corrected)
            if rate is not None:
                nets = add_up(
                    [one.balances(self._corrected, rate.per_chip) for one in own_dues.values()]
                )
                _in_money(total, rows, rate, nets)
            debts = self._debts(
                unit, rate, {g: one for g, one in own_dues.items() if g not in left_out}
            )
            book = self._book(total, rows, debts)
            book.unexplained = doubts[unit] + tournament_doubts(own_events, self._corrected)
            book.site_ledger = [row for row in compared if row["unit"] == unit]
            book.settled_with = sorted(
                {g for one in debts.settlements for g in one.games} - in_scope
            )
            book.paid_for_removed = sum(
                1
                for one in debts.settlements
                for payment in one.payments
                if payment.games & removed
            )
            books.append(book)
        return [
            book
            for book in books
            if book.players or book.transfers or (book.paid and not self._chosen)
        ]

    def _is_money(self, unit: str, rate: Rate | None) -> bool:
        return unit != TOURNAMENT_CHIPS and (unit != PLAY_MONEY or self._settle or rate is not None)

    def _debts(self, unit: str, rate: Rate | None, dues: dict[int, Dues]) -> BookDebts:
        debts = BookDebts(unit, rate, settlements=[one for one in self._paid if one.unit == unit])
        debts.games = {game for one in debts.settlements for game in one.games}
        balances = [(one.banker, one.left_at(debts.per_chip)) for one in debts.settlements]
        for game, one in dues.items() if self._is_money(unit, rate) else []:
            if game not in debts.games and (self._settle or not one.settled_by_site):
                debts.games.add(game)
                balances.append((one.banker, one.to_settle(self._corrected, debts.per_chip)))
        for banker, due in balances:
            debts.by_banker.setdefault(banker, Counter()).update(due)
            debts.due.update(due)
        return debts

    def _book(self, total: Row, rows: list[Row], debts: BookDebts) -> Book:
        parties = debts.due.keys() | {one for one in debts.by_banker if one is not None}
        absent = parties - {row["person_id"] for row in rows} - {HOUSE_ID}
        people = rows + (self._store.records("ledger.people", ids=list(absent)) if absent else [])
        ids = [row.pop("person_id") for row in people]
        debts.names = dict(zip(ids, labels(people), strict=True)) | {HOUSE_ID: HOUSE}
        shown = [
            row
            for one, row in zip(ids, rows, strict=False)
            if one in self._chosen or not self._chosen
        ]
        site_has_settled = self._is_money(debts.unit, debts.rate) and not self._settle
        book = Book(
            total["unit"],
            total["hands"],
            shown,
            **{key: total[key] for key in _HOUSE_FIGURES},
            imbalance=sum((row["net"] for row in rows), total["house"]),
            recounts=sum((row["recounts"] for row in rows), _NOTHING),
            wrongly_paid=total["wrongly_paid"],
            unknown=total["unknown"],
            settled_by_site=total["settled"] if site_has_settled else 0,
            fees=total["fees"],
            rate=str(debts.per_chip) if debts.rate else None,
        )
        book.debts = debts
        chosen_names = {debts.names[one] for one in self._chosen & debts.names.keys()}
        _add_transfers(book, chosen_names if self._chosen else None)
        return book


def _add_transfers(book: Book, shown: set[str] | None) -> None:
    """`shown` are the people who were asked about, if not everyone was."""
    debts, names = book.debts, book.debts.names

    def row(payer: str, payee: str, amount: int) -> Row:
        return {"from": payer, "to": payee, "amount": decimal(amount), "unit": book.unit}

    # The order is the same whichever of the games was asked about, so the transfers are too.
    order = sorted(debts.due, key=lambda one: (one == HOUSE_ID, -debts.due[one], names[one]))
    due, left = through_bankers(
        {
            None if banker is None else names[banker]: {
                names[one]: balances[one] for one in order if one in balances
            }
            for banker, balances in debts.by_banker.items()
        }
    )
    debts.transfers = due
    unpaid = _with_money_due(debts, shown)
    book.bankers = [names[one] for one in unpaid if one is not None]
    book.partly_banked = bool(book.bankers) and None in unpaid
    book.transfers = [row(*one) for one in due if shown is None or shown & {one.payer, one.payee}]
    book.unsettled = [
        {"player": name, "amount": decimal(amount), "unit": book.unit}
        for name, amount in left.items()
        if shown is None or name in shown
    ]
    book.paid = [
        row(names[one.payer], names[one.payee], round(one.amount * debts.per_chip / one.per_chip))
        for one in sorted(payment for some in debts.settlements for payment in some.payments)
    ]


def _with_money_due(debts: BookDebts, shown: set[str] | None) -> list[int | None]:
    """The bankers, and None for nobody, through whom those who are shown have money to move."""
    found = []
    for banker, balances in debts.by_banker.items():
        parties = [one for one, due in balances.items() if due]
        if parties and banker is not None:
            parties.append(banker)
        if any(shown is None or debts.names[one] in shown for one in parties):
            found.append(banker)
    return found


def _no_hands(unit: str) -> Row:
    """Payments may be all that is left of a unit's games."""
    counts = dict.fromkeys(("hands", "wrongly_paid", "unknown", "settled"), 0)
    return {"unit": unit, **counts, **dict.fromkeys(_HOUSE_FIGURES, _NOTHING)}


def _add_tournaments(total: Row, events: list[Row], corrected: bool) -> None:
    """The house has their fees, and whatever of a pool is not paid out."""
    total["fees"] = _NOTHING
    for event in events:
        if event["priced"] and not event["in_parts"]:
            total["fees"] += event["fees"]
            total["wrongly_paid"] += event["wrong_prizes"]
            total["house"] += event["fees"] + event["held"] - (event["owed"] if corrected else 0)


def _in_money(total: Row, rows: list[Row], rate: Rate, nets: Balances) -> None:
    for row in [*rows, total]:
        for key, value in row.items():
            if isinstance(value, Decimal):
                row[key] = worth(value, rate)
        row["unit"] = rate.currency
    for row in rows:
        row["net"] = decimal(nets[row["person_id"]])
    total["house"] = decimal(nets[HOUSE_ID])
