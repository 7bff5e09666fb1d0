"""Whether the store still holds the texts that it was given, and what follows from them."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Final

from handaudit.engine.version import VERSION
from handaudit.queries.ingest.loader import load
from handaudit.queries.ingest.reaudit import Fresh, Rejudging
from handaudit.queries.row import Row
from handaudit.queries.store.connection import scratch_store
from handaudit.queries.store.hashes import digest
from handaudit.queries.store.statements import statement
from handaudit.queries.store.store import Store

# Each table, with the columns that say where a hand came from and not what happened in it.
_COMPARED: Final = {
    "hands": "audited_by, source, path, open_ended, game_id, rules_id",
    "player_hands": "player_id",
    "chip_moves": "player_id",
    "decisions": "",
    "findings": "",
    "all_in_pots": "",
    "finishes": "player_id",
    "fluffed_hands": "",
}
# An earlier version did not keep these, or worked them out in another way.
_OF_THIS_VERSION: Final = "instant, began, zone, place_in_game, day, identity, buy_in, prize_unit"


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
    differing: dict[int, list[str]] = {}
    scratch = scratch_store()
    with scratch.connection:
        load(scratch, fresh.batch, fresh.plan)
        for table, skipped in _COMPARED.items():
            if table in ("finishes", "fluffed_hands") and earlier & set(ids):
                continue
            skipped += f", {_OF_THIS_VERSION}" if table == "hands" and earlier & set(ids) else ""
            by_key = skipped == "player_id"
            skipped += ", cards_known" if table == "player_hands" and earlier & set(ids) else ""
            # The same finding may since have been worded otherwise, or cite a later rulebook.
            skipped += "message" if table == "findings" and earlier & set(ids) else ""
            rows = statement("verification.by_key", table=table) if by_key else f"FROM {table}"
            rows = statement("verification.own_findings") if table == "findings" else rows
            excluded = skipped and f"EXCLUDE ({skipped})"
            stored, due = (
                dict(one.run("verification.hashes", skipped=excluded, rows=rows, ids=ids))
                for one in (store, scratch)
            )
            for hand_id in ids:
                if stored.get(hand_id) != due.get(hand_id):
                    differing.setdefault(hand_id, []).append(table)
    return found + [
        (hand_id, f"its rows in {', '.join(tables)} are not what its text gives")
        for hand_id, tables in differing.items()
    ]
