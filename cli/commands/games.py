"""`games`: listing them, and answering the questions about them."""

from typing import Annotated, Final, Literal

from typer import Argument, Option

from handaudit.cli.commands._store import deciding, say_more, say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, row_limit
from handaudit.cli.options.filters import filtered
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.tables import Numeral, first_few, table
from handaudit.cli.views.doubts import held_lines, held_row
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.row import Row

_COLUMNS: Final = (
    *("game", "day", "started", "table", "tournament", "site", "hands", "people", "files", "state"),
)


@filtered()
def games(
    filters: Filters,
    ids: Annotated[
        list[int] | None,
        Argument(metavar="[ID]...", min=1, max=2**31 - 1, help="Only these games."),
    ] = None,
    db: Db = DEFAULT_STORE,
    keep: Annotated[
        Literal["old", "new"] | None,
        Option("--keep", help="Which of a held game's texts is right."),
    ] = None,
    same: Annotated[bool, Option("--same", help="These games, or its texts, are one.")] = False,
    different: Annotated[bool, Option("--different", help="Its texts are two games.")] = False,
    played_as: Annotated[
        Literal["tournament", "cash"] | None, Option("--as", help="What a PokerNow game was.")
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Take it out of the count.")] = False,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """It begins with the question about each game that is held. An answer goes in the journal."""
    from handaudit.queries.books import games as listing
    from handaudit.queries.ingest import answering

    ids = ids or []
    given = sum(map(bool, (keep, same, different, played_as, remove)))
    if given > 1:
        raise terminal.UsageError("Give one of --keep, --same, --different, --as and --remove.")
    if given and not ids:
        raise terminal.UsageError("Say which game, by its id: `handaudit games` lists them.")
    if given:
        with deciding(db) as store:
            known = list(dict.fromkeys(answering.known_game(store, game) for game in ids))
            if same:
                answering.are_the_same(store, known)
            elif different:
                answering.are_different(store, known)
                # The listing then shows the game that was parted from it too.
                ids = []
            for game in known:
                if keep is not None:
                    answering.keep(store, game, new=keep == "new")
                elif played_as is not None:
                    answering.was_played_as(store, game, played_as)
                elif remove:
                    answering.remove(store, game)
    with scope_of(db, filters) as scope:
        ids = [answering.known_game(scope.store, game) for game in ids]
        rows, count, held = listing.games(scope, ids, row_limit(limit, form))
        if not rows:
            say_nothing_found(scope, "games")
    if form == "table":
        terminal.say(*held_lines(held, db), *_lines(rows, in_full=bool(ids)))
    else:
        questions = {one.game: held_row(one, db) for one in held}
        rows = [row | {"held": questions.get(row["game"])} for row in rows]
        serialize.write_rows([*_COLUMNS, "held"], rows, form)
    say_more(len(rows), count, "latest")


def _lines(rows: list[Row], in_full: bool) -> list[str]:
    cells = [
        [
            Numeral(row["game"]),
            row["day"],
            row["tournament"] or row["table"],
            row["hands"],
            row["state"],
            first_few(row["people"], None if in_full else 3),
            first_few(row["files"], None if in_full else 1),
        ]
        for row in rows
    ]
    headings = ["game", "date", "table", "hands", "state", "people", "files"]
    return table(headings, cells) if rows else []
