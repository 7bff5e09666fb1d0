"""A bankroll in words, in a table and in a graph."""

from collections.abc import Iterator
from fractions import Fraction

from handaudit.cli.options.sources import Source, suggested
from handaudit.cli.output.tables import Numeral, Table, table
from handaudit.cli.output.terminal import paint, safe, wrapped
from handaudit.cli.views.graphs import graph
from handaudit.cli.views.journal import exchange_rate
from handaudit.cli.views.tournaments import AT_WORST
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.record.hand_record import CHIPS
from handaudit.queries.books.bankroll import Bankroll
from handaudit.queries.row import Row


def title(bankroll: Bankroll) -> str:
    days = [point["day"] for point in dated(bankroll)]
    span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:])))
    return f"Bankroll in {bankroll.currency}" + (span and f", {span}")


def dated(bankroll: Bankroll) -> list[Row]:
    return [point for point in bankroll.course if point["day"] is not None]


def without_a_rate(bankroll: Bankroll) -> list[str]:
    return sorted({row["unit"] for row in bankroll.accounts if row["worth"] is None})


def sentences(bankroll: Bankroll) -> list[str]:
    currency, missing = bankroll.currency, without_a_rate(bankroll)
    left_out = f", leaving out the play in {listed(missing)}, for lack of a rate" if missing else ""
    said = [f"Net {format_decimal(bankroll.net)} {currency}{left_out}."]
    if unknown := sum(row["unknown"] for row in bankroll.accounts if row["worth"] is not None):
        said.append(
            f"The files do not give the result of {counted(unknown, 'tournament')}. With no prize "
            f"there, the net is {format_decimal(bankroll.net_at_worst)} {currency}."
        )
    if bankroll.unpriced:
        said.append(f"Left out, with no known cost: {counted(bankroll.unpriced, 'tournament')}.")
    rates = [exchange_rate(unit, Fraction(one), currency) for unit, one in bankroll.rates.items()]
    return said + ([f"At {listed(rates)}."] if rates else [])


def account_table(bankroll: Bankroll) -> Table:
    headings = ["site", "played", "net", "unit", f"in {bankroll.currency}"]
    rows: list[list[object]] = [
        [
            row["site"],
            Numeral(counted(row["played"], "hand" if row["game"] == "cash" else "tournament")),
            row["net"],
            row["unit"],
            Numeral("-") if row["worth"] is None else row["worth"],
        ]
        for row in bankroll.accounts
    ]
    if any(row["unknown"] for row in bankroll.accounts):
        headings += ["unknown", "at worst"]
        for cells, row in zip(rows, bankroll.accounts, strict=True):
            cells += [row["unknown"], row["worth_at_worst"]]
    return headings, rows


def bankroll_lines(bankroll: Bankroll, source: Source) -> Iterator[str]:
    yield paint(safe(title(bankroll)), "bold")
    yield from map(wrapped, sentences(bankroll))
    yield from ("", *table(*account_table(bankroll)))
    if (points := dated(bankroll))[1:]:
        days = {point["days"]: str(point["day"]) for point in points}
        net, at_worst = ([float(one[name]) for one in points] for name in ("net", "net_at_worst"))
        heading = "Net so far, after each day of play"
        yield from ("", *graph(heading, list(days), net, (AT_WORST, at_worst), days.__getitem__))
    if missing := without_a_rate(bankroll):
        rates = [
            f"--rate 1{'' if unit == CHIPS else unit}=X{bankroll.currency}" for unit in missing
        ]
        command = suggested("journal", source) if isinstance(source, str) else "the same command"
        yield from ("", "To count the rest, put a figure for each X:")
        yield safe(f"  {command} {' '.join(rates)}")
