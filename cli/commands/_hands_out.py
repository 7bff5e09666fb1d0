"""`hands --write`: the chosen hands as their own text, in another format, or for a forum."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from handaudit.cli.commands._store import say_nothing_found
from handaudit.cli.options.common import chosen_zone
from handaudit.cli.output import terminal
from handaudit.engine.core.wording import counted, listed
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.queries.analysis.vocabulary import one_of

if TYPE_CHECKING:
    from handaudit.parsers.pipeline.pieces import Piece
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.store.cursor import Listing

_TEXT: Final = "text"
_FORUM: Final = "forum"
_LOST: Final = "this version cannot find it in its stored text"

Write = Annotated[
    str | None,
    Option(
        "--write",
        metavar="FORMAT",
        help=f"Write the hands: as their own `{_TEXT}`; for a `{_FORUM}`, in big blinds with no "
        f"names; or as {listed(WRITTEN, 'or')}.",
    ),
]


def chosen_target(write: str | None, output: str | None, form: str) -> str | None:
    if write is None:
        if output is not None:
            raise terminal.UsageError("--output is for the hands themselves: add --write FORMAT.")
        return None
    if form != "table":
        raise terminal.UsageError("Give --write for the hands, or --format for a list of them.")
    return one_of(write, [_TEXT, _FORUM, *WRITTEN], "a format that handaudit writes")


def write_hands(scope: "Scope", listing: "Listing", target: str, output: str | None) -> int:
    """Each hand of the listing is written once, in its order. Gives the exit status."""
    from handaudit.cli.commands._writing import write_pieces

    ids = list(dict.fromkeys(row["id"] for row in listing))
    if not ids:
        say_nothing_found(scope)
        return 0
    if target == _TEXT:
        pieces = _own_texts(scope, ids)
    elif target == _FORUM:
        pieces = _forum_texts(scope, ids)
    else:
        pieces = _converted(scope, ids, target)
    return write_pieces(pieces, output, [scope.store.path], "written")


def _own_texts(scope: "Scope", ids: list[int]) -> Iterator["Piece"]:
    from handaudit.parsers.pipeline.pieces import Outcome, Piece
    from handaudit.queries.store.stored_hands import StoredHands

    dependent, formats = 0, set[str]()
    stored = StoredHands(scope.store)
    for hand in stored.in_order(ids):
        stored.check(hand)
        formats.add(hand.format)
        dependent += hand.document_id is not None
        yield Piece(hand.source, hand.line, hand.number, Outcome.WRITTEN, f"{hand.text}\n\n\n")
    if len(formats) > 1:
        terminal.notice(
            f"These hands are in {len(formats)} formats, and a program reads one to a file. "
            "Choose a --site, or write them all in one format, such as --write pokerstars."
        )
    elif dependent:
        terminal.notice(
            f"The text of {counted(dependent, 'hand')} rests on the rest of a log, and may not be "
            "read without it. With --write dealer-log or pokerstars, each hand stands alone."
        )


def _forum_texts(scope: "Scope", ids: list[int]) -> Iterator["Piece"]:
    from handaudit.cli.views.forum import forum_text
    from handaudit.parsers.pipeline.pieces import Outcome, Piece
    from handaudit.queries.store.stored_hands import StoredHands

    stored = StoredHands(scope.store)
    chosen = stored.names_of(scope.player_ids, ids)
    for hand, _, audit in stored.traced(ids):
        if audit is not None and audit.players:
            outcome, text = Outcome.WRITTEN, forum_text(audit, chosen.get(hand.hand_id)) + "\n"
        else:
            outcome, text = Outcome.REFUSED, _LOST if audit is None else "it has no play to tell"
        yield Piece(hand.source, hand.line, hand.number, outcome, text)


def _converted(scope: "Scope", ids: list[int], target: str) -> Iterator["Piece"]:
    """The user has chosen these hands, so faulty ones are written too, with their faults."""
    from handaudit.parsers.pipeline.pieces import Conversion, Outcome, Piece, Pieces
    from handaudit.queries.store.stored_hands import StoredHands

    pieces = Pieces(Conversion(target, chosen_zone(scope.filters.zone), invalid_too=True))
    for hand, chunk, audit in StoredHands(scope.store).traced(ids):
        if audit is None:
            yield Piece(hand.source, hand.line, hand.number, Outcome.REFUSED, _LOST)
        else:
            yield pieces.append(pieces.draft(chunk, audit))
