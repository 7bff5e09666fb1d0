"""The hands of a session that are most worth a second look, each with its reason."""

from collections import Counter
from typing import Final

from handaudit.engine.privacy.sight import Sight
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import SeenCards
from handaudit.queries.row import Row

_HANDS: Final = 5
_MOST_WEIGHED: Final = 60
_BEHIND: Final = 0.8
"""An underdog has less than this much of an even share of the equity."""
_AHEAD: Final = 0.6
# A choice that could have been made otherwise teaches more than the same sum won, or lost to luck.
_WEIGHTS: Final = {
    "behind": 1.0,
    "called": 1.0,
    "bet": 1.0,
    "folded": 1.5,
    "lost": 0.7,
    "won": 0.4,
    "beaten": 0.25,
}


def worth_a_look(scope: Scope, ids: list[int], seen: SeenCards, own_cards: bool) -> list[Row]:
    """They are chosen from the view `results`, and from these players' seats if any are given.

    With `own_cards`, those players' cards are given whether or not the table saw them.
    """
    rows = scope.store.records("review.largest", ids=ids, most=_MOST_WEIGHED)
    if not seen.all_cards:
        sights = seen.sights(row["id"] for row in rows if row["equity"] is not None)
        for row in rows:
            if not _all_in_was_seen(sights.get(row["id"])):
                row["equity"] = None
    chosen = _varied([row | {"reason": _reason(row)} for row in rows])
    if not own_cards:
        seen.pots([{"id": row["id"], "players": [row]} for row in chosen])
    return chosen


def _all_in_was_seen(sight: Sight | None) -> bool:
    """An equity that rests on a hidden hand would give that hand away."""
    if sight is None or sight.audit.all_in is None:
        return False
    hands = sight.audit.all_in.hands
    return all(sight.masked(name, cards) == cards for name, cards in hands.items())


def _reason(row: Row) -> str:
    equity, action = row["equity"], row["last_action"]
    if equity is not None and equity * row["contenders"] < _BEHIND:
        return "behind"
    if row["net_bb"] > 0:
        return "won"
    if equity is not None:
        return "beaten" if equity > _AHEAD else "lost"
    if action == "fold":
        return "folded"
    return {"call": "called", "bet": "bet", "raise": "bet"}.get(action, "lost")


def _varied(rows: list[Row]) -> list[Row]:
    """The second hand with a reason counts for half, the third for a third, and so on."""
    chosen: list[Row] = []
    taken = Counter[str]()

    def weight(row: Row) -> float:
        at_stake = row["paid_bb"] if row["reason"] == "behind" else abs(row["net_bb"])
        return float(at_stake * _WEIGHTS[row["reason"]] / (1 + taken[row["reason"]]))

    while rows and len(chosen) < _HANDS:
        best = max(rows, key=weight)
        chosen.append(best)
        taken[best["reason"]] += 1
        rows = [row for row in rows if row["id"] != best["id"]]
    return chosen
