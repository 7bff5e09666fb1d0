"""The page that settles a dispute."""

from handaudit.cli.html.render import render
from handaudit.cli.output.terminal import safe
from handaudit.cli.views import replay_wording
from handaudit.cli.views.replay_model import Dispute
from handaudit.engine.core.findings import ERROR, Finding
from handaudit.engine.core.money import format_decimal
from handaudit.engine.narrative.play import Moment
from handaudit.engine.narrative.story import Account
from handaudit.queries.row import Row


def replay_page(dispute: Dispute) -> str:
    account, findings = dispute.account, dispute.audit.findings
    marks: dict[int, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity != ERROR):
        marks.setdefault(finding.line, []).append(finding)
    own_lines = dict(dispute.record.numbered_lines())
    outside = {line: dispute.record.line_text(line) for line in marks if line not in own_lines}
    return render(
        "replay",
        dispute=dispute,
        account=account,
        words=replay_wording,
        marks=marks,
        lines=sorted((outside | own_lines).items(), key=lambda row: dispute.record.place(row[0])),
        outside=sorted(outside),
        button=next(
            (
                s.player
                for s in account.seats
                if s.seat == dispute.record.button and account.has_button
            ),
            None,
        ),
        frames=[_frame(account, step) for step in account.steps],
    )


def _frame(account: Account, step: Moment) -> Row:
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
                "cards": step.held.get(name),
                "out": name in step.out,
                "acting": name == step.player,
            }
        )
    pots = [f"Pot {format_decimal(step.pot)}"] if step.pot else []
    if step.street in ("showdown", "payout") and len(account.pots) > 1 and step.pot:
        pots = [f"{pot.name.capitalize()}: {format_decimal(pot.amount)}" for pot in account.pots]
    return {"seats": seats, "pots": pots, "boards": step.boards, "text": safe(step.text)}
