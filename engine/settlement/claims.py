"""What the log claims about the end of a hand, and what the engine makes of it."""

from handaudit.engine.audit import Pot
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import (
    Award,
    BestFive,
    BoardRecap,
    CashOut,
    CashOutRecap,
    Drop,
    Event,
    Fee,
    FinalStack,
    Pip,
    PotParts,
    PotTotal,
    Rake,
    Refund,
    SeatRecap,
    SidePayment,
    Tax,
    WonRecap,
)


class Claims:
    """What the log says became of the pot, kept to compare with what should have."""

    def __init__(self) -> None:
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
        self.side_payments: list[SidePayment] = []
        self.boards: list[BoardRecap] = []
        self.pips: list[Pip] = []
        self.seats: list[SeatRecap] = []
        self.best_fives: list[BestFive] = []
        self.cash_out_recaps: list[CashOutRecap] = []
        self.drop = 0
        self.tax = 0
        """The part of `taken` that may not have come out of the pot."""
        self.uncalled: dict[str, int] = {}
        """The uncalled bets that were taken out of the awards, which the site counts them in."""
        self.unfinished = False
        """The log ends on a count of the stacks, with the pot still in the middle."""

    def note(self, event: Event) -> None:
        if isinstance(event, SeatRecap):
            self.seats.append(event)
        elif isinstance(event, Award):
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
            self.drop += event.amount if isinstance(event, Drop) else 0
            self.tax += event.amount if isinstance(event, Tax) else 0
        else:
            self._note_a_rarer_claim(event)

    def _note_a_rarer_claim(self, event: Event) -> None:
        if isinstance(event, FinalStack):
            self.final_stacks.append(event)
        elif isinstance(event, PotParts):
            self.parts = event
        elif isinstance(event, CashOut):
            self.cash_outs.append(event)
        elif isinstance(event, BoardRecap):
            self.boards.append(event)
        elif isinstance(event, SidePayment):
            self.side_payments.append(event)
        elif isinstance(event, Pip):
            self.pips.append(event)
        elif isinstance(event, BestFive):
            self.best_fives.append(event)
        elif isinstance(event, CashOutRecap):
            self.cash_out_recaps.append(event)

    def take_out_uncalled_bets(self, hand: HandState) -> None:
        """At some sites an uncalled bet comes back as part of an award. It is no part of the pot.

        An award that is too small to hold the bet is left negative, and so is found wrong.
        """
        if self.refunds or not self.awards:
            return
        for player in [player for player in hand.players if player.refund_due]:
            name, back = player.name, player.refund_due
            self.uncalled[name] = back
            own = [award for award in self.awards if award.player == name]
            own.sort(
                key=lambda award: (award.amount == back, (award.amount or 0) > back, award.pot or 0)
            )
            old = own[-1] if own else Award(self.awards[-1].line, name, 0)
            rest = (old.amount or 0) - back
            left = [] if old.amount == back else [Award(old.line, name, rest, old.pot)]
            at = self.awards.index(old) if own else len(self.awards)
            self.awards[at : at + 1] = left
            self.recaps = [
                WonRecap(recap.line, name, recap.amount - back) if recap.player == name else recap
                for recap in self.recaps
            ]
            if hand.conventions.uncalled_in_total:
                self.totals = [PotTotal(total.line, total.amount - back) for total in self.totals]

    def only_count_stacks(self, hand: HandState) -> bool:
        """Whether the final stacks are just what each player has left, in a hand that goes on."""
        if not self.final_stacks or self.awards or self.cash_outs or hand.live < 2:
            return False
        players = [(final, hand.by_name[final.player]) for final in self.final_stacks]
        return all(final.amount == (p.seat.stack or 0) - p.paid for final, p in players)

    @property
    def name_a_winner(self) -> bool:
        return bool(self.awards or self.final_stacks or self.cash_outs)

    def first_payment(self) -> int:
        """The line where the paying starts, or 0."""
        if self.awards:
            return self.awards[0].line
        paying: list[Event] = [*self.final_stacks, *self.totals]
        return paying[0].line if paying else 0


class PotJudgement(Judgement):
    """The claims against the engine's own figures."""

    def __init__(self, pots: list[Pot], claims: Claims) -> None:
        super().__init__()
        self.pots = pots
        self.rake = claims.rake
        self.taken = claims.taken
        """The rake and fees, as logged or as the awards imply."""
        self.fair_take = claims.taken
        """The same, with a rake that breaks the schedule put right."""
        self.rake_in_doubt = 0
        """The most that the rake may be, where it is not printed and wrong awards hide it."""
        self.miscounts: list[int] = []
        """After a wrong refund or a wrong count, by how much the pot may really have differed."""
        self.shortfalls: dict[str, int] | None = None
