"""The books: what each player put on the table and took off it, and who pays whom."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Final

from handaudit.engine.core.money import decimal, hundredths
from handaudit.engine.core.transfers import transfers
from handaudit.engine.record.hand_record import PLAY_MONEY, TOURNAMENT_CHIPS
from handaudit.queries.analysis.player_labels import HOUSE, labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.site_ledgers import compare_site_ledgers
from handaudit.queries.analysis.unexplained import unexplained
from handaudit.queries.row import Row
from handaudit.queries.store.statements import statement

# These sites hold the players' money, and so have settled. Each is spelt as `site_key` has it.
_CASHIERS: Final = (
    *("pokerstars", "ggpoker", "ggnetwork", "natural8", "winamax", "888poker", "partypoker"),
    *("ignition", "bovada", "bodog", "wpn", "winningpokernetwork", "americascardroom", "acr"),
    *("ipoker", "ipokernetwork", "coinpoker", "fulltilt", "fulltiltpoker", "absolutepoker"),
    *("ongame", "ongamenetwork", "unibet", "betfair", "betonline", "wsopcom", "pacificpoker"),
)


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
    """Those four, less what the house added to pots or paid beside them."""
    imbalance: Decimal
    """What the players' results and the house's add up to, which should be nothing."""
    recounts: Decimal
    wrongly_paid: int
    unknown: int
    """How many hands have results that are not known."""
    transfers: list[Row]
    unsettled: list[Row]
    unexplained: list[str]
    settled_by_site: int
    """How many hands were played where the site holds the money."""
    site_ledger: list[Row]
    """Each player's net by the site's own ledger, and by ours."""

    @property
    def balances(self) -> bool:
        return not self.imbalance and not self.unexplained


def ledger(scope: Scope, corrected: bool, settle: bool = False) -> list[Book]:
    """Naming players picks their rows and transfers. It does not change the books.

    `settle` asks for transfers even for play money, and where a site has made them already.
    """
    store = scope.store
    store.define(corrected=corrected, settle=settle, cashiers=list(_CASHIERS))
    store.run(statement("ledger.entries"))
    rows = store.records(statement("ledger.players"))
    chosen = {row[0] for row in store.run(statement("ledger.chosen_people"), ids=scope.player_ids)}
    totals, compared = store.records(statement("ledger.totals")), compare_site_ledgers(store)
    doubts = unexplained(store, totals, compared)
    books = []
    for total in totals:
        unit = total["unit"]
        for_money = unit != TOURNAMENT_CHIPS and (settle or unit != PLAY_MONEY)
        books.append(_book(total, [row for row in rows if row["unit"] == unit], for_money, chosen))
        books[-1].unexplained = doubts[unit]
        books[-1].site_ledger = [row for row in compared if row["unit"] == unit]
    return [book for book in books if book.players]


def starts_midway(scope: Scope) -> bool:
    """Whether the hands in scope leave out the start of a table's day. Ask after `ledger`."""
    return bool(scope.store.value(statement("ledger.starts_midway")))


def _book(total: Row, rows: list[Row], for_money: bool, chosen: set[int]) -> Book:
    names = labels(rows)
    debts = {name: hundredths(row.pop("due")) for name, row in zip(names, rows, strict=True)}
    debts[HOUSE] = hundredths(total["house_due"])
    payments, left = transfers(debts) if for_money else ([], {})
    shown = {
        n: row
        for n, row in zip(names, rows, strict=True)
        if row.pop("person_id") in chosen or not chosen
    }
    return Book(
        unit=total["unit"],
        hands=total["hands"],
        players=list(shown.values()),
        rake=total["rake"],
        drop=total["drop"],
        time=total["time"],
        tips=total["tips"],
        house=total["house"],
        imbalance=sum((row["net"] for row in rows), total["house"]),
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
        unexplained=[],
        settled_by_site=total["settled"] * for_money,
        site_ledger=[],
    )
