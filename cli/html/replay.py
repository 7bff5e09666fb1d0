"""The page that settles a dispute."""

import re
from collections.abc import Callable

from handaudit.cli.html.render import render
from handaudit.cli.output.terminal import safe
from handaudit.cli.story.play import Moment
from handaudit.cli.story.story import Account, Seated
from handaudit.cli.views import replay_wording
from handaudit.cli.views.explanations import explanations
from handaudit.cli.views.replay_model import Dispute
from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.findings import ERROR, Finding
from handaudit.engine.core.money import format_decimal
from handaudit.engine.floor.wording import FLOOR_RULES
from handaudit.queries.row import Row


def replay_page(dispute: Dispute, hide_names: bool = False) -> str:
    account, findings, all_cards = dispute.account, dispute.findings, dispute.all_cards
    marks: dict[int, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity != ERROR):
        marks.setdefault(finding.line, []).append(finding)
    own_lines = dict(dispute.record.numbered_lines())
    outside = {line: dispute.record.line_text(line) for line in marks if line not in own_lines}
    reword = _without_names(dispute.audit) if hide_names else str
    frames = [_frame(account, step, all_cards) for step in account.steps]
    logged = sorted((outside | own_lines).items(), key=lambda row: dispute.record.place(row[0]))
    lines = [(line, dispute.quote(line, text)) for line, text in logged]
    shown = account.steps[-1].shown if account.steps else []
    return render(
        "replay",
        reword,
        hidden=hide_names,
        dispute=dispute,
        account=account,
        words=replay_wording,
        marks=marks,
        titles={code: entry.title for code, entry in explanations().items()},
        findings=findings,
        all_cards=all_cards,
        shown=[seat.player for seat in account.seats] if all_cards else shown,
        start=next((at for at, step in enumerate(account.steps) if _has_a_fault(step)), 0),
        floor=[step.text for step in account.steps if step.text.startswith(FLOOR_RULES)],
        lines=lines,
        whole=lines == logged,
        outside=sorted(outside),
        button=next(
            (
                s.player
                for s in account.seats
                if s.seat == dispute.record.button and account.has_button
            ),
            None,
        ),
        frames=[frame | {"text": safe(reword(frame["text"]))} for frame in frames],
    )


def _without_names(audit: Audit) -> Callable[[str], str]:
    """Each player goes by their position, or else their seat, and no line of the log is quoted."""
    places = [player.position for player in audit.players]
    stand_ins = {seat.name: f"Seat {seat.number}" for seat in audit.record.seats}
    stand_ins |= {
        p.name: p.position for p in audit.players if p.position and places.count(p.position) == 1
    }
    others = [move.name for move in (*audit.record.before, *audit.record.after)]
    stand_ins = {name: "A player" for name in others if name} | stand_ins
    # A name that is only a figure could not be told from an amount.
    patterns = [
        rf"^{re.escape(name)}(?= [a-z]|$)" if name.isdigit() else re.escape(name)
        for name in sorted(stand_ins, key=len, reverse=True)
    ]
    names = re.compile(rf"(?<!\w)(?:{'|'.join(patterns) or '(?!)'})(?!\w)")

    def reword(text: str) -> str:
        text = re.sub(r"^(The log says|Note): .*", "A line of the log", text)
        return names.sub(lambda name: stand_ins[name[0]], text)

    return reword


def _has_a_fault(step: Moment) -> bool:
    return any(finding.severity == ERROR or finding.ruled for finding in step.findings)


def _cards_face_up(account: Account, step: Moment, seat: Seated, all_cards: bool) -> Cards:
    """A hand that is shown in the end stays face down until then."""
    held = step.held.get(seat.player)
    if held is None:
        held = (*seat.cards, *[UNKNOWN] * account.hole_cards)[: account.hole_cards]
    if all_cards or seat.player in step.shown:
        return held
    up = step.showing.get(seat.player, ())
    return tuple(card if card in up else UNKNOWN for card in held)


def _frame(account: Account, step: Moment, all_cards: bool) -> Row:
    """What the table looks like at one step, with every figure ready to show."""
    seats = []
    for seat in account.seats:
        name, stack = seat.player, step.stacks.get(seat.player)
        seats.append(
            {
                "stack": "all-in"
                if name in step.all_in
                else "?"
                if stack is None
                else format_decimal(stack),
                "bet": format_decimal(step.bets[name]) if name in step.bets else "",
                "cards": _cards_face_up(account, step, seat, all_cards),
                "out": name in step.out,
                "acting": name == step.player,
            }
        )
    pots = [f"Pot {format_decimal(step.pot)}"] if step.pot else []
    if step.street in ("showdown", "payout") and len(account.pots) > 1 and step.pot:
        pots = [f"{pot.name.capitalize()}: {format_decimal(pot.amount)}" for pot in account.pots]
    return {"seats": seats, "pots": pots, "boards": step.boards, "text": step.text}
