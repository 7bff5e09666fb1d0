"""Judging cards that lack suits: a ruling holds only if no choice of them would change it."""

# Not compiled: few hands need it.

from dataclasses import replace
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import ANY_SUIT, UNKNOWN, Cards
from handaudit.engine.core.findings import ERROR, NOTE, PAYOUT_CODES, VALID, Code, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import Words, list_of
from handaudit.engine.floor.suits import MOST_OPEN, Deal, Suits
from handaudit.engine.judging.auditor import add_findings, audit_hand
from handaudit.engine.record.events import Board, BoardRecap, Holding
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.vague_cards import face_down, is_vague
from handaudit.engine.settlement.pots import winners_of

_SUIT_NAMES: Final = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
Winners = tuple[tuple[str, ...], ...]


def audit_without_suits(
    record: HandRecord, rules: HouseRules, trace: bool, no_flush: bool
) -> Audit:
    suits, line = Suits(record.events), max(e.line for e in record.events if is_vague(e))
    plain = suits.deal()
    if plain is None:
        audit = audit_hand(
            replace(record, events=list(map(face_down, record.events))), rules, trace
        )
        message = Words("No deck holds these cards, whatever their suits.")
        return add_findings(audit, [Finding(Code.DUPLICATE_CARD, ERROR, line, message)])
    audit = audit_hand(replace(record, events=suits.events(plain)), rules, trace)
    showing = [player.name for player in audit.players if player.showdown and not player.mucked]
    if len(showing) > 1 and not no_flush and not any(UNKNOWN in board for board in audit.boards):
        too_many = sum(slot.owner in {"", *showing} for slot in suits.open) > MOST_OPEN
        others = {} if too_many else _other_results(audit, suits, plain, showing)
        if others or too_many:
            _leave_open(audit, record, suits, others, line)
    _hide_suits(audit, {slot.rank + plain[slot]: slot.rank + ANY_SUIT for slot in suits.open})
    return audit


def _other_results(
    audit: Audit, suits: Suits, plain: Deal, showing: list[str]
) -> dict[Winners, tuple[set[str], Deal]]:
    """For each other way that the pots could go: the suits of the flushes, and one such deal."""
    game = audit.record.played
    high = game.ranked_by(audit.rules.trips_beat_straight)[0]
    players = [p for p in audit.players if p.name in showing and len(p.cards) == game.hole_cards]

    def winners(deal: Deal) -> Winners:
        swaps = {slot.rank + plain[slot]: slot.rank + deal[slot] for slot in suits.open}
        found = []
        for board in audit.boards:
            values = {
                p.name: high.value(
                    _swapped(p.cards, swaps),
                    game.usable_board(p.declined, _swapped(board, swaps)),
                )
                for p in players
            }
            for pot in audit.pots:
                among = {name: values[name] for name in pot.contenders if name in values}
                found.append(tuple(n for n, value in among.items() if value == max(among.values())))
        return tuple(found)

    usual = winners(plain)
    results: dict[Winners, tuple[set[str], Deal]] = {}
    for suit, deal in suits.flushes(showing):
        if (result := winners(deal)) != usual:
            results.setdefault(result, (set(), deal))[0].add(suit)
    return results


def _leave_open(
    audit: Audit,
    record: HandRecord,
    suits: Suits,
    others: dict[Winners, tuple[set[str], Deal]],
    line: int,
) -> None:
    """A payout is wrong only if it is so whatever the suits."""
    usual = list(dict.fromkeys(name for pot in audit.pots for name in winners_of(pot)))
    rivals = list(dict.fromkeys(n for result in others for names in result for n in names))
    rivals = [name for name in rivals if name not in usual] or rivals
    named = {suit for found, _ in others.values() for suit in found}
    which = ""
    if "" not in named and 1 <= len(named) <= 2:
        which = f" in {listed([_SUIT_NAMES[suit] for suit in sorted(named)], 'or')}"
    paid = Words("{names} {}", usual, "wins" if len(usual) == 1 else "are paid")
    message = Words(
        "The suits would decide it. {}, unless {} has the best flush{}, alone or shared. "
        "Give the suits, or write `no flush`.",
        paid,
        list_of([Words("{name}", name) for name in rivals], "or") or "someone",
        which,
    )
    deals = (replace(record, events=suits.events(deal)) for _, deal in others.values())
    if not others or not all(_misses(audit_hand(one, audit.rules)) for one in deals):
        audit.findings = [finding for finding in audit.findings if finding.code not in PAYOUT_CODES]
        audit.verdict = audit.verdict if audit.errors else VALID
    audit.findings = [f for f in audit.findings if f.code is not Code.MUCKED_WINNER]
    audit.shortfalls = None
    for pot in audit.pots:
        if len(pot.contenders) > 1:
            pot.unseen, pot.contests, pot.right = pot.contenders, [], {}
    for player in audit.players:
        if player.showdown and not audit.awards_logged:
            player.won, player.net = 0, None
    add_findings(audit, [Finding(Code.UNVERIFIED_SHOWDOWN, NOTE, line, message)])


def _misses(audit: Audit) -> bool:
    return any(error.code in PAYOUT_CODES for error in audit.errors)


def _swapped(cards: Cards, swaps: dict[str, str]) -> Cards:
    return tuple(swaps.get(card, card) for card in cards)


def _hide_suits(audit: Audit, hidden: dict[str, str]) -> None:
    """The suits that were tried are nobody's word, so none is shown or stored."""
    audit.boards = [_swapped(board, hidden) for board in audit.boards]
    audit.all_in = audit.glance = None
    for player in audit.players:
        player.cards = _swapped(player.cards, hidden)
    for step in audit.steps:
        step.boards = [_swapped(board, hidden) for board in step.boards]
    for event in audit.record.events:
        if isinstance(event, (Holding, Board, BoardRecap)):
            event.cards = _swapped(event.cards, hidden)
    audit.findings = [replace(f, words=f.words.with_cards(hidden)) for f in audit.findings]
