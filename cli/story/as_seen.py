"""A hand's audit with only the cards that the table saw, to work out its story from."""

from typing import Final

from handaudit.engine.audit import Audit, Contest, PlayerResult, Pot
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.privacy.sight import Sight

# The properties of `Audit`, which cannot be set.
_DERIVED: Final = ("errors", "net", "owed")


def without_hidden_cards(sight: Sight) -> Audit:
    whole = sight.audit
    audit = Audit(whole.record, whole.rules, whole.verdict, whole.findings)
    _copy_attributes(whole, audit)
    # It can be used once, so the two audits must not share it.
    audit.interpreter = None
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
            Contest(contest.board, contest.low, contest.part, contest.winners, values)
        )
    return seen


def _copy_attributes(source: object, target: object) -> None:
    """A compiled class has no `vars`, and `copy` cannot make one."""
    for name in dir(target):
        is_derived = isinstance(source, Audit) and name in _DERIVED
        if not name.startswith("_") and not is_derived:
            value = getattr(source, name)
            if not callable(value):
                setattr(target, name, value)
