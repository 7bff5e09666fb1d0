"""A hand in the terminal: the play, the pots, the showdown and the ruling."""

from collections.abc import Iterator
from itertools import groupby

from handaudit.cli.output.tables import span, table
from handaudit.cli.output.terminal import paint, safe, width, wrapped
from handaudit.cli.story.play import SEATING, Moment
from handaudit.cli.story.pots import PotAccount
from handaudit.cli.story.read_back import EXAMPLE
from handaudit.cli.story.story import Account
from handaudit.cli.views import replay_wording
from handaudit.cli.views.findings import finding_lines
from handaudit.cli.views.marks import mark_lines
from handaudit.cli.views.replay_model import Dispute
from handaudit.cli.views.verdicts import finding_row
from handaudit.engine.core.cards import spell
from handaudit.engine.core.findings import ERROR, PASSING, UNREADABLE
from handaudit.engine.core.wording import listed


def replay_lines(dispute: Dispute) -> Iterator[str]:
    account, audit = dispute.account, dispute.audit
    verdict = paint(audit.verdict, "good" if audit.verdict in PASSING else "error")
    yield from (paint(wrapped(account.now.text), "bold"), *_to_record(dispute), "")
    if account.read_as:
        yield paint("It is read as", "bold")
        yield from (*(wrapped(line, "    ", "  ") for line in account.read_as), "")
    yield f"{paint(safe(dispute.title), 'bold')}: {verdict}"
    yield wrapped(", ".join(filter(None, [account.game, *dispute.setting])))
    yield safe(f"{dispute.source}:{dispute.record.line}, under the rules {audit.rules.name}")
    yield from _marks(dispute)
    if account.seats:
        yield from _seats(account)
        yield from _play(account, with_figures=not dispute.record.conventions.blinds_unknown)
        if account.equities:
            everyone = [seat.player for seat in account.seats]
            yield from _heading("Equities")
            yield from table(*replay_wording.equity_table(account, everyone), indent="  ")
        yield from _fluffer(account)
        yield from _showdown(account)
        for pot in [] if dispute.record.conventions.pot_unknown else account.pots:
            yield from _pot(pot, account)
        if account.unverified:
            yield from _heading("Not verified")
            yield from (wrapped(doubt, "  ") for doubt in account.unverified)
    else:
        for finding in dispute.findings:
            row = finding_row(dispute.source, dispute.record, finding)
            quote = dispute.audience.quoted_line(finding.line, row["line_text"])
            yield from ["", *finding_lines(row | {"hand": None, "line_text": quote})]
        if dispute.record.conventions.from_memory and audit.verdict is UNREADABLE:
            yield from _heading("A hand may be as short as this")
            yield from (f"  {line}" for line in EXAMPLE)
    for entry in dispute.remedies:
        yield from _heading(f"The rule on {entry.code}")
        yield from (wrapped(entry.rule, "  "), wrapped(f"Remedy: {entry.cited_remedy}", "  "))
    yield from _heading("Ruling")
    yield from (wrapped(sentence, "  ") for sentence in account.ruling)


def _to_record(dispute: Dispute) -> list[str]:
    now = dispute.account.now
    ways = list(dict.fromkeys("; ".join(one.floor) for one in now.choices or [now] if one.floor))
    if not ways or not dispute.record.kept_by_a_dealer:
        return []
    return [wrapped(f"To record it: {listed([f'`{way}`' for way in ways], 'or')}", "  ", "")]


def _heading(text: str) -> list[str]:
    return ["", paint(safe(text), "bold")]


def _marks(dispute: Dispute) -> Iterator[str]:
    if dispute.marks:
        yield from _heading("Tags and notes")
    for subject, marks in dispute.marked:
        yield from mark_lines(subject, marks)


def _seats(account: Account) -> list[str]:
    rows = [[s.seat, s.player, s.position, s.stack, spell(s.cards)] for s in account.seats]
    titles = ["seat", "player", "position", "stack", "last cards" if account.has_draws else "cards"]
    if not any(seat.position for seat in account.seats):
        titles, rows = titles[:2] + titles[3:], [row[:2] + row[3:] for row in rows]
    return ["", *table(titles, rows, indent="  ")]


def _play(account: Account, with_figures: bool) -> Iterator[str]:
    steps = [step for step in account.steps if step.street != SEATING or step.findings]
    steps = [step for step in steps if step.line or step.player or step.findings]
    figures = [replay_wording.step_figures(step) if with_figures else [""] * 4 for step in steps]
    sizes = [max(5, *(len(row[at]) for row in figures or [[""] * 4])) for at in range(4)]
    gutter = max([3, *(len(str(step.line or "")) for step in steps)]) + 2
    room = min(width(), 100) - gutter - sum(sizes) - 10
    room = min(room, max([24, *(span(safe(step.text)) for step in steps)]))

    def line(start: str, text: str, cells: list[str]) -> str:
        tail = "".join(f"  {cell:>{size}}" for cell, size in zip(cells, sizes, strict=True))
        if span(text) > room and tail.strip():
            return f"{start}{text}\n{' ' * (gutter + 2 + room)}{tail}"
        return f"{start}{text}{' ' * (room - span(text))}{tail}".rstrip()

    for street, told in groupby(zip(steps, figures, strict=True), lambda pair: pair[0].street):
        moments = list(told)
        titles = ["price", "odds", "stack", "pot"] if any(any(f) for _, f in moments) else [""] * 4
        name = f"{replay_wording.street_title(street):{gutter + 2}}"
        yield from ("", paint(line(name[: gutter + 2], name[gutter + 2 :], titles), "bold"))
        for step, cells in moments:
            yield line(paint(f"{step.line or '':>{gutter}}  ", "faint"), safe(step.text), cells)
            yield from _findings(step, " " * (gutter + 2))


def _findings(step: Moment, indent: str) -> Iterator[str]:
    for finding in step.findings:
        label = f"^ {finding.severity}[{finding.code}]"
        text = wrapped(f"{label} {finding.message}", indent + "  ", indent)
        yield text.replace(label, paint(label, finding.severity), 1)
    if step.turn is not None and any(finding.severity == ERROR for finding in step.findings):
        yield wrapped(replay_wording.legal_choices(step.turn), indent + "  ")


def _fluffer(account: Account) -> Iterator[str]:
    if account.fluffer is not None:
        yield from _heading(f"Fluffer: {account.fluffer.player}")
        for word, hands in replay_wording.fluffer_rows(account.fluffer):
            text = ", ".join(map(spell, hands)) or "not known"
            yield wrapped(text, " " * 12, f"  {word:10}")


def _showdown(account: Account) -> Iterator[str]:
    if account.showdown:
        boards = listed([spell(board) for board in account.boards])
        yield from _heading(f"Hands, on {boards}" if boards else "Hands")
    for holding in account.showdown:
        held = f"holds {spell(holding.cards)}" if holding.cards else "has cards that are not known"
        yield safe(f"  {holding.player} {held}{', mucked' if holding.mucked else ''}")
        if account.has_purchases and holding.hands:
            yield wrapped(
                f"{replay_wording.purchases(holding)} {spell(holding.hands[0].usable)}", "    "
            )
        for best in holding.hands:
            where = f"board {best.board}: " if len(account.boards) > 1 else ""
            used = ""
            if account.boards and account.hole_cards > 2:
                used = f", using {spell(best.hole_cards_used) or 'the board alone'}"
            yield wrapped(f"{spell(best.five)}  {where}{best.name}{used}", " " * 20, "    ")


def _pot(pot: PotAccount, account: Account) -> Iterator[str]:
    yield from _heading(replay_wording.pot_title(pot))
    yield from table(*replay_wording.pot_table(pot), indent="  ", fit=width())
    yield from (wrapped(sentence, "  ") for sentence in replay_wording.pot_sentences(pot, account))
