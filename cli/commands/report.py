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
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.analysis.scope import Scope
    from handaudit.queries.books.season import Season
    from handaudit.queries.integrity.inquiry import Inquiry
    from handaudit.queries.reports.report import Report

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
    from handaudit.queries.reports import report as reports

    worth = chosen_rate(rate)
    if image is not None and not image.lower().endswith(".png"):
        raise terminal.UsageError("--image writes a PNG, so give it a name that ends in .png.")
    if (season or image) and any(getattr(filters, name) is not None for name in OF_SEATS):
        terminal.notice("A season is of whole nights: filters such as --position do not apply.")
    with scope_of(db, filters) as scope:
        output = _Output(scope, db, form, html)
        output.say_what_is_held()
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
            output.say_there_is_nothing()
            return 0 if html is None and image is None else 2
        if isinstance(made, reports.Report):
            output.prepare_report(made, include_invalid, all_cards)
    if isinstance(made, reports.Report):
        output.write_report(made, include_invalid)
    else:
        output.write_season(made, image)
    return 0


class _Output:
    """What the command prints and saves. Only the `write` methods work once the store is closed."""

    def __init__(self, scope: "Scope", db: str, form: Format, html: str | None) -> None:
        from handaudit.queries.books.doubts import held_in_scope

        self._scope, self._db, self._form, self._html = scope, db, form, html
        self._held = held_in_scope(scope)
        self._questions = [question(one) for one in self._held]
        self._inquiry: Inquiry | None = None
        self._page: str | None = None

    def say_what_is_held(self) -> None:
        if self._form == "table":
            terminal.say(*held_lines(self._held, self._db))
        elif self._form != "json":
            for line in held_lines(self._held, self._db, coloured=False):
                terminal.notice(line)

    def say_there_is_nothing(self) -> None:
        if not self._held:
            say_nothing_found(self._scope)
        terminal.write("null\n" if self._form == "json" else "")

    def prepare_report(self, made: "Report", invalid_too: bool, all_cards: bool) -> None:
        """Run the tests of integrity and make the page, both of which need the store."""
        scope = self._scope
        if made.overview["hands"] <= self._most_tested(made):
            from handaudit.queries.integrity.inquiry import Inquiry

            self._inquiry = Inquiry(scope, 0.01, watch_all_ins)
        if self._html is not None:
            from handaudit.cli.html.report import report_page

            options = as_options(scope.filters)
            self._page = report_page(
                made, invalid_too, scope, options, self._inquiry, self._questions, all_cards
            )

    def _most_tested(self, made: "Report") -> int:
        if self._html:
            return _MOST_TESTED_FOR_A_PAGE
        return _MOST_TESTED if self._is_for_the_players(made) else 0

    def _is_for_the_players(self, made: "Report") -> bool:
        return made.live and self._form == "table" and made.reads is None

    def write_report(self, made: "Report", invalid_too: bool) -> None:
        if self._form == "table":
            self._say_report(made, invalid_too)
        else:
            self._write_data(made, made.players)
        if self._html is not None and self._page is not None:
            save_page(self._html, self._page, keep=[self._db])

    def _say_report(self, made: "Report", invalid_too: bool) -> None:
        from handaudit.cli.views.report import report_lines

        filters = self._scope.filters
        options = as_options(filters)
        if self._db != DEFAULT_STORE:
            options += ["--db", self._db]
        if filters.aliases:
            options += ["--aliases", filters.aliases]
        terminal.say(*report_lines(made, invalid_too, options))
        if self._inquiry is not None:
            from handaudit.cli.views.integrity import in_brief

            terminal.say("", *in_brief(self._inquiry))
        elif self._is_for_the_players(made):
            terminal.say("", "Was the game fair? See `handaudit integrity`.")
        terminal.say(*lookalike_lines(made.lookalikes, self._db))

    def write_season(self, made: "Season", image: str | None) -> None:
        if self._form == "table":
            from handaudit.cli.views.season import season_lines

            terminal.say(*season_lines(made))
            terminal.say(*lookalike_lines(made.lookalikes, self._db))
        else:
            self._write_data(made, made.leaderboard)
        if self._html is not None:
            from handaudit.cli.html.season import season_page

            save_page(self._html, season_page(made, self._questions), keep=[self._db])
        if image is not None:
            from handaudit.cli.html.season import season_image

            save_page(image, season_image(made), keep=[self._db])

    def _write_data(self, made: "Report | Season", rows: list[Row]) -> None:
        """JSON has the whole of what was made, and the other formats have only these rows."""
        if self._form == "json":
            whole = {part.name: getattr(made, part.name) for part in fields(made)}
            whole["held"] = [held_row(one, self._db) for one in self._held]
            terminal.say(serialize.to_json(whole, indent=2))
        elif self._form != "table":
            serialize.write_rows(list(rows[0]) if rows else [], rows, self._form)
