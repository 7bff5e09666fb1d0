"""Every rate is defined here and nowhere else, as a chance and whether it was taken."""

from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Audit, Decision, PlayerResult
from handaudit.engine.record.events import BET, CALL, CHECK, FOLD, RAISE

_ONCE_A_HAND: Final[list[str]] = []
"""The rates whose two flags are stored as bits. Their order is part of the schema."""


def _once(rate: str) -> int:
    _ONCE_A_HAND.append(rate)
    return 1 << 2 * (len(_ONCE_A_HAND) - 1)


_VPIP: Final = _once("vpip")
_PFR: Final = _once("pfr")
_RFI: Final = _once("rfi")
_LIMP: Final = _once("limp")
_THREE_BET: Final = _once("three_bet")
_FOLD_TO_THREE_BET: Final = _once("fold_to_three_bet")
_FOUR_BET: Final = _once("four_bet")
_SQUEEZE: Final = _once("squeeze")
_STEAL: Final = _once("steal")
_FOLD_TO_STEAL: Final = _once("fold_to_steal")
_WTSD: Final = _once("wtsd")
_WSD: Final = _once("wsd")
_WWSF: Final = _once("wwsf")
_STREETS: Final = ("flop", "turn", "river")
_CBET: Final = {street: _once(f"cbet_{street}") for street in _STREETS}
_FOLD_TO_CBET: Final = {street: _once(f"fold_to_cbet_{street}") for street in _STREETS}
_BUY: Final = {street: _once(f"buy_{street}") for street in _STREETS[1:]}


@mypyc_attr(acyclic=True)
class RateCounts:
    """One player's, in one hand. The three rates that count each decision have counts here."""

    def __init__(self, player: PlayerResult) -> None:
        self.seat = player.seat.number
        self.position = player.position
        self.bits = 0
        self.check_raise_could = self.check_raise_did = 0
        self.donk_could = self.donk_did = 0
        self.afq_could = self.afq_did = self.postflop_calls = 0
        self.mark(_WTSD, player.saw_flop, player.showdown)
        self.mark(_WSD, player.showdown, player.won > 0)
        self.mark(_WWSF, player.saw_flop, player.won > 0)

    def mark(self, rate: int, could: bool, did: bool) -> None:
        if could:
            self.bits |= 3 * rate if did else rate

    def is_late(self) -> bool:
        return self.position in ("CO", "BTN", "SB")


def chances_in(audit: Audit) -> list[RateCounts]:
    """In the order of `audit.players`."""
    everyone = [RateCounts(player) for player in audit.players]
    for made in audit.decisions:
        own = _at(everyone, made.seat)
        raised = made.action is BET or made.action is RAISE
        if own is None:
            continue
        if made.purchase:
            _purchase(own, made, raised)
            continue
        # In stud and draw, the first round stands for the one before the flop.
        if made.street in ("preflop", "third street", "predraw"):
            _first_round(own, made, raised, _at(everyone, made.opener))
        else:
            _later_round(own, made, raised)
        if made.last_action is CHECK and made.to_call > 0 and made.can_raise:
            own.check_raise_could += 1
            own.check_raise_did += raised
    return everyone


def _at(everyone: list[RateCounts], seat: int) -> RateCounts | None:
    for chances in everyone:
        if chances.seat == seat:
            return chances
    return None


def _first_round(own: RateCounts, made: Decision, raised: bool, opener: RateCounts | None) -> None:
    called, folded, raises = made.action is CALL, made.action is FOLD, made.raises
    own.mark(_VPIP, True, called or raised)
    own.mark(_PFR, True, raised)
    own.mark(_RFI, made.entered == 0, raised)
    own.mark(_STEAL, made.entered == 0 and own.is_late(), raised)
    own.mark(_LIMP, raises == 0 and own.position != "BB", called)
    own.mark(_THREE_BET, raises == 1 and made.can_raise, raised)
    own.mark(_SQUEEZE, raises == 1 and made.can_raise and made.callers > 0, raised)
    own.mark(_FOLD_TO_THREE_BET, raises == 2 and opener is own, folded)
    own.mark(_FOUR_BET, raises == 2 and made.can_raise, raised)
    if raises == 1 and made.entered == 1 and opener is not None and opener.is_late():
        own.mark(_FOLD_TO_STEAL, own.position in ("SB", "BB"), folded)


def _later_round(own: RateCounts, made: Decision, raised: bool) -> None:
    called, folded, street = made.action is CALL, made.action is FOLD, made.street
    if street == "flop" or (street, made.leader_rounds) in (("turn", 2), ("river", 3)):
        leads = made.raises == 0 and made.leader == made.seat and made.can_raise
        faces_leader = made.raises == 1 and made.leader == made.aggressor and made.to_call > 0
        own.mark(_CBET[street], leads, raised)
        own.mark(_FOLD_TO_CBET[street], faces_leader, folded)
    if made.raises == 0 and made.leader_behind:
        own.donk_could += 1
        own.donk_did += raised
    own.afq_could += raised or called or folded
    own.afq_did += raised
    own.postflop_calls += called


def _purchase(own: RateCounts, made: Decision, raised: bool) -> None:
    rate = _BUY[made.street]
    own.mark(rate, made.to_call > 0 or raised, True)
    if made.action is FOLD:
        own.bits &= ~(2 * rate)
