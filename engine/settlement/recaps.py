"""What a summary says of each player, against what happened."""

from handaudit.engine.audit import CashedOut, PlayerResult
from handaudit.engine.core import ranking
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import ERROR, WARNING, Code
from handaudit.engine.core.hand_orders import High
from handaudit.engine.core.words import Text, Words
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import (
    BestFive,
    Bounty,
    CashOutDifference,
    CashOutRecap,
    SeatRecap,
)
from handaudit.engine.settlement.claims import Claims, PotJudgement


def cashed_out(hand: HandState, claims: Claims) -> list[CashedOut]:
    cashed = [CashedOut(cash.line, cash.player, cash.amount) for cash in claims.cash_outs]
    for player in hand.players if claims.side_payments else ():
        parts = _differences(claims, player.name)
        if parts:
            amount = player.won + sum([part.amount for part in parts])
            cashed.append(CashedOut(parts[-1].line, player.name, amount, player.won))
    return cashed


def _differences(claims: Claims, name: str) -> list[CashOutDifference]:
    payments = claims.side_payments
    return [p for p in payments if isinstance(p, CashOutDifference) and p.player == name]


def check_recaps(out: PotJudgement, hand: HandState, cards: CardTracker, claims: Claims) -> None:
    """After any other fault, a summary could follow either the log or the rules."""
    findings = [*hand.log.findings, *[fault.finding for fault in out.faults]]
    if any(finding.severity is ERROR for finding in findings):
        return
    for recap in claims.seats:
        contradiction = _contradiction(hand, recap)
        slip = contradiction or _slip(hand, cards, recap)
        if slip:
            severity = ERROR if contradiction else WARNING
            message = Words("The summary has {}.", slip)
            out.report(Code.WRONG_SUMMARY, recap.line, message, recap.player, severity)
            if contradiction:
                return
    if claims.side_payments:
        _check_bounties(out, [p for p in claims.side_payments if isinstance(p, Bounty)])
    for five in claims.best_fives:
        _check_five(out, cards, five)
    for repeat in claims.cash_out_recaps:
        _check_cash_out(out, hand, claims, repeat)


def _contradiction(hand: HandState, recap: SeatRecap) -> Text:
    name, story = recap.player, recap.story
    player = hand.by_name.get(name)
    if player is None or player.seat.number != recap.seat:
        seated = [seat.name for seat in hand.record.seats if seat.number == recap.seat]
        if seated == [name]:
            return (
                Words("{name} in the hand, but they were not dealt in", name) if story.wins else ""
            )
        return Words(
            "{name} in seat {}, which was {}'s",
            name,
            recap.seat,
            Words("{name}", seated[0]) if seated else "nobody",
        )
    if story.folded and player.live and not player.mucked:
        return Words("{name} folding, but they did not", name)
    if story.folded is False and not player.live:
        return Words("{name} in at the end, but they folded on line {}", name, player.left_at)
    if story.wins is False and player.won > 0:
        return Words("{name} winning nothing, but they were awarded {chips}", name, player.won)
    return ""


def _slip(hand: HandState, cards: CardTracker, recap: SeatRecap) -> Text:
    name, story = recap.player, recap.story
    player = hand.by_name.get(name)
    if player is None:
        return ""
    if story.folded_in is not None and not player.live and story.folded_in != player.left_in:
        street = hand.game.rounds[player.left_in].name
        return Words("{name} folding in another round than the {} betting", name, street)
    for place in story.places:
        own = player.position == ("SB" if place == "small blind" else "BB")
        if place == "button" or (place == "small blind" and len(hand.players) == 2):
            own = recap.seat == hand.button or (own and place != "button")
        if not own and not any(p.player == name and place in p.kind for p in hand.ahead.posts):
            return Words("{name} as the {}, which they were not", name, place)
    if story.category is not None:
        return _misnamed(player, hand, cards, story.category)
    return ""


def _misnamed(player: PlayerResult, hand: HandState, cards: CardTracker, category: int) -> Text:
    part = hand.game.ranked_by(hand.rules.trips_beat_straight)[0]
    order = part.order
    if not isinstance(order, High) or len(player.cards) != cards.hole_cards or not player.showdown:
        return ""
    if any(UNKNOWN in board for board in cards.boards):
        return ""
    values = [part.value(player.cards, board) for board in cards.boards]
    if any(ranking.category(value) == category for value in values):
        return ""
    return Words("{name} with another hand than {}", player.name, order.name(values[0]))


def _check_five(out: PotJudgement, cards: CardTracker, five: BestFive) -> None:
    held = cards.of(five.player).cards
    usable = {*held, *[card for board in cards.boards for card in board]}
    lacking = tuple([card for card in five.cards if card not in usable])
    unseen = cards.hole_cards - len(held)
    if len(lacking) > unseen or len(set(five.cards)) < len(five.cards):
        message = Words(
            "{name} is said to win with {cards}, which they do not have.", five.player, five.cards
        )
        out.report(Code.CARD_MISMATCH, five.line, message, five.player)


def _check_cash_out(
    out: PotJudgement, hand: HandState, claims: Claims, repeat: CashOutRecap
) -> None:
    own = [cash.amount for cash in cashed_out(hand, claims) if cash.player == repeat.player]
    paid_back = [sum([p.amount for p in _differences(claims, repeat.player) if p.amount < 0])]
    if repeat.amount not in (paid_back if repeat.amount < 0 else own):
        message = Words(
            "The summary has {chips} for {name}'s cash-out, which is not the figure in the hand.",
            abs(repeat.amount),
            repeat.player,
        )
        out.report(Code.WRONG_SUMMARY, repeat.line, message, repeat.player)


def _check_bounties(out: PotJudgement, bounties: list[Bounty]) -> None:
    for payee in dict.fromkeys([bounty.payee for bounty in bounties]):
        theirs = [bounty for bounty in bounties if bounty.payee == payee]
        payers = [bounty.player for bounty in theirs if bounty.amount < 0]
        paid = sum([-bounty.amount for bounty in theirs if bounty.amount < 0])
        collected = sum([bounty.amount for bounty in theirs if bounty.amount > 0])
        if paid != collected:
            message = Words(
                "{name} collects a bounty of {chips}, but the others pay {chips}.",
                payee,
                collected,
                paid,
            )
        elif len({payee, *payers}) <= len(payers):
            message = Words("A player pays {name}'s bounty twice, or pays it to themselves.", payee)
        else:
            continue
        out.report(Code.WRONG_PAYOUT, theirs[-1].line, message, payee)
        return
