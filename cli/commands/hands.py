"""`hands`: listing the stored hands."""

from functools import partial
from typing import Annotated, Final

from typer import Option

from handaudit.cli.commands._hands_out import Write, chosen_target, write_hands
from handaudit.cli.commands._store import present, say_more, say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, Output, row_limit
from handaudit.cli.options.filters import filtered, of_hands, of_seats
from handaudit.cli.output import terminal
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.output.tables import Numeral, table
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.vocabulary import one_of
from handaudit.queries.row import Row

_SORTS: Final = (
    *("net", "ev", "luck", "pot", "date", "id", "hand", "table", "stakes", "player", "position"),
    *("cards", "verdict", "unit", "board", "tags"),
)
_SORT_WORDS: Final = {"started": "date", "day": "date", "ev_net": "ev", "number": "hand"}


@filtered(of_seats, of_hands)
def hands(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    replaced: Annotated[
        bool, Option("--include-replaced", help="List replaced and removed hands as well.")
    ] = False,
    sort: Annotated[
        str | None,
        Option(metavar="COLUMN", help=f"From the least: {', '.join(_SORTS)}."),
    ] = None,
    descending: Annotated[bool, Option("--descending", help="Sort the other way.")] = False,
    limit: Limit = None,
    form: Format = "table",
    write: Write = None,
    output: Output = None,
) -> int:
    """`handaudit replay id:N` opens the hand whose id is N."""
    from handaudit.queries.analysis import hands as hand_queries

    target, status = chosen_target(write, output, form), 0
    most, sort = row_limit(limit, target or form), sort or ("date" if descending else None)
    sort = sort and one_of(sort, _SORTS, "a column of hands", _SORT_WORDS)
    watch = watch_all_ins if target is None else None
    with scope_of(db, filters) as scope:
        asked = {condition.name for condition in scope.filters.conditions}
        with_board = sort == "board" or not asked.isdisjoint(("flop", "made"))
        with_tags = sort == "tags" or not asked.isdisjoint(("hand_tag", "tagged"))
        lines = partial(
            _lines,
            by_luck=sort in ("ev", "luck"),
            with_board=with_board,
            tags=hand_queries.tags(scope) if with_tags else {},
        )
        listing, total = hand_queries.hands(scope, most, replaced, sort, descending, watch)
        if target is not None:
            status = write_hands(scope, listing, target, output)
        elif not present(listing, form, 0, lines):
            say_nothing_found(scope)
    if sort is not None:
        say_more(most or total, total, "first")
    elif most is not None and most < total:
        terminal.notice(
            f"As they were stored, these are the last {most:,} of {total:,}. --limit 0 shows them "
            "all, and --descending the latest."
        )
    return status


def _lines(hands: list[Row], by_luck: bool, with_board: bool, tags: dict[int, str]) -> list[str]:
    """The board and the tags are shown where the hands were chosen or sorted by them."""
    mixed = len({hand["game"] for hand in hands}) > 1
    with_luck = by_luck or any(hand.get("luck") for hand in hands)
    rows = [_row(hand, mixed, with_luck) for hand in hands]
    if "net" in hands[0] and len({hand["unit"] for hand in hands}) > 1:
        rows = [row | {"unit": hand["unit"]} for row, hand in zip(rows, hands, strict=True)]
    for row, hand in zip(rows, hands, strict=True):
        row |= {"board": hand["board"] if with_board else None, "tags": tags.get(hand["id"])}
    filled = [key for key in rows[0] if any(row[key] is not None for row in rows)]
    return table(filled, ([row[key] for key in filled] for row in rows))


def _row(hand: Row, with_game: bool, with_luck: bool) -> Row:
    status = "" if hand["status"] == "counted" else f" ({hand['status']})"
    row = {"id": Numeral(hand["id"]), "hand": hand["hand"], "started": hand["local_time"]}
    if "net" in hand:
        row |= {key: hand[key] for key in ("player", "position", "cards", "net")}
        row |= {"ev": hand["ev_net"], "luck": hand["luck"]} if with_luck else {}
    else:
        stakes = f"{hand['game']} {hand['stakes']}" if with_game else hand["stakes"]
        row |= {"table": hand["table"], "stakes": stakes if hand["players"] else None}
    return row | {"pot": hand["pot"], "verdict": hand["verdict"] + status}
