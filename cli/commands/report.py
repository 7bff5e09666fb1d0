from handaudit.cli.commands._store import say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Html, IncludeInvalid, MinHands
from handaudit.cli.options.filters import filtered, of_seats
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.output.progress import watch_all_ins
from handaudit.queries.analysis.filters import Filters


@filtered(of_seats)
def report(
    filters: Filters,
    db: Db = DEFAULT_STORE,
    html: Html = None,
    min_hands: MinHands = 0,
    include_invalid: IncludeInvalid = False,
    form: Format = "table",
) -> int:
    """--last picks the latest session. It covers one currency: the commonest, or --currency."""
    from handaudit.queries.analysis import report as reports

    with scope_of(db, filters) as scope:
        made = reports.report(scope, include_invalid, min_hands, watch_all_ins)
        if made is None:
            say_nothing_found(scope)
            terminal.write("null\n" if form == "json" else "")
            return 0 if html is None else 2
    if form == "json":
        terminal.say(serialize.to_json(made, indent=2))
    elif form != "table":
        serialize.write_rows(list(made.players[0]) if made.players else [], made.players, form)
    else:
        from handaudit.cli.views.report import report_lines

        terminal.say(*report_lines(made, include_invalid))
    if html is not None:
        from handaudit.cli.html.report import report_page

        save_page(html, report_page(made, include_invalid), keep=[db])
    return 0
