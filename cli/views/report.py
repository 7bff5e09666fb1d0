"""A report in the terminal."""

from collections.abc import Iterator
from typing import Final

from handaudit.cli.options.sources import Source, suggested
from handaudit.cli.output.tables import Numeral, Table, figure, table
from handaudit.cli.output.terminal import paint, safe, width, wrapped
from handaudit.cli.views.findings import left_out, verdict_counts
from handaudit.cli.views.graphs import graph
from handaudit.cli.views.journal import worth_of_a_chip
from handaudit.cli.views.ledger import book_lines
from handaudit.cli.views.players import hourly_sentences, player_tables
from handaudit.cli.views.reads import reads_lines
from handaudit.cli.views.tournaments import my_sentences, result_lines, roi_graph, their_sentences
from handaudit.engine.core.findings import WITHOUT_HANDS
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.record.hand_record import TOURNAMENT_CHIPS
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.books.tournaments import Record
from handaudit.queries.reports.report import Featured, Report
from handaudit.queries.row import Row

_COLUMNS: Final = ("hands", "net", "ev_net", "bb100", "vpip", "pfr", "three_bet")
_MOST_ROWS: Final = 12
_MOST_NAMED: Final = 3
_MOST_OF_A_NIGHT: Final = 50


def report_lines(
    report: Report, invalid_too: bool, options: list[str], source: Source
) -> Iterator[str]:
    yield paint(safe(title(report)), "bold")
    yield from map(wrapped, money_sentences(report))
    if report.tournaments is not None and report.logged_unit == TOURNAMENT_CHIPS:
        yield from (*_tournaments(report.tournaments, bool(report.worth_a_look), source), "")
    yield from map(wrapped, introduction(report, invalid_too))
    if report.live:
        yield from _money_and_faults(report, source)
    if report.featured:
        yield from ["", *_graph(report.featured[0], report.unit)]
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


def _tournaments(record: Record, is_a_night: bool, source: Source) -> Iterator[str]:
    shown = record.results[: _MOST_OF_A_NIGHT if is_a_night else _MOST_ROWS]
    yield from ("", *result_lines(shown))
    if more := len(record.results) - len(shown):
        yield f"and {more:,} more: see `{suggested('tournaments', source)}`"
    if not is_a_night and (drawn := roi_graph(record.course)):
        yield from ("", *drawn)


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


def money_sentences(report: Report) -> list[str]:
    """What the player won or lost, with which a report leads."""
    sentences = hourly_sentences(report.hourly)
    if (rake := report.rake) is not None:
        sentences.append(
            f"Rake, in {report.unit}: {format_decimal(rake['taken'])} taken from pots won, and "
            f"{format_decimal(rake['contributed'])} contributed, by the share of each pot put in."
        )
    if (record := report.tournaments) is None:
        return sentences
    results = my_sentences(record.mine) + their_sentences(record.others)
    return results + sentences if report.logged_unit == TOURNAMENT_CHIPS else sentences + results


def introduction(report: Report, invalid_too: bool) -> list[str]:
    overview = report.overview
    games, tables = _some(overview["games"], "game"), _some(overview["venues"], "table")
    if not report.verdicts:
        return ["These results are from summaries. None of their hands is stored."]
    if not overview["hands"]:
        return [f"Counts alone{tables and f' at {tables}'}, in {report.unit}."]
    verdicts = {name: n for name, n in report.verdicts.items() if name not in WITHOUT_HANDS}
    played = f"{games and f' of {games}'}{tables and f' at {tables}'}"
    if overview["tournaments"]:
        played = f" of {counted(overview['tournaments'], 'tournament')}"
    sentences = [
        f"{counted(overview['hands'], 'hand')}{played}, in {report.unit}: "
        f"{verdict_counts(verdicts)}.",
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


def purchase_table(purchases: list[Row]) -> Table:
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


def fluffer_table(kinds: list[Row]) -> Table:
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


def _graph(player: Featured, unit: str) -> list[str]:
    hands = [0, *(point["hand"] for point in player.profit)]
    net, expected = (
        [0.0, *(float(point[column]) for point in player.profit)] for column in ("net", "ev_net")
    )
    figures = player.figures
    heading = (
        f"{player.name}: net {format_decimal(figures['net'])} over {counted(hands[-1], 'hand')}, "
        f"in {unit}; all-in EV {format_decimal(figures['ev_net'])}"
    )
    return graph(heading, hands, net, ("all-in EV", expected))
