"""`players`: each person's names, and saying which are one person's."""

from typing import TYPE_CHECKING, Annotated, Final

from typer import Argument, Option

from handaudit.cli.commands._store import deciding, say_more, say_nothing_found, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Limit, MinHands, row_limit
from handaudit.cli.options.filters import filtered, of_tags
from handaudit.cli.options.marks import AddTag, Note, RemoveTag, chosen_marking
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.output.tables import first_few, table
from handaudit.cli.views.marks import mark_lines
from handaudit.engine.core.wording import counted
from handaudit.parsers.config.aliases_file import aliases_to_yaml, load_aliases
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.marks import Marks

if TYPE_CHECKING:
    from handaudit.queries.analysis.people import Person

_COLUMNS: Final = ("player", "names", "ids", "hands", "first", "last", "same_as", "reason")
_MARK_COLUMNS: Final = ("tags", "notes")
_MOST_NAMED: Final = 3


@filtered(of_tags)
def players(
    filters: Filters,
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="To be joined, parted, tagged or noted."),
    ] = None,
    db: Db = DEFAULT_STORE,
    join: Annotated[
        bool, Option("--join", help="These names are one person, who goes by the first.")
    ] = False,
    apart: Annotated[bool, Option("--apart", help="These names are different people.")] = False,
    accept: Annotated[bool, Option("--accept", help="Join all who are suggested.")] = False,
    write: Annotated[
        str | None, Option(metavar="FILE", help="Write a new aliases file, with the suggestions.")
    ] = None,
    add_tag: AddTag = None,
    remove_tag: RemoveTag = None,
    note: Note = None,
    min_hands: MinHands = 0,
    limit: Limit = None,
    form: Format = "table",
) -> None:
    """Two who ever sat in one hand are never suggested. What you say goes in the journal."""
    from handaudit.queries.analysis import people as persons
    from handaudit.queries.analysis.marking import mark_players, marks_of_people
    from handaudit.queries.analysis.scope import Scope

    marking = chosen_marking(add_tag, remove_tag, note)
    _check_decision([join, apart, bool(marking)], accept, names or [])
    if names or accept:
        with deciding(db) as store:
            scope = Scope(store, filters)
            if join:
                persons.join(scope, names or [])
            elif apart:
                persons.tell_apart(scope, names or [])
            elif marking:
                mark_players(scope, names or [], marking)
            elif not persons.accept_suggestions(scope):
                terminal.notice("Nobody is suggested, so nothing was recorded.")
        return
    most = row_limit(limit, form)
    with scope_of(db, filters) as scope:
        everyone, count = persons.people(scope, min_hands, most)
        marks = marks_of_people(scope)
        if not everyone:
            say_nothing_found(scope)
    shown = [person for person in everyone if person.hands >= min_hands][:most]
    if form != "table":
        rows = (
            {key: getattr(person, key) for key in _COLUMNS}
            | serialize.fields_of(marks.get(person.id, Marks()))
            for person in shown
        )
        serialize.write_rows([*_COLUMNS, *_MARK_COLUMNS], rows, form)
    elif shown:
        terminal.say(*_lines(shown), *_marks(shown, marks), *_suggestions(everyone, most, write))
    say_more(len(shown), count, "first")
    if write is not None:
        save_page(write, aliases_to_yaml(_aliases(everyone, filters.aliases)), keep=[db])
        terminal.notice(terminal.safe(f"To use it: --aliases {write}, or set HANDAUDIT_ALIASES."))


def _check_decision(about_names: list[bool], accept: bool, names: list[str]) -> None:
    if sum(about_names) + accept > 1:
        raise terminal.UsageError("Give one of --join, --apart, --accept, and tags or a note.")
    if any(about_names) != bool(names):
        raise terminal.UsageError(
            "Give the names with --join, --apart, --add-tag or --note, as in `players Ann --note "
            "TEXT`. To list someone, choose them with --player."
        )


def _lines(people: list["Person"]) -> list[str]:
    rows = []
    for one in people:
        names = [name for name in one.names if name != one.player]
        ids, others = first_few(one.ids, _MOST_NAMED), first_few(names, _MOST_NAMED)
        rows.append([one.player, one.hands, one.last, ids, others])
    return table(["player", "hands", "last played", "ids", "other names"], rows)


def _marks(people: list["Person"], marks: dict[int, Marks]) -> list[str]:
    marked = [person for person in people if person.id in marks]
    lines = [line for person in marked for line in mark_lines(person.player, marks[person.id])]
    return ["", terminal.paint("Tags and notes", "bold"), *lines] if lines else []


def _suggestions(everyone: list["Person"], most: int | None, written: str | None) -> list[str]:
    leaders = [person for person in everyone if person.others]
    lines = ["", terminal.paint("Perhaps one person", "bold")] if leaders else []
    for leader in leaders[:most]:
        lines.append(terminal.safe(f"{leader.player} ({leader.ids[0]})"))
        lines += [
            terminal.wrapped(f"{p.player} ({p.ids[0]}): {p.reason}", "    ", "  ")
            for p in leader.others
        ]
    if leaders and written is None:
        merges = counted(sum(len(leader.others) for leader in leaders), "suggestion")
        lines += ["", f"--accept records the {merges}, and --join NAME NAME records one."]
    return lines


def _aliases(everyone: list["Person"], given: str | None) -> dict[str, list[str]]:
    """The aliases that were given are kept."""
    aliases: dict[str, list[str]] = {}
    for name, spelling in load_aliases(given) if given else []:
        aliases.setdefault(name, []).append(spelling)
    named = set(aliases)
    for leader in [person for person in everyone if person.others]:
        group = [leader, *leader.others]
        kept = [
            spelling for p in group if p.player in named for spelling in aliases.pop(p.player, [])
        ]
        name = next((person.player for person in group if person.player in named), leader.player)
        name = name if name not in aliases else f"{name} ({leader.ids[0]})"
        ids = {
            one.lower(): one for one in [*kept, *(one for person in group for one in person.ids)]
        }
        aliases[name] = list(ids.values())
    return aliases
