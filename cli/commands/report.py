"""`report`: a night, a season, a bankroll or the floor's sheet, as text, a page or an image."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from handaudit.cli.commands._store import say_nothing_found, scope_of, status_of
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    Db,
    Format,
    Html,
    IncludeInvalid,
    MinHands,
    Rules,
    chosen_rate,
)
from handaudit.cli.options.filters import filtered, of_seats
from handaudit.cli.options.rates import currency_code, split_rates
from handaudit.cli.options.sources import (
    AskedPaths,
    Encoding,
    PlayedAs,
    Source,
    chosen_source,
    inputs_of,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.views.doubts import held_lines, held_row, lookalike_lines, question
from handaudit.engine.core.wording import listed
from handaudit.queries.analysis.filters import Filters

if TYPE_CHECKING:
    from handaudit.cli.commands._reports import Answer
    from handaudit.queries.books.doubts import Held


@filtered(of_seats)
def report(
    filters: Filters,
    paths: AskedPaths = None,
    db: Db = DEFAULT_STORE,
    html: Html = None,
    image: Annotated[
        str | None,
        Option(metavar="FILE", help="Also write a night's recap, or else the season, as a PNG."),
    ] = None,
    recap: Annotated[
        bool, Option("--recap", help="A short text for the group's chat, whatever is chosen.")
    ] = False,
    full: Annotated[bool, Option("--full", help="The whole report, in place of a recap.")] = False,
    season: Annotated[
        bool, Option("--season", help="A leaderboard, records, and the results night by night.")
    ] = False,
    bankroll: Annotated[
        bool, Option("--bankroll", help="Your net over all sites and games, in one --currency.")
    ] = False,
    floor: Annotated[
        bool, Option("--floor", help="Each dealer's and table's pace, takings, faults and rulings.")
    ] = False,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    form: Format = "table",
    rates: Annotated[
        list[str] | None,
        Option(
            "--rate",
            metavar="X",
            help="What chips are worth: 0.05 each, or such as 1000=20EUR. "
            "For a bankroll, also such as 1USD=0.92EUR. May be repeated.",
        ),
    ] = None,
    all_cards: Annotated[
        bool, Option("--all-cards", help="Also the cards that the table did not see.")
    ] = False,
    rules: Rules = None,
    played_as: PlayedAs = None,
    encoding: Encoding = None,
) -> int:
    """With --last, or the files of one night, a home game gets its recap.

    The whole report covers one currency: the commonest, or --currency. With one --player, or --me,
    it sets their rates beside the pool's. Exits with 1 if one of the games is held."""
    source = chosen_source("report", paths, db, rules, played_as, encoding)
    rate, exchanges = split_rates(rates)
    worth = chosen_rate(rate)
    kind = _chosen_kind(
        image, recap=recap, full=full, season=season, bankroll=bankroll, floor=floor
    )
    if exchanges and not bankroll:
        raise terminal.UsageError("A rate between currencies is for --bankroll.")
    currency = filters.unit and currency_code(filters.unit)
    if bankroll:
        # Here the currency is what to count in, and not which hands to choose.
        filters = replace(filters, unit=None, me=filters.me or not filters.players)
    with scope_of(source, filters) as scope:
        from handaudit.cli.commands._reports import Request, answer
        from handaudit.queries.books.doubts import held_in_scope

        held = held_in_scope(scope)
        _say_held(held, source, form)
        request = Request(
            source=source,
            kind=kind,
            form=form,
            wants_page=html is not None,
            wants_image=image is not None,
            least_hands=min_hands,
            invalid_too=include_invalid,
            all_cards=all_cards,
            rate=worth,
            exchanges=exchanges,
            currency=currency,
            questions=[question(one) for one in held],
        )
        made = answer(scope, request)
        if made is None:
            if not held:
                say_nothing_found(scope)
            terminal.write("null\n" if form == "json" else "")
            return status_of(source, bool(held)) if html is None and image is None else 2
    if made.of_whole_games and filters.asks_of_seats():
        terminal.notice(f"{made.of_whole_games}: filters such as --position do not apply.")
    _write(made, held, source, form)
    for path, content in ((html, made.page), (image, made.image)):
        if path is not None and content is not None:
            save_page(path, content, keep=inputs_of(source))
    if image is not None and made.image is None:
        terminal.error(f"{image} is not written, as there are no results to draw.")
        return 2
    return status_of(source, bool(held))


def _chosen_kind(image: str | None, **kinds: bool) -> str | None:
    chosen = [kind for kind, is_chosen in kinds.items() if is_chosen]
    if chosen[1:]:
        raise terminal.UsageError(f"Give only one of {listed([f'--{kind}' for kind in chosen])}.")
    if image is not None and not image.lower().endswith(".png"):
        raise terminal.UsageError("--image writes a PNG, so give it a name that ends in .png.")
    if image is not None and (kinds["floor"] or kinds["bankroll"]):
        what = "The floor's sheet" if kinds["floor"] else "A bankroll"
        raise terminal.UsageError(f"{what} has no image. --html writes it as a page.")
    return chosen[0] if chosen else None


def _say_held(held: list["Held"], source: Source, form: str) -> None:
    if form == "table":
        terminal.say(*held_lines(held, source))
    elif form != "json":
        for line in held_lines(held, source, coloured=False):
            terminal.notice(line)


def _write(made: "Answer", held: list["Held"], source: Source, form: str) -> None:
    """JSON has the whole of what was made, and the other formats for programs only its rows."""
    if form == "json":
        questions = [held_row(one, source) for one in held]
        terminal.say(serialize.to_json(made.data | {"held": questions}, indent=2))
    elif form != "table":
        serialize.write_rows(list(made.rows[0]) if made.rows else [], made.rows, form)
    elif made.is_for_a_chat:
        terminal.say(*made.lines)
        for line in lookalike_lines(made.lookalikes, source):
            terminal.notice(line)
    else:
        terminal.say(*made.lines, *lookalike_lines(made.lookalikes, source))
