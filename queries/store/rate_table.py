"""Every rate is one row of the table here, which says what a chance is and when it is taken."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Decision, PlayerResult
from handaudit.engine.core.wording import Word
from handaudit.engine.record.events import BET, CALL, CHECK, FOLD, RAISE


@mypyc_attr(acyclic=True)
class Spot:
    """A decision, with the positions of its player and of whoever made the first raise."""

    def __init__(self, made: Decision, position: str, opener_position: str) -> None:
        self.made = made
        self.position = position
        self.opener_position = opener_position
        self.raised = made.action is BET or made.action is RAISE
        self.called = made.action is CALL
        self.folded = made.action is FOLD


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


class Rate:
    """A statistic that is a share of chances, stored as `NAME_did` and `NAME_could`."""

    def __init__(self, name: str, counting: Counting) -> None:
        self.name = name
        self.counting = counting
        self.columns = (f"{name}_did", f"{name}_could")


class DecisionRate(Rate):
    """A rate whose chances are decisions."""

    def __init__(
        self,
        name: str,
        stage: Stage,
        could: Callable[[Spot], bool],
        did: Callable[[Spot], bool],
        counting: Counting = Counting.ANY,
    ) -> None:
        super().__init__(name, counting)
        self.stage = stage
        self.could = could
        self.did = did


class ResultRate(Rate):
    """A rate whose chance is the way in which a hand ended for a player."""

    def __init__(
        self, name: str, could: Callable[[PlayerResult], bool], did: Callable[[PlayerResult], bool]
    ) -> None:
        super().__init__(name, Counting.ANY)
        self.could = could
        self.did = did


def _raised(spot: Spot) -> bool:
    return spot.raised


def _called(spot: Spot) -> bool:
    return spot.called


def _folded(spot: Spot) -> bool:
    return spot.folded


def _stayed(spot: Spot) -> bool:
    return not spot.folded


def _is_late(position: str) -> bool:
    return position in ("CO", "BTN", "SB")


def _can_reraise(spot: Spot, raises: int) -> bool:
    return spot.made.raises == raises and spot.made.can_raise


def _faces_steal(spot: Spot) -> bool:
    alone = spot.made.raises == 1 and spot.made.entered == 1
    return alone and spot.position in ("SB", "BB") and _is_late(spot.opener_position)


def _lead_is_unbroken(made: Decision, street: str) -> bool:
    """One player has made the last bet or raise of every round before this street."""
    if made.street != street:
        return False
    return street == "flop" or made.leader_rounds == (2 if street == "turn" else 3)


def _can_cbet(spot: Spot, street: str) -> bool:
    made = spot.made
    leads = made.raises == 0 and made.leader == made.seat and made.can_raise
    return leads and _lead_is_unbroken(made, street)


def _faces_cbet(spot: Spot, street: str) -> bool:
    made = spot.made
    faces_leader = made.raises == 1 and made.leader == made.aggressor and made.to_call > 0
    return faces_leader and _lead_is_unbroken(made, street)


def _can_check_raise(spot: Spot) -> bool:
    return spot.made.last_action is CHECK and spot.made.to_call > 0 and spot.made.can_raise


def _is_on_sale(spot: Spot, street: str) -> bool:
    return spot.made.street == street and (spot.made.to_call > 0 or spot.raised)


RATE_TABLE: Final[list[Rate]] = [
    DecisionRate("vpip", Stage.FIRST, lambda s: True, lambda s: s.called or s.raised),
    DecisionRate("pfr", Stage.FIRST, lambda s: True, _raised),
    DecisionRate("rfi", Stage.FIRST, lambda s: s.made.entered == 0, _raised),
    DecisionRate("limp", Stage.FIRST, lambda s: s.made.raises == 0 and s.position != "BB", _called),
    DecisionRate("three_bet", Stage.FIRST, lambda s: _can_reraise(s, 1), _raised),
    DecisionRate(
        "fold_to_three_bet",
        Stage.FIRST,
        lambda s: s.made.raises == 2 and s.made.opener == s.made.seat,
        _folded,
    ),
    DecisionRate("four_bet", Stage.FIRST, lambda s: _can_reraise(s, 2), _raised),
    DecisionRate(
        "squeeze", Stage.FIRST, lambda s: _can_reraise(s, 1) and s.made.callers > 0, _raised
    ),
    DecisionRate(
        "steal", Stage.FIRST, lambda s: s.made.entered == 0 and _is_late(s.position), _raised
    ),
    DecisionRate("fold_to_steal", Stage.FIRST, _faces_steal, _folded),
    DecisionRate("cbet_flop", Stage.LATER, lambda s: _can_cbet(s, "flop"), _raised),
    DecisionRate("cbet_turn", Stage.LATER, lambda s: _can_cbet(s, "turn"), _raised),
    DecisionRate("cbet_river", Stage.LATER, lambda s: _can_cbet(s, "river"), _raised),
    DecisionRate("fold_to_cbet_flop", Stage.LATER, lambda s: _faces_cbet(s, "flop"), _folded),
    DecisionRate("fold_to_cbet_turn", Stage.LATER, lambda s: _faces_cbet(s, "turn"), _folded),
    DecisionRate("fold_to_cbet_river", Stage.LATER, lambda s: _faces_cbet(s, "river"), _folded),
    DecisionRate("check_raise", Stage.BETTING, _can_check_raise, _raised, Counting.EACH),
    DecisionRate(
        "donk",
        Stage.LATER,
        lambda s: s.made.raises == 0 and s.made.leader_behind,
        _raised,
        Counting.EACH,
    ),
    DecisionRate(
        "afq", Stage.LATER, lambda s: s.raised or s.called or s.folded, _raised, Counting.EACH
    ),
    ResultRate("wtsd", lambda player: player.saw_flop, lambda player: player.showdown),
    ResultRate("wsd", lambda player: player.showdown, lambda player: player.won > 0),
    ResultRate("wwsf", lambda player: player.saw_flop, lambda player: player.won > 0),
    DecisionRate(
        "buy_turn", Stage.PURCHASE, lambda s: _is_on_sale(s, "turn"), _stayed, Counting.LAST
    ),
    DecisionRate(
        "buy_river", Stage.PURCHASE, lambda s: _is_on_sale(s, "river"), _stayed, Counting.LAST
    ),
]
"""A row gives the rate's name, when a player could do the thing, and when they did."""
