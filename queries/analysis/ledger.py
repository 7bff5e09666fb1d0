"""The books: what each player put on the table and took off it, and who pays whom."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Final

from handaudit.engine.core.money import decimal, format_decimal, hundredths
from handaudit.engine.core.rate import Rate
from handaudit.engine.core.transfers import transfers
from handaudit.engine.record.hand_record import CHIPS, PLAY_MONEY, TOURNAMENT_CHIPS
from handaudit.queries.analysis.player_labels import HOUSE, labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.site_ledgers import compare_site_ledgers
from handaudit.queries.analysis.unexplained import unexplained
from handaudit.queries.row import Row
from handaudit.queries.store.connection import Store
from handaudit.queries.store.statements import statement

# These sites hold the players' money, and so have settled. Each is spelt as `site_key` has it.
_CASHIERS: Final = (
    *("pokerstars", "ggpoker", "ggnetwork", "natural8", "winamax", "888poker", "partypoker"),
    *("ignition", "bovada", "bodog", "wpn", "winningpokernetwork", "americascardroom", "acr"),
    *("ipoker", "ipokernetwork", "coinpoker", "fulltilt", "fulltiltpoker", "absolutepoker"),
    *("ongame", "ongamenetwork", "unibet", "betfair", "betonline", "wsopcom", "pacificpoker"),
)


_NOTHING: Final = Decimal("0.00")
_MOSTLY_NOTHING: Final = ("rake", "recounts", "owed", "due", "tips", "time", "payments", "borrowed")
IN_CHIPS: Final = (CHIPS, PLAY_MONEY)
"""The units that a rate applies to."""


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
    fees: Decimal = _NOTHING
    """From tournaments. They are in `house`, as is any part of a pool that is not paid out."""
    paid: list[Row] = field(default_factory=list)
    """The payments that were recorded, and that `transfers` allows for."""
    paid_elsewhere: int = 0
    """How many more were recorded for runs of hands that go beyond these."""
    rate: str | None = None
    paid_for_removed: int = 0
    """How many of `paid` were recorded for runs from which hands are removed."""

    def __post_init__(self) -> None:
        self.parties: dict[str, int | None] = {HOUSE: None}
        """The id behind each name in `transfers`."""
        self.due: dict[str, int] = {}
        """What each of them is still owed, in hundredths, whichever players are shown."""
        self.stored_unit = self.unit
        self.span = (0, 0)
        """The ids of the first hand and the last."""

    @property
    def balances(self) -> bool:
        return not self.imbalance and not self.unexplained


def open_books(store: Store, corrected: bool, settle: bool) -> None:
    """Defines the view `booked`."""
    store.define(corrected=corrected, settle=settle, cashiers=list(_CASHIERS))
    store.run(statement("tournaments.whole_logs", hands="hands_in_books"))
    store.run(statement("ledger.entries"))
    store.run(statement("ledger.results"))


def ledger(
    scope: Scope, corrected: bool, settle: bool = False, rate: Rate | None = None
) -> list[Book]:
    """Naming players picks their rows and transfers. It does not change the books.

    `settle` asks for transfers even for play money, and where a site has made them already.
    """
    store = scope.store
    open_books(store, corrected, settle)
    rows = store.records(statement("ledger.players"))
    for row in rows:
        for key in _MOSTLY_NOTHING:
            if row[key] is None:
                row[key] = _NOTHING
    chosen = {row[0] for row in store.run(statement("ledger.chosen_people"), ids=scope.player_ids)}
    totals, compared = store.records(statement("ledger.totals")), compare_site_ledgers(store)
    doubts = unexplained(store, totals, compared)
    tournaments = store.records(statement("ledger.tournaments"))
    any_paid = store.value(statement("ledger.any_payments"))
    payments = store.records(statement("ledger.payments")) if any_paid else []
    for_removed = paid_for_removed(store) if payments else {}
    books = []
    for total in totals:
        unit = total["unit"]
        own, events, paid = (
            [r for r in some if r["unit"] == unit] for some in (rows, tournaments, payments)
        )
        doubts[unit] += _add_tournaments(total, events, corrected)
        total["rate"] = rate if unit in IN_CHIPS else None
        if total["rate"] is not None:
            _in_money(total, own, total["rate"])
        for_money = unit != TOURNAMENT_CHIPS and bool(settle or unit != PLAY_MONEY or rate)
        books.append(_book(total, own, paid, for_money, chosen))
        books[-1].unexplained, books[-1].stored_unit = doubts[unit], unit
        books[-1].paid_for_removed = for_removed.get(unit, 0)
        books[-1].site_ledger = [row for row in compared if row["unit"] == unit]
    return [book for book in books if book.players]


def paid_for_removed(store: Store, among: list[int] | None = None) -> dict[str, int]:
    """By unit, how many payments in scope were for hands that are removed, or for those `among`."""
    if not store.value(statement("payments.any_with_removed_hands")):
        return {}
    if among is None:
        return dict(store.run(statement("payments.for_removed_hands", which="true")))
    sql = statement("payments.for_removed_hands", which=statement("payments.among"))
    return dict(store.run(sql, ids=among))


def _add_tournaments(total: Row, events: list[Row], corrected: bool) -> list[str]:
    """The house has their fees, and whatever of a pool is not paid out. Gives what is in doubt."""
    total["fees"] = _NOTHING
    for event in events:
        if event["priced"] and not event["in_parts"]:
            total["fees"] += event["fees"]
            total["wrongly_paid"] += event["wrong_prizes"]
            for key in ("house", "house_due"):
                total[key] += event["fees"] + event["held"] - event["owed"] * corrected
    return tournament_doubts(events, corrected)


def tournament_doubts(events: list[Row], corrected: bool, fate: str = "is left out") -> list[str]:
    """`fate` is said of one that is not booked at all."""
    doubts = []
    for event in events:
        name = f"The tournament {event['tournament']}"
        if event["in_parts"] or not event["priced"]:
            why = (
                "no one log has all of it, in lines that can be read"
                if event["in_parts"]
                else "a buy-in has no price"
            )
            doubts.append(f"{name} {fate}, as {why}.")
            continue
        held = event["held"] - event["owed"] * corrected
        if event["disputed"]:
            doubts.append(
                f"{name} has a pot that went to the wrong player, so its places may be wrong."
            )
        if event["is_over"] and held and not event["has_prizes"]:
            doubts.append(f"{name} needs a `prizes` line. Until then the house holds its pool.")
        elif held:
            gap = f"{format_decimal(abs(held))} {'less' if held > 0 else 'more'} than its pool"
            doubts.append(
                f"{name} {'' if event['is_over'] else 'is not over, and '}has paid {gap}."
            )
    return list(dict.fromkeys(doubts))


def _in_money(total: Row, rows: list[Row], rate: Rate) -> None:
    for key, of_house in (("net", "house"), ("due", "house_due")):
        *nets, house = rate.of_all(
            [*(hundredths(r[key]) for r in rows), hundredths(total[of_house])]
        )
        for row, net in zip([*rows, total], [*nets, house], strict=True):
            row[key if row is not total else of_house] = decimal(net)
    for row in [*rows, total]:
        row["unit"] = rate.currency
        for key, value in row.items():
            if isinstance(value, Decimal) and key not in ("net", "due", "house", "house_due"):
                row[key] = decimal(rate.of(hundredths(value)))


def starts_midway(scope: Scope) -> bool:
    """Whether the hands in scope leave out the start of a table's day. Ask after `ledger`."""
    return bool(scope.store.value(statement("ledger.starts_midway")))


def _book(total: Row, rows: list[Row], paid: list[Row], for_money: bool, chosen: set[int]) -> Book:
    debts, parties, named, shown = {}, {}, {0: HOUSE}, {}
    for name, row in zip(labels(rows), rows, strict=True):
        due, person_id = row.pop("due"), row.pop("person_id")
        debts[name] = hundredths(due) if due else 0
        parties[name], named[person_id] = row.pop("own_id"), name
        if person_id in chosen or not chosen:
            shown[name] = row
    debts[HOUSE] = hundredths(total["house_due"])
    rate, made = total["rate"], []
    for one in [payment for payment in paid if payment["counts"]]:
        payer, payee = (
            named.get(one[f"{side}_id"]) or str(one[side]) for side in ("payer", "payee")
        )
        # Someone who played only in hands that are removed has no row, and may be due a refund.
        parties.setdefault(payer, one["payer_id"] or None)
        parties.setdefault(payee, one["payee_id"] or None)
        chips = hundredths(one["amount"]) / Fraction(one["rate"] or 1)
        amount = round(chips * (rate.per_chip if rate else 1))
        debts[payer], debts[payee] = debts.get(payer, 0) + amount, debts.get(payee, 0) - amount
        made.append({"from": payer, "to": payee, "amount": decimal(amount), "unit": total["unit"]})
    payments, left = transfers(debts) if for_money else ([], {})
    book = Book(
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
        fees=total["fees"],
        paid=made,
        paid_elsewhere=len(paid) - len(made),
        rate=rate and str(rate.per_chip),
    )
    book.parties |= parties
    book.due = debts if for_money else {}
    book.span = total["first_hand_id"], total["last_hand_id"]
    return book
