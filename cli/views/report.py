"""A report in the terminal."""

from collections.abc import Iterator
from typing import Final

from handaudit.cli.options.sources import Source, suggested
from handaudit.cli.output.tables import Numeral, figure, table
from handaudit.cli.output.terminal import in_colour, paint, safe, width, wrapped
from handaudit.cli.views.findings import left_out, verdict_counts
from handaudit.cli.views.journal import worth_of_a_chip
from handaudit.cli.views.ledger import book_lines
from handaudit.cli.views.players import hourly_sentences, player_tables
from handaudit.cli.views.reads import reads_lines
from handaudit.cli.views.tournaments import my_sentences
from handaudit.engine.core.findings import WITHOUT_HANDS
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.reports.report import Featured, Report
from handaudit.queries.row import Row

_COLUMNS: Final = ("hands", "net", "ev_net", "bb100", "vpip", "pfr", "three_bet")
_MOST_ROWS: Final = 12
_MOST_NAMED: Final = 3
_GRAPH_HEIGHT: Final = 14


def report_lines(
    report: Report, invalid_too: bool, options: list[str], source: Source
) -> Iterator[str]:
    yield paint(safe(title(report)), "bold")
    yield from map(wrapped, introduction(report, invalid_too))
    if report.live:
        yield from _money_and_faults(report, source)
    if report.featured:
        yield from ["", *_graph(report.featured[0])]
    if report.overview["hands"]:
        shown = report.players[:_MOST_ROWS]
        yield from ["", *player_tables(shown, None, _COLUMNS, others=report.players)]
    if report.player_count > _MOST_ROWS:
        yield f"and {report.player_count - _MOST_ROWS:,} more: see `{suggested('stats', source)}`"
    if report.reads is not None:
        yield from reads_lines(report.reads, in_unit(report, options))
    pots = [
        [f"id:{pot['id']}", pot["day"], pot["pot"], pot["board"], listed(winners(pot))]
        for pot in report.biggest_pots[:3]
    ]
    yield from _section("Biggest pots", ["id", "day", "pot", "board", "won by"], pots)
    yield from _section("Buying the River", *purchase_table(report.purchases))
    yield from _section("Fluffed and plain hands", *fluffer_table(report.fluffer))
    if report.fluffer:
        yield wrapped(fluffer_verdict(report.fluffer))
    if not report.live:
        yield from _money_and_faults(report, source)


def _money_and_faults(report: Report, source: Source) -> Iterator[str]:
    if report.ledger is not None and (report.live or len(report.ledger.players) <= _MOST_ROWS):
        yield from ["", paint("Ledger", "bold"), *book_lines(report.ledger, False, source)]
    codes = [list(row.values()) for row in report.findings_by_code]
    yield from _section("Findings", ["code", "severity", "findings", "hands"], codes)


def _section(heading: str, headings: list[str], rows: list[list[object]]) -> list[str]:
    return ["", paint(heading, "bold"), *table(headings, rows, fit=width())] if rows else []


def in_unit(report: Report, options: list[str]) -> list[str]:
    return [*options, "--currency", report.logged_unit] if report.other_units else options


def title(report: Report) -> str:
    first, last = report.overview["first"], report.overview["last"]
    name = report.club or "Report"
    if first is None:
        return name
    if (last - first).days:
        return f"{name}, {first:%Y-%m-%d} to {last:%Y-%m-%d}"
    return f"{name}, {first:%Y-%m-%d}" + (f" {first:%H:%M} to {last:%H:%M}" if last > first else "")


def introduction(report: Report, invalid_too: bool) -> list[str]:
    overview = report.overview
    games, tables = _some(overview["games"], "game"), _some(overview["venues"], "table")
    if not overview["hands"]:
        return [f"Counts alone{tables and f' at {tables}'}, in {report.unit}."]
    verdicts = {name: n for name, n in report.verdicts.items() if name not in WITHOUT_HANDS}
    sentences = [
        *hourly_sentences(report.hourly),
        *my_sentences(report.tournaments),
        f"{counted(overview['hands'], 'hand')}{games and f' of {games}'}"
        f"{tables and f' at {tables}'}, in {report.unit}: {verdict_counts(verdicts)}.",
    ]
    if report.chip_rate is not None:
        sentences.append(
            f"{worth_of_a_chip(report.chip_rate.per_chip)}. Stakes, findings and the play of each "
            f"hand are in {report.logged_unit}."
        )
    sentences.append(left_out(report.verdicts, invalid_too))
    if report.ledger is not None and (report.ledger.tips or report.ledger.time):
        sentences.append("Only the ledger's nets include tips, time and payments.")
    if report.other_units:
        sentences.append(f"Hands in {listed(report.other_units)} are left out: see --currency.")
    return [sentence for sentence in sentences if sentence]


def _some(names: list[str] | None, noun: str) -> str:
    names = names or []
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), noun)


def winners(pot: Row) -> list[str]:
    return [seat["player"] for seat in pot["players"] or [] if seat["won"]]


def purchase_table(purchases: list[Row]) -> tuple[list[str], list[list[object]]]:
    headings = ["player", "card", "bought", "mean price", "then won", "net if bought", "if not"]
    rows: list[list[object]] = [
        [
            name,
            row["card"],
            Numeral(f"{row['bought']} of {row['chances']}"),
            row["mean_price"],
            row["won_after_buying"],
            row["net_after_buying"],
            row["net_after_declining"],
        ]
        for name, row in zip(labels(purchases), purchases, strict=True)
    ]
    return headings, rows


def fluffer_table(kinds: list[Row]) -> tuple[list[str], list[list[object]]]:
    rows: list[list[object]] = [
        [
            row["kind"],
            row["hands"],
            Numeral(with_margin(row["mean_pot_bb"], row["pot_margin"])),
            Numeral(f"{figure(row['showdown_percent'])}%"),
        ]
        for row in kinds
    ]
    return ["hands", "count", "mean pot in big blinds", "showdowns"], rows


def fluffer_verdict(kinds: list[Row]) -> str:
    if len(kinds) < 2 or any(row["pot_margin"] is None for row in kinds):
        return "There are too few hands of each kind to compare."
    fluffed, plain = kinds
    gap = fluffed["mean_pot_bb"] - plain["mean_pot_bb"]
    chance = abs(gap) <= (fluffed["pot_margin"] ** 2 + plain["pot_margin"] ** 2) ** 0.5
    shown = fluffed["showdown_percent"] - plain["showdown_percent"]
    return (
        f"Fluffed pots were {figure(abs(gap))} big blinds {'smaller' if gap < 0 else 'bigger'}, "
        f"which is {'within' if chance else 'beyond'} what chance would give, and their share of "
        f"showdowns was {figure(abs(shown))} points {'lower' if shown < 0 else 'higher'}."
    )


def with_margin(value: float | None, margin: float | None) -> str:
    return figure(value) + ("" if margin is None else f" ± {figure(margin)}")


def _graph(player: Featured) -> list[str]:
    import plotext

    hands = [0, *(point["hand"] for point in player.profit)]
    graph = plotext.figure
    graph.clear()
    plotext.terminal.limit(False, False)
    graph.plot_size(min(width(), 100), _GRAPH_HEIGHT)
    graph.theme("simple")
    low = high = 0.0
    # Without colour two lines could not be told apart.
    for column in ("ev_net", "net") if in_colour() else ("net",):
        values = [0.0, *(float(point[column]) for point in player.profit)]
        low, high = min(low, *values), max(high, *values)
        signal = graph.signal(hands, values).lines()
        graph.draw(signal.label(column.removesuffix("_net")) if in_colour() else signal)
    ticks = sorted({hands[-1] * part // 4 for part in range(5)})
    graph.ruler("x").ticks(ticks, [f"{tick:,}" for tick in ticks])
    sums = sorted({low + (high - low) * part / 4 for part in range(5)})
    places = 2 if high - low < 20 else 0
    graph.ruler("y").ticks(sums, [f"{amount:z,.{places}f}" for amount in sums])
    drawn: str = graph.build().string(colorless=not in_colour())
    net = format_decimal(player.figures["net"])
    heading = f"{player.name}: net {net} over {counted(hands[-1], 'hand')}"
    return [paint(safe(heading), "bold"), *(line.rstrip() for line in drawn.splitlines())]
