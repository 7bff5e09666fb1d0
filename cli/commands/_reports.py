"""Choosing the kind of report that a request calls for, and making it in each form."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final

from handaudit.cli.options.common import DEFAULT_STORE
from handaudit.cli.options.filters import as_options
from handaudit.cli.options.sources import Files, Source, suggested
from handaudit.cli.output.progress import watch_all_ins
from handaudit.cli.output.serialize import fields_of
from handaudit.cli.views.bankroll import bankroll_lines
from handaudit.cli.views.floor import floor_lines
from handaudit.cli.views.recap import recap_lines
from handaudit.cli.views.report import report_lines
from handaudit.cli.views.review import review_lines
from handaudit.cli.views.season import season_lines
from handaudit.engine.core.rate import Rate
from handaudit.queries.analysis.people import lookalikes
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import SeenCards
from handaudit.queries.books.bankroll import bankroll
from handaudit.queries.books.exchange import Exchange
from handaudit.queries.books.season import season
from handaudit.queries.reports.floor import floor_sheet
from handaudit.queries.reports.recap import Extent, Recap, extent_of, recap
from handaudit.queries.reports.report import Report, report
from handaudit.queries.row import Row

if TYPE_CHECKING:
    from handaudit.queries.integrity.inquiry import Inquiry

# With more hands, the tests of integrity would hold the report up.
_MOST_TESTED: Final = 5_000
_MOST_TESTED_FOR_A_PAGE: Final = 50_000
_ERROR_RATE: Final = 0.01


@dataclass
class Request:
    """What the user has asked of `report`."""

    source: Source
    kind: str | None
    """It is `recap`, `full`, `season`, `bankroll` or `floor`. With None it goes by the scope."""
    form: str
    wants_page: bool
    wants_image: bool
    least_hands: int
    invalid_too: bool
    all_cards: bool
    rate: Rate | None
    exchanges: list[Exchange]
    currency: str | None
    """A bankroll is given in this currency, by way of `exchanges`."""
    questions: list[str]


@dataclass
class Answer:
    """A report in each form that was asked for."""

    lines: list[str] = field(default_factory=list)
    data: Row = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    page: str | None = None
    image: bytes | None = None
    lookalikes: list[list[str]] = field(default_factory=list)
    of_whole_games: str | None = None
    """Where the filters of seats mean nothing, this says so."""
    is_for_a_chat: bool = False
    """The lines are to be pasted, so advice for the host goes elsewhere."""


def answer(scope: Scope, request: Request) -> Answer | None:
    if request.kind == "bankroll":
        return _bankroll(scope, request)
    extent = extent_of(scope)
    if request.kind == "floor":
        return _floor(scope, request, extent)
    is_a_night = _is_a_night(scope, extent)
    is_season = request.kind == "season" or (
        request.kind is None and request.wants_image and not is_a_night
    )
    is_recap = not is_season and _is_recap(scope, request, extent, is_a_night)
    alike = None
    if request.form == "table" and (request.wants_page or request.wants_image or is_recap):
        # The commands that join them need the names that the store knows.
        alike = lookalikes(scope) if extent.at_home else None
        scope.number_namesakes()
    made = _season(scope, request) if is_season else _play(scope, request, extent, is_recap)
    if made is not None and alike is not None:
        made.lookalikes = alike
    return made


def _is_a_night(scope: Scope, extent: Extent) -> bool:
    return scope.filters.last or extent.nights == 1


def _is_recap(scope: Scope, request: Request, extent: Extent, is_a_night: bool) -> bool:
    """One player's night, or a session on a site, is something to study and not to share."""
    if request.kind is not None:
        return request.kind == "recap"
    is_asked_for = scope.filters.last or request.wants_image or isinstance(request.source, Files)
    return is_asked_for and is_a_night and extent.at_home and not scope.filters.picks_seats()


def _floor(scope: Scope, request: Request, extent: Extent) -> Answer | None:
    sheet = floor_sheet(scope, extent, request.rate)
    if sheet is None:
        return None
    made = Answer(list(floor_lines(sheet)), fields_of(sheet), sheet.shifts)
    if request.wants_page:
        from handaudit.cli.html.floor import floor_page

        made.page = floor_page(sheet, request.questions)
    return made


def _bankroll(scope: Scope, request: Request) -> Answer | None:
    found = bankroll(scope, request.currency, request.rate, request.exchanges)
    if found is None:
        return None
    made = Answer(list(bankroll_lines(found, request.source)), fields_of(found), found.accounts)
    made.of_whole_games = "A bankroll is of whole games"
    if request.wants_page:
        from handaudit.cli.html.bankroll import bankroll_page

        made.page = bankroll_page(found, request.questions)
    return made


def _season(scope: Scope, request: Request) -> Answer | None:
    found = season(scope, request.least_hands, request.rate)
    if found is None:
        return None
    made = Answer(list(season_lines(found)), fields_of(found), found.leaderboard)
    made.lookalikes, made.of_whole_games = found.lookalikes, "A season is of whole nights"
    if request.wants_page or request.wants_image:
        from handaudit.cli.html.season import season_image, season_page

        made.page = season_page(found, request.questions) if request.wants_page else None
        made.image = season_image(found) if request.wants_image else None
    return made


def _play(scope: Scope, request: Request, extent: Extent, is_recap: bool) -> Answer | None:
    """The recap is made first, as the whole report narrows the scope to one unit."""
    night = None
    if is_recap or request.wants_image:
        night = recap(scope, extent, request.rate, watch_all_ins)
    is_for_a_chat = is_recap and request.form == "table"
    if is_for_a_chat and night is None and not request.wants_page:
        return None
    made: Answer | None = Answer()
    if not is_for_a_chat or request.wants_page:
        made = _whole_report(scope, request, extent, night if is_recap else None)
    if made is None or night is None:
        return made
    made.data["recap"] = night
    if is_for_a_chat:
        made.lines, made.is_for_a_chat = list(recap_lines(night)), True
    if request.wants_image:
        from handaudit.cli.html.recap import recap_image

        made.image = recap_image(night)
    return made


def _whole_report(
    scope: Scope, request: Request, extent: Extent, night: Recap | None
) -> Answer | None:
    is_a_night = _is_a_night(scope, extent)
    seen = SeenCards(scope, request.all_cards)
    found = report(
        scope,
        request.invalid_too,
        request.least_hands,
        watch_all_ins,
        seen,
        in_brief=request.form == "table",
        rate=request.rate,
        with_hands=request.wants_page or request.form == "json",
        is_a_night=is_a_night,
    )
    if found is None:
        return None
    made = Answer(data=fields_of(found), rows=found.players, lookalikes=found.lookalikes)
    inquiry = _inquiry(found, scope, request)
    if request.form == "table" and night is None:
        made.lines = list(_report_lines(found, scope, request, inquiry, is_a_night))
    if request.wants_page:
        from handaudit.cli.html.report import report_page

        made.page = report_page(
            found,
            request.invalid_too,
            scope,
            inquiry,
            request.questions,
            seen,
            night,
            is_a_night,
        )
    return made


def _is_for_the_players(found: Report) -> bool:
    return found.live and found.reads is None and found.overview["hands"] > 0


def _inquiry(found: Report, scope: Scope, request: Request) -> "Inquiry | None":
    """The tests of integrity, where they will be shown and will not take long."""
    is_shown = request.wants_page or (request.form == "table" and _is_for_the_players(found))
    most = _MOST_TESTED_FOR_A_PAGE if request.wants_page else _MOST_TESTED
    if not is_shown or not 0 < found.overview["hands"] <= most:
        return None
    from handaudit.queries.integrity.inquiry import Inquiry

    return Inquiry(scope, _ERROR_RATE, watch_all_ins)


def _report_lines(
    found: Report, scope: Scope, request: Request, inquiry: "Inquiry | None", is_a_night: bool
) -> Iterator[str]:
    source, options = request.source, as_options(scope.filters)
    if isinstance(source, str) and source != DEFAULT_STORE:
        options += ["--db", source]
    if scope.filters.aliases:
        options += ["--aliases", scope.filters.aliases]
    yield from report_lines(found, request.invalid_too, options, source)
    if inquiry is not None:
        from handaudit.cli.views.integrity import in_brief

        yield from in_brief(inquiry, is_a_night)
    elif _is_for_the_players(found):
        yield from ("", "Was the game fair? See `handaudit integrity`.")
    if isinstance(source, Files):
        keep = suggested("ingest", source)
        yield from ("", f"Ids, and the other commands, need a store. To make one: {keep}")
    yield from review_lines(found.worth_a_look, source)
