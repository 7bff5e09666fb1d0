"""One player beside the others: their leaks, and what they have shown down."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

from handaudit.engine.core.cards import FULL_DECK, starting_hand
from handaudit.engine.core.games import GAMES
from handaudit.queries.analysis.filters import RATES
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.search import count_columns, with_counts
from handaudit.queries.analysis.seen_cards import SeenCards
from handaudit.queries.analysis.stats import Results
from handaudit.queries.row import Row

# One player in twenty would have any difference named by chance alone.
_ERROR_RATE: Final = 0.05
_LEAST_EXPECTED: Final = 5
_LEAST_POINTS: Final = 3
_MOST_LEAKS: Final = 5
_PROBABLY: Final = NormalDist().inv_cdf(0.9)
# These count how hands came out, which is nothing that a player could do differently.
_OUTCOMES: Final = ("wsd", "wwsf")


@dataclass
class Reads:
    """How one player's rates compare with the pool's, and what they have shown down."""

    rates: list[Row]
    differences: list[Row]
    """These rates differ from the pool's beyond chance. The surest comes first."""
    leaks: list[Row]
    """These are the differences that probably cost money. The dearest comes first."""
    lines: list[Row]
    """An opponent has a row for each way in which they played to a showdown, with their cards."""
    against_me: Row | None


def reads(scope: Scope, ids: list[int], results: Results, seen: SeenCards) -> Reads:
    """Compare one person with the others. It is the user, or else the only person in scope."""
    results.define_view()
    store = scope.store
    columns = count_columns([*RATES, *scope.definitions.own_names()])
    slots = {
        side: ", ".join(f"{column}_{side}" for column in columns.values())
        for side in ("did", "could")
    }
    pool = with_counts(scope.conditions, "pool_in_scope", columns)
    rows = store.records("reads.beside_the_pool", ids=ids, rates=list(columns), pool=pool, **slots)
    beyond_chance = NormalDist().inv_cdf(1 - _ERROR_RATE / 2 / len(columns))
    rates = [_rate(row, beyond_chance) for row in rows]
    differences = sorted((row for row in rates if row["differs"]), key=lambda row: -abs(row["z"]))
    made = Reads(rates, differences, _leaks(scope, ids, differences), [], None)
    if set(ids).isdisjoint(scope.my_ids):
        made.lines = _lines(seen.shown_down(store.records("reads.showdowns")))
        if scope.my_ids:
            against = store.records("reads.against_me", mine=scope.my_ids)
            made.against_me = against[0] if against else None
    return made


def _leaks(scope: Scope, ids: list[int], differences: list[Row]) -> list[Row]:
    """A difference is a leak if the player also does worse than the pool where its chance comes."""
    choices = {row["rate"]: row for row in differences if row["rate"] not in _OUTCOMES}
    if not choices:
        return []
    columns = count_columns(choices)
    chances = [f"{column}_could" for column in columns.values()]
    spots = scope.store.records(
        "reads.results_in_spots",
        ids=ids,
        rates=list(choices),
        could=", ".join(chances),
        had_the_chance=", ".join(f"{chance} > 0 AS {chance}" for chance in chances),
        results=with_counts(scope.conditions, "results", columns),
        pool=with_counts(scope.conditions, "pool_in_scope", columns),
    )
    leaks = []
    for spot in spots:
        shortfall = spot["pool_bb100"] - spot["own_bb100"]
        if shortfall > _PROBABLY * spot.pop("error"):
            leaks.append(
                choices[spot["rate"]] | spot | {"cost_bb": shortfall * spot["hands"] / 100}
            )
    return sorted(leaks, key=lambda leak: (-round(leak["cost_bb"]), -abs(leak["z"])))[:_MOST_LEAKS]


def _rate(row: Row, beyond_chance: float) -> Row:
    did, could, expected = row["did"], row["could"], row["expected"]
    z, gap = (did - expected) / row["variance"] ** 0.5, 100 * (did - expected) / could
    # With few chances the normal curve is no guide.
    enough = (
        min(max(expected, did / 2), max(could - expected, (could - did) / 2)) >= _LEAST_EXPECTED
    )
    return {
        "rate": row["rate"],
        "did": did,
        "could": could,
        "own": 100 * did / could,
        "pool": 100 * expected / could,
        "z": z,
        "differs": enough and abs(z) >= beyond_chance and abs(gap) >= _LEAST_POINTS,
    }


def _lines(showdowns: list[Row]) -> list[Row]:
    lines: dict[str, list[Row]] = {}
    for row in showdowns:
        cards = tuple(row["cards"].split())
        whole = FULL_DECK.issuperset(cards)
        held = {"id": row["hand_id"], "cards": (whole and starting_hand(cards)) or row["cards"]}
        lines.setdefault(row["line"], []).append(held | {"made": _made(row), "won": row["won"]})
    return [
        {"line": line, "hands": hands}
        for line, hands in sorted(lines.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _made(row: Row) -> str | None:
    if row["game"] not in GAMES:
        return None
    game, cards = GAMES[row["game"]], tuple(row["cards"].split())
    board = tuple((row["board"] or "").partition(" / ")[0].split())
    whole = (len(cards), len(board)) == (game.hole_cards, game.board_cards)
    if not whole or len(game.deck.intersection(cards + board)) < len(cards + board):
        return None
    part = game.parts[0]
    return part.order.name(part.value(cards, board)).partition(",")[0]
