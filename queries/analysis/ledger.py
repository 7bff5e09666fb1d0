"""The books: what each player put on the table and took off it, and who pays whom."""

from dataclasses import dataclass
from decimal import Decimal

from handaudit.engine.core.money import decimal, hundredths
from handaudit.engine.core.transfers import transfers
from handaudit.engine.record.hand_record import PLAY_MONEY, TOURNAMENT_CHIPS
from handaudit.queries.analysis.player_labels import HOUSE, labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.row import Row
from handaudit.queries.store.statements import statement


@dataclass
class Book:
    """The books for one unit."""

    unit: str
    hands: int
    players: list[Row]
    rake: Decimal
    house: Decimal
    """The rake, less what the house added to pots or paid beside them."""
    imbalance: Decimal
    """What the players' results and the house's add up to, which should be nothing."""
    recounts: Decimal
    wrongly_paid: int
    unknown: int
    """How many hands have results that are not known."""
    transfers: list[Row]
    unsettled: list[Row]

    @property
    def balances(self) -> bool:
        return not self.imbalance


def ledger(scope: Scope, corrected: bool) -> list[Book]:
    """Naming players picks their rows and transfers. It does not change the books."""
    store = scope.store
    store.define(corrected=corrected)
    store.run(statement("ledger.entries"))
    rows = store.records(statement("ledger.players"))
    chosen = {row[0] for row in store.run(statement("ledger.chosen_people"), ids=scope.player_ids)}
    books = [
        _book(total, [row for row in rows if row["unit"] == total["unit"]], corrected, chosen)
        for total in store.records(statement("ledger.totals"))
    ]
    return [book for book in books if book.players]


def starts_midway(scope: Scope) -> bool:
    """Whether the hands in scope leave out the start of a table's day. Ask after `ledger`."""
    return bool(scope.store.value(statement("ledger.starts_midway")))


def _book(total: Row, rows: list[Row], corrected: bool, chosen: set[int]) -> Book:
    returned_rake = total["rake_owed"] if corrected else 0
    house = total["house"] - returned_rake
    names = labels(rows)
    balances = {name: hundredths(row["net"]) for name, row in zip(names, rows, strict=True)}
    balances[HOUSE] = hundredths(house)
    for_money = total["unit"] not in (TOURNAMENT_CHIPS, PLAY_MONEY)
    payments, left = transfers(balances) if for_money else ([], {})
    shown = {
        n: row
        for n, row in zip(names, rows, strict=True)
        if row.pop("person_id") in chosen or not chosen
    }
    return Book(
        unit=total["unit"],
        hands=total["hands"],
        players=list(shown.values()),
        rake=total["rake"] - returned_rake,
        house=house,
        imbalance=decimal(sum(balances.values())),
        recounts=sum((row["recounts"] for row in rows), Decimal("0.00")),
        wrongly_paid=total["wrongly_paid"],
        unknown=total["unknown"],
        transfers=[
            {"from": payer, "to": payee, "amount": decimal(amount), "unit": total["unit"]}
            for payer, payee, amount in payments
            if payer in shown or payee in shown
        ],
        unsettled=[
            {"player": name, "amount": decimal(amount), "unit": total["unit"]}
            for name, amount in left.items()
            if name in shown or not chosen
        ],
    )
