"""The page that settles a dispute."""

from handaudit.cli.html.log_lines import in_words, is_prose
from handaudit.cli.html.render import render
from handaudit.cli.output.terminal import safe
from handaudit.cli.story.audience import Audience
from handaudit.cli.story.play import SHOWDOWN, Moment
from handaudit.cli.story.story import Account, Seated
from handaudit.cli.views import replay_wording
from handaudit.cli.views.explanations import explanations
from handaudit.cli.views.replay_model import Dispute
from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.findings import ERROR, VALID, Finding
from handaudit.engine.record.events import RulingMade
from handaudit.queries.row import Row


def replay_page(dispute: Dispute) -> str:
    account, findings, audience = dispute.account, dispute.findings, dispute.audience
    all_cards = audience.sight is None
    marks: dict[int, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.severity != ERROR):
        marks.setdefault(finding.line, []).append(finding)
    own_lines = dict(dispute.record.numbered_lines())
    outside = {line: dispute.record.line_text(line) for line in marks if line not in own_lines}
    logged = sorted((outside | own_lines).items(), key=lambda row: dispute.record.place(row[0]))
    lines = [(line, audience.quoted_line(line, text)) for line, text in logged]
    form = dispute.record.format
    worded = [(line, in_words(form, text)) for line, text in lines]
    worded = worded if is_prose(form, dispute.record.text) else []
    shown = account.steps[-1].shown if account.steps else []
    return render(
        "replay",
        hidden=audience.hide_names,
        audience=audience,
        dispute=dispute,
        account=account,
        words=replay_wording,
        marks=marks,
        titles={code: entry.title for code, entry in explanations().items()},
        findings=findings,
        all_cards=all_cards,
        shown=[seat.player for seat in account.seats] if all_cards else shown,
        start=_opening_step(account.steps, dispute.audit.verdict == VALID),
        floor=[
            audience.say(s.event.text)
            for s in dispute.audit.steps
            if isinstance(s.event, RulingMade)
        ],
        lines=worded,
        verbatim=worded == lines,
        whole=lines == logged,
        outside=sorted(outside),
        frames=[_frame(account, step, audience) for step in account.steps],
    )


def _opening_step(steps: list[Moment], is_valid: bool) -> int:
    """The first fault; or in a valid hand the showdown, or its end if it had none."""
    faults = [at for at, step in enumerate(steps) if _has_a_fault(step)]
    if faults or not is_valid:
        return min(faults, default=0)
    showdown = [at for at, step in enumerate(steps) if step.street == SHOWDOWN]
    # At an all-in the hands may be shown before the board is dealt.
    whole = [at for at in showdown if steps[at].boards == steps[-1].boards]
    return max(whole, default=len(steps) - 1)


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


def _frame(account: Account, step: Moment, audience: Audience) -> Row:
    """What the table looks like at one step, with every figure ready to show."""
    seats = []
    for seat in account.seats:
        name = seat.player
        stack = replay_wording.stack_text(step.stacks.get(name), audience)
        seats.append(
            {
                "stack": "all-in" if name in step.all_in else stack,
                "bet": audience.chips(step.bets[name]) if name in step.bets else "",
                "cards": _cards_face_up(account, step, seat, audience.sight is None),
                "out": name in step.out,
                "acting": name == step.player,
            }
        )
    pots = [f"Pot {audience.chips(step.pot)}"] if step.pot else []
    if step.street in ("showdown", "payout") and len(account.pots) > 1 and step.pot:
        pots = [f"{pot.name.capitalize()}: {audience.chips(pot.amount)}" for pot in account.pots]
    return {"seats": seats, "pots": pots, "boards": step.boards, "text": safe(step.text)}
