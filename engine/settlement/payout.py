"""Who was paid what, and who should have been."""

from typing import Final

from handaudit.engine.audit import Pot
from handaudit.engine.core.findings import ERROR, NOTE, WARNING, Code
from handaudit.engine.core.money import apportion
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import Text, Words, joined, list_of
from handaudit.engine.play.judgement import Fault
from handaudit.engine.play.state import HandState
from handaudit.engine.play.turns import why_inactive
from handaudit.engine.record.conventions import UnevenRake
from handaudit.engine.record.events import Award, CashOutDifference
from handaudit.engine.settlement.claims import Claims, PotJudgement
from handaudit.engine.settlement.divisions import ODD_CHIPS, RIGHT, Division, Splitter
from handaudit.engine.settlement.pot_checks import check_rake, infer_rake
from handaudit.engine.settlement.pots import divide, pot_name, winners_of

TOTALS_RIGHT: Final = Words(" Each player's total is right.")
_RENUMBERED: Final = Words("The site numbers its pots otherwise than the wagers do.") + TOTALS_RIGHT
NO_CLAIM: Final = Words("was all-in for less and has no claim to it")


class Payout:
    """The comparison of what the log paid with what each player should have had."""

    def __init__(self, out: PotJudgement, hand: HandState, claims: Claims, line: int) -> None:
        pots = out.pots
        self._out = out
        self._hand = hand
        self._claims = claims
        self._pots = pots
        self._line = line
        self._amounts = [pot.amount for pot in pots]
        self._splitter = Splitter(pots, hand.stakes.chip, hand.grain, _odd_chips(hand))
        self._awards = claims.awards
        self._withheld: dict[str, int] = {}
        self.paid: dict[str, int] = {}
        self.unpaid: list[str] = []
        """The players whose award is neither logged nor known."""

    def settle(self, saw_flop: bool) -> None:
        hand, claims = self._hand, self._claims
        if claims.final_stacks and not claims.awards:
            self._awards = self._implied_by_stacks()
        for award in self._awards:
            if award.amount is not None:
                self.paid[award.player] = self.paid.get(award.player, 0) + award.amount
        if claims.tax and sum(self.paid.values()) + claims.taken - claims.tax == hand.pot:
            self._out.taken -= claims.tax
        if self._out.rake is None and self.paid:
            infer_rake(self._out, hand, self._splitter, self.paid, saw_flop, self._line)
        check_rake(self._out, hand, claims, saw_flop, self._splitter.chip, self._line)
        if any(pot.unseen for pot in self._pots):
            self._settle_unseen()
        else:
            self._settle_seen()
        self._check_repeats()
        self._book()

    def _implied_by_stacks(self) -> list[Award]:
        awards = []
        for final in self._claims.final_stacks:
            player = self._hand.by_name[final.player]
            amount = final.amount - (player.seat.stack or 0) + player.paid
            if amount:
                awards.append(Award(final.line, player.name, amount))
        return awards

    def _settle_seen(self) -> None:
        claims, splitter = self._claims, self._splitter
        pots, paid = self._pots, self.paid
        winners = pots[0].contests[0].winners
        straightforward = not self._out.miscounts and not claims.cash_outs
        if len(pots) == len(pots[0].contests) == len(winners) == 1 and straightforward:
            if paid == {winners[0]: pots[0].amount - self._out.fair_take}:
                if all(award.player == winners[0] and not award.pot for award in self._awards):
                    pots[0].rake, pots[0].right = self._out.fair_take, dict(paid)
                    self._out.shortfalls = {}
                    return
        self._fill_in(splitter.own(self._amounts, self._out.taken))
        right = splitter.nearest(paid, self._amounts, self._out.fair_take, self._stated_nets())
        uneven_rake = self._hand.conventions.uneven_rake
        if right.grade != RIGHT and uneven_rake is not None:
            self._allow_uneven_rake(right, uneven_rake)
        for pot, net, shares in zip(pots, right.nets, right.by_pot, strict=True):
            pot.rake, pot.right = pot.amount - net, shares
        self._out.shortfalls = right.shortfalls(paid)
        if right.grade != RIGHT and not self._fits_an_earlier_fault():
            self._accuse(right)
            gaps = list(self._out.shortfalls.values())
            self._out.faults[-1].gaps += [sum(gaps), *gaps]
        elif right.grade == RIGHT:
            self._check_winners(totals_right=True)
            self._check_ties_of_no_amount()

    def _allow_uneven_rake(self, right: Division, charged_unevenly: UnevenRake) -> None:
        paid = self.paid
        gross = self._splitter.own(self._amounts, 0).totals
        rake = 0 if self._out.rake is None else self._out.rake.amount
        if charged_unevenly(gross, paid, rake, self._out.taken - rake):
            parts = [
                Words("{chips} from {name}", gross[name] - amount, name)
                for name, amount in paid.items()
            ]
            message = Words(
                "The site took its {chips} unevenly: {}.", self._out.taken, list_of(parts)
            )
            self._out.report(Code.WRONG_RAKE, self._line, message, severity=WARNING)
            right.adopt(paid)

    def _stated_nets(self) -> list[int] | None:
        parts = self._claims.parts
        if parts is not None and len(parts.amounts) == len(self._pots):
            return list(parts.amounts)
        nets = [0] * len(self._pots)
        for award in self._awards:
            if award.pot is None or award.pot >= len(nets) or award.amount is None:
                return None
            nets[award.pot] += award.amount
        return nets

    def _fill_in(self, own: Division) -> None:
        """Supply the amounts that the log leaves to the engine, or holds back for a cash-out."""
        claims, paid = self._claims, self.paid
        if not claims.name_a_winner and self._hand.conventions.awards_optional:
            paid.update(own.totals)
            return
        if any(award.amount is None for award in self._awards):
            self._fill_in_named(own)
        cashed = [cash.player for cash in claims.cash_outs]
        left = sum(own.nets) - sum(paid.values())
        if self._hand.conventions.cash_out_hides_award:
            self._withheld = {name: paid.get(name, 0) for name in cashed}
        elif left > 0 and any(name in own.totals for name in cashed):
            due = [max(0, own.totals.get(name, 0) - paid.get(name, 0)) for name in cashed]
            # Where several have cashed out, only the summary shows which pot bore the rake.
            recaps = {recap.player: recap.amount for recap in claims.recaps}
            told = [recaps[name] - paid.get(name, 0) if name in recaps else 0 for name in cashed]
            if sum(told) == left:
                due = told
            elif len(cashed) == 1 or any(paid[name] != own.totals.get(name, 0) for name in paid):
                due = apportion(left, due)
            self._withheld = dict(zip(cashed, due, strict=True))
            for name, amount in self._withheld.items():
                paid[name] = paid.get(name, 0) + amount

    def _fill_in_named(self, own: Division) -> None:
        """An award with no amount claims only who won."""
        open_claims = {award.player for award in self._awards if award.amount is None}
        shares: dict[str, int] = {}
        for number, pot in enumerate(self._pots):
            here = [award for award in self._awards if self._label(award) == number]
            loose = [award.player for award in self._awards if award.pot is None]
            named = [award.player for award in here]
            named += [n for n in loose if n in own.by_pot[number] or n not in own.totals]
            named = list(dict.fromkeys(named))
            right = own.by_pot[number]
            if named and set(named) != set(right):
                even = apportion(own.nets[number], [1] * len(named), self._splitter.chip)
                right = dict(zip(named, even, strict=True))
            elif not named:
                unnamed = [name for name in winners_of(pot) if name not in self.paid]
                open_claims.update(unnamed)
                self._doubt_the_push(number, unnamed)
            for name, share in right.items():
                shares[name] = shares.get(name, 0) + share
        self.paid.update({name: share for name, share in shares.items() if name in open_claims})

    def _doubt_the_push(self, number: int, unnamed: list[str]) -> None:
        """A bare `wins` may mean every pot, and so this one, whose winners no line names."""
        bare = [award for award in self._awards if award.pot is None and award.amount is None]
        if bare and unnamed and not any(award.player in unnamed for award in self._awards):
            what, award = pot_name(number, len(self._pots)), bare[0]
            message = Words(
                "No line gives {} to {names}. If {name} was pushed it too, it must be handed over.",
                what,
                unnamed,
                award.player,
            )
            self._out.report(Code.WRONG_PAYOUT, award.line, message, award.player, WARNING)

    def _label(self, award: Award) -> int | None:
        return None if award.pot is None else min(award.pot, len(self._pots) - 1)

    def _fits_an_earlier_fault(self) -> bool:
        """Whether the awards follow from a refund, pot or rake that is already reported."""
        for gap in [0, *self._out.miscounts]:
            for rake in {self._out.taken, self._out.fair_take}:
                for at in range(len(self._pots)) if gap else [0]:
                    amounts = list(self._amounts)
                    amounts[at] += gap
                    if amounts[at] >= 0 and (gap or rake != self._out.fair_take):
                        if self._splitter.nearest(self.paid, amounts, rake).grade == RIGHT:
                            return True
        return False

    def _accuse(self, right: Division) -> None:
        hand, paid = self._hand, self.paid
        gaps = self._out.shortfalls or {}
        for award in self._awards:
            number = self._wrongly_won(award)
            if number is not None and gaps.get(award.player, 0) and (award.amount or 0) >= 0:
                self._out.report(
                    Code.WRONG_WINNER, award.line, self._why_not(award, number), award.player
                )
                return
        wrong = [award for award in self._awards if award.player in gaps]
        wrong = [award for award in wrong if not self._is_a_share(award, right)] or wrong
        wrong = [award for award in wrong if not self._is_a_raked_share(award, right)] or wrong
        line = (wrong or self._awards)[0].line if self._awards else self._line
        name = wrong[0].player if wrong else next(iter(gaps))
        message = Words(
            "{name} is paid {chips}, but should get {chips}",
            name,
            paid.get(name, 0),
            right.totals.get(name, 0),
        )
        total, due = sum(paid.values()), sum(right.nets)
        if right.grade == ODD_CHIPS:
            message += f": {_odd_chip_rule(hand)}."
        elif total != due:
            rake = self._out.fair_take
            less = self._less(rake)
            message += Words(
                ": the awards come to {chips}, and the pot is {chips}{}.", total, hand.pot, less
            )
        else:
            shares = [
                Words("{chips} to {name}", amount, who) for who, amount in right.totals.items()
            ]
            message += Words(": the right payout is {}.", list_of(shares))
        code = Code.ODD_CHIP if right.grade == ODD_CHIPS else Code.WRONG_PAYOUT
        self._report(code, line, message, name)

    def _report(self, code: Code, line: int, message: Words, name: str) -> Fault:
        """For a message with sums in it, which may differ from those of the line."""
        return self._out.report(code, line, message + self._uncalled(), name)

    def _less(self, rake: int) -> Text:
        if self._out.rake_in_doubt and not rake:
            return " before any rake"
        return Words(" less {chips} rake", rake) if rake else ""

    def _uncalled(self) -> Words:
        """Why a message's figures are not those of the line."""
        sentences = (
            Words(
                " These figures leave out {name}'s uncalled bet of {chips}, which the site "
                "pays back as part of an award.",
                name,
                amount,
            )
            for name, amount in self._claims.uncalled.items()
        )
        return joined(sentences, "")

    def _is_a_share(self, award: Award, right: Division) -> bool:
        """Whether this line, taken alone, pays what one pot or one part of a pot owes."""
        for pot, net, shares in zip(self._pots, right.nets, right.by_pot, strict=True):
            share = shares.get(award.player)
            if share is not None and award.amount is not None:
                parts = sum(award.player in contest.winners for contest in pot.contests)
                if award.amount == share or (
                    parts > 1 and abs(award.amount * parts - share) < parts
                ):
                    return net > 0
        return False

    def _is_a_raked_share(self, award: Award, right: Division) -> bool:
        """Whether it would be, had the rake fallen on the pots in another way."""
        number = self._label(award)
        if number is None or award.amount is None or not right.nets[number]:
            return False
        share = right.by_pot[number].get(award.player, 0)
        gross = share * self._amounts[number] // right.nets[number]
        return gross - self._out.taken <= award.amount <= gross

    def _wrongly_won(self, award: Award) -> int | None:
        """The pot that this award is from, if its player won no part of it."""
        label = self._label(award)
        numbers = list(range(len(self._pots))) if label is None else [label]
        if any(_may_have_won(self._pots[number], award.player) for number in numbers):
            return None
        near = [n for n in numbers if award.player in self._pots[n].contenders] or numbers
        return min(near, key=lambda number: abs(self._amounts[number] - (award.amount or 0)))

    def _why_not(self, award: Award, number: int) -> Words:
        why: Text
        pot, name = self._pots[number], award.player
        what = pot_name(number, len(self._pots))
        amount = "" if award.amount is None else Words("{chips} from ", award.amount)
        player = self._hand.by_name.get(name)
        high = pot.contests[0] if pot.contests else None
        if player is None or not player.live:
            why = why_inactive(player)
        elif name not in pot.contenders:
            why = NO_CLAIM
        elif name in pot.outclassed:
            why = "did not show, and loses with any of the fluffer's hands that they can have held"
        elif high is None or name not in high.values:
            why = "did not show their hand"
        else:
            best, own = high.values[high.winners[0]], high.values[name]
            hand_name, decider = high.order.name, high.order.decider
            why = f"has {hand_name(own)}, against {hand_name(best)}: {decider(best, own)}"
            if hand_name(own) == hand_name(best):
                why = f"is beaten: {decider(best, own)}"
        owner = "" if pot.unseen else Words(" It belongs to {names}.", winners_of(pot))
        if player is not None and player.live and player.declined:
            cards = self._hand.game.rounds_in(player.declined)
            owner = Words(" {name} did not buy the {}.{}", name, listed(cards, "or the"), owner)
        uncalled = self._uncalled() if name in self._claims.uncalled else ""
        return Words("{name} is paid {}{}, but {}.{}{}", name, amount, what, why, owner, uncalled)

    def _check_winners(self, totals_right: bool) -> bool:
        """Report the first award from a pot that its player did not win, if there is one."""
        for award in self._awards:
            number = self._wrongly_won(award)
            if number is not None and award.amount != 0:
                code, message, severity = Code.WRONG_WINNER, self._why_not(award, number), ERROR
                if totals_right and self._hand.record.kept_by_a_dealer:
                    message, severity = message + TOTALS_RIGHT, WARNING
                elif totals_right:
                    code, message, severity = Code.SITE_MISPRINT, _RENUMBERED, NOTE
                self._out.report(code, award.line, message, award.player, severity)
                return True
        return False

    def _check_ties_of_no_amount(self) -> None:
        """In a pot whose size is not told, the names alone show that a winner was left out."""
        for number, pot in enumerate(self._pots):
            winners = [] if pot.amount else winners_of(pot)
            here = [a for a in self._awards if self._label(a) in (None, number)]
            given = [award for award in here if award.player in winners]
            left_out = [name for name in winners if all(a.player != name for a in given)]
            if given and left_out:
                name, what = given[0].player, pot_name(number, len(self._pots))
                message = Words(
                    "{name} is given {}, but must share it with {names}.", name, what, left_out
                )
                self._out.report(Code.WRONG_PAYOUT, given[0].line, message, name)
                return

    def _settle_unseen(self) -> None:
        """With a hand unseen, an award is wrong only if no cards could make it right."""
        hand, claims, paid = self._hand, self._claims, self.paid
        if not self._check_winners(totals_right=False):
            if paid and not claims.cash_outs and all(a.amount is not None for a in self._awards):
                self._check_bounds()
        if not paid or any(award.amount is None for award in self._awards):
            named = list(dict.fromkeys(award.player for award in self._awards))
            if len(named) == len(self._pots) == 1:
                paid[named[0]] = hand.pot - self._out.taken
            elif named and len(self._pots) == 1 and not paid and len(hand.game.parts) == 1:
                named = [player.name for player in hand.players if player.name in named]
                even = apportion(hand.pot - self._out.taken, [1] * len(named), self._splitter.chip)
                paid.update(zip(named, even, strict=False))
            else:
                self.unpaid = [name for pot in self._pots for name in pot.contenders]

    def _check_bounds(self) -> None:
        hand, paid = self._hand, self.paid
        total = sum(paid.values())
        takes = (self._out.taken, self._out.fair_take)
        if all(total + take - hand.pot not in {0, *self._out.miscounts} for take in takes):
            less = self._less(self._out.taken)
            message = Words(
                "The awards come to {chips}, but the pot is {chips}{}.", total, hand.pot, less
            )
            first = self._awards[0]
            fault = self._report(Code.WRONG_PAYOUT, first.line, message, first.player)
            fault.gaps.append(total + self._out.taken - hand.pot)
            return
        slack = max([0, *self._out.miscounts])
        for award in self._awards:
            most = sum(pot.amount for pot in self._pots if _may_have_won(pot, award.player))
            if paid[award.player] > most + slack:
                message = Words(
                    "{name} is paid {chips}, but can win at most {chips}.",
                    award.player,
                    paid[award.player],
                    most,
                )
                self._report(Code.WRONG_PAYOUT, award.line, message, award.player)
                return
        for pot in self._pots:
            sure = {} if pot.unseen else divide(pot, pot.amount, self._splitter.chip, "nobody")
            for name, share in sure.items():
                if paid.get(name, 0) < share - self._out.taken and not self._out.miscounts:
                    message = Words(
                        "{name} is paid {chips}, but won {chips}.", name, paid.get(name, 0), share
                    )
                    self._report(Code.WRONG_PAYOUT, self._awards[0].line, message, name)
                    return

    def _check_repeats(self) -> None:
        """A summary, or a final stack, must agree with the awards that it repeats."""
        claims = self._claims
        repeats = [(recap.line, recap.player, recap.amount) for recap in claims.recaps]
        if claims.awards and claims.final_stacks:
            implied = {award.player: award.amount or 0 for award in self._implied_by_stacks()}
            repeats += [(f.line, f.player, implied.get(f.player, 0)) for f in claims.final_stacks]
        cashed = {cash.player for cash in claims.cash_outs if self._out.shortfalls is None}
        bought = {p.player for p in claims.side_payments if isinstance(p, CashOutDifference)}
        for line, name, amount in [repeat for repeat in repeats if repeat[1] not in cashed]:
            awarded = self.paid.get(name, 0)
            if amount != awarded and (amount or name not in bought) and not self._out.shortfalls:
                message = Words(
                    "This line has {name} winning {chips}, but they were awarded {chips}.",
                    name,
                    amount,
                    awarded,
                )
                self._report(Code.WRONG_PAYOUT, line, message, name)
                return

    def _book(self) -> None:
        hand, out = self._hand, self._out
        beside = [(payment.player, payment.amount) for payment in self._claims.side_payments]
        for cash in self._claims.cash_outs:
            beside.append((cash.player, cash.amount - self._withheld.pop(cash.player, 0)))
        for name, amount in beside:
            if name in hand.by_name:
                hand.by_name[name].beside_pot += amount
        for player in hand.players:
            player.won = self.paid.get(player.name, 0)
            short = player.refund_due - player.refunded
            if player.name not in self.unpaid and not hand.log.amounts_unknown:
                player.net = player.won + player.beside_pot - player.paid - short
            if short and out.shortfalls is not None:
                out.shortfalls[player.name] = out.shortfalls.get(player.name, 0) + short
                if not out.shortfalls[player.name]:
                    del out.shortfalls[player.name]


def _may_have_won(pot: Pot, name: str) -> bool:
    return name in pot.unseen or name in winners_of(pot)


def _odd_chips(hand: HandState) -> str:
    if not hand.game.has_button and hand.rules.stud_odd_chip == "any":
        return "any"
    return hand.rules.odd_chips


def _odd_chip_rule(hand: HandState) -> str:
    how = "all go to the first winner" if hand.rules.odd_chips == "first" else "go one each"
    if hand.game.has_button:
        return f"odd chips {how} from the left of the button"
    by_card = hand.rules.stud_odd_chip == "high_card"
    return f"odd chips {how} by {'the highest card in the hand' if by_card else 'seat'}"
