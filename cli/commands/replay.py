"""The `replay` command, which tells a hand step by step and gives its ruling."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Final

from typer import Argument, Option

from handaudit.cli.commands._store import deciding, scope_of
from handaudit.cli.options.common import DEFAULT_STORE, Db, Format, Html, Rules, chosen_rules
from handaudit.cli.options.filters import filtered
from handaudit.cli.options.marks import AddTag, Note, RemoveTag, chosen_marking
from handaudit.cli.options.sources import Encoding
from handaudit.cli.output import serialize, terminal
from handaudit.cli.output.atomic_file import save_page
from handaudit.cli.output.shell import shell_word
from handaudit.cli.output.tables import Numeral, table
from handaudit.cli.output.terminal import UsageError
from handaudit.cli.story.audience import Audience
from handaudit.cli.views.replay import replay_lines
from handaudit.cli.views.replay_model import Dispute
from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PASSING, VOID
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.privacy.sight import Sight
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.api import sourced_audits
from handaudit.parsers.pipeline.choosing import HandChoice
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.marks import HandMarks, Marking

if TYPE_CHECKING:
    from handaudit.queries.analysis.scope import Scope

_MOST_LISTED: Final = 20
_STEP_COLUMNS: Final = ("line", "street", "player", "text", "amount", "price", "pot")


@filtered()
def replay(
    filters: Filters,
    subject: Annotated[
        str, Argument(metavar="HAND|FILE", help="A stored hand's number, id:N, or a file.")
    ],
    hand: Annotated[
        str | None, Option("--hand", metavar="N", help="In a file, the hand with this number.")
    ] = None,
    line: Annotated[
        int | None, Option("--line", metavar="N", help="In a file, the hand that has this line.")
    ] = None,
    html: Html = None,
    db: Db = DEFAULT_STORE,
    rules: Rules = None,
    form: Format = "table",
    hide_names: Annotated[
        bool, Option("--hide-names", help="On the page, positions for names, and none of the log.")
    ] = False,
    big_blinds: Annotated[
        bool, Option("--big-blinds", help="On the page, amounts in big blinds.")
    ] = False,
    all_cards: Annotated[
        bool,
        Option("--all-cards", help="With --html, also unseen cards, and your tags and notes."),
    ] = False,
    add_tag: AddTag = None,
    remove_tag: RemoveTag = None,
    note: Note = None,
    encoding: Encoding = None,
) -> None:
    """Where stored hands share a number, the filters tell them apart, as does id:N."""
    chosen = chosen_rules(rules)
    if (hide_names or big_blinds) and html is None:
        raise UsageError("--hide-names and --big-blinds are for a page: add --html FILE.")
    in_a_file = hand is not None or line is not None or _is_file(subject)
    if marking := chosen_marking(add_tag, remove_tag, note):
        if in_a_file:
            raise UsageError("Tags and notes are kept in the store: `ingest` the file first.")
        _mark(subject, db, filters, marking)
        if form == "table" and html is None:
            return
    if in_a_file:
        source, audit = _from_file(subject, hand, line, filters, chosen, encoding)
        marks = HandMarks()
    else:
        source, audit, marks = _from_store(subject, db, filters, chosen)
    # When a page is made for the players, they may be looking at the screen too.
    sight = None if html is None or all_cards else Sight(audit)
    dispute = Dispute(source, audit, Audience(audit, sight if form == "table" else None), marks)
    if form == "table":
        terminal.say(*replay_lines(dispute))
    elif form == "csv":
        steps = dispute.account.steps
        serialize.write_csv(
            _STEP_COLUMNS, ([getattr(s, key) for key in _STEP_COLUMNS] for s in steps)
        )
    else:
        terminal.say(serialize.to_json(dispute.as_data(), indent=2 if form == "json" else None))
    if html is not None:
        from handaudit.cli.html.replay import replay_page

        audience = Audience(audit, sight, hide_names, big_blinds, hide_ids=True)
        page = Dispute(source, audit, audience, marks)
        save_page(html, replay_page(page), keep=[subject, db])
        if marks and not page.marks and not hide_names:
            terminal.notice("Your tags and notes are private: --all-cards puts them on the page.")


def _is_file(subject: str) -> bool:
    if subject.isdecimal() and os.path.isdir(subject):
        return False
    suffix = os.path.splitext(subject)[1][1:]
    return subject == "-" or os.path.exists(subject) or suffix.isalpha()


def _from_file(
    path: str,
    number: str | None,
    line: int | None,
    filters: Filters,
    rules: HouseRules | None,
    encoding: str | None,
) -> tuple[str, Audit]:
    if filters != Filters(
        table_name=filters.table_name, aliases=filters.aliases, zone=filters.zone
    ):
        raise UsageError("In a file, a hand is chosen with --hand, --line or --table.")

    choice = HandChoice(number and number.removeprefix("#"), filters.table_name, line)
    found: list[tuple[str, Audit]] = []
    faulty: list[tuple[str, Audit]] = []
    count = 0

    def is_traced(record: HandRecord) -> bool:
        """A hand is told only if no other could be meant, so the first alone needs its steps."""
        return not found and not faulty and choice.takes(record)

    for source, audit in sourced_audits(path, rules, is_traced, encoding, choice):
        count += 1
        kept = found if audit.verdict in PASSING else faulty
        kept += [(source, audit)] if len(kept) < _MOST_LISTED else []
    found = [*faulty, *found][:_MOST_LISTED]
    if count == 1:
        return found[0]
    if not count:
        which = f"hand {number}" if number else f"hand on line {line}" if line else "such hand"
        raise UsageError(terminal.safe(f"{path}: there is no {which}."))
    rows = [
        [a.record.number, Numeral(a.record.line), a.record.table, a.verdict, s] for s, a in found
    ]
    how = "Choose with --hand or --line"
    if len({source for source, _ in found}) > 1:
        how = "Name one file" if number or line else f"{how}, or name one file"
    raise UsageError(
        terminal.safe(f"{path}: {count:,} hands could be meant. {how}.")
        + _listing(["hand", "line", "table", "verdict", "source"], rows, count)
    )


def _stored_id(scope: "Scope", hand: str) -> int:
    from handaudit.queries.analysis.hands import candidates

    found = candidates(scope, hand)
    if not found:
        db = scope.store.path
        message = f"{db} has no hand {hand}, and there is no such file. See `handaudit hands`."
        raise UsageError(terminal.safe(message))
    if len(found) > 1:
        rows = [
            [f"id:{c['id']}", c["table"], c["started"], c["verdict"], c["status"], c["place"]]
            for c in found[-_MOST_LISTED:]
        ]
        message = f"{len(found):,} stored hands are numbered {shell_word(hand)}. Give an id."
        headings = ["id", "table", "started", "verdict", "status", "source"]
        raise UsageError(terminal.safe(message) + _listing(headings, rows, len(found)))
    return int(found[0]["id"])


def _mark(hand: str, db: str, filters: Filters, marking: Marking) -> None:
    from handaudit.queries.analysis.marking import mark_hand
    from handaudit.queries.analysis.scope import Scope

    with deciding(db) as store:
        mark_hand(store, _stored_id(Scope(store, filters), hand), marking)


def _from_store(
    hand: str, db: str, filters: Filters, rules: HouseRules | None
) -> tuple[str, Audit, HandMarks]:
    from handaudit.queries.analysis.marking import marks_in_hand
    from handaudit.queries.store.stored_hands import StoredHands

    with scope_of(db, filters) as scope:
        archive = StoredHands(scope.store)
        (stored,) = archive.fetch([_stored_id(scope, hand)])
        audit = archive.audit(stored, rules or archive.chosen_rules(stored), trace=True)
        marks = marks_in_hand(scope, stored.hand_id)
    if audit is None:
        raise UsageError(f"This version cannot find hand id:{stored.hand_id} in its stored text.")
    if stored.status != "counted":
        terminal.notice(f"This text does not count in the store: its status is {stored.status}.")
    if rules is None and audit.verdict != stored.verdict and stored.verdict != VOID:
        terminal.notice(
            f"It was stored as {stored.verdict}. `handaudit reaudit` updates the store."
        )
    return stored.source, audit, marks


def _listing(headings: list[str], rows: Sequence[Sequence[object]], count: int) -> str:
    lines = table(headings, rows, indent="  ", bold=False)
    more = [f"  and {count - len(rows):,} more"] if count > len(rows) else []
    return "\n".join(["", *lines, *more])
