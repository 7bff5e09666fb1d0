"""`report`: a session or a season, in the terminal, as a page or as an image."""

from dataclasses import fields
from typing import TYPE_CHECKING, Annotated, Final

from typer import Option

from handaudit.cli.commands._store import say_nothing_found, scope_of
from handaudit.cli.options.common import (
    DEFAULT_STORE,
    ChipRate,
    Db,
    Format,
    Html,
    IncludeInvalid,
    MinHands,
    chosen_rate,
)
from handaudit.cli.options.filters import as_options, filtered, of_seats
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.views.doubts import held_lines, held_row, lookalike_lines, question
from handaudit.queries.analysis.filters import OF_SEATS, Filters

if TYPE_CHECKING:
    from handaudit.queries.books.season import Season

# With more hands, the tests of integrity would hold the report up.
_MOST_TESTED: Final = 5_000
_MOST_TESTED_FOR_A_PAGE: Final = 50_000


@filtered(of_seats)
def report(
    filters: Filters,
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
) -> int:
    """--last picks the latest session. It covers one currency: the commonest, or --currency.

    With one --player, or --me, it sets their rates beside the pool's."""
    from handaudit.queries.books import season as seasons
    from handaudit.queries.books.doubts import held_in_scope
    from handaudit.queries.reports import report as reports

    worth, page = chosen_rate(rate), None
    if image is not None and not image.lower().endswith(".png"):
        raise terminal.UsageError("--image writes a PNG, so give it a name that ends in .png.")
    if (season or image) and any(getattr(filters, name) is not None for name in OF_SEATS):
        terminal.notice("A season is of whole nights: filters such as --position do not apply.")
    with scope_of(db, filters) as scope:
        held = held_in_scope(scope.store)
        if form == "table":
            terminal.say(*held_lines(held, db))
        elif form != "json":
            for line in held_lines(held, db, coloured=False):
                terminal.notice(line)
        made = (
            seasons.season(scope, min_hands, worth)
            if season or image
            else reports.report(
                scope,
                include_invalid,
                min_hands,
                watch_all_ins,
                form == "table",
                worth,
                all_cards=all_cards,
                with_hands=html is not None or form == "json",
            )
        )
        if made is None:
            if not held:
                say_nothing_found(scope)
            terminal.write("null\n" if form == "json" else "")
            return 0 if html is None and image is None else 2
        inquiry, questions = None, [question(one) for one in held]
        if isinstance(made, reports.Report):
            for_the_table = made.live and form == "table" and made.reads is None
            most = _MOST_TESTED_FOR_A_PAGE if html else _MOST_TESTED * for_the_table
            if made.overview["hands"] <= most:
                from handaudit.queries.integrity.inquiry import Inquiry

                inquiry = Inquiry(scope, 0.01, watch_all_ins)
            if html is not None:
                from handaudit.cli.html.report import report_page

                page = report_page(
                    made, include_invalid, scope, as_options(filters), inquiry, questions, all_cards
                )
    rows = made.players if isinstance(made, reports.Report) else made.leaderboard
    if form == "json":
        whole = {part.name: getattr(made, part.name) for part in fields(made)}
        whole["held"] = [held_row(one, db) for one in held]
        terminal.say(serialize.to_json(whole, indent=2))
    elif form != "table":
        serialize.write_rows(list(rows[0]) if rows else [], rows, form)
    elif isinstance(made, reports.Report):
        from handaudit.cli.views.report import report_lines

        options = as_options(filters) + ["--db", db] * (db != DEFAULT_STORE)
        options += ["--aliases", filters.aliases] if filters.aliases else []
        terminal.say(*report_lines(made, include_invalid, options))
        if inquiry is not None:
            from handaudit.cli.views.integrity import in_brief

            terminal.say("", *in_brief(inquiry))
        elif for_the_table:
            terminal.say("", "Was the game fair? See `handaudit integrity`.")
    else:
        from handaudit.cli.views.season import season_lines

        terminal.say(*season_lines(made))
    if form == "table":
        terminal.say(*lookalike_lines(made.lookalikes, db))
    if isinstance(made, seasons.Season):
        _save_season(made, questions, html, image, db)
    elif html is not None and page is not None:
        save_page(html, page, keep=[db])
    return 0


def _save_season(
    season: "Season", questions: list[str], html: str | None, image: str | None, db: str
) -> None:
    if html is not None or image is not None:
        from handaudit.cli.html.season import season_image, season_page

        if html is not None:
            save_page(html, season_page(season, questions), keep=[db])
        if image is not None:
            save_page(image, season_image(season), keep=[db])
