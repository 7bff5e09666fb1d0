"""The refunds, the pot and the rake that the log claims, against the engine's own figures."""

from typing import Final

from handaudit.engine.core.findings import ERROR, NOTE, WARNING, Code
from handaudit.engine.core.words import Text, Words, chips, joined
from handaudit.engine.play.state import HandState
from handaudit.engine.record import edits
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import Rake
from handaudit.engine.settlement.claims import Claims, PotJudgement
from handaudit.engine.settlement.divisions import Splitter

_MOST_BIG_BLINDS: Final = 5


def check_refunds(out: PotJudgement, hand: HandState, claims: Claims) -> None:
    """A refund that is not logged is taken as made."""
    open_bets = list(hand.uncalled)
    for player in hand.players:
        player.refunded = player.refund_due
    for refund in claims.refunds:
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
        got = Words("{name} gets back {chips}", refund.player, refund.amount)
        meant: list[Edit] = []
        if bet is None:
            message = Words("{}, but no uncalled bet of theirs is due back.", got)
        elif not own:
            message = Words("{}, but the uncalled bet is {name}'s.", got, bet.player.name)
        else:
            message = Words(
                "{}, but {chips} is due: they bet {chips}, and {chips} of it was matched.",
                got,
                due,
                bet.total,
                bet.total - due,
            )
            if bet.bet is not None:
                total = bet.total + refund.amount - due
                meant.append(edits.as_total(bet.bet, total))
        fault = out.report(Code.WRONG_REFUND, refund.line, message, refund.player, meant=meant)
        fault.statement = refund.statement
        fault.gaps.append(refund.amount - due)
        if bet is not None and bet.bet is not None:
            fault.meant_on = [(bet.bet, edit) for edit in meant]
        if bet is not None:
            bet.player.refunded -= due
        if refund.player in hand.by_name:
            hand.by_name[refund.player].refunded += refund.amount
        out.miscounts.append(due - refund.amount + (out.miscounts or [0])[-1])


def check_pot(out: PotJudgement, hand: HandState, claims: Claims) -> None:
    for total in claims.totals:
        gap = total.amount - hand.pot
        if gap and gap not in out.miscounts:
            message = Words(
                "The pot is given as {chips}, but the wagers, less any uncalled bet, come "
                "to {chips}.",
                total.amount,
                hand.pot,
            )
            out.report(Code.WRONG_POT, total.line, message).gaps.append(gap)
            out.miscounts.append(gap)
    parts, pots = claims.parts, out.pots
    if parts is not None and not out.miscounts and len(parts.amounts) == len(pots):
        too_large = any(part > pot.amount for part, pot in zip(parts.amounts, pots, strict=True))
        if too_large or sum(parts.amounts) not in (hand.pot, hand.pot - claims.taken):
            message = Words(
                "The pots are given as {}, but the wagers make them {}.",
                joined([chips(part) for part in parts.amounts], ", "),
                joined([chips(pot.amount) for pot in pots], ", "),
            )
            out.report(Code.WRONG_POT, parts.line, message)


def infer_rake(
    out: PotJudgement,
    hand: HandState,
    splitter: Splitter,
    paid: dict[str, int],
    saw_flop: bool,
    line: int,
) -> None:
    """Where no line gives the rake, it is what the awards leave over, if that is plausible."""
    habits, gap = hand.conventions, hand.pot - sum(paid.values())
    if habits.rake_unstated and 0 < gap <= _usual_most_rake(hand.pot, splitter.chip):
        out.rake, out.taken = Rake(line, gap), gap
        message = Words(
            "The awards are {chips} short of the pot, which is taken to be the rake.", gap
        )
        # Nothing says that a hand with no venue was played where rake is taken.
        severity = NOTE if hand.record.site != hand.record.format else WARNING
        out.report(Code.UNVERIFIED_AMOUNTS, line, message, severity=severity)
    elif habits.most_rake_percent and hand.record.tournament is None:
        if saw_flop or not habits.rake_needs_a_flop:
            most = hand.pot * habits.most_rake_percent // 100 + 1
            unseen = any(one.unseen for one in out.pots)
            if gap > most and not unseen:
                gap = _rake_on_the_best_paid(out, hand.pot, splitter, paid)
            if 0 < gap <= most:
                out.rake, out.taken = Rake(line, gap), gap
            elif gap:
                out.rake_in_doubt = most


def _rake_on_the_best_paid(
    out: PotJudgement, pot: int, splitter: Splitter, paid: dict[str, int]
) -> int:
    """Where too much is missing, the winner who is least short may show the true rake."""
    gross = splitter.own([one.amount for one in out.pots], 0).totals
    return min(
        [pot - pot * paid.get(name, 0) // due for name, due in gross.items() if due], default=0
    )


def check_rake(
    out: PotJudgement, hand: HandState, claims: Claims, saw_flop: bool, chip: int, line: int
) -> None:
    rake = out.rake
    logged = 0 if rake is None else rake.amount
    line = line if rake is None else rake.line
    out.fair_take = out.taken
    schedule = hand.rules.rake
    if out.taken > hand.pot:
        message = Words("The rake of {chips} is more than the pot of {chips}.", out.taken, hand.pot)
        out.report(Code.WRONG_RAKE, line, message)
        out.fair_take = 0
        return
    before = len(out.faults)
    if schedule is not None:
        due = schedule.due(hand.pot, chip, saw_flop)
        # With no chip stated, the house may round to the cent.
        finest = schedule.due(hand.pot, hand.stakes.chip or 1, saw_flop)
        miscounted = [schedule.due(hand.pot + gap, chip, saw_flop) for gap in out.miscounts]
        if logged not in (due, finest) and logged not in miscounted:
            cap = "" if schedule.cap is None else Words(", capped at {chips},", schedule.cap)
            why: Text = Words("{}% of {chips}{} is {chips}", schedule.percent, hand.pot, cap, due)
            if schedule.no_flop_no_drop and not saw_flop:
                why = "none is due without a flop"
            severity = ERROR if rake is not None or claims.name_a_winner else WARNING
            message = Words("The rake is {chips}, but {}.", logged, why)
            out.report(Code.WRONG_RAKE, line, message, severity=severity)
            if severity == ERROR:
                out.fair_take += due - logged
    if len(out.faults) == before:
        agreed = claims.drop + (0 if schedule is None else logged)
        _check_take(out, hand, out.taken - agreed, chip, line)


def _check_take(out: PotJudgement, hand: HandState, unscheduled: int, chip: int, line: int) -> None:
    big_blind = hand.stakes.big_blind or hand.stakes.small_bet
    gross = 2 * out.taken > hand.pot and out.taken > _MOST_BIG_BLINDS * big_blind
    if not gross and unscheduled <= _usual_most_rake(hand.pot, chip):
        return
    rake = 0 if out.rake is None else out.rake.amount
    subject = (
        "The rake of {chips} is" if rake == out.taken else "The rake and fees, of {chips}, are"
    )
    what, pot = Words(subject, out.taken), chips(hand.pot)
    if gross:
        message = Words("{} over half the pot of {}, and over five big blinds.", what, pot)
        out.report(Code.WRONG_RAKE, line, message)
    else:
        message = Words("{} over a tenth of the pot of {}.", what, pot)
        out.report(Code.WRONG_RAKE, line, message, severity=WARNING)


def _usual_most_rake(pot: int, chip: int) -> int:
    return pot // 10 + chip
