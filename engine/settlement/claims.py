"""What the log claims about refunds, the pot and the rake, against the engine's own figures."""

from handaudit.engine.audit import Pot
from handaudit.engine.core.findings import ERROR, WARNING, Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.play.state import Hand
from handaudit.engine.record import edits
from handaudit.engine.record.events import (
    Award,
    CashOut,
    Event,
    Fee,
    FinalStack,
    PotParts,
    PotTotal,
    Rake,
    Refund,
    SidePayment,
    WonRecap,
)


class Claims:
    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self.refunds: list[Refund] = []
        self.awards: list[Award] = []
        self.final_stacks: list[FinalStack] = []
        self.recaps: list[WonRecap] = []
        self.cash_outs: list[CashOut] = []
        self.totals: list[PotTotal] = []
        self.parts: PotParts | None = None
        self.rake: Rake | None = None
        self.taken = 0
        """The rake and fees, as logged."""
        self.fair_take = 0
        """The same, with a rake that breaks the schedule put right."""
        self.miscounts: list[int] = []
        """After a wrong refund or a wrong count, by how much the pot may really have differed."""

    def note(self, event: Event) -> None:
        if isinstance(event, Award):
            self.awards.append(event)
        elif isinstance(event, WonRecap):
            self.recaps.append(event)
        elif isinstance(event, PotTotal):
            self.totals.append(event)
        elif isinstance(event, Rake):
            self.rake = Rake(event.line, event.amount + self.rake.amount) if self.rake else event
            self.taken += event.amount
        elif isinstance(event, Refund):
            self.refunds.append(event)
        elif isinstance(event, Fee):
            self.taken += event.amount
        elif isinstance(event, FinalStack):
            self.final_stacks.append(event)
        elif isinstance(event, PotParts):
            self.parts = event
        elif isinstance(event, CashOut):
            self.cash_outs.append(event)
        elif isinstance(event, SidePayment) and event.player in self._hand.by_name:
            self._hand.by_name[event.player].beside_pot += event.amount

    @property
    def name_a_winner(self) -> bool:
        return bool(self.awards or self.final_stacks or self.cash_outs)

    def check_refunds(self) -> None:
        """A refund that is not logged is taken as made."""
        hand = self._hand
        open_bets = list(hand.uncalled)
        for player in hand.players:
            player.refunded = player.refund_due
        for refund in self.refunds:
            own = [bet for bet in open_bets if bet.player.name == refund.player]
            if own and sum(bet.amount for bet in own) == refund.amount:
                open_bets = [bet for bet in open_bets if bet not in own]
                continue
            alike = [bet for bet in own or open_bets if bet.amount == refund.amount]
            bet = next(iter(alike or own), None)
            due = 0 if bet is None else bet.amount
            if bet is not None:
                open_bets.remove(bet)
            if refund.amount == due and (own or not due):
                continue
            got = f"{refund.player} gets back {format_amount(refund.amount)}"
            meant = []
            if bet is None:
                message = f"{got}, but no uncalled bet of theirs is due back."
            elif not own:
                message = f"{got}, but the uncalled bet is {bet.player.name}'s."
            else:
                message = (
                    f"{got}, but {format_amount(due)} is due: they bet {format_amount(bet.total)}, "
                    f"and {format_amount(bet.total - due)} of it was matched."
                )
                if bet.bet is not None:
                    total = bet.total + refund.amount - due
                    meant.append(edits.as_total(hand.record, bet.bet, total))
                    hand.reread(bet.bet.line, meant[0])
            hand.gaps.append(refund.amount - due)
            hand.report(Code.WRONG_REFUND, refund.line, message, refund.player, readings=meant)
            if bet is not None:
                bet.player.refunded -= due
            if refund.player in hand.by_name:
                hand.by_name[refund.player].refunded += refund.amount
            self.miscounts.append(due - refund.amount + (self.miscounts or [0])[-1])

    def check_pot(self, pots: list[Pot]) -> None:
        hand = self._hand
        for total in self.totals:
            gap = total.amount - hand.pot
            if gap and gap not in self.miscounts:
                message = (
                    f"The pot is given as {format_amount(total.amount)}, but the wagers, less any "
                    f"uncalled bet, come to {format_amount(hand.pot)}."
                )
                hand.report(Code.WRONG_POT, total.line, message)
                self.miscounts.append(gap)
                hand.gaps.append(gap)
        parts = self.parts
        if parts is not None and not self.miscounts and len(parts.amounts) == len(pots):
            if any(part > pot.amount for part, pot in zip(parts.amounts, pots, strict=True)):
                message = (
                    f"The pots are given as "
                    f"{', '.join(format_amount(part) for part in parts.amounts)}, "
                    f"but the wagers make them "
                    f"{', '.join(format_amount(pot.amount) for pot in pots)}."
                )
                hand.report(Code.WRONG_POT, parts.line, message)

    def check_rake(self, saw_flop: bool, chip: int, line: int) -> None:
        hand, rake = self._hand, self.rake
        logged = 0 if rake is None else rake.amount
        line = line if rake is None else rake.line
        self.fair_take = self.taken
        schedule = hand.rules.rake
        if self.taken > hand.pot:
            message = (
                f"The rake of {format_amount(self.taken)} is more than the pot of "
                f"{format_amount(hand.pot)}."
            )
            hand.report(Code.WRONG_RAKE, line, message)
            self.fair_take = 0
        elif schedule is not None:
            due = schedule.due(hand.pot, chip, saw_flop)
            # With no chip stated, the house may round to the cent.
            finest = schedule.due(hand.pot, hand.stakes.chip or 1, saw_flop)
            miscounted = [schedule.due(hand.pot + gap, chip, saw_flop) for gap in self.miscounts]
            if logged not in (due, finest) and logged not in miscounted:
                cap = "" if schedule.cap is None else f", capped at {format_amount(schedule.cap)},"
                why = (
                    f"{schedule.percent}% of {format_amount(hand.pot)}{cap} is {format_amount(due)}"
                )
                if schedule.no_flop_no_drop and not saw_flop:
                    why = "none is due without a flop"
                severity = ERROR if rake is not None or self.name_a_winner else WARNING
                hand.report(
                    Code.WRONG_RAKE,
                    line,
                    f"The rake is {format_amount(logged)}, but {why}.",
                    None,
                    severity,
                )
                if severity == ERROR:
                    self.fair_take += due - logged
        elif logged > usual_most_rake(hand.pot, chip):
            message = (
                f"The rake of {format_amount(logged)} is over a tenth of the pot of "
                f"{format_amount(hand.pot)}."
            )
            hand.report(Code.WRONG_RAKE, line, message, severity=WARNING)


def usual_most_rake(pot: int, chip: int) -> int:
    return pot // 10 + chip
