"""Whether the store still holds the texts that it was given, and what follows from them."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Final

from handaudit.engine.version import VERSION
from handaudit.queries.ingest.differences import differing_tables
from handaudit.queries.ingest.reaudit import Fresh, Rejudging
from handaudit.queries.row import Row
from handaudit.queries.store.hashes import digest
from handaudit.queries.store.store import Store

# These say where a hand came from, and not what happened in it.
_OF_THE_SOURCE: Final = (
    *("hands.audited_by", "hands.source", "hands.path", "hands.open_ended"),
    *("hands.game_id", "hands.rules_id"),
)
# An earlier version did not keep these, or worked them out in another way. The same finding may
# since have been worded otherwise, or cite a later rulebook.
_OF_THIS_VERSION: Final = (
    *("hands.instant", "hands.began", "hands.zone", "hands.place_in_game", "hands.day"),
    *("hands.identity", "hands.buy_in", "hands.prize_unit", "player_hands.cards_known"),
    *("findings.message", "finishes", "fluffed_hands"),
)


@dataclass
class Verified:
    """The digest, or else what is wrong."""

    hands: int = 0
    digest: str = ""
    problems: list[Row] = field(default_factory=list)
    unchecked: int = 0
    """Hands that wait for `reaudit`, of which only the texts can be checked."""

    def report(self, hand_id: int | None, problem: str) -> None:
        self.problems.append({"id": hand_id, "problem": problem})


def verify(store: Store, narrowed: bool, jobs: int) -> Verified:
    """Check the hands in `chosen_hands` and, unless `narrowed`, look for stray rows too."""
    counted = dict(store.run("verification.counted"))
    result = Verified(len(counted), digest(list(counted.values())))
    wanted = set(store.column("verification.in_scope")) if narrowed else None
    for hand_id, problem in store.run("verification.unsound"):
        if wanted is None or hand_id in wanted:
            result.report(hand_id, problem)
    reported = {problem["id"] for problem in result.problems}
    earlier = set(store.column("verification.judged_earlier", program=VERSION))
    rejudging = Rejudging(store)
    games = [{row[0]} for row in store.run("verification.games")]
    waiting = set(store.column("verification.waiting", program=VERSION))
    result.unchecked = len(waiting)
    names: set[tuple[str, ...]] = set()
    seen: set[int] = set()
    for fresh in chain(rejudging.site_hands(jobs, wanted), rejudging.games(games)):
        names.update(fresh.batch.players.iter_rows())
        seen.update(fresh.plan.overwritten, fresh.plan.retired)
        for hand_id, problem in _differences(store, fresh, earlier):
            if hand_id in waiting:
                continue
            advice = " It was judged by an earlier version: run `handaudit reaudit`"
            result.report(hand_id, f"{problem}.{advice}" if hand_id in earlier else problem)
    for error in rejudging.altered:
        if not any(f"id:{hand_id} " in str(error) for hand_id in reported):
            result.report(None, str(error).partition(": ")[2].partition(", so")[0])
    for hand_id in [] if rejudging.altered else sorted(counted.keys() - seen - reported - waiting):
        result.report(hand_id, "it is not to be found in the stored texts")
    for *player, hand_id in store.run("verification.misnamed"):
        if tuple(player) not in names and hand_id in seen:
            result.report(hand_id, f"no hand has a player called {player[2]}")
    return result


def _differences(store: Store, fresh: Fresh, earlier: set[int]) -> list[tuple[int | None, str]]:
    found: list[tuple[int | None, str]] = [
        (hand.hand_id, "it should not count") for hand in fresh.left_over
    ]
    for place, hand in enumerate(fresh.was):
        if hand is None:
            source, line = fresh.batch.hands[place, ["source", "line"]].row(0)
            found.append(
                (None, f"the hand at {source}:{line} is in the text, but not in the tables")
            )
    ids = [hand.hand_id for hand in fresh.was if hand is not None]
    ignored = _OF_THE_SOURCE if earlier.isdisjoint(ids) else _OF_THE_SOURCE + _OF_THIS_VERSION
    differing = differing_tables(store, fresh.batch, fresh.plan, ignored)
    return found + [
        (hand_id, f"its rows in {', '.join(differing[hand_id])} are not what its text gives")
        for hand_id in ids
        if hand_id in differing
    ]
