"""The account of a hand for those who were at the table, made from the cards that they saw."""

from dataclasses import replace
from typing import Final

from handaudit.cli.story.story import Account, account_of
from handaudit.engine.audit import Audit, Contest, PlayerResult, Pot
from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.findings import Finding
from handaudit.engine.privacy.quoting import told_message
from handaudit.engine.privacy.sight import Sight

# The properties of `Audit`, which cannot be set.
_DERIVED: Final = ("errors", "net", "owed")


def account_as_seen(sight: Sight) -> Account:
    """Hands, equities and reasons are worked out afresh, without the hidden cards."""
    account = account_of(_without_hidden_cards(sight), sight)
    for step in account.steps:
        step.findings = [finding_as_seen(sight, finding) for finding in step.findings]
        step.held = {name: sight.masked(name, cards) for name, cards in step.held.items()}
    for position in (account.now, *account.now.choices):
        position.text = _retold(sight, position.text)
    account.ruling = [_retold(sight, sentence) for sentence in account.ruling]
    account.unverified = [_retold(sight, doubt) for doubt in account.unverified]
    if account.fluffer is not None:
        account.fluffer.offered = _fluffed(sight, account.fluffer.offered)
        account.fluffer.kept = _fluffed(sight, account.fluffer.kept)
        account.fluffer.rejected = _fluffed(sight, account.fluffer.rejected)
    return account


def finding_as_seen(sight: Sight, finding: Finding) -> Finding:
    message = told_message(sight, finding.code, finding.player, finding.message)
    return replace(finding, message=message)


def _retold(sight: Sight, text: str) -> str:
    """A ruling repeats the messages of findings word for word."""
    for finding in sight.audit.findings:
        text = text.replace(finding.message, finding_as_seen(sight, finding).message)
    return text


def _fluffed(sight: Sight, hands: list[Cards]) -> list[Cards]:
    return [
        tuple(card if sight.was_in_a_hand(card) else UNKNOWN for card in hand) for hand in hands
    ]


def _without_hidden_cards(sight: Sight) -> Audit:
    whole = sight.audit
    audit = Audit(whole.record, whole.rules, whole.verdict, whole.findings)
    _copy_attributes(whole, audit)
    audit.players = [_player_as_seen(sight, player) for player in whole.players]
    unseen = {player.name for player in audit.players if UNKNOWN in player.cards}
    audit.pots = [_pot_as_seen(pot, unseen) for pot in whole.pots]
    if whole.all_in is not None and not unseen.isdisjoint(whole.all_in.hands):
        audit.all_in = None
    return audit


def _player_as_seen(sight: Sight, player: PlayerResult) -> PlayerResult:
    seen = PlayerResult(player.seat, player.index, player.position)
    _copy_attributes(player, seen)
    seen.cards = sight.masked(player.name, player.cards)
    return seen


def _pot_as_seen(pot: Pot, unseen: set[str]) -> Pot:
    seen = Pot(pot.amount, pot.contenders, pot.paid)
    _copy_attributes(pot, seen)
    seen.contests = []
    for contest in pot.contests:
        values = {name: value for name, value in contest.values.items() if name not in unseen}
        seen.contests.append(
            Contest(contest.board, contest.low, contest.order, contest.winners, values)
        )
    return seen


def _copy_attributes(source: object, target: object) -> None:
    """A compiled class has no `vars`, and `copy` cannot make one."""
    for name in dir(source):
        is_derived = isinstance(source, Audit) and name in _DERIVED
        if not name.startswith("_") and not is_derived:
            value = getattr(source, name)
            if not callable(value):
                setattr(target, name, value)
