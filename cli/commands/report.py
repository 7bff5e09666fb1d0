"""`report`: a session or a season, in the terminal, as a page or as an image."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from handaudit.cli.commands._store import say_nothing_found, scope_of, status_of
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    ChipRate,
    Db,
    Format,
    Html,
    IncludeInvalid,
    MinHands,
    Rules,
    chosen_rate,
)
from handaudit.cli.options.filters import as_options, filtered, of_seats
from handaudit.cli.options.sources import (
    AskedPaths,
    PlayedAs,
    Source,
    chosen_source,
    inputs_of,
)
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.views.doubts import held_lines, held_row, lookalike_lines, question
from handaudit.queries.analysis.filters import OF_SEATS, Filters
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.books.doubts import Held
    from handaudit.queries.books.season import Season
    from handaudit.queries.integrity.inquiry import Inquiry
    from handaudit.queries.reports.report import Report

# With more hands, the tests of integrity would hold the report up.
_MOST_TESTED: Final = 5_000
_MOST_TESTED_FOR_A_PAGE: Final = 50_000


@filtered(of_seats)
def report(
    filters: Filters,
    paths: AskedPaths = None,
    db: Db = DEFAULT_STORE,
    html: Html = None,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    form: Format = "table",
    season: Annotated[
        bool, Option("--season", help="A leaderboard, records, and the results night by night.")
    ] = False,
    image: Annotated[
        str | None, Option(metavar="FILE", help="Also write the season as one PNG image.")
    ] = None,
    rate: ChipRate = None,
    all_cards: Annotated[
        bool, Option("--all-cards", help="Also the cards that the table did not see.")
    ] = False,
    rules: Rules = None,
    played_as: PlayedAs = None,
) -> int:
    """--last picks the latest session. It covers one currency: the commonest, or --currency.

    With one --player, or --me, it sets their rates beside the pool's."""
    from handaudit.cli.views.season import season_lines
    from handaudit.queries.books import season as seasons
    from handaudit.queries.books.doubts import held_in_scope
    from handaudit.queries.reports import report as reports

    source = chosen_source("report", paths, db, rules, played_as)
    worth = chosen_rate(rate)
    if image is not None and not image.lower().endswith(".png"):
        raise terminal.UsageError("--image writes a PNG, so give it a name that ends in .png.")
    if (season or image) and any(getattr(filters, name) is not None for name in OF_SEATS):
        terminal.notice("A season is of whole nights: filters such as --position do not apply.")
    with scope_of(source, filters) as scope:
        held = held_in_scope(scope)
        _say_held(held, source, form)
        made: Season | Report | None
        if season or image:
            made = seasons.season(scope, min_hands, worth)
        else:
            made = reports.report(
                scope,
                include_invalid,
                min_hands,
                watch_all_ins,
                in_brief=form == "table",
                rate=worth,
                all_cards=all_cards,
                with_hands=html is not None or form == "json",
            )
        if made is None:
            if not held:
                say_nothing_found(scope)
            terminal.write("null\n" if form == "json" else "")
            return 0 if html is None and image is None else 2
        questions, page = [question(one) for one in held], ""
        if isinstance(made, reports.Report):
            inquiry = _inquiry(made, scope, form, html)
            lines, rows = (
                _report_lines(made, include_invalid, filters, source, inquiry),
                made.players,
            )
            if html is not None:
                from handaudit.cli.html.report import report_page

                page = report_page(made, include_invalid, scope, inquiry, questions, all_cards)
        else:
            lines, rows = season_lines(made), made.leaderboard
            if html is not None:
                from handaudit.cli.html.season import season_page

                page = season_page(made, questions)
    if form == "table":
        terminal.say(*lines, *lookalike_lines(made.lookalikes, source))
    else:
        _write_data(made, rows, [held_row(one, source) for one in held], form)
    if html is not None:
        save_page(html, page, keep=inputs_of(source))
    if image is not None and isinstance(made, seasons.Season):
        from handaudit.cli.html.season import season_image

        save_page(image, season_image(made), keep=inputs_of(source))
    return status_of(source)


def _say_held(held: list["Held"], db: Source, form: str) -> None:
    if form == "table":
        terminal.say(*held_lines(held, db))
    elif form != "json":
        for line in held_lines(held, db, coloured=False):
            terminal.notice(line)


def _is_for_the_players(made: "Report") -> bool:
    return made.live and made.reads is None


def _inquiry(made: "Report", scope: "Scope", form: str, html: str | None) -> "Inquiry | None":
    """The tests of integrity, where they will be shown and will not take long."""
    most = _MOST_TESTED if form == "table" and _is_for_the_players(made) else 0
    if made.overview["hands"] > (_MOST_TESTED_FOR_A_PAGE if html else most):
        return None
    from handaudit.queries.integrity.inquiry import Inquiry

    return Inquiry(scope, 0.01, watch_all_ins)


def _report_lines(
    made: "Report", invalid_too: bool, filters: Filters, db: Source, inquiry: "Inquiry | None"
) -> Iterator[str]:
    from handaudit.cli.views.report import report_lines

    options = as_options(filters)
    if isinstance(db, str) and db != DEFAULT_STORE:
        options += ["--db", db]
    if filters.aliases:
        options += ["--aliases", filters.aliases]
    yield from report_lines(made, invalid_too, options)
    if inquiry is not None:
        from handaudit.cli.views.integrity import in_brief

        yield from ("", *in_brief(inquiry))
    elif _is_for_the_players(made):
        yield from ("", "Was the game fair? See `handaudit integrity`.")


def _write_data(made: "Report | Season", rows: list[Row], held: list[Row], form: str) -> None:
    """JSON has the whole of what was made, and the other formats have only these rows."""
    if form == "json":
        terminal.say(serialize.to_json(serialize.fields_of(made) | {"held": held}, indent=2))
    else:
        serialize.write_rows(list(rows[0]) if rows else [], rows, form)
