"""Every rate is one row of the table here, which says what a chance is and when it is taken."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Decision, PlayerResult
from handaudit.engine.core.wording import Word
from handaudit.engine.record.events import BET, CALL, CHECK, FOLD, RAISE, Verb

_IN_BITS: Final = (
    *("vpip", "pfr", "rfi", "limp", "three_bet", "fold_to_three_bet", "four_bet", "squeeze"),
    *("steal", "fold_to_steal", "wtsd", "wsd", "wwsf", "cbet_flop", "cbet_turn", "cbet_river"),
    *("fold_to_cbet_flop", "fold_to_cbet_turn", "fold_to_cbet_river", "buy_turn", "buy_river"),
)
"""Migration 002 packed these rates into `bits`, in this order, so the list never changes.
Every other rate, and so any new one, has two columns of its own."""


@mypyc_attr(acyclic=True)
class Spot:
    """A decision, with the positions of its player and of whoever made the first raise."""

    def __init__(self, made: Decision, position: str, opener_position: str) -> None:
        self.made = made
        self.position = position
        self.opener_position = opener_position


class Stage(Word):
    """The rounds in which a rate's chances arise."""

    FIRST = "first"
    """The round before the flop, or the first round of stud or draw."""
    LATER = "later"
    BETTING = "betting"
    """Both of those, which are all the rounds but purchases."""
    PURCHASE = "purchase"


class Counting(Word):
    """How a player's several chances in one hand are counted."""

    ANY = "any"
    """They are one chance, which is taken if any of them was."""
    LAST = "last"
    """They are one chance, which is taken if the last of them was."""
    EACH = "each"


class Statistic:
    """A rate: a share of chances, stored as `NAME_did` and `NAME_could`."""

    def __init__(self, name: str, counting: Counting) -> None:
        self.name = name
        self.adds_up = counting is Counting.EACH
        self.last_decides = counting is Counting.LAST
        self.columns = (f"{name}_did", f"{name}_could")
        self.could_bit: int = 1 << 2 * _IN_BITS.index(name) if name in _IN_BITS else 0
        self.did_bit: int = self.could_bit << 1


class DecisionRate(Statistic):
    """A rate whose chances are decisions. `raises` and `street`, if given, narrow them."""

    def __init__(
        self,
        name: str,
        stage: Stage,
        did: set[Verb],
        could: Callable[[Spot], bool] | None = None,
        raises: int | None = None,
        street: str | None = None,
        counting: Counting = Counting.ANY,
    ) -> None:
        super().__init__(name, counting)
        self.stage = stage
        self.did = did
        self._could = could
        self._raises = raises
        self._street = street

    def is_a_chance(self, spot: Spot) -> bool:
        """Calling `could` costs far more than the other tests do, so it comes last."""
        if self._raises is not None and self._raises != spot.made.raises:
            return False
        if self._street is not None and self._street != spot.made.street:
            return False
        could = self._could
        return could is None or could(spot)


class ResultRate(Statistic):
    """A rate whose chance is the way in which a hand ended for a player."""

    def __init__(
        self, name: str, could: Callable[[PlayerResult], bool], did: Callable[[PlayerResult], bool]
    ) -> None:
        super().__init__(name, Counting.ANY)
        self.could = could
        self.did = did


_RAISED: Final = {BET, RAISE}
_STAYED: Final = set(Verb) - {FOLD}


def _is_late(position: str) -> bool:
    return position in ("CO", "BTN", "SB")


def _can_raise(spot: Spot) -> bool:
    return spot.made.can_raise


def _can_squeeze(spot: Spot) -> bool:
    return spot.made.can_raise and spot.made.callers > 0


def _opened(spot: Spot) -> bool:
    return spot.made.opener == spot.made.seat


def _faces_steal(spot: Spot) -> bool:
    alone = spot.made.entered == 1
    return alone and spot.position in ("SB", "BB") and _is_late(spot.opener_position)


def _lead_is_unbroken(made: Decision) -> bool:
    """One player has made the last bet or raise of every round before this street."""
    return made.street == "flop" or made.leader_rounds == (2 if made.street == "turn" else 3)


def _can_cbet(spot: Spot) -> bool:
    made = spot.made
    leads = made.raises == 0 and made.leader == made.seat and made.can_raise
    return leads and _lead_is_unbroken(made)


def _faces_cbet(spot: Spot) -> bool:
    made = spot.made
    faces_leader = made.raises == 1 and made.leader == made.aggressor and made.to_call > 0
    return faces_leader and _lead_is_unbroken(made)


def _can_donk(spot: Spot) -> bool:
    return spot.made.leader_behind


def _can_check_raise(spot: Spot) -> bool:
    return spot.made.last_action is CHECK and spot.made.to_call > 0 and spot.made.can_raise


def _wagers_or_folds(spot: Spot) -> bool:
    return spot.made.action in (BET, RAISE, CALL, FOLD)


def _is_on_sale(spot: Spot) -> bool:
    return spot.made.to_call > 0 or spot.made.action in _RAISED


RATE_TABLE: Final[list[Statistic]] = [
    DecisionRate("vpip", Stage.FIRST, {CALL, BET, RAISE}),
    DecisionRate("pfr", Stage.FIRST, _RAISED),
    DecisionRate("rfi", Stage.FIRST, _RAISED, lambda s: s.made.entered == 0),
    DecisionRate("limp", Stage.FIRST, {CALL}, lambda s: s.position != "BB", raises=0),
    DecisionRate("three_bet", Stage.FIRST, _RAISED, _can_raise, raises=1),
    DecisionRate("fold_to_three_bet", Stage.FIRST, {FOLD}, _opened, raises=2),
    DecisionRate("four_bet", Stage.FIRST, _RAISED, _can_raise, raises=2),
    DecisionRate("squeeze", Stage.FIRST, _RAISED, _can_squeeze, raises=1),
    DecisionRate(
        "steal", Stage.FIRST, _RAISED, lambda s: s.made.entered == 0 and _is_late(s.position)
    ),
    DecisionRate("fold_to_steal", Stage.FIRST, {FOLD}, _faces_steal, raises=1),
    DecisionRate("cbet_flop", Stage.LATER, _RAISED, _can_cbet, street="flop"),
    DecisionRate("cbet_turn", Stage.LATER, _RAISED, _can_cbet, street="turn"),
    DecisionRate("cbet_river", Stage.LATER, _RAISED, _can_cbet, street="river"),
    DecisionRate("fold_to_cbet_flop", Stage.LATER, {FOLD}, _faces_cbet, street="flop"),
    DecisionRate("fold_to_cbet_turn", Stage.LATER, {FOLD}, _faces_cbet, street="turn"),
    DecisionRate("fold_to_cbet_river", Stage.LATER, {FOLD}, _faces_cbet, street="river"),
    DecisionRate("check_raise", Stage.BETTING, _RAISED, _can_check_raise, counting=Counting.EACH),
    DecisionRate("donk", Stage.LATER, _RAISED, _can_donk, raises=0, counting=Counting.EACH),
    DecisionRate("afq", Stage.LATER, _RAISED, _wagers_or_folds, counting=Counting.EACH),
    ResultRate("wtsd", lambda player: player.saw_flop, lambda player: player.showdown),
    ResultRate("wsd", lambda player: player.showdown, lambda player: player.won > 0),
    ResultRate("wwsf", lambda player: player.saw_flop, lambda player: player.won > 0),
    DecisionRate(
        "buy_turn", Stage.PURCHASE, _STAYED, _is_on_sale, street="turn", counting=Counting.LAST
    ),
    DecisionRate(
        "buy_river", Stage.PURCHASE, _STAYED, _is_on_sale, street="river", counting=Counting.LAST
    ),
]
"""A row gives the rate's name, the actions that take a chance, and when a player has one."""

COUNT_COLUMNS: Final = [
    column for rate in RATE_TABLE if not rate.could_bit for column in rate.columns
]
