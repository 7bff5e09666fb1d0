"""How each pot was built, what decided it, and how it was paid."""

from dataclasses import dataclass
from decimal import Decimal

from handaudit.cli.story.chances import percentages
from handaudit.engine.audit import Audit, Contest, Pot
from handaudit.engine.core.money import decimal
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import PLAIN, Wording, Words
from handaudit.engine.equity.matchups import matchup_for
from handaudit.engine.record.events import Award
from handaudit.engine.settlement.pots import pot_name


@dataclass
class Outcome:
    """One part of a pot on one board. `board` counts from 1."""

    board: int
    part: str
    low: bool
    winners: list[str]
    reason: str


@dataclass
class PotAccount:
    """One pot: who paid into it, who should have had it, and who did."""

    name: str
    amount: Decimal
    rake: Decimal
    put_in: dict[str, Decimal]
    from_house: Decimal
    contenders: list[str]
    unseen: list[str]
    outcomes: list[Outcome]
    right: dict[str, Decimal] | None
    """None if a contender's cards are not known."""
    logged: dict[str, Decimal] | None
    """None if the log names no winner."""
    equities: dict[str, float] | None
    """Percentages, as they stood when the betting ended with cards to come."""


def pots_of(
    audit: Audit, wording: Wording = PLAIN, *, with_equities: bool = True
) -> list[PotAccount]:
    logged = _logged_by_pot(audit)
    verified = not any(pot.unseen for pot in audit.pots)
    return [
        PotAccount(
            name=pot_name(number, len(audit.pots)).removeprefix("the "),
            amount=decimal(pot.amount),
            rake=decimal(pot.rake),
            put_in=_decimals(pot.paid),
            from_house=decimal(pot.amount - sum(pot.paid.values())),
            contenders=pot.contenders,
            unseen=pot.unseen,
            outcomes=[]
            if pot.unseen
            else [_outcome(audit, pot, one, wording) for one in pot.contests],
            right=_decimals(pot.right) if verified else None,
            logged=_decimals(logged[number]) if audit.awards_logged else None,
            equities=_equities(audit, pot) if with_equities else None,
        )
        for number, pot in enumerate(audit.pots)
    ]


def _decimals(amounts: dict[str, int]) -> dict[str, Decimal]:
    return {name: decimal(amount) for name, amount in amounts.items() if amount}


def _outcome(audit: Audit, pot: Pot, contest: Contest, wording: Wording) -> Outcome:
    winners, values = contest.winners, contest.values
    losers = sorted(set(values) - set(winners), key=lambda name: (-values[name], name))
    compare = contest.order.decider
    if len(winners) > 1:
        reason = contest.order.tie(values[winners[0]], "all" if len(winners) > 2 else "both")
    elif losers:
        reason = compare(values[winners[0]], values[losers[0]])
        loser = wording.name(losers[0])
        reason = f"against {loser}, {reason}" if len(losers) > 1 else reason
        declined = next(player.declined for player in audit.players if player.name == losers[0])
        cards = audit.record.played.rounds_in(declined)
        if cards:
            reason += f"; {loser} did not buy the {listed(cards, 'or the')}"
    elif contest.order.needs_to_qualify or contest.low:
        reason = f"nobody else has a {contest.part.name}"
    elif len(pot.contenders) > 1:
        silent = [name for name in pot.contenders if name not in winners]
        reason = wording.say(Words("{names} did not show", silent))
    else:
        reason = "nobody else is left in it"
    return Outcome(contest.board + 1, contest.part.name, contest.low, winners, reason)


def _logged_by_pot(audit: Audit) -> list[dict[str, int]]:
    """An award that names no pot goes first to what its player won, then to what is left unpaid."""
    pots = audit.pots
    logged: list[dict[str, int]] = [{} for _ in pots]
    left = {player.name: player.won for player in audit.players}
    dealt_in = set(left)

    def book(number: int, name: str, amount: int) -> None:
        logged[number][name] = logged[number].get(name, 0) + amount
        left[name] -= amount

    def room(number: int) -> int:
        return max(0, pots[number].amount - pots[number].rake - sum(logged[number].values()))

    for award in audit.record.events if pots else []:
        if isinstance(award, Award) and award.amount is not None:
            if award.player not in dealt_in:
                left[award.player] = left.get(award.player, 0) + award.amount
            if award.pot is not None:
                book(min(award.pot, len(pots) - 1), award.player, award.amount)
    for number, pot in enumerate(pots):
        for name, share in pot.right.items():
            book(number, name, max(0, min(share, left[name], room(number))))
    for name in left if pots else []:
        numbers = sorted(range(len(pots)), key=lambda number: name not in pots[number].contenders)
        for number in numbers:
            book(number, name, max(0, min(left[name], room(number))))
        book(numbers[0], name, left[name])
    return logged


def _equities(audit: Audit, pot: Pot) -> dict[str, float] | None:
    if audit.all_in is None or len(pot.contenders) < 2:
        return None
    shares = percentages(*matchup_for(audit, audit.all_in, pot))
    return {name: shares[name] for name in pot.contenders if name in shares}
