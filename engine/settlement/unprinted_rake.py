"""Where no line gives the rake, it is what the awards leave over, if that is plausible."""

from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.words import Words
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import Rake
from handaudit.engine.settlement.claims import Settlement
from handaudit.engine.settlement.divisions import Splitter
from handaudit.engine.settlement.pot_checks import usual_most_rake


def infer_rake(
    out: Settlement,
    hand: HandState,
    splitter: Splitter,
    paid: dict[str, int],
    saw_flop: bool,
    line: int,
) -> None:
    habits, gap = hand.conventions, hand.pot - sum(paid.values())
    if habits.rake_unstated and 0 < gap <= usual_most_rake(hand.pot, splitter.chip):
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
    out: Settlement, pot: int, splitter: Splitter, paid: dict[str, int]
) -> int:
    """Where too much is missing, the winner who is least short may show the true rake."""
    gross = splitter.own([one.amount for one in out.pots], 0).totals
    return min(
        [pot - pot * paid.get(name, 0) // due for name, due in gross.items() if due], default=0
    )
