"""The recap in words, which its text, its image and a night's page share."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import Final, NamedTuple

from handaudit.cli.output.terminal import paint, safe
from handaudit.cli.views.ledger import settling_title
from handaudit.cli.views.season import signed
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed, ordinal
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.books.ledger import Book
from handaudit.queries.books.season import Move, Moves
from handaudit.queries.reports.highlights import Contender, Highlight
from handaudit.queries.reports.recap import Extent, Recap
from handaudit.queries.row import Row

_MOST_RESULTS: Final = 40
_MOST_PLACES: Final = 12
_MOST_MOVES: Final = 4
_MOST_NAMED: Final = 2
_SUITS: Final = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_ALL_IN_ON: Final = {0: " before the flop", 3: " on the flop", 4: " on the turn"}


class Line(NamedTuple):
    """Words, with a figure or some cards beside them. A line of words alone is a remark."""

    text: str
    figure: str = ""
    cards: Cards = ()
    note: str = ""


class Section(NamedTuple):
    """A heading and its lines."""

    title: str
    lines: list[Line]


def heading(club: str | None, extent: Extent) -> str:
    names = listed(extent.names) if len(extent.names) <= _MOST_NAMED else ""
    return ", ".join(filter(None, [club or names, dates(extent)])) or "The night"


def dates(extent: Extent) -> str:
    first, last = extent.first_day, extent.last_day
    if first is None or last is None:
        return ""
    if first == last:
        return f"{first:%A} {first.day} {first:%B %Y}"
    return f"{first.day} {first:%B %Y} to {last.day} {last:%B %Y}"


def sections(recap: Recap) -> list[Section]:
    made = list(_places(recap.places))
    for book in recap.books:
        made += [_results(book), _settling(book)]
    unit = recap.books[0].unit if len(recap.books) == 1 else None
    if (pot := recap.biggest_pot) is not None:
        lines = [_held(one, "won") for one in pot.winners]
        lines += [_held(one, "lost") for one in pot.losers if one.cards]
        made.append(_story("Biggest pot", pot, unit, lines))
    if (beat := recap.worst_beat) is not None:
        lines = [_held(one, "lost") for one in beat.losers]
        lines += [_held(one, "won") for one in beat.winners]
        made.append(_story("Worst beat", beat, unit, [*_favourite(beat), *lines]))
    if recap.season is not None:
        made.append(_season(recap.season))
    return [section for section in made if section.lines]


def _places(places: list[Row]) -> Iterator[Section]:
    events = [list(rows) for _, rows in groupby(places, lambda row: row["tournament"])]
    for rows in events:
        named = sorted(zip(labels(rows), rows, strict=True), key=lambda one: one[1]["place"] or 0)
        lines = [
            Line(
                f"{ordinal(row['place'])} {name}" if row["place"] else name,
                format_decimal(row["prize"]) if row["prize"] else "",
                note="" if row["place"] else "no place yet",
            )
            for name, row in named[:_MOST_PLACES]
        ]
        lines += [Line(f"and {len(named) - _MOST_PLACES:,} more")] if named[_MOST_PLACES:] else []
        has_name = len(events) > 1 and rows[0]["site"] != "pokernow"
        yield Section(f"Places in {rows[0]['tournament']}" if has_name else "Places", lines)


def _results(book: Book) -> Section:
    lines = [
        Line(name, signed(row["net"]))
        for name, row in zip(labels(book.players), book.players, strict=True)
    ]
    if len(lines) > _MOST_RESULTS:
        half = _MOST_RESULTS // 4
        lines[half:-half] = [Line(f"and {len(lines) - 2 * half:,} more")]
    lines += [Line("The house", signed(book.house))] if book.house else []
    hands = f" of {counted(book.hands, 'hand')}" if book.hands else ""
    return Section(f"Results{hands}, in {book.unit}", [*lines, *map(Line, _cautions(book))])


def _cautions(book: Book) -> Iterator[str]:
    """The recap travels without the ledger, so it must say itself what is in doubt."""
    if book.imbalance:
        side = "more" if book.imbalance > 0 else "less"
        gap = format_decimal(abs(book.imbalance))
        yield f"The books do not balance: the players hold {gap} {side} than they should."
    elif book.unexplained:
        yield "Not every chip is explained: see the ledger."
    if book.wrongly_paid:
        yield f"This includes {counted(book.wrongly_paid, 'wrong payout')}, not put right."
    if book.held:
        yield f"This leaves out {counted(book.held, 'game')} in doubt."
    if difference := sum((row["difference"] for row in book.players), Decimal(0)):
        side = "short" if difference > 0 else "over"
        yield f"The counts were {format_decimal(abs(difference))} {side}, which is allowed for."


def _settling(book: Book) -> Section:
    lines = [
        Line(f"{_capital(one['from'])} pays {one['to']}", format_decimal(one["amount"]))
        for one in book.transfers
    ]
    lines += [
        Line(
            f"{_capital(row['player'])} is left {'owed' if row['amount'] > 0 else 'owing'}",
            format_decimal(abs(row["amount"])),
        )
        for row in book.unsettled
    ]
    if book.bankers and book.transfers:
        what = "Only part of it" if book.partly_banked else "It"
        lines.append(Line(f"{what} goes through {listed(book.bankers)}, less any cash paid."))
    if book.settled_with and book.transfers:
        others = counted(len(book.settled_with), "other game")
        lines.append(Line(f"This is what is left of tonight and {others}."))
    if book.paid and not lines:
        lines.append(Line("Everything is paid."))
    return Section(settling_title(book), lines)


def _capital(name: str) -> str:
    return "The house" if name == "the house" else name


def _held(one: Contender, verb: str) -> Line:
    text = f"{one.player} {verb}{' with' if one.cards else ''}"
    return Line(text, cards=one.cards, note=one.hand or "")


def _favourite(beat: Highlight) -> list[Line]:
    if beat.chance is None:
        return []
    when = "" if beat.all_in_board is None else _ALL_IN_ON.get(len(beat.all_in_board), "")
    return [Line(f"{beat.losers[0].player} was {beat.chance}% to win, all-in{when}.")]


def _story(title: str, hand: Highlight, unit: str | None, lines: list[Line]) -> Section:
    pot = format_decimal(hand.pot) + ("" if hand.unit == unit else f" {hand.unit}")
    number = f", in hand {hand.hand}" if hand.hand else ""
    boards = [Line("Board", cards=board) for board in hand.boards]
    return Section(f"{title}: {pot}{number}", [*lines, *boards])


def _season(season: Moves) -> Section:
    """It has the leaders, and those of the night's players who moved furthest."""
    moved = [one for one in season.standings if one.played and one.was != one.place]
    moved.sort(key=lambda one: -abs((one.was or one.place) - one.place))
    shown = [*season.standings[:3], *moved[:_MOST_MOVES]]
    lines = [
        Line(f"{one.place}. {one.player}", signed(one.net), note=_move(one))
        for one in season.standings
        if one in shown
    ]
    return Section(f"The season, after {counted(season.nights, 'night')}", lines)


def _move(one: Move) -> str:
    if one.was is None:
        return "new"
    if one.was == one.place:
        return ""
    return f"{'up' if one.place < one.was else 'down'} from {ordinal(one.was)}"


def face(card: str) -> str:
    return ("10" if card[0] == "T" else card[0]) + _SUITS.get(card[1:], "")


def recap_lines(recap: Recap) -> Iterator[str]:
    """A chat has no columns and folds its own lines, so nothing is aligned or wrapped."""
    yield paint(safe(heading(recap.club, recap.extent)), "bold")
    for section in sections(recap):
        yield from ("", paint(safe(section.title), "bold"))
        for line in section.lines:
            parts = [line.text, *map(face, line.cards), line.figure, line.note and f"({line.note})"]
            yield safe(" ".join(filter(None, parts)))
